"""Encodes an image as sixel, at any size, with no loop over its pixels.

Sixel draws in bands of six rows. A character sets any of a column's six pixels to the present
colour, `!` repeats it, `$` goes back to the start of the band, and `-` goes on to the next band.

This is run-length coding with overpainting. Each row of the image is one pass along its band, and
paints everything from itself down. So the next row needs only the runs that differ from it. At
double size, with colours 1 and 2:

    image         pass                     rows painted
    1 1 1 1       #1 !8~                   0 to 5
    1 1 2 2       $ #2 !4? !4{             2 to 5, after a gap of 4
    1 1 2 2       nothing

It takes a fifth fewer bytes after zlib than the usual pass for each colour, and needs no sorting.
"""

import re
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from termcast.arrays import Ints
from termcast.render.pixels import Pixels, unpack

BAND = 6  # rows of pixels
MOST_COLOURS = 1024
LARGEST_SIDE = 4096  # pixels
END_OF_IMAGE = b"\x1b\\"

# DECSIXEL with square pixels, which leaves alone any pixel that it does not set.
_START = b'\x1bP9;1q"1;1;%d;%d'
_ANY_START = re.compile(_START.replace(b"%d", rb"(\d+)"))
_EMPTY = ord("?")  # the character that sets no pixel; the others are this plus their bits
_SHORTEST_REPEAT = 4
_PASS_STARTS = "", "$", "-"  # in the same pass, in a new pass, and in a new band
_SAME_COLOUR = MOST_COLOURS
_PERCENT = np.rint(np.arange(256) / 2.55).astype(np.uint8)
_NEAREST_LEVEL = ((_PERCENT.astype(int) * 255 + 50) // 100).astype(np.uint8)

Words = NDArray[np.uint64]  # short pieces of text, each padded with NULs to eight bytes


class _Passes(NamedTuple):
    """The passes that draw an image of some height, in order."""

    rows: Ints  # of the image
    starts_band: NDArray[np.bool_]
    characters: Words


def representable(pixels: Pixels) -> Pixels:
    """Round each channel to the nearest level that sixel has, which is a whole percentage."""
    return np.asarray(_NEAREST_LEVEL.take(np.ascontiguousarray(pixels).view(np.uint8))).view(
        np.uint32
    )


def encode(indices: NDArray[np.integer], colours: Pixels, width: int, height: int) -> bytes:
    """Draw an indexed image from the cursor, scaled to `width` by `height` pixels."""
    if indices.shape[1] > width:  # a tiny font has fewer pixels than a frame
        indices = indices[:, _sources(indices.shape[1], width)]
    passes = _passes(len(indices), height)
    rows = indices.take(passes.rows, axis=0)  # (passes, columns)
    columns = rows.shape[1]

    starts_run = np.ones(rows.shape, np.bool_)
    np.not_equal(rows[:, 1:], rows[:, :-1], out=starts_run[:, 1:])
    starts = starts_run.ravel().nonzero()[0]
    lengths = np.diff(starts, append=rows.size)
    is_new = np.empty(rows.shape, np.bool_)
    np.not_equal(rows[1:], rows[:-1], out=is_new[1:])
    is_new[passes.starts_band] = True
    needed = np.logical_or.reduceat(is_new.ravel(), starts).nonzero()[0]
    starts, lengths = starts[needed], lengths[needed]

    # From here on, each array has one entry for each run that is needed.
    in_pass, column = np.divmod(starts, columns)
    edges = np.arange(columns + 1) * width // columns
    left, right = edges.take(column), edges.take(column + lengths)
    starts_pass = np.diff(in_pass, prepend=0) > 0
    gaps = left - np.append(0, right[:-1]) * ~starts_pass
    registers = rows.take(starts).astype(np.int64)
    selected = np.where(np.diff(registers, prepend=-1) | starts_pass, registers, _SAME_COLOUR)

    counts, places = _repeats()
    words = np.empty((len(starts), 3), np.uint64)
    words[:, 0] = _selections()[starts_pass * (1 + passes.starts_band.take(in_pass)), selected]
    words[:, 1] = (counts | places * _EMPTY).take(gaps)
    words[:, 2] = counts.take(right - left) | places.take(right - left) * passes.characters[in_pass]
    body = words.tobytes().translate(None, b"\0")
    return _START % (width, height) + _definitions(colours, registers) + body + END_OF_IMAGE


def pixels_in(output: bytes) -> int:
    """Count the pixels of all the images in some output."""
    return sum(int(width) * int(height) for width, height in _ANY_START.findall(output))


def _definitions(colours: Pixels, registers: Ints) -> bytes:
    """Set the colour registers that are used."""
    used = np.bincount(registers).nonzero()[0]
    numbers = np.column_stack((used, _PERCENT.take(unpack(colours[used]))))
    return b"#%d;2;%d;%d;%d" * len(used) % tuple(numbers.ravel().tolist())


def _sources(old: int, new: int) -> Ints:
    """Return which of `old` pixels in a line shows at each of `new` places."""
    return (np.arange(1, new + 1) * old - 1) // new


@lru_cache(maxsize=256)
def _passes(rows: int, height: int) -> _Passes:
    """Plan a pass for each row of the image, and another where a row goes on into the next band."""
    y = np.arange(height)
    source = _sources(rows, height)
    tops = y[(y % BAND == 0) | (np.diff(source, prepend=0) > 0)]
    in_band = tops % BAND
    band_height = np.minimum(BAND, height - (tops - in_band))
    bits = (1 << band_height) - (1 << in_band)
    return _Passes(source[tops], in_band == 0, (_EMPTY + bits).astype(np.uint64))


@cache
def _repeats() -> tuple[Words, Words]:
    """Return two tables by count, so that `counts | places * c` is the character c repeated."""
    counts = [b""] * _SHORTEST_REPEAT
    places = [b"\1" * count for count in range(_SHORTEST_REPEAT)]
    counts += [b"!%d" % count for count in range(_SHORTEST_REPEAT, LARGEST_SIDE + 1)]
    places += [b"\0" * len(count) + b"\1" for count in counts[_SHORTEST_REPEAT:]]
    return _words(counts), _words(places)


@cache
def _selections() -> Words:
    """Return the text before a run, by its entry in _PASS_STARTS and its register."""
    choices = [*(f"#{register}" for register in range(MOST_COLOURS)), ""]
    texts = [f"{start}{choice}".encode() for start in _PASS_STARTS for choice in choices]
    return _words(texts).reshape(len(_PASS_STARTS), -1)


def _words(texts: list[bytes]) -> Words:
    return np.array(texts, "S8").view(np.uint64)

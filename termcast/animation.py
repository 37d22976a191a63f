"""Screenshots to an animated GIF, one at a time, so that a long one needs little memory."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image, ImageDraw, ImageFont

from termcast.arrays import Mask, enlarged
from termcast.render.frame import Label
from termcast.render.pixels import unpack
from termcast.screenshot import Screenshot
from termcast.terminal.pictures import PICTURES
from termcast.text import graphemes, width_of

_COLOURS = 127  # in one frame, which leaves one for what has not changed
_CLEAR = _COLOURS
_KEEP_PREVIOUS = 1  # GIF's disposal method
_LOOKALIKES = str.maketrans("←→↑↓─│┌┐└┘…", "<>^v-|++++.")  # the font is Latin-1
_SHADES = {"█": np.s_[2:-2, :], "░": np.s_[2:-2:2, ::2]}


def cell_for(picture: str) -> tuple[int, int]:
    """The pixels across and down a cell: a whole number for each of the picture's own."""
    return (8, 16) if PICTURES[picture].is_image else (6, 12)


def gif(frames: Iterable[tuple[Screenshot, int]], scale: int) -> Iterator[bytes]:
    """The file, piece by piece. Each frame comes with its hundredths of a second."""
    shown = None
    for screenshot, hundredths in frames:
        picture = enlarged(_photograph(screenshot), scale)
        image = Image.fromarray(picture).quantize(
            _COLOURS, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE
        )
        palette = image.getpalette() or []
        image.putpalette(palette + [0] * (3 * (_COLOURS + 1) - len(palette)))
        if shown is None:
            yield from GifImagePlugin.getheader(image.copy(), info={"loop": 0})[0]
        else:
            image.paste(_CLEAR, mask=Image.fromarray((picture == shown).all(axis=2)))
        shown = picture
        yield from GifImagePlugin.getdata(
            image,
            duration=10 * hundredths,
            transparency=_CLEAR,
            disposal=_KEEP_PREVIOUS,
            include_color_table=True,
        )
    yield b";"


def _photograph(screenshot: Screenshot) -> NDArray[np.uint8]:
    """As a terminal would show it, words and all."""
    (columns, rows), small = screenshot.size, Image.fromarray(screenshot.array())
    wide, tall = cell = cell_for(screenshot.picture)
    picture = np.array(small.resize((columns * wide, rows * tall), Image.Resampling.NEAREST))
    for label in screenshot.labels:
        _write(picture, label, cell)
    return picture


def _write(picture: NDArray[np.uint8], label: Label, cell: tuple[int, int]) -> None:
    (wide, tall), column = cell, label.column
    ink = unpack(np.array(label.ink, np.uint32))
    for letter in graphemes(label.text):
        picture[label.row * tall :, column * wide :][:tall, :wide][_glyph(letter, cell)] = ink
        column += width_of(letter)


@lru_cache(maxsize=512)
def _glyph(letter: str, cell: tuple[int, int]) -> Mask:
    image = Image.new("1", cell)
    text = letter.translate(_LOOKALIKES).encode("latin-1", "replace").decode("latin-1")[:1]
    if letter not in _SHADES:
        ImageDraw.Draw(image).text(
            (cell[0] // 2 - 3, cell[1] // 2 - 6), text, 1, ImageFont.load_default_imagefont()
        )
    mask = np.array(image)
    if letter in _SHADES:
        mask[_SHADES[letter]] = True
    return mask

"""Writes cells of two pixels each in few bytes, all at once.

The terminal's pen is a foreground and a background colour, and changing either costs up to 19
bytes. So each cell takes whichever of `▀`, `▄`, `█` and space needs the fewest changes.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from termcast.render.pixels import Ints, Pixels
from termcast.terminal.palettes import ASCII, BACKGROUND, FOREGROUND, Palette
from termcast.terminal.words import Words, joined, numbers, words

_NO_COLOUR = 1 << 24
_BLOCKS = " ▀▄█"  # by which halves are foreground: 1 for the top, 2 for the bottom
_GLYPHS = words([*_BLOCKS, *(f"m{block}" for block in _BLOCKS)])  # then those after a pen change
_CSI, _NEW_LINE, _DOWN = words(["\x1b[", "\r\n", "\v"])  # no tty rewrites a vertical tab
_ROW, _COLUMN = numbers(";"), numbers("H")
_MOVE_LENGTH = 3


def _sideways(right: int) -> tuple[str, str]:
    if -4 <= right <= 0:
        return "\b" * -right, ""
    return "\x1b[", f"{abs(right) if right != 1 else ''}{'C' if right > 0 else 'D'}"


_SIDEWAYS = words(piece for right in range(-999, 1000) for piece in _sideways(right)).reshape(-1, 2)


class _Pen(NamedTuple):
    """The cells that change one of the pen's colours, and what to."""

    at: Ints
    colours: Pixels


def write_cells(places: Ints, top: Pixels, bottom: Pixels, columns: int, palette: Palette) -> bytes:
    """Paint the cells at these flat positions, in the order given. Autowrap must be off."""
    if not places.size:
        return b""
    moved = _after_gaps(places, columns)
    if palette is ASCII:
        foreground = background = _Pen(places[:0], top[:0])
        glyphs, sets = ASCII.characters(top), np.zeros((2, len(places)), np.uint8)
    else:
        foreground, background, shapes = _choose_pens(top, bottom)
        sets = np.zeros((2, len(places)), np.uint8)
        sets[0][foreground.at] = sets[1][background.at] = 1
        glyphs = _GLYPHS.take(shapes + (sets[0] | sets[1]) * np.uint8(len(_BLOCKS)))

    # Each cell is [move] [foreground] [background] glyph, in words laid end to end.
    lengths = (sets[0] + sets[1]) * np.uint8(palette.length) + np.uint8(1)
    lengths[moved] += _MOVE_LENGTH
    last = lengths.cumsum(dtype=np.int64) - 1
    stream = np.empty(last[-1] + 1, np.uint32)
    stream[last] = glyphs
    starts = last.take(background.at) - palette.length
    _scatter(
        stream, starts, palette.select(background.colours, BACKGROUND + sets[0].take(background.at))
    )
    starts = last.take(foreground.at) - palette.length * (1 + sets[1].take(foreground.at))
    _scatter(stream, starts, palette.select(foreground.colours, FOREGROUND))
    _scatter(stream, last[moved] + 1 - lengths[moved], _moves(places, moved, columns))
    return joined(stream)


def _after_gaps(places: Ints, columns: int) -> Ints:
    """Which cells do not follow straight on from the one before."""
    spaced = places.astype(np.int32)
    spaced += spaced // np.int32(columns)  # so that a gap lies between one row and the next
    return _changes(np.subtract(spaced, np.arange(len(spaced), dtype=np.int32), dtype=np.int32))


def _changes(values: NDArray[np.integer]) -> Ints:
    """Which differ from the one before. The first does."""
    differs = np.empty(len(values), np.bool_)
    differs[:1] = True
    np.not_equal(values[1:], values[:-1], out=differs[1:])
    return differs.nonzero()[0]


def _moves(places: Ints, moved: Ints, columns: int) -> list[Words]:
    """From the cell before if that is on this row or the one above, and otherwise absolute."""
    row, column = np.divmod(places[moved], columns)
    last_row, last_column = np.divmod(places[moved - 1], columns)
    last_row[0] = -2  # where the cursor starts is not known
    down, right = row - last_row, column - last_column - 1
    new_line = (down == 1) & (column == 0)
    # Terminals disagree on where the cursor is after the last column.
    relative = (down >= 0) & (down <= 1) & (last_column < columns - 1) & ~new_line
    absolute = ~(relative | new_line)
    sideways = _SIDEWAYS.take(right + len(_SIDEWAYS) // 2, axis=0).T
    return [
        np.where(new_line, _NEW_LINE, np.where(absolute, _CSI, _DOWN * (down == 1))),
        np.where(absolute, _ROW.take(row + 1), sideways[0] * relative),
        np.where(absolute, _COLUMN.take(column + 1), sideways[1] * relative),
    ]


def _choose_pens(top: Pixels, bottom: Pixels) -> tuple[_Pen, _Pen, NDArray[np.uint8]]:
    """Only two-colour cells change the foreground. A plain cell uses it if it matches."""
    is_split = top != bottom
    split = is_split.nonzero()[0]
    upper, lower = top.take(split), bottom.take(split)
    # A colour that crosses from one half to the other can stay in the pen if the glyph flips.
    flips = np.zeros(len(split), np.bool_)
    flips[1:] = (upper[1:] == lower[:-1]) | (lower[1:] == upper[:-1])
    inks = np.full(len(split) + 1, _NO_COLOUR, np.uint32)
    inks[1:] = np.where(np.logical_xor.accumulate(flips), lower, upper)
    new_ink = _changes(inks[1:])

    ink = inks.take(is_split.cumsum())
    inked_top = top == ink
    shapes = inked_top.view(np.uint8) + (bottom == ink).view(np.uint8) * np.uint8(2)
    showing_paper = (shapes != _BLOCKS.index("█")).nonzero()[0]
    papers = np.where(inked_top, bottom, top).take(showing_paper)
    new_paper = _changes(papers)
    return (
        _Pen(split.take(new_ink), inks[1:].take(new_ink)),
        _Pen(showing_paper.take(new_paper), papers.take(new_paper)),
        shapes,
    )


def _scatter(stream: Words, starts: Ints, pieces: Sequence[Words | np.uint32]) -> None:
    for offset, piece in enumerate(pieces):
        stream[offset:][starts] = piece

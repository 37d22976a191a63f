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
_CSI, _NEXT_LINE = words(["\x1b[", "\r\n"])
_ROW, _COLUMN, _FORWARD = numbers(";"), numbers("H"), numbers("C").copy()
_FORWARD[1] = words("C")[0]
_MOVE_LENGTH = 3


class _Pen(NamedTuple):
    """The cells that change one of the pen's colours, and what to."""

    at: Ints
    colours: Pixels


def write_cells(places: Ints, top: Pixels, bottom: Pixels, columns: int, palette: Palette) -> bytes:
    """Paint the cells at these flat positions, in the order given. Autowrap must be off."""
    if not places.size:
        return b""
    moved = np.flatnonzero(np.concatenate([[True], _needs_move(places, columns)]))
    lengths = np.ones(len(places), np.uint8)  # in words: [move] [foreground] [background] glyph
    if palette is ASCII:
        lengths[moved] += _MOVE_LENGTH
        ends = lengths.cumsum(dtype=np.int64)
        stream = np.empty(ends[-1], np.uint32)
        stream[ends - 1] = ASCII.characters(top)
    else:
        foreground, background, shapes = _choose_pens(top, bottom)
        sets = np.zeros((2, len(places)), np.uint8)
        sets[0, foreground.at] = sets[1, background.at] = 1
        lengths += (sets[0] + sets[1]) * np.uint8(palette.length)
        lengths[moved] += _MOVE_LENGTH
        ends = lengths.cumsum(dtype=np.int64)
        stream = np.empty(ends[-1], np.uint32)
        stream[ends - 1] = _GLYPHS.take(shapes | (sets[0] | sets[1]) << 2)
        at = ends.take(foreground.at) - (1 + palette.length * (1 + sets[1].take(foreground.at)))
        _scatter(stream, at, palette.select(foreground.colours, FOREGROUND))
        at = ends.take(background.at) - (1 + palette.length)
        _scatter(
            stream, at, palette.select(background.colours, BACKGROUND + sets[0].take(background.at))
        )
    _scatter(stream, ends[moved] - lengths[moved], _moves(places, moved, columns))
    return joined(stream)


def _needs_move(places: Ints, columns: int) -> NDArray[np.bool_]:
    after = places[1:]
    return np.asarray(
        (after != places[:-1] + 1) | (after.astype(np.int32) % np.int32(columns) == 0)
    )


def _moves(places: Ints, moved: Ints, columns: int) -> list[Words]:
    """The shortest of a new line, a step forward and an absolute position."""
    row, column = np.divmod(places[moved], columns)
    last_row, last_column = np.divmod(places[moved - 1], columns)
    last_row[0] = -2  # where the cursor starts is not known
    forward = (row == last_row) & (column > last_column)
    next_line = (row == last_row + 1) & (column == 0)
    steps = _FORWARD.take(column - last_column - 1, mode="clip")
    return [
        np.where(next_line, _NEXT_LINE, _CSI),
        _ROW.take(row + 1) * ~(forward | next_line),
        np.where(forward, steps, _COLUMN.take(column + 1) * ~next_line),
    ]


def _choose_pens(top: Pixels, bottom: Pixels) -> tuple[_Pen, _Pen, NDArray[np.uint8]]:
    """Only two-colour cells change the foreground. A plain cell uses it if it matches."""
    is_split = top != bottom
    split = np.flatnonzero(is_split)
    upper, lower = top.take(split), bottom.take(split)
    # A colour that crosses from one half to the other can stay in the pen if the glyph flips.
    flips = np.zeros(len(split), np.bool_)
    flips[1:] = (upper[1:] == lower[:-1]) | (lower[1:] == upper[:-1])
    inks = np.full(len(split) + 1, _NO_COLOUR, np.uint32)
    inks[1:] = np.where(np.logical_xor.accumulate(flips), lower, upper)
    new_ink = np.flatnonzero(inks[1:] != inks[:-1])

    ink = inks.take(is_split.cumsum())
    shapes = (top == ink).view(np.uint8) | (bottom == ink).view(np.uint8) << 1
    showing_paper = np.flatnonzero(shapes != _BLOCKS.index("█"))
    papers = np.where(top == ink, bottom, top).take(showing_paper)
    new_paper = np.flatnonzero(np.concatenate([[True], papers[1:] != papers[:-1]]))
    return (
        _Pen(split.take(new_ink), inks[1:].take(new_ink)),
        _Pen(showing_paper.take(new_paper), papers.take(new_paper)),
        shapes,
    )


def _scatter(stream: Words, starts: Ints, pieces: Sequence[Words | np.uint32]) -> None:
    for offset, piece in enumerate(pieces):
        stream[offset:][starts] = piece

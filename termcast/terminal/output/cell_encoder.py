"""Writes cells of two colours each in few bytes, all at once.

This is delta coding of the terminal's pen, which is an ink and a paper colour. Changing either
costs up to 19 bytes, so each cell greedily takes whichever of `▀`, `▄`, `█` and space needs fewest
changes. With red as the ink and blue as the paper, these four cells need none after the first:

    top      red    blue   red    blue
    bottom   blue   red    red    blue
    glyph    ▀      ▄      █      space

A long run of one colour is erased instead (ECH), which takes four or five bytes at any length.

The bytes are laid out by a prefix sum: each cell's length gives its offset, and then each kind of
piece (move, colour, glyph) is scattered to its offsets in one assignment.
"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from termcast.arrays import Ints, Mask, constant
from termcast.render.frame import Size
from termcast.render.pixels import Pixels
from termcast.terminal.output.cursor_moves import MOVE_LENGTH, moves_between
from termcast.terminal.output.mosaic import Cells, Mosaic
from termcast.terminal.output.packed_text import Packed, joined, numbers, packed
from termcast.terminal.output.palettes import ASCII, LINUX_CONSOLE, Palette

_NO_COLOUR = np.array([1 << 24], np.uint32)
_BLOCKS = " ▀▄█"  # by which halves are ink: 1 for the top, 2 for the bottom
_GLYPHS = packed(f"{end}{block}" for end in ("", "m", "m") for block in _BLOCKS)  # by colours set
_ENDS = packed(["", "m", "m"])  # by themselves, since an octant fills a word
_ENDS_OR_ERASES = packed(f"{end}{then}" for then in ("", "\x1b[") for end in ("", "m", "m"))
_BLOCKS_OR_COUNTS = np.concatenate((packed(_BLOCKS), numbers("X")))
_SHORTEST_ERASED = 4  # cells
_FEW_SPLIT = 0.15  # of the cells, in two colours
_GLYPHS_APART = constant(len(_BLOCKS), np.uint8)
_MOVE_LENGTH = constant(MOVE_LENGTH, np.int64)


class Runs(NamedTuple):
    """Runs of identical cells. None goes past the end of its row."""

    start: Ints  # flat cell positions
    length: Ints
    top: Pixels
    bottom: Pixels

    def take(self, which: Ints) -> "Runs":
        return Runs._make(field.take(which) for field in self)

    def cells(self) -> tuple[Ints, Pixels, Pixels]:
        """Return the position, top colour and bottom colour of every cell in the runs."""
        start, length, top, bottom = self
        before = length.cumsum() - length
        places = (start - before).repeat(length) + np.arange(length.sum())
        return places, top.repeat(length), bottom.repeat(length)

    def erased(self, palette: Palette) -> Mask:
        """Mark the runs that `write_runs` paints by erasing."""
        is_long: Mask = (self.top == self.bottom) & (self.length >= _SHORTEST_ERASED)
        return is_long & palette.erases_to_paper


class _Changes(NamedTuple):
    """The cells that change one of the pen's colours, and what to."""

    at: Ints
    colours: Pixels


def write_cells(places: Ints, top: Pixels, bottom: Pixels, size: Size, palette: Palette) -> bytes:
    """Paint half blocks at these flat positions, in the order given. Autowrap must be off."""
    if not places.size:
        return b""
    if palette is ASCII:
        ink = paper = _Changes(places[:0], top[:0])
        return _lay_out(places, ink, paper, size, palette, lambda _: [ASCII.characters(top)])
    ink, paper, blocks = _ink_only(top) if palette is LINUX_CONSOLE else _choose_pens(top, bottom)

    def glyphs(colours_set: NDArray[np.uint8]) -> list[Packed]:
        return [_GLYPHS.take(colours_set * _GLYPHS_APART + blocks)]

    return _lay_out(places, ink, paper, size, palette, glyphs)


def write_runs(runs: Runs, size: Size, palette: Palette) -> bytes:
    """Paint runs of half blocks, in the order given. Long plain ones are erased instead."""
    if not (erased := runs.erased(palette)).any():
        return write_cells(*runs.cells(), size, palette)
    written = np.where(erased, 1, runs.length)
    places, top, bottom = runs._replace(length=written).cells()
    erases = erased.repeat(written)
    ink, paper, blocks = _choose_pens(top, bottom, erases)
    last_words = np.where(erases, runs.length.repeat(written) + len(_BLOCKS), blocks)

    def glyphs(colours_set: NDArray[np.uint8]) -> list[Packed]:
        ends = _ENDS_OR_ERASES.take(colours_set + erases * len(_ENDS))
        return [ends, _BLOCKS_OR_COUNTS.take(last_words)]

    return _lay_out(places, ink, paper, size, palette, glyphs, erases)


def write_mosaic(places: Ints, cells: Cells, mosaic: Mosaic, size: Size, palette: Palette) -> bytes:
    """Paint quadrants or octants at these flat positions. Either colour may be the ink."""
    if not places.size:
        return b""
    marked, unmarked, marks = cells.take(places)
    ink, paper, inked = _choose_pens(marked, unmarked)
    patterns = marks * (inked & 1) | (len(mosaic.glyphs) - 1 - marks) * (inked >> 1)

    def glyphs(colours_set: NDArray[np.uint8]) -> list[Packed]:
        return [_ENDS.take(colours_set), _packed_glyphs(mosaic).take(patterns)]

    return _lay_out(places, ink, paper, size, palette, glyphs)


@cache
def _packed_glyphs(mosaic: Mosaic) -> Packed:
    return packed(mosaic.glyphs)


def _lay_out(
    places: Ints,
    ink: _Changes,
    paper: _Changes,
    size: Size,
    palette: Palette,
    glyphs: Callable[[NDArray[np.uint8]], list[Packed]],
    erases: Mask | None = None,
) -> bytes:
    """Lay out each cell's bytes as [move] [ink] [paper] glyph, in words end to end.

    `glyphs` gives the last words of each cell, from how many colours it sets.
    """
    moved, moves = moves_between(places, size, erases)
    colours_set = np.zeros(len(places), np.uint8)
    colours_set[paper.at] = 1
    colours_set[ink.at] += 1
    endings = glyphs(colours_set)

    lengths = (colours_set * palette.length + len(endings)).astype(np.int64)
    pen_lengths = lengths[ink.at]
    lengths[moved] += _MOVE_LENGTH
    ends = np.add.accumulate(lengths)
    padded = np.empty(ends[-1] + 1, np.uint32)  # a word in front, so that each end is its glyph
    padded[ends] = endings[-1]
    stream = padded[1:]
    if len(endings) > 1:
        padded[ends - 1] = endings[0]
    paper_starts = ends[paper.at] - (palette.length + len(endings))
    starts = np.concatenate((ends[ink.at] - pen_lengths, paper_starts))
    # An ink is FOREGROUND (0); a paper is BACKGROUND (1) alone, and ALSO_BACKGROUND (2) after one.
    layers = np.concatenate((np.zeros(len(ink.at), np.uint8), colours_set[paper.at]))
    _scatter(stream, starts, palette.select(np.concatenate((ink.colours, paper.colours)), layers))
    _scatter(stream, ends[moved] - lengths[moved], moves)
    return joined(stream)


def _choose_pens(
    top: Pixels, bottom: Pixels, erases: Mask | None = None
) -> tuple[_Changes, _Changes, NDArray[np.uint8]]:
    """Choose where the ink and the paper change, and which halves of each cell are ink.

    Only two-colour cells change the ink. A plain cell uses it if it matches, unless it is erased.
    A mostly plain picture, such as the map, uses only the paper for them: its long runs are cheaper
    as spaces, and in some fonts a `█` leaves a hairline of paper, which shows on a plain ground.
    """
    split = (top != bottom).nonzero()[0]
    upper, lower = top.take(split), bottom.take(split)
    # A colour that crosses from one half to the other can stay in the pen if the glyph flips.
    flips = (upper[1:] == lower[:-1]) | (lower[1:] == upper[:-1])
    upper[1:] = np.where(np.logical_xor.accumulate(flips), lower[1:], upper[1:])
    ink = _changes(split, upper)

    bounds = np.concatenate(((0,), ink.at, (len(top),)))
    inks = np.concatenate((_NO_COLOUR, ink.colours)).repeat(bounds[1:] - bounds[:-1])
    if len(split) < _FEW_SPLIT * len(top):
        inks[top == bottom] = _NO_COLOUR
    top_is_ink = top == inks
    bottom_is_ink = (bottom == inks).view(np.uint8)
    papers = np.where(top_is_ink, bottom, top)
    shows_paper = papers != inks
    showing_paper = (shows_paper if erases is None else shows_paper | erases).nonzero()[0]
    paper = _changes(showing_paper, papers.take(showing_paper))
    return ink, paper, top_is_ink.view(np.uint8) + bottom_is_ink + bottom_is_ink


def _ink_only(colours: Pixels) -> tuple[_Changes, _Changes, NDArray[np.uint8]]:
    """Choose pens as `_choose_pens` does, but so that every cell is a full block of ink."""
    ink = _changes(np.arange(len(colours)), colours)
    paper = _Changes(np.arange(0), colours[:0])
    return ink, paper, np.full(len(colours), _BLOCKS.index("█"), np.uint8)


def _changes(cells: Ints, colours: Pixels) -> _Changes:
    """Find the cells whose colour differs from the one before, counting the first."""
    is_new = np.empty(len(colours), np.bool_)
    is_new[:1] = True
    np.not_equal(colours[1:], colours[:-1], out=is_new[1:])
    new = is_new.nonzero()[0]
    return _Changes(cells.take(new), colours.take(new))


def _scatter(stream: Packed, starts: Ints, pieces: Sequence[Packed | np.uint32] | Packed) -> None:
    for offset in range(len(pieces)):
        stream[offset:][starts] = pieces[offset]

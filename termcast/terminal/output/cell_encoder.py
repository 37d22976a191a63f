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

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from termcast import arrays
from termcast.arrays import Ints, Mask, constant, has_any
from termcast.render.frame import Size
from termcast.render.pixels import Pixels
from termcast.terminal.output.cursor_moves import MOVE_LENGTH, moves_between
from termcast.terminal.output.mosaic import Cells, Mosaic
from termcast.terminal.output.packed_text import Packed, joined, numbers, packed
from termcast.terminal.output.palettes import ASCII, BACKGROUND, LINUX_CONSOLE, Palette

_NO_COLOUR = np.array([1 << 24], np.uint32)
_BLOCKS = " ▀▄█"  # by which halves are ink: 1 for the top, 2 for the bottom
_GLYPHS, _RAMP, _ENDS_OR_ERASES = (
    packed(end + word for end in ("", "m", "m") for word in words)  # by how many colours are set
    for words in (_BLOCKS, ASCII.RAMP, ("", "\x1b["))
)
_BLOCKS_OR_COUNTS = np.concatenate((packed(_BLOCKS), numbers("X")))
_SHORTEST_ERASED = 4  # cells
_FEW_SPLIT = 0.15  # of the cells, in two colours
_BACKGROUND = constant(BACKGROUND, np.uint8)
_MOVE_LENGTH = constant(MOVE_LENGTH, np.int64)


class Runs(NamedTuple):
    """Runs of identical cells. None goes past the end of its row."""

    start: Ints  # flat cell positions
    length: Ints
    top: Pixels
    bottom: Pixels
    erased: Mask  # it is long and plain, so it is painted by erasing

    @classmethod
    def of(cls, start: Ints, length: Ints, top: Pixels, bottom: Pixels, palette: Palette) -> "Runs":
        erased = (top == bottom) & (length >= _SHORTEST_ERASED) & palette.erases_to_paper
        return cls(start, length, top, bottom, erased)

    def take(self, which: Ints) -> "Runs":
        return Runs._make([field.take(which) for field in self])

    def cells(self) -> tuple[Ints, Pixels, Pixels]:
        """Return the position, top colour and bottom colour of every cell in the runs."""
        run, places = arrays.runs(self.start, self.start + self.length)
        return places, self.top.take(run), self.bottom.take(run)


class _Changes(NamedTuple):
    """The cells that change one of the pen's colours, and what to."""

    at: Ints
    colours: Pixels


class _Glyphs(NamedTuple):
    """What follows the colours at each place: one word, and then perhaps copies of another."""

    firsts: Packed  # a table: each word without an `m`, and then each twice with one
    first: NDArray[np.integer]  # an index into its first third
    rest: Packed | None = None
    copies: Ints | int = 0


def write_cells(places: Ints, top: Pixels, bottom: Pixels, size: Size, palette: Palette) -> bytes:
    """Paint half blocks at these flat positions, in the order given. Autowrap must be off."""
    if not places.size:
        return b""
    moves = moves_between(places, size)
    if palette is ASCII:
        no_change = _Changes(places[:0], top[:0])
        return _lay_out(moves, no_change, no_change, _Glyphs(_RAMP, ASCII.steps(top)), palette)
    ink, paper, blocks = _ink_only(top) if palette is LINUX_CONSOLE else _choose_pens(top, bottom)
    return _lay_out(moves, ink, paper, _Glyphs(_GLYPHS, blocks), palette)


def write_runs(runs: Runs, size: Size, palette: Palette) -> bytes:
    """Paint runs of half blocks, in the order given. Long plain ones are erased instead."""
    start, length, top, bottom, erased = runs
    if not has_any(erased):
        return write_cells(*runs.cells(), size, palette)
    ink, paper, blocks = _choose_pens(top, bottom, erased)
    words = _BLOCKS_OR_COUNTS.take(np.where(erased, length + len(_BLOCKS), blocks))
    widths = length * ~erased
    glyphs = _Glyphs(_ENDS_OR_ERASES, erased.view(np.uint8), words, widths + erased)
    return _lay_out(moves_between(start, size, widths), ink, paper, glyphs, palette)


def write_mosaic(places: Ints, cells: Cells, mosaic: Mosaic, size: Size, palette: Palette) -> bytes:
    """Paint quadrants or octants at these flat positions. Either colour may be the ink."""
    if not places.size:
        return b""
    marked, unmarked, marks = cells.take(places)
    ink, paper, inked = _choose_pens(marked, unmarked)
    patterns = marks * (inked & 1) | (len(mosaic.glyphs) - 1 - marks) * (inked >> 1)
    # An octant fills a word, so the `m` has one to itself.
    glyphs = _Glyphs(
        _ENDS_OR_ERASES, np.zeros_like(inked), _packed_glyphs(mosaic).take(patterns), 1
    )
    return _lay_out(moves_between(places, size), ink, paper, glyphs, palette)


@cache
def _packed_glyphs(mosaic: Mosaic) -> Packed:
    return packed(mosaic.glyphs)


def _lay_out(
    moves: tuple[Ints, Packed], ink: _Changes, paper: _Changes, glyphs: _Glyphs, palette: Palette
) -> bytes:
    """Lay out each place's bytes as [move] [ink] [paper] glyphs, in words end to end."""
    moved, move_words = moves
    firsts, first, rest, copies = glyphs
    colours_set = np.zeros(len(first), np.uint8)
    colours_set[ink.at] = 1
    # An ink is FOREGROUND (0); a paper is BACKGROUND (1) alone, and ALSO_BACKGROUND (2) after one.
    layers = np.zeros(len(ink.at) + len(paper.at), np.uint8)
    colours_set[paper.at] = layers[len(ink.at) :] = colours_set.take(paper.at) + _BACKGROUND

    pens = (colours_set * palette.length).astype(np.int64)
    lengths = pens + (copies + 1)
    lengths[moved] += _MOVE_LENGTH
    ends: Ints = np.add.accumulate(lengths)
    stream = np.empty(ends.item(-1), np.uint32) if rest is None else rest.repeat(lengths)
    at_glyph = ends - (copies + 1)
    stream[at_glyph] = firsts.take(colours_set * (len(firsts) // 3) + first)
    starts = np.concatenate(
        ((at_glyph - pens).take(ink.at), at_glyph.take(paper.at) - palette.length)
    )
    _scatter(stream, starts, palette.select(np.concatenate((ink.colours, paper.colours)), layers))
    _scatter(stream, (ends - lengths).take(moved), move_words)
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
    np.copyto(upper[1:], lower[1:], where=np.logical_xor.accumulate(flips))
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

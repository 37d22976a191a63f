"""Writes a frame's words, which stay terminal text however its picture is painted."""

from collections import defaultdict
from functools import lru_cache

import numpy as np

from termcast.arrays import Mask
from termcast.render.frame import Frame, Label, Size
from termcast.terminal.output.packed_text import joined
from termcast.terminal.output.palettes import ALSO_BACKGROUND, ASCII, FOREGROUND, Palette
from termcast.text import graphemes, width_of


def under_labels(frame: Frame) -> Mask:
    """Mark the cells that hold words: (rows, columns). It is cached, so do not change it."""
    return cells_under(frame.size, tuple(frame.labels))


@lru_cache(maxsize=128)
def cells_under(size: Size, labels: tuple[Label, ...]) -> Mask:
    """Mark the cells of a screen that these labels cover: (rows, columns)."""
    covered = np.zeros(size[::-1], np.bool_)
    for column, row, text, _, _ in labels:
        covered[row, column : column + width_of(text)] = True
    return covered


def write_labels(shown: Frame | None, wanted: Frame, palette: Palette) -> bytes:
    """Write the labels that are new. Labels never overlap, so the others are still whole."""
    if shown and shown.labels == wanted.labels:
        return b""
    old = set(shown.labels if shown else ())
    by_pen: dict[tuple[int, int], list[Label]] = defaultdict(list)
    for label in wanted.labels:
        if label not in old:
            by_pen[label.ink, label.paper].append(label)
    return b"".join(
        set_pen(*pen, palette) + "".join(_placed(label, palette) for label in labels).encode()
        for pen, labels in by_pen.items()
    )


@lru_cache(maxsize=256)
def set_pen(ink: int, paper: int, palette: Palette) -> bytes:
    """Return the sequence that sets the ink and paper nearest to these colours."""
    if palette is ASCII:
        return b""
    ink_colour, paper_colour = palette.nearest(np.array([[ink], [paper]], np.uint32))
    pieces = [
        *palette.select(ink_colour, FOREGROUND),
        *palette.select(paper_colour, ALSO_BACKGROUND),
    ]
    return joined(np.hstack(pieces)) + b"m"


def _placed(label: Label, palette: Palette) -> str:
    """Write a label at its place.

    Terminals disagree on the width of an emoji or a letter with marks. So after each, the cursor
    is put where wcwidth has it, and any cell that was skipped has been blanked first.
    """
    text = palette.spell(label.text)
    column = label.column
    out = move_to(column, label.row).decode()
    if text.isascii() or len(text) == width_of(text) == len(list(graphemes(text))):
        return out + text
    out += " " * width_of(text) + out
    for grapheme in graphemes(text):
        column += width_of(grapheme)
        out += grapheme if len(grapheme) == 1 else grapheme + move_to(column, label.row).decode()
    return out


def move_to(column: int, row: int) -> bytes:
    return b"\x1b[%d;%dH" % (row + 1, column + 1)


def blank_cells(cells: Mask) -> bytes:
    """Write spaces over these cells in the present pen, with a move for each run of them."""
    edges = np.argwhere(np.diff(cells, axis=1, prepend=False, append=False)).reshape(-1, 4).tolist()
    return b"".join(move_to(start, row) + b" " * (stop - start) for row, start, _, stop in edges)

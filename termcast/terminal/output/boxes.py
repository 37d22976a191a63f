"""Rectangles of terminal cells, for an image protocol that has to go round the words."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from termcast.arrays import Mask
from termcast.render.frame import Size


class Box(NamedTuple):
    """A rectangle of terminal cells, from its top left one."""

    column: int
    row: int
    columns: int
    rows: int

    @property
    def area(self) -> int:
        return self.columns * self.rows

    @property
    def cells(self) -> tuple[slice, slice]:
        """An index for these cells, in an array of shape (rows, columns)."""
        return np.s_[self.row : self.row + self.rows, self.column : self.column + self.columns]

    def cut_to(self, largest: Size) -> Iterator["Box"]:
        """Cut the box into pieces, none of which is larger than that."""
        right, bottom = self.column + self.columns, self.row + self.rows
        for top, below in pairwise([*range(self.row, bottom, largest.rows), bottom]):
            for left, after in pairwise([*range(self.column, right, largest.columns), right]):
                yield Box(left, top, after - left, below - top)

    def halves(self) -> Iterator["Box"]:
        """Cut the box across its longer side. A cell is about twice as tall as it is wide."""
        if self.columns >= 2 * self.rows:
            return self.cut_to(Size((self.columns + 1) // 2, self.rows))
        return self.cut_to(Size(self.columns, (self.rows + 1) // 2))


def boxes_over(wanted: Mask, allowed: Mask) -> list[Box]:
    """Cover the wanted cells with a few boxes that hold only allowed cells.

    Each run of allowed cells that holds a wanted one joins the same run in the row above, if there
    is one. Then each box is trimmed to its wanted columns.
    """
    edges = np.argwhere(np.diff(allowed, axis=1, prepend=False, append=False)).reshape(-1, 4)
    so_far = np.zeros((len(wanted), wanted.shape[1] + 1), np.int16)
    wanted.cumsum(axis=1, out=so_far[:, 1:])
    rows, starts, _, stops = edges.T
    runs = edges[so_far[rows, stops] > so_far[rows, starts]].tolist()
    by_foot: dict[tuple[int, int, int], int] = {}  # from (next row, start, stop) to the top row
    for row, start, _, stop in runs:
        by_foot[row + 1, start, stop] = by_foot.pop((row, start, stop), row)
    boxes = []
    for (below, start, stop), top in by_foot.items():
        first, last = np.flatnonzero(wanted[top:below, start:stop].any(axis=0))[[0, -1]].tolist()
        boxes.append(Box(start + first, top, last - first + 1, below - top))
    return boxes

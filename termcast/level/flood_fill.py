"""Connected cells and the ways between them, for masks of any size and shape."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from termcast.arrays import Mask

RegionMap = NDArray[np.int32]


def beside(mask: Mask, edge: bool = False) -> Mask:
    """Find the cells that have one of `mask` on any side. Outside the grid counts as `edge`."""
    above, below, left, right = neighbours(mask, edge)
    return above | below | left | right


def neighbours(mask: Mask, edge: bool = False) -> tuple[Mask, Mask, Mask, Mask]:
    """Give four masks: for each cell, the value above, below, left and right of it."""
    padded = np.full((mask.shape[0] + 2, mask.shape[1] + 2), edge)
    padded[1:-1, 1:-1] = mask
    return padded[:-2, 1:-1], padded[2:, 1:-1], padded[1:-1, :-2], padded[1:-1, 2:]


def label_regions(mask: NDArray[np.generic]) -> tuple[RegionMap, NDArray[np.intp]]:
    """Number the 4-connected regions from 1 in reading order; other cells are 0.

    In an array of numbers, a region is of one number other than 0.

    Also gives the flat index of each region's first cell. This equals a flood fill from each
    unvisited cell, but joins whole horizontal runs at once.
    """
    is_set = mask.astype(np.bool_, copy=False)
    starts = is_set.copy()
    starts[:, 1:] &= mask[:, 1:] != mask[:, :-1]
    run = starts.cumsum(dtype=np.int32).reshape(mask.shape)  # counted from 1
    # One cell for each pair of runs that touch.
    touching = is_set[1:] & (mask[:-1] == mask[1:]) & (starts[:-1] | starts[1:])
    root = _roots(int(run[-1, -1]) + 1, run[:-1][touching], run[1:][touching])
    is_root = root == np.arange(len(root), dtype=np.int32)
    region = (is_root.cumsum(dtype=np.int32) - 1)[root]
    return region[run] * is_set, np.flatnonzero(starts)[is_root[1:]]


def _roots(count: int, first: RegionMap, second: RegionMap) -> RegionMap:
    """Give each node's lowest connected node, by union-find on all edges at once.

    Every tree merges with another within two rounds, so there are few rounds for any shape.
    """
    root = np.arange(count, dtype=np.int32)
    while first.size:
        np.minimum.at(root, np.maximum(first, second), np.minimum(first, second))
        while not np.array_equal(root, grandparent := root[root]):
            root = grandparent
        first, second = root[first], root[second]
        apart = first != second
        first, second = first[apart], second[apart]
    return root


class Trails:
    """Finds shortest walks over `mask` to one cell. The search waits until a walk is wanted."""

    def __init__(self, mask: Mask, row: int, column: int) -> None:
        self._mask = mask
        self._stride = mask.shape[1] + 2
        self._home = (row + 1) * self._stride + column + 1

    def home_from(self, row: int, column: int) -> Iterator[tuple[int, int]]:
        """List the (row, column) of each cell on the walk from this one, up to and with home."""
        moves = {2: 1, 3: -1, 4: self._stride, 5: -self._stride}
        cell = (row + 1) * self._stride + column + 1
        while move := moves.get(self._way_home[cell]):
            cell += move
            yield cell // self._stride - 1, cell % self._stride - 1

    @cached_property
    def _way_home(self) -> bytearray:
        """Each cell's move, by breadth-first search: 1 for none, or 2 to 5 as in `home_from`."""
        cells = bytearray(np.pad(self._mask, 1).tobytes())
        stride = self._stride
        cells[self._home] = 0
        frontier = [self._home]
        while frontier:
            reached = []
            for cell in frontier:  # unrolled: there may be millions
                if cells[near := cell - 1] == 1:
                    cells[near] = 2
                    reached.append(near)
                if cells[near := cell + 1] == 1:
                    cells[near] = 3
                    reached.append(near)
                if cells[near := cell - stride] == 1:
                    cells[near] = 4
                    reached.append(near)
                if cells[near := cell + stride] == 1:
                    cells[near] = 5
                    reached.append(near)
            frontier = reached
        return cells

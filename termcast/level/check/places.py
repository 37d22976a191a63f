"""A level as a small graph. A place is a stretch of floor over which a body walks freely."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from termcast.arrays import Ints, Mask, enlarged
from termcast.level.collision_grid import WALL
from termcast.level.flood_fill import label_regions
from termcast.level.model import Level
from termcast.level.sectors import EYE, PLAIN_ZONE, STEP, Sector
from termcast.level.symbol_types import DoorType

_PLAIN = Sector(PLAIN_ZONE, 0, "", is_wall=False, has_sky=False)
_MOST_PLACES = 20_000  # each is a Python object, and is visited in a Python loop


class TooIntricateError(Exception):
    pass


class Place(NamedTuple):
    sector: Sector
    door: DoorType | None  # if it is one that needs a key or a signal


class Places:
    """Numbered from 1. With solid props about, they are made of quarters of cells.

    A prop is as wide as a body, so one can squeeze between two props, but not between a prop and a
    wall. So a quarter of a prop's cell is free if none of the four cells at its corner is a wall.
    """

    def __init__(self, level: Level, props: Mask) -> None:
        self._level, self._props = level, props
        bordered = level.collision.cells.reshape(-1, level.collision.stride)
        self._walls = bordered == WALL
        gates = level.gates
        self._shut = self._walls | np.pad(gates, 1)
        sectors = level.sectors.all if level.sectors else [_PLAIN]
        kinds = (gates * level.cells).astype(np.int32) + 1
        if level.sectors:
            kinds += _first_alike(sectors)[level.sectors.by_cell(gates.shape)] << 8
        kinds *= ~self._walls[1:-1, 1:-1]
        self._scale = 2 if props.any() else 1
        if props.any():
            kinds = enlarged(kinds, 2) * (self._free_corners() | ~enlarged(props, 2))
        self._labels, firsts = label_regions(kinds)
        if len(firsts) > _MOST_PLACES:
            raise TooIntricateError
        self.all = [Place(_PLAIN, None)]
        for number, code in (divmod(kind - 1, 256) for kind in kinds.take(firsts).tolist()):
            door = level.legend.get(chr(code))
            self.all.append(Place(sectors[number], door if isinstance(door, DoorType) else None))
        self.neighbours: dict[int, list[int]] = defaultdict(list)
        for one, other in self._borders():
            self.neighbours[one].append(other)
            self.neighbours[other].append(one)

    def at(self, row: int, column: int) -> set[int]:
        rows, columns = (slice(n * self._scale, (n + 1) * self._scale) for n in (row, column))
        return set(self._labels[rows, columns].ravel().tolist()) - {0}

    def within_reach_of(self, row: int, column: int) -> set[int]:
        """Those from which a switch or an elevator in that cell can be worked."""
        places = set()
        for down, across in product((-1, 0, 1), repeat=2):
            y, x = row + down, column + across
            if self._walls[y + 1, x + 1]:
                continue
            if down and across and self._hides(y, column, y, x) and self._hides(row, x, y, x):
                continue
            places |= self.at(y, x)
            if self._props[y, x] and not (down and across):  # one can lean into a prop's cell
                places |= self.at(y + down, x + across)
        return places

    def cells_of(self, places: set[int]) -> Mask:
        is_wanted = np.zeros(len(self.all), np.bool_)
        is_wanted[list(places)] = True
        scale, (rows, columns) = self._scale, self._level.cells.shape
        return np.asarray(
            is_wanted[self._labels].reshape(rows, scale, columns, scale).all(axis=(1, 3))
        )

    def _hides(self, row: int, column: int, own_row: int, own_column: int) -> bool:
        """Is that cell, as the level starts, in the way of an arm from the one beside it?"""
        if self._shut[row + 1, column + 1] or not (sectors := self._level.sectors):
            return bool(self._shut[row + 1, column + 1])
        index = self._level.collision.index
        floor, ceiling = sectors.at(index(column, row)).openings[0]
        own = sectors.at(index(own_column, own_row)).zone
        return not any(floor <= feet + EYE <= ceiling for feet in own.floors)

    def _free_corners(self) -> Mask:
        """For each quarter of a cell, whether a body can stand on its outer corner."""
        level = self._level
        heights = np.zeros(self._walls.shape, np.float32)
        if level.sectors:
            floors = np.array([each.zone.floor for each in level.sectors.all], np.float32)
            heights = floors[level.sectors.numbers].reshape(heights.shape)
        heights[self._shut] = np.inf
        four = heights[:-1, :-1], heights[:-1, 1:], heights[1:, :-1], heights[1:, 1:]
        is_free = np.maximum.reduce(four) <= np.minimum(np.minimum.reduce(four), 1e9) + STEP + 1e-4
        return np.asarray(enlarged(is_free, 2)[1:-1, 1:-1])

    def _borders(self) -> Iterator[tuple[int, int]]:
        labels, pairs = self._labels, []
        for one, other in ((labels[:-1], labels[1:]), (labels[:, :-1], labels[:, 1:])):
            meet = (one != other) & (one > 0) & (other > 0)
            one, other = one[meet].astype(np.int64), other[meet]
            pairs.append(np.minimum(one, other) * len(self.all) + np.maximum(one, other))
        unique: Ints = np.unique(np.concatenate(pairs))
        return (divmod(pair, len(self.all)) for pair in unique.tolist())


def _first_alike(sectors: list[Sector]) -> NDArray[np.int32]:
    """For each sector, the number of the first that differs from it only in looks."""
    firsts: dict[object, int] = {}
    numbers = []
    for number, sector in enumerate(sectors):
        zone = sector.zone
        platform = sector.platform if len(zone.floors) > 1 else 0
        play = *sector.openings, platform, bool(zone.damage), zone.sends, zone.awaits
        numbers.append(firsts.setdefault(play, number))
    return np.array(numbers, np.int32)

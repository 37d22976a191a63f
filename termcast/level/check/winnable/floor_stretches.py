"""A level as a small graph. A place is a stretch of floor over which a body walks freely."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from termcast.arrays import Ints, Mask, distinct, enlarged
from termcast.level.collision_grid import WALL
from termcast.level.flood_fill import label_regions
from termcast.level.model import Level
from termcast.level.sectors import EYE, PLAIN_ZONE, STEP, Opening, Sector
from termcast.level.symbol_types import DoorType

_PLAIN = Sector(PLAIN_ZONE, 0, "", is_wall=False, has_sky=False)
_MOST_PLACES = 20_000  # each is a Python object, and is visited in a Python loop


class TooIntricateError(Exception):
    """A level has too many places to be searched."""


class Place(NamedTuple):
    """A stretch of floor over which a body walks freely."""

    sector: Sector
    door: DoorType | None  # if it is one that needs a key or a signal
    first_cell: int  # a flat index into the grid

    @property
    def awaits(self) -> str:
        """The signal that moves its floor."""
        return self.sector.zone.awaits

    def openings(self, is_sent: bool) -> list[Opening]:
        """The air in it, before or after its floor's signal. A lift always has two openings."""
        return [self.sector.openings[is_sent]] if self.awaits else self.sector.openings


class Places:
    """A level's places, numbered from 1. Among solid props, they are made of quarters of cells.

    A prop is as wide as a body, so one can squeeze between two props, but not between a prop and a
    wall. So a quarter of a prop's cell is free if none of the four cells at its corner is a wall.
    """

    def __init__(self, level: Level, props: Mask, apart: Mask) -> None:
        """Divide a level into places. Raises TooIntricateError.

        A cell in `apart` joins only with others of its symbol.
        """
        self._level = level
        self._props = props
        bordered = level.collision.cells.reshape(-1, level.collision.stride)
        self._walls = bordered == WALL
        gates = level.gates
        self._shut = self._walls | np.pad(gates, 1)
        sectors = level.sectors.all if level.sectors else [_PLAIN]
        kinds = ((gates | apart) * level.cells).astype(np.int32) + 1
        if level.sectors:
            kinds += _first_alike(sectors)[level.sectors.by_cell(gates.shape)] << 8
        kinds *= ~self._walls[1:-1, 1:-1]
        self._scale = 2 if props.any() else 1
        if props.any():
            kinds = enlarged(kinds, 2) * (self._free_corners() | ~enlarged(props, 2))
        self._labels, firsts = label_regions(kinds)
        if len(firsts) > _MOST_PLACES:
            raise TooIntricateError
        self.all = [Place(_PLAIN, None, 0)]
        rows, columns = (each // self._scale for each in np.divmod(firsts, kinds.shape[1]))
        cells = rows * gates.shape[1] + columns
        for kind, cell in zip(kinds.take(firsts).tolist(), cells.tolist(), strict=True):
            number, code = divmod(kind - 1, 256)
            door = level.legend.get(chr(code))
            door = door if isinstance(door, DoorType) else None
            self.all.append(Place(sectors[number], door, cell))
        self.neighbours: dict[int, list[int]] = defaultdict(list)
        for one, other in self._borders():
            self.neighbours[one].append(other)
            self.neighbours[other].append(one)

    def at(self, cell: int) -> frozenset[int]:
        """The places in the cell with this flat index."""
        return self._at(*divmod(cell, self._props.shape[1]))

    def within_reach_of(self, cell: int) -> frozenset[int]:
        """The places from which a switch or an elevator in that cell can be worked."""
        row, column = divmod(cell, self._props.shape[1])
        places: set[int] = set()
        for down, across in product((-1, 0, 1), repeat=2):
            y, x = row + down, column + across
            if self._walls[y + 1, x + 1]:
                continue
            if down and across and self._hides(y, column, y, x) and self._hides(row, x, y, x):
                continue
            is_diagonal = down and across
            places |= self._near_side(y, x, down, across) if is_diagonal else self._at(y, x)
            beyond = y + down, x + across
            if self._props[y, x] and not is_diagonal and self._can_step(*beyond, y, x):
                places |= self._near_side(*beyond, down, across)  # one can lean into a prop's cell
        return frozenset(places)

    def rims_of(self, cell: int) -> frozenset[int]:
        """The places above a shallow pit, from whose edge an item in that cell can be taken."""
        row, column = divmod(cell, self._props.shape[1])
        bottom, *moves = self._openings(row, column)
        places: set[int] = set()
        for y, x in (row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1):
            rim, *rim_moves = self._openings(y, x)
            is_shallow = STEP < rim.floor - bottom.floor <= EYE and not (moves or rim_moves)
            if is_shallow and self._can_step(y, x, row, column):
                places |= self._at(y, x)
        return frozenset(places)

    def cells_of(self, places: set[int]) -> Mask:
        """The cells that hold any part of these places."""
        is_wanted = np.zeros(len(self.all), np.bool_)
        is_wanted[list(places)] = True
        rows, columns = self._props.shape
        quarters = is_wanted[self._labels].reshape(rows, self._scale, columns, self._scale)
        return np.asarray(quarters.any(axis=(1, 3)))

    def under(self, cells: Mask) -> set[int]:
        """The places that have a part in these cells."""
        return set(distinct(self._labels[enlarged(cells, self._scale)]).tolist()) - {0}

    def _at(self, row: int, column: int) -> frozenset[int]:
        return self._near_side(row, column, 0, 0)

    def _near_side(self, row: int, column: int, down: int, across: int) -> frozenset[int]:
        """The places in the part of a cell that is met first by going `down` and `across`."""
        rows, columns = (slice(n * self._scale, (n + 1) * self._scale) for n in (row, column))
        sides = {1: slice(0, 1), 0: slice(None), -1: slice(-1, None)}
        quarters = self._labels[rows, columns][sides[down], sides[across]]
        return frozenset(quarters.ravel().tolist()) - {0}

    def _openings(self, row: int, column: int) -> list[Opening]:
        sectors = self._level.sectors
        return (
            sectors.at(self._level.collision.index(column, row)) if sectors else _PLAIN
        ).openings

    def _can_step(self, row: int, column: int, to_row: int, to_column: int) -> bool:
        """Can a body step from one cell into the next, at any height that their floors rest at?"""
        pairs = product(self._openings(row, column), self._openings(to_row, to_column))
        return not self._walls[row + 1, column + 1] and any(a.leads_to(b) for a, b in pairs)

    def _hides(self, row: int, column: int, own_row: int, own_column: int) -> bool:
        """Is that cell, as the level starts, in the way of an arm from the one beside it?"""
        if self._shut[row + 1, column + 1] or not (sectors := self._level.sectors):
            return bool(self._shut[row + 1, column + 1])
        index = self._level.collision.index
        floor, ceiling = sectors.at(index(column, row)).openings[0]
        own = sectors.at(index(own_column, own_row)).zone
        return not any(floor <= feet + EYE <= ceiling for feet in own.floors)

    def _free_corners(self) -> Mask:
        """Say for each quarter of a cell whether no wall or ledge stands at its outer corner."""
        level = self._level
        heights = np.zeros(self._walls.shape, np.float32)
        if level.sectors:
            floors = np.array([_standing_height(each) for each in level.sectors.all], np.float32)
            heights = floors[level.sectors.numbers].reshape(heights.shape)
        heights[self._shut] = np.inf
        four = heights[:-1, :-1], heights[:-1, 1:], heights[1:, :-1], heights[1:, 1:]
        highest = enlarged(np.maximum.reduce(four), 2)[1:-1, 1:-1]
        own = enlarged(np.minimum(heights[1:-1, 1:-1], 1e9), 2)
        return np.asarray(highest <= own + STEP + 1e-4)

    def _borders(self) -> Iterator[tuple[int, int]]:
        """List the pairs of places that touch."""
        labels = self._labels
        pairs = []
        for one, other in ((labels[:-1], labels[1:]), (labels[:, :-1], labels[:, 1:])):
            meet = (one != other) & (one > 0) & (other > 0)
            one, other = one[meet].astype(np.int64), other[meet]
            pairs.append(np.minimum(one, other) * len(self.all) + np.maximum(one, other))
        unique: Ints = distinct(np.concatenate(pairs))
        return (divmod(pair, len(self.all)) for pair in unique.tolist())


def _standing_height(sector: Sector) -> float:
    """The height of a sector's floor, or infinity if no body ever fits there."""
    fits = any(opening.has_headroom for opening in sector.openings)
    return sector.zone.floor if fits else np.inf


def _first_alike(sectors: list[Sector]) -> NDArray[np.int32]:
    """Give for each sector the number of the first that differs from it only in looks."""
    firsts: dict[object, int] = {}
    numbers = []
    for number, sector in enumerate(sectors):
        zone = sector.zone
        platform = sector.platform if len(zone.floors) > 1 else 0
        play = *sector.openings, platform, bool(zone.damage), zone.sends, zone.awaits
        numbers.append(firsts.setdefault(play, number))
    return np.array(numbers, np.int32)

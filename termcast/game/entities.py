"""What a world holds besides characters: doors, moving floors, barrels, shots and drops."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil, copysign
from typing import NamedTuple

from termcast.game.command import TICKS_PER_SECOND
from termcast.level.collision_grid import CollisionGrid
from termcast.level.sectors import EYE, Sector
from termcast.level.symbol_types import BillboardType, ZoneType

PROJECTILE_RADIUS = 0.15


@dataclass(slots=True)
class Door:
    """The state of a door that has been opened at least once, and so is unlocked."""

    slid: int = 0  # ticks' worth
    opening: bool = True  # or open
    open_for: int = 0


@dataclass(slots=True)
class MovingFloor:
    """A lift, or a floor that awaits a signal."""

    sector: Sector
    position: tuple[float, float]  # of one of its cells, for its sound
    travelled: int = 0  # ticks' worth, from FLOOR towards FLOOR_TO
    outward: bool = False  # it is going to FLOOR_TO, or is there
    occupied: bool = False
    empty_for: int = 0  # at FLOOR_TO

    @property
    def zone(self) -> ZoneType:
        return self.sector.zone

    @property
    def journey(self) -> int:
        """The ticks that the floor takes from end to end, at one cell a second."""
        start, end = self.zone.floors
        return ceil(abs(end - start) * TICKS_PER_SECOND - 1e-6)

    @property
    def height(self) -> float:
        start, end = self.zone.floors
        moved = copysign(self.travelled / TICKS_PER_SECOND, end - start)
        return end if self.travelled == self.journey else start + moved

    @property
    def is_at_rest(self) -> bool:
        return self.travelled == (self.journey if self.outward else 0)

    def is_nearer_outward(self, height: float) -> bool:
        start, end = self.zone.floors
        return abs(height - end) < abs(height - start)


@dataclass(eq=False, slots=True)
class Barrel:
    """A billboard that explodes when it has been damaged enough."""

    kind: BillboardType
    x: float
    y: float
    z: float
    health: int
    lit_by: int | None = None  # who took the last of its health
    explodes_at: int = 0


@dataclass(slots=True)
class Projectile:
    """A shot in flight."""

    weapon: str
    owner: int
    x: float
    y: float
    angle: int
    flown: float = 0
    z: float = EYE
    climb: float = 0  # for each cell that it flies
    pierced: tuple[int, ...] = ()  # the characters that it has gone through


class Spark(NamedTuple):
    """The mark that a shot leaves for a moment."""

    kind: str  # puff, blood, blast, dust or arc
    x: float
    y: float
    z: float
    at: int


@dataclass(eq=False, slots=True)
class Drop:
    """An item lying on the floor."""

    item: str
    x: float
    y: float
    auto_use: bool = False
    passed_over_by: int | None = None  # who dropped or left it, and must step off to take it


class Drops:
    """The items on the floor, in the order in which they fell, and filed by cell."""

    def __init__(self, grid: CollisionGrid) -> None:
        self._grid = grid
        self._cell_of: dict[Drop, int] = {}
        self._in_cell: dict[int, list[Drop]] = {}

    def __iter__(self) -> Iterator[Drop]:
        return iter(self._cell_of)

    def __contains__(self, drop: Drop) -> bool:
        return drop in self._cell_of

    def __len__(self) -> int:
        return len(self._cell_of)

    def add(self, drop: Drop) -> None:
        self._cell_of[drop] = cell = self._grid.index(drop.x, drop.y)
        self._in_cell.setdefault(cell, []).append(drop)

    def remove(self, drop: Drop) -> None:
        self._in_cell[self._cell_of.pop(drop)].remove(drop)

    def near(self, x: float, y: float) -> list[Drop]:
        """List the drops in a point's cell and the eight round it."""
        cell = self._grid.index(x, y)
        in_cell = self._in_cell
        steps = self._grid.around
        return [drop for step in steps if cell + step in in_cell for drop in in_cell[cell + step]]

"""What a world holds besides characters: doors, projectiles, sparks and dropped items."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from termcast.level.collision_grid import CollisionGrid


@dataclass(slots=True)
class Door:
    """One that has ever been opened, and so is unlocked."""

    slid: int = 0  # ticks' worth
    opening: bool = True  # or open
    open_for: int = 0


@dataclass(slots=True)
class Projectile:
    weapon: str
    owner: int
    x: float
    y: float
    angle: int
    flown: float = 0


class Spark(NamedTuple):
    """The mark that a shot leaves for a moment."""

    kind: str  # puff, blood or blast
    x: float
    y: float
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
    """In the order in which they fell, and filed by cell."""

    def __init__(self, grid: CollisionGrid) -> None:
        self._grid = grid
        self._cell_of: dict[Drop, int] = {}
        self._in_cell: dict[int, list[Drop]] = {}
        self._around = [row * grid.stride + column for row in (-1, 0, 1) for column in (-1, 0, 1)]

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
        """Those in this cell and the eight round it."""
        cell, in_cell = self._grid.index(x, y), self._in_cell
        return [
            drop for step in self._around if cell + step in in_cell for drop in in_cell[cell + step]
        ]

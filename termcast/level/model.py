"""A valid map, with everything that it names loaded."""

import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from types import UnionType
from typing import NamedTuple

import numpy as np

from termcast.arrays import Mask
from termcast.art.sprites import Sprite
from termcast.level.collision_grid import CollisionGrid
from termcast.level.grid import VOID, Cells, where
from termcast.level.sectors import HEADROOM, Sectors
from termcast.level.symbol_types import (
    BillboardType,
    CharacterType,
    DoorType,
    ElevatorType,
    LevelSettings,
    SymbolType,
    WallType,
    appears_on,
)


class Spawn(NamedTuple):
    column: int
    row: int
    symbol: str


class Placed(NamedTuple):
    """A billboard that stands at exact coordinates."""

    x: float
    y: float
    sprite: Sprite


@dataclass(frozen=True, eq=False)
class Level:
    """A map that is ready to play."""

    path: Path
    cells: Cells
    legend: Mapping[str, SymbolType]  # `1` is here too; floor, void and spawns are not
    sealed: Mask  # doors that are only scenery
    spawn: Spawn
    floor: Sprite
    ceiling: Sprite
    placed: tuple[Placed, ...]
    player: CharacterType
    settings: LevelSettings
    sectors: Sectors | None = None  # if it has zones

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def title(self) -> str:
        return self.settings.title or self.name

    @cached_property
    def identity(self) -> str:
        """The level's name and a checksum of its grid, to tell it from another of that name."""
        return f"{self.name}-{zlib.crc32(self.cells.tobytes()):08x}"

    @property
    def spawn_cell(self) -> int:
        """The spawn's flat index in the grid."""
        return self.spawn.row * int(self.cells.shape[1]) + self.spawn.column

    @property
    def exits(self) -> list[Path]:
        """The maps that its elevators lead to."""
        return [
            kind.map_path
            for kind in self.legend.values()
            if isinstance(kind, ElevatorType) and kind.map_path
        ]

    @cached_property
    def collision(self) -> CollisionGrid:
        walls = self.where(WallType) | self.sealed | (self.cells == VOID)
        return CollisionGrid.of(walls, self.where(DoorType), self.where(DoorType, having="secret"))

    def where(self, types: type | UnionType, having: str = "") -> Mask:
        """Find the cells whose symbol is of one of these types, with the field `having` set."""
        kinds = ((s, kind) for s, kind in self.legend.items() if isinstance(kind, types))
        return where(self.cells, (s for s, kind in kinds if not having or getattr(kind, having)))

    @property
    def gates(self) -> Mask:
        """The doors that need a key or a signal."""
        return self.where(DoorType, having="key") | self.where(DoorType, having="awaits")

    def solid_props(self, difficulty: str) -> Mask:
        """Find the cells whose billboard blocks the way. One that hangs overhead does not."""
        kinds = {s: t for s, t in self.legend.items() if isinstance(t, BillboardType) and t.hard}
        solid = where(self.cells, (s for s, kind in kinds.items() if appears_on(kind, difficulty)))
        sectors = self.sectors
        rooms = np.array([s.zone.top - s.zone.floor for s in sectors.all] if sectors else [1])
        for symbol, kind in kinds.items():
            if kind.hang:
                is_low = (rooms - kind.scale < HEADROOM)[
                    sectors.by_cell(solid.shape) if sectors else 0
                ]
                solid &= (self.cells != ord(symbol)) | is_low
        return solid

    def kind_at(self, cell: int) -> SymbolType | None:
        """Give the type of the symbol in a cell of the CollisionGrid."""
        return self.legend.get(self.symbol_at(*self.collision.centre(cell)))

    def symbol_at(self, x: float, y: float) -> str:
        """Give the symbol at a point. Outside the grid it is a space."""
        rows, columns = self.cells.shape
        return chr(self.cells[int(y), int(x)]) if 0 <= x < columns and 0 <= y < rows else " "

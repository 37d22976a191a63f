"""Finds what a signal opens and moves, so that the messages and the map tell the same story."""

from typing import NamedTuple

import numpy as np

from termcast.arrays import Mask
from termcast.level.grid import where
from termcast.level.model import Level
from termcast.level.symbol_types import DoorType, ElevatorType


class Effects(NamedTuple):
    """The cells that await one signal."""

    exits: Mask
    doors: Mask
    floors: Mask

    @property
    def cells(self) -> Mask:
        return self.exits | self.doors | self.floors


def set_off_by(level: Level, signal: str) -> Effects:
    """Find the exits, doors and floors that await a signal. Secret doors stay secret."""
    symbols = (s for s, kind in level.legend.items() if getattr(kind, "awaits", "") == signal)
    awaits = where(level.cells, symbols) & ~level.sealed
    doors = awaits & level.where(DoorType) & ~level.where(DoorType, having="secret")
    floors = np.zeros_like(awaits)
    if sectors := level.sectors:
        moves = np.array([each.zone.awaits == signal and not each.is_wall for each in sectors.all])
        floors = moves[sectors.by_cell(level.cells.shape)]
    return Effects(awaits & level.where(ElevatorType), doors, floors)

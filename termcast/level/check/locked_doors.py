"""Checks that each locked door's key can be had before the door."""

import numpy as np

from termcast.arrays import Mask
from termcast.level.diagnostics import Diagnostic, Diagnostics, Rule
from termcast.level.flood_fill import beside, label_regions
from termcast.level.grid import Grid, where
from termcast.level.read.legend import Legend
from termcast.level.symbol_types import (
    BillboardType,
    DoorType,
    SymbolType,
    WallType,
    items_from,
)
from termcast.text import quoted


def check_keys(grid: Grid, legend: Legend, sealed: Mask, spawn: int, faults: Diagnostics) -> None:
    """Report each locked door whose key cannot be had first, whatever the heights.

    It walks everywhere that is open, takes what is there, and goes again with that.
    """
    types = legend.types.items()
    locks = {s: t.key for s, t in types if isinstance(t, DoorType) and t.key and s in grid.symbols}
    if not locks:
        return
    walls = where(grid.cells, ["1", " ", *(s for s, t in types if _bars_the_way(t))]) | sealed
    held = set(legend.player.inventory)
    while True:
        locked = (
            where(grid.cells, (door for door, key in locks.items() if key not in held)) & ~sealed
        )
        regions, _ = label_regions(~(walls | locked))
        reached = regions == regions.flat[spawn]
        met = np.flatnonzero(np.bincount(grid.cells[reached])).tolist()
        found = {item for code in met for item in items_from(chr(code), legend.types)}
        if not (found - held) & set(locks.values()):
            break
        held |= found

    doors = np.flatnonzero(locked & beside(reached))
    for door in doors[: faults.limit(Rule.UNREACHABLE_KEY, len(doors))].tolist():
        key = locks[grid.written(door)]
        holders = [symbol for symbol in grid.symbols if key in items_from(symbol, legend.types)]
        nearest = int(where(grid.cells, holders).argmax())
        problem = "cannot be reached before it" if holders else "is nowhere on this map"
        faults.add(
            Diagnostic(
                Rule.UNREACHABLE_KEY,
                f"this door's key, {quoted(key)}, {problem}",
                f"put the key on the spawn's side; {if_carried_in(key)}",
                grid.location(door),
                related=(grid.location(nearest), "the key") if holders else None,
            )
        )


def if_carried_in(key: str) -> str:
    """Say how to declare a key that comes from another map, which lets this one be played alone."""
    return f"if the player brings it from another map, add {quoted(f'8_INVENTORY {key}')}"


def _bars_the_way(kind: SymbolType) -> bool:
    """Does this block the way for good? A barrel can be shot, and a lamp may hang overhead."""
    if isinstance(kind, BillboardType):
        return kind.hard and not (kind.max_health or kind.hang)
    return isinstance(kind, WallType)

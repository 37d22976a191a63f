"""Checks that the exit can be reached, and that no drop leaves a player trapped."""

from collections.abc import Iterator

import numpy as np

from termcast.arrays import Mask
from termcast.level.check.places import Places, TooIntricateError
from termcast.level.check.search import Outcome, Search
from termcast.level.collision_grid import WALL
from termcast.level.diagnostics import Area, Diagnostic, Diagnostics, Rule
from termcast.level.flood_fill import Trails, beside, label_regions
from termcast.level.grid import Grid
from termcast.level.model import Level
from termcast.level.symbol_types import (
    DIFFICULTY_NAMES,
    BillboardType,
    DoorType,
    ElevatorType,
    appears_on,
)
from termcast.text import counted, quoted


def check_winnable(level: Level, grid: Grid, faults: Diagnostics) -> None:
    kinds = [level.legend[symbol] for symbol in grid.symbols if symbol in level.legend]
    has_exit = any(isinstance(kind, ElevatorType) for kind in kinds)
    if not (has_exit or (level.sectors and level.sectors.has_relief)):
        return
    varies = not all(appears_on(kind, "easy") for kind in kinds)
    for difficulty in DIFFICULTY_NAMES if varies else DIFFICULTY_NAMES[:1]:
        props = level.solid_props(difficulty) & ~level.where(BillboardType, having="max_health")
        try:
            places = Places(level, props)
        except TooIntricateError:
            return
        outcome = Search(level, places, difficulty).run()
        if not outcome.is_complete:
            return
        found = list(_traps(level, grid, places, outcome, faults))
        if has_exit and not outcome.is_won:
            when = f" on {difficulty}" if varies else ""
            found.append(_unwinnable(level, grid, places.cells_of(outcome.reached), when))
        for fault in found:
            faults.add(fault)
        if found:
            return


def _traps(
    level: Level, grid: Grid, places: Places, outcome: Outcome, faults: Diagnostics
) -> Iterator[Diagnostic]:
    """Where neither the exit nor the spawn can be reached from. A floor that hurts is a way out."""
    goals = outcome.exits | places.at(level.spawn.row, level.spawn.column)
    goals |= {number for number in outcome.reached if places.all[number].sector.zone.damage}
    free = list(goals)
    for there in free:
        free += outcome.ways_in[there] - goals
        goals |= outcome.ways_in[there]
    if not (trapped := outcome.reached - goals):
        return
    labels, firsts = label_regions(places.cells_of(trapped))
    sizes = np.bincount(labels.ravel())
    for label, first in enumerate(firsts[: faults.limit(Rule.NO_WAY_OUT, len(firsts))].tolist(), 1):
        yield Diagnostic(
            Rule.NO_WAY_OUT,
            f"a player who gets in here can never get out ({counted(int(sizes[label]), 'cell')})",
            "add steps of 0.25 or a lift, or give its floor a `DAMAGE` so that it kills",
            grid.location(first),
            area=Area(labels, label, grid.first_line),
        )


def _unwinnable(level: Level, grid: Grid, reached: Mask, when: str) -> Diagnostic:
    exits = level.where(ElevatorType)
    width, exit_at = exits.shape[1], int(exits.argmax())
    beyond = (level.collision.cells.reshape(-1, width + 2)[1:-1, 1:-1] != WALL) & ~reached
    regions, _ = label_regions(beyond)
    # Of all that bars the way, that which has the exit behind it, and is nearest to it.
    ends = np.flatnonzero(beyond & beside(reached) & np.isin(regions, regions[beside(exits)]))
    if (exits & beside(reached)).any() or not ends.size:
        at = int((exits & beside(reached)).argmax()) or exit_at
    else:
        rows, columns = np.divmod(ends, width)
        at = int(ends[(abs(rows - exit_at // width) + abs(columns - exit_at % width)).argmin()])
    reason, help = _obstacle(level, at // width, at % width, bool(beside(reached).flat[at]))
    walkable = reached.copy()
    walkable.flat[at] = True
    trails = Trails(walkable, level.spawn.row, level.spawn.column)
    return Diagnostic(
        Rule.UNWINNABLE,
        f"the exit cannot be reached{when}: {reason}",
        help,
        grid.location(at),
        related=None if exits.flat[at] else (grid.location(exit_at), "the exit"),
        trail=lambda: (
            (grid.first_line + y, x + 1) for y, x in trails.home_from(*divmod(at, width))
        ),
    )


def _obstacle(level: Level, row: int, column: int, is_reached: bool) -> tuple[str, str]:
    """Why the way ends at that cell, and what to do about it."""
    kind = level.legend.get(level.symbol_at(column, row))
    zone = level.sectors.at(level.collision.index(column, row)).zone if level.sectors else None
    if not is_reached:
        return "it is walled in", "put floor beside it, and a way to that floor"
    if signal := getattr(kind, "awaits", "") or (zone and zone.awaits):
        reason = f"this awaits {quoted(signal)}, which cannot be sent in time, or shuts the way"
        if getattr(kind, "awaits", ""):
            reason = f"this awaits {quoted(signal)}, which cannot be sent before it"
        return reason, "put a sender where the player can reach it and come back"
    if isinstance(kind, DoorType) and kind.key:
        help = "put the key where it can be fetched, unless the player brings it from another map"
        return f"the way ends at this door, for want of its key {quoted(kind.key)}", help
    if isinstance(kind, BillboardType) and kind.hard:
        symbol = level.symbol_at(column, row)
        return "this solid prop blocks the way", f"move it, or declare `{symbol}_HARD FALSE`"
    help = (
        "a body climbs 0.25 at most, and needs 0.75 between the higher floor and the lower ceiling"
    )
    return "the way ends here, where the floor is too high or the ceiling too low", help

"""Digs the ways between rooms: corridors, stairs, lifts and windows."""

from typing import NamedTuple

from termcast.generate.cells import Cell, ahead_by, opposite, step
from termcast.generate.draft import LevelDraft
from termcast.generate.room import Opening, Room
from termcast.generate.room_features import LIFT, STEP_SIDE
from termcast.generate.zones import STEP, STOREY, Zone

HEIGHT = 150

_LONGEST_LEG = 10
_SILL = 30  # too high to step on, and too near the lintel to crawl through

Rows = list[list[Cell]]  # each is level, and they run from one end of a passage to the other


class PassageEnd(NamedTuple):
    """A room, and the opening at which a passage meets it."""

    room: Room
    opening: Opening


def route(start: Opening, end: Opening) -> Rows | None:
    """Return the rows of a passage that is straight or has one corner, if there is one."""
    width = len(start.cells)
    out = min(ahead_by(start.cells[0], start.heading, cell) for cell in end.cells) - 1
    if not 0 < out <= _LONGEST_LEG or end.heading == start.heading:
        return None
    rows = [start.row(count) for count in range(1, out + 1)]
    if end.heading == opposite(start.heading):
        return rows if out > 1 and rows[-1][::-1] == end.row(1) else None
    back = min(ahead_by(end.cells[0], end.heading, cell) for cell in start.cells) - 1
    if not 0 < back <= _LONGEST_LEG:
        return None
    corner = [cell for count in range(width) for cell in start.row(out + 1 + count)]
    return [*rows, corner, *(end.row(count) for count in range(back, 0, -1))]


def can_climb(rows: Rows, rise: int) -> bool:
    """Is the passage long enough to gain this height, by stairs or by a lift?"""
    return abs(rise) <= STEP * (len(rows) - 1) or (len(rows) >= 4 and abs(rise) >= STOREY)


def connect(
    draft: LevelDraft, rows: Rows, start: PassageEnd, end: PassageEnd, door: str = ""
) -> None:
    """Dig a passage between two rooms. A door goes in the middle of its first row."""
    zones = _row_zones(draft, len(rows), start.opening.floor, end.opening.floor)
    zones[0], zones[-1] = threshold(draft, start, bool(door)), threshold(draft, end, False)
    if door:
        cell = step(start.opening.middle, start.opening.heading)
        rows = [[cell], *rows[1:]]
        draft.things[cell] = door
    dug = {cell: zone for row, zone in zip(rows, zones, strict=True) for cell in row}
    draft.dig(dug, start.room.wall_set if start.room.parapet is None else 0)
    for this, other in ((start, end), (end, start)):
        this.room.neighbours.append(other.room)
        this.room.doorways.append(this.opening)
        draft.keep_clear(this.opening)
    if len(rows) > 3 and zones[len(rows) // 2].is_safe_ground:
        middle = rows[len(rows) // 2]
        draft.things[middle[len(middle) // 2]] = "l"


def add_window(draft: LevelDraft, rows: Rows, start: PassageEnd, end: PassageEnd) -> None:
    """Cut a window between two rooms, to see and shoot through."""
    floor = max(start.opening.floor, end.opening.floor)
    theme = draft.theme
    zone = Zone("Windows", "window", floor + _SILL, floor + STOREY, theme.floors[0])
    zone = zone._replace(ceiling_texture=theme.ceiling, side=theme.trim)
    draft.dig({cell: zone for row in rows for cell in row}, start.room.wall_set)
    draft.keep_clear(start.opening)
    draft.keep_clear(end.opening)


def threshold(draft: LevelDraft, end: PassageEnd, has_door: bool) -> Zone:
    """Return the zone of a doorway, whose lintel matches the room's wall.

    Out of doors, the lintel of a door is as tall as that wall.
    """
    room, opening = end
    theme = draft.theme
    top = room.parapet if has_door and room.parapet is not None else opening.floor + 125
    wall = theme.wall_sets[room.wall_set].wall
    return Zone("Doorways", "doorway", opening.floor, top, theme.floors[0], theme.ceiling, wall)


def corridor(draft: LevelDraft, floor: int) -> Zone:
    """Return the zone of a level stretch of passage."""
    theme = draft.theme
    return Zone(
        "Passages", "level", floor, floor + HEIGHT, theme.floors[0], theme.ceiling, STEP_SIDE
    )


def _row_zones(draft: LevelDraft, count: int, start: int, end: int) -> list[Zone]:
    """Return a zone for each row of a passage, with the stairs or the lift in the middle."""
    steps = abs(end - start) // STEP
    if steps < count:
        first = (count - 1 - steps) // 2
        rise = STEP if end > start else -STEP
        return [
            corridor(draft, start + rise * max(0, min(row - first, steps))) for row in range(count)
        ]
    lift = corridor(draft, start)._replace(
        part="lift",
        ceiling=max(start, end) + HEIGHT,
        travel=end - start,
        floor_texture=LIFT,
        side=LIFT,
        light=100,
    )
    before = (count - 2) // 2
    return (
        [corridor(draft, start)] * before
        + [lift] * 2
        + [corridor(draft, end)] * (count - 2 - before)
    )

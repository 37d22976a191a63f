"""The ways between rooms: corridors, stairs, lifts and windows."""

from typing import NamedTuple

from termcast.generate.features import LIFT, STEP_SIDE
from termcast.generate.geometry import Cell, ahead_by, opposite, step
from termcast.generate.room import Mouth, Room
from termcast.generate.site import Site
from termcast.generate.zones import STEP, STOREY, Zone

HEIGHT = 150

_LONGEST_LEG = 10
_SILL = 30  # too high to step on, and too near the lintel to crawl through

Rows = list[list[Cell]]  # each is level, and they run from one end of a passage to the other


class End(NamedTuple):
    room: Room
    mouth: Mouth


def route(start: Mouth, end: Mouth) -> Rows | None:
    """Straight, or with one corner."""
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
    """By stairs, or else by a lift. Each end is level with its room."""
    return abs(rise) <= STEP * (len(rows) - 1) or (len(rows) >= 4 and abs(rise) >= STOREY)


def connect(site: Site, rows: Rows, start: End, end: End, door: str = "") -> None:
    """A door goes in the middle of the first row."""
    zones = _treads(site, len(rows), start.mouth.floor, end.mouth.floor)
    zones[0], zones[-1] = threshold(site, start, bool(door)), threshold(site, end, False)
    if door:
        cell = step(start.mouth.middle, start.mouth.heading)
        rows, site.things[cell] = [[cell], *rows[1:]], door
    dug = {cell: zone for row, zone in zip(rows, zones, strict=True) for cell in row}
    site.dig(dug, start.room.masonry if start.room.parapet is None else 0)
    for this, other in ((start, end), (end, start)):
        this.room.neighbours.append(other.room)
        this.room.doorways.append(this.mouth)
        site.keep_clear(this.mouth)
    if len(rows) > 3 and zones[len(rows) // 2].is_firm:
        middle = rows[len(rows) // 2]
        site.things[middle[len(middle) // 2]] = "l"


def glaze(site: Site, rows: Rows, start: End, end: End) -> None:
    """A window, to see and shoot through."""
    floor = max(start.mouth.floor, end.mouth.floor)
    theme = site.theme
    zone = Zone("Windows", "window", floor + _SILL, floor + STOREY, theme.floors[0])
    zone = zone._replace(c=theme.ceiling, side=theme.trim)
    site.dig({cell: zone for row in rows for cell in row}, start.room.masonry)
    site.keep_clear(start.mouth)
    site.keep_clear(end.mouth)


def threshold(site: Site, end: End, has_door: bool) -> Zone:
    """Its lintel matches the room's wall. Out of doors, a door's is as tall as that wall."""
    (room, mouth), theme = end, site.theme
    top = room.parapet if has_door and room.parapet is not None else mouth.floor + 125
    wall = theme.masonry[room.masonry].wall
    return Zone("Doorways", "doorway", mouth.floor, top, theme.floors[0], theme.ceiling, wall)


def corridor(site: Site, floor: int) -> Zone:
    theme = site.theme
    return Zone(
        "Passages", "level", floor, floor + HEIGHT, theme.floors[0], theme.ceiling, STEP_SIDE
    )


def _treads(site: Site, count: int, start: int, end: int) -> list[Zone]:
    """For each row. The stairs or the lift are in the middle."""
    steps = abs(end - start) // STEP
    if steps < count:
        first, rise = (count - 1 - steps) // 2, STEP if end > start else -STEP
        return [
            corridor(site, start + rise * max(0, min(row - first, steps))) for row in range(count)
        ]
    lift = corridor(site, start)._replace(
        part="lift",
        ceiling=max(start, end) + HEIGHT,
        travel=end - start,
        f=LIFT,
        side=LIFT,
        light=100,
    )
    before = (count - 2) // 2
    return (
        [corridor(site, start)] * before + [lift] * 2 + [corridor(site, end)] * (count - 2 - before)
    )

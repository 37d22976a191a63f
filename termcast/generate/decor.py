"""Decorates the rooms with lamps, pictures, battlements and props."""

from termcast.generate.cells import (
    HEADINGS,
    Cell,
    ahead_by,
    around,
    beside,
    distance,
    right_of,
    step,
)
from termcast.generate.draft import LAMPS, ORNAMENTS, WALLS, LevelDraft
from termcast.generate.room import Room
from termcast.generate.zones import SKY

_PICTURE_SPACING, _LAMP_SPACING = 3, 4  # cells
_BATTLEMENT, _TURRET = 35, 175  # above the parapet
_PROPS = {  # those that the legend lacks: a picture, and any other keys
    "[": ("crate.png",),
    "$": ("anchor.png",),
    "=": ("telescope.png",),
    "^": ("beacon", "LIGHT 5"),
    "~": ("coral.png", "HARD FALSE"),
    "+": ("chandelier.png", "HARD FALSE", "HANG TRUE", "LIGHT 4.5"),
    "&": ("chains.png", "HARD FALSE", "HANG TRUE"),
    "(": ("nets.png", "HARD FALSE", "HANG TRUE"),
}


def decorate(draft: LevelDraft) -> None:
    """Decorate every room, and declare the props that the legend lacks."""
    _light_gates(draft)
    _light_first_doorways(draft)
    for room in draft.rooms:
        _hang_pictures(draft, room)
        _light_bare_walls(draft, room)
        _hang_lights(draft, room)
        _furnish(draft, room)
        _raise_battlements(draft, room)
    for symbol, (picture, *keys) in _PROPS.items():
        if symbol in draft.things.values():
            lines = "TYPE BILLBOARD", f"SPRITE assets/props/{picture}", *keys
            draft.declarations[symbol] = "\n".join(f"{symbol}_{line}" for line in lines)


def has_room_for_prop(draft: LevelDraft, room: Room, cell: Cell) -> bool:
    """Can a solid prop stand in this cell without cutting any floor off?"""
    if cell in draft.things or cell in draft.kept_clear or not room.zones[cell].is_safe_ground:
        return False
    ring = around(cell)
    floor = room.zones[cell].floor
    zones = [draft.zones[near] for near in ring if near in draft.zones]
    if any(near in draft.things for near in ring) or any(
        zone.floor != floor or not zone.is_safe_ground for zone in zones
    ):
        return False
    is_open = [near in draft.zones for near in ring]
    return sum(is_open[n] and not is_open[n - 1] for n in range(len(ring))) <= 1


def _hang_pictures(draft: LevelDraft, room: Room) -> None:
    """Put lamps and ornaments by turns along each flat, bare wall, from its middle."""
    plain = WALLS[room.wall_set]
    for cell in (cell for cell, inset in room.insets.items() if inset == 0):
        for heading in HEADINGS:
            wall = step(cell, heading)
            along = right_of(heading)
            count, rest = divmod(ahead_by(room.centre, along, cell), _PICTURE_SPACING)
            if not rest and all(draft.walls.get(step(wall, along, n)) == plain for n in (-1, 0, 1)):
                draft.walls[wall] = (ORNAMENTS if count % 2 else LAMPS)[room.wall_set]


def _light_bare_walls(draft: LevelDraft, room: Room) -> None:
    """Add lamps to walls that are far from any, as those of round rooms are."""
    plain = WALLS[room.wall_set]
    taken = [cell for cell in room.border if draft.walls.get(cell) != plain]
    for wall in room.border:
        is_seen = any(near in room.zones for near in beside(wall))
        if is_seen and all(distance(wall, other) > _LAMP_SPACING for other in taken):
            draft.walls[wall] = LAMPS[room.wall_set]
            taken.append(wall)


def _light_gates(draft: LevelDraft) -> None:
    """Put a lamp on each side of every locked door."""
    for gate in draft.gates:
        for cell in beside(gate.cell):
            if cell in draft.walls:
                draft.walls[cell] = LAMPS[gate.room.wall_set]


def _light_first_doorways(draft: LevelDraft) -> None:
    """Put lamps beside the ways out of the first room, so that they show from the start."""
    entrance = draft.rooms[0]
    for doorway in entrance.doorways:
        for aside in (-2, -1, 1, 2):
            wall = step(step(doorway.middle, doorway.heading), right_of(doorway.heading), aside)
            if wall in draft.walls and any(near in draft.zones for near in beside(wall)):
                draft.walls[wall] = LAMPS[entrance.wall_set]


def _hang_lights(draft: LevelDraft, room: Room) -> None:
    """Hang lights in a regular pattern, wherever the ceiling is high enough."""
    symbol = draft.dice.pick(draft.theme.hanging)
    for cell in room.floor:
        zone = room.zones[cell]
        x, y = step(cell, room.centre, -1)
        is_in_line = (x % 6, y % 6) in ((3, 0), (0, 3)) and room.insets[cell] > 0
        has_room = (
            zone.ceiling_texture != SKY and zone.ceiling - zone.floor >= 160 and not zone.travel
        )
        if is_in_line and has_room and cell != room.focus and cell not in room.perches:
            draft.things.setdefault(cell, symbol)


def _furnish(draft: LevelDraft, room: Room) -> None:
    """Stand furniture by the walls, in the corners first."""
    dice, theme = draft.dice, draft.theme
    edge = dice.shuffled(cell for cell in draft.free_cells(room) if room.insets[cell] == 0)
    edge.sort(key=lambda cell: -sum(near in draft.walls for near in around(cell)))
    stock = [dice.pick(theme.furniture), dice.pick(theme.furniture), dice.pick(theme.litter)]
    if room.parapet is not None:
        stock[0] = theme.plant
    wanted = len(room.zones) // 18
    for cell in edge:
        if wanted and has_room_for_prop(draft, room, cell):
            draft.things[cell] = dice.pick(stock)
            wanted -= 1


def _raise_battlements(draft: LevelDraft, room: Room) -> None:
    """Give an open-air room battlements, with a turret at each corner."""
    if room.parapet is not None:
        furthest = max(_squared_gap(cell, room.centre) for cell in room.border)
        corners = [cell for cell in room.border if _squared_gap(cell, room.centre) == furthest]
        for cell in room.border:
            is_turret = any(_squared_gap(cell, corner) <= 2 for corner in corners)
            rise = _TURRET if is_turret else _BATTLEMENT * (sum(cell) % 2)
            if cell in draft.walls:
                draft.wall_tops[cell] = room.parapet + rise
    if any(zone.ceiling_texture == SKY for zone in room.zones.values()):
        draft.wall_tops |= room.pillars


def _squared_gap(one: Cell, other: Cell) -> int:
    return (one[0] - other[0]) ** 2 + (one[1] - other[1]) ** 2

"""What is there to be looked at: lamps, pictures, battlements and props."""

from termcast.generate.geometry import (
    HEADINGS,
    Cell,
    ahead_by,
    around,
    beside,
    distance,
    right_of,
    step,
)
from termcast.generate.room import Room
from termcast.generate.site import LAMPS, ORNAMENTS, WALLS, Site
from termcast.generate.zones import SKY

_PICTURE_SPACING, _BARE = 3, 4  # cells
_MERLON, _TURRET = 35, 175  # above the parapet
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


def decorate(site: Site) -> None:
    _light_gates(site)
    for room in site.rooms:
        _hang_pictures(site, room)
        _light_bare_walls(site, room)
        _hang_lights(site, room)
        _furnish(site, room)
        _raise_battlements(site, room)
    for symbol, (picture, *keys) in _PROPS.items():
        if symbol in site.things.values():
            lines = "TYPE BILLBOARD", f"SPRITE assets/props/{picture}", *keys
            site.declared[symbol] = "\n".join(f"{symbol}_{line}" for line in lines)


def can_block(site: Site, room: Room, cell: Cell) -> bool:
    """Is the floor round it level and in one piece, so that a solid prop cuts nothing off?"""
    if cell in site.things or cell in site.kept_clear or not room.zones[cell].is_firm:
        return False
    ring, floor = around(cell), room.zones[cell].floor
    zones = [site.hollow[near] for near in ring if near in site.hollow]
    if any(near in site.things for near in ring) or any(
        zone.floor != floor or not zone.is_firm for zone in zones
    ):
        return False
    is_open = [near in site.hollow for near in ring]
    return sum(is_open[n] and not is_open[n - 1] for n in range(len(ring))) <= 1


def _hang_pictures(site: Site, room: Room) -> None:
    """Lamps and ornaments take turns from the middle of each wall, where it is flat and bare."""
    plain = WALLS[room.masonry]
    for cell in (cell for cell, inset in room.insets.items() if inset == 0):
        for heading in HEADINGS:
            wall, along = step(cell, heading), right_of(heading)
            count, rest = divmod(ahead_by(room.centre, along, cell), _PICTURE_SPACING)
            if not rest and all(site.walls.get(step(wall, along, n)) == plain for n in (-1, 0, 1)):
                site.walls[wall] = (ORNAMENTS if count % 2 else LAMPS)[room.masonry]


def _light_bare_walls(site: Site, room: Room) -> None:
    """A round room has few flats to hang things on."""
    plain = WALLS[room.masonry]
    taken = [cell for cell in room.border if site.walls.get(cell) != plain]
    for wall in room.border:
        is_seen = any(near in room.zones for near in beside(wall))
        if is_seen and all(distance(wall, other) > _BARE for other in taken):
            site.walls[wall] = LAMPS[room.masonry]
            taken.append(wall)


def _light_gates(site: Site) -> None:
    for gate in site.gates:
        for cell in beside(gate.cell):
            if cell in site.walls:
                site.walls[cell] = LAMPS[gate.room.masonry]


def _hang_lights(site: Site, room: Room) -> None:
    symbol = site.dice.pick(site.theme.hanging)
    for cell in room.floor:
        zone, (x, y) = room.zones[cell], step(cell, room.centre, -1)
        is_in_line = (x % 6, y % 6) in ((3, 0), (0, 3)) and room.insets[cell] > 0
        has_room = zone.c != SKY and zone.ceiling - zone.floor >= 160 and not zone.travel
        if is_in_line and has_room and cell != room.focus and cell not in room.perches:
            site.things.setdefault(cell, symbol)


def _furnish(site: Site, room: Room) -> None:
    """Furniture stands by the walls, and in the corners first."""
    dice, theme = site.dice, site.theme
    edge = dice.shuffled(cell for cell in site.vacancies(room) if room.insets[cell] == 0)
    edge.sort(key=lambda cell: -sum(near in site.walls for near in around(cell)))
    stock = [dice.pick(theme.furniture), dice.pick(theme.furniture), dice.pick(theme.litter)]
    if room.parapet is not None:
        stock[0] = theme.plant
    wanted = len(room.zones) // 18
    for cell in edge:
        if wanted and can_block(site, room, cell):
            site.things[cell], wanted = dice.pick(stock), wanted - 1


def _raise_battlements(site: Site, room: Room) -> None:
    """With a turret at each corner."""
    if room.parapet is not None:
        furthest = max(_squared_gap(cell, room.centre) for cell in room.border)
        corners = [cell for cell in room.border if _squared_gap(cell, room.centre) == furthest]
        for cell in room.border:
            is_turret = any(_squared_gap(cell, corner) <= 2 for corner in corners)
            rise = _TURRET if is_turret else _MERLON * (sum(cell) % 2)
            if cell in site.walls:
                site.wall_tops[cell] = room.parapet + rise
    if any(zone.c == SKY for zone in room.zones.values()):
        site.wall_tops |= room.piers


def _squared_gap(one: Cell, other: Cell) -> int:
    return (one[0] - other[0]) ** 2 + (one[1] - other[1]) ** 2

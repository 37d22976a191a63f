"""What can be built in a room. Each works on a room that is still centred on 0,0."""

from termcast.generate.geometry import Cell
from termcast.generate.room import Room
from termcast.generate.site import Site
from termcast.generate.zones import SKY, STEP, STOREY

STEP_SIDE, LIFT = "step.png", "lift.png"


def reach(room: Room) -> Cell:
    """How far it goes east and north of its centre."""
    return max(x for x, _ in room.zones), -min(y for _, y in room.zones)


def height(room: Room) -> int:
    return max(zone.ceiling for zone in room.zones.values())


def beams(room: Room, _site: Site) -> None:
    top = height(room)
    under = room.where(lambda x, y, _: y % 3 == 1 and room.zones[x, y].ceiling == top)
    room.alter(under, "beam", ceiling=top - 35)


def runner(room: Room, site: Site) -> None:
    half = int(reach(room)[0] > 3)
    room.alter(room.where(lambda x, _, inset: abs(x) <= half), "runner", f=site.theme.inlay)


def aisles(room: Room, _site: Site) -> None:
    """Two rows of pillars, with low roofs behind them."""
    line, top = reach(room)[0] - 2, height(room)
    room.alter(room.where(lambda x, _, inset: abs(x) >= line), "aisle", ceiling=150)
    pillars = room.where(lambda x, y, inset: abs(x) == line and y % 3 == 1 and inset > 0)
    room.piers |= dict.fromkeys(pillars, top)


def pillars(room: Room, _site: Site) -> None:
    """Four, to take cover behind."""
    a, b = reach(room)
    cells = room.where(lambda x, y, _: (abs(x), abs(y)) == (a // 2, b // 2))
    room.piers |= dict.fromkeys(cells, height(room))


def dome(room: Room, site: Site) -> None:
    """It rises in rings, and may be open at the top."""
    top, crown = height(room), min(3, max(room.insets.values()))
    for ring in range(1, crown + 1):
        cells = [cell for cell, inset in room.insets.items() if inset >= ring]
        room.alter(cells, "dome", ceiling=top + ring * 50)
    has_eye = site.dice.chance(60)
    room.alter(cells, "eye", c=SKY if has_eye else "mosaic.png", light=100)


def medallion(room: Room, site: Site) -> None:
    middle = min(3, max(room.insets.values()))
    room.alter(room.where(lambda x, y, inset: inset >= middle), "inlay", f=site.theme.inlay)


def tiers(room: Room, site: Site, first: int, rise: int) -> None:
    """Rings of steps from the inset `first` to a level middle, up or down."""
    count = max(1, min(4, max(room.insets.values()) - first))
    for tier in range(count):
        cells = [cell for cell, inset in room.insets.items() if inset >= first + tier]
        room.alter(cells, "step", floor=(tier + 1) * rise, side=STEP_SIDE)
    room.alter(cells, "stage", f=site.theme.inlay, light=100)
    if rise > 0:
        room.perches += [cell for cell in cells if room.insets[cell] == first + count - 1][::3]


def dais(room: Room, site: Site) -> None:
    tiers(room, site, 2, STEP)


def bowl(room: Room, site: Site) -> None:
    tiers(room, site, 2, -STEP)


def flood(room: Room, site: Site, cells: list[Cell]) -> None:
    """Only a step deep, so that whoever falls in can climb out anywhere."""
    theme = site.theme
    damage, light = (site.depth.harm, 100) if theme.liquid_hurts else (0, 0)
    room.alter(cells, "basin", floor=-STEP, f=theme.liquid, damage=damage, light=light)


def pool(room: Room, site: Site) -> None:
    """A causeway crosses it, by way of an island if there is room."""
    has_island = max(room.insets.values()) >= 4
    is_dry = room.where(
        lambda x, y, inset: inset >= 2 and (abs(y) <= 1 if has_island else y in (0, 1))
    )
    flood(room, site, [c for c, inset in room.insets.items() if inset >= 2 and c not in is_dry])
    room.alter(is_dry, "causeway", f=site.theme.inlay)


def canal(room: Room, site: Site) -> None:
    """It runs the length of the room, under two humped bridges."""
    bridge = reach(room)[1] // 2
    flood(room, site, room.where(lambda x, y, _: abs(x) <= 1))
    decks = room.where(lambda x, y, _: abs(x) <= 1 and abs(y) in (bridge, bridge + 1))
    room.alter(decks, "bridge", floor=STEP, f=site.theme.inlay, damage=0, light=0)
    room.focus = 0, bridge


def pit(room: Room, site: Site) -> None:
    """Too deep to climb out of, but for one flight of steps."""
    room.alter(room.where(lambda x, y, inset: inset >= 2), "pit", floor=-75, f=site.theme.ground)
    rim = max(y for x, y in room.where(lambda x, y, inset: x == 0 and inset >= 2))
    for tread in range(2):
        cells = [(x, rim - tread) for x in (-1, 0, 1)]
        room.alter(cells, "step", floor=-STEP * (tread + 1), side=STEP_SIDE)
    room.focus = 0, -1
    room.perches += room.where(lambda x, y, inset: inset == 1 and y < 0 and x % 3 == 0)


def ledge(room: Room, site: Site) -> None:
    """Along the north wall, with stairs at one end and perhaps a lift at the other."""
    a, b = reach(room)
    edge = 2 - b
    room.alter(room.where(lambda x, y, _: y <= edge), "ledge", floor=STOREY, f=site.theme.inlay)
    for tread in range(1, 4):
        cells = [(x, edge + tread) for x in (a - 1, a) if (x, edge + tread) in room.zones]
        room.alter(cells, "step", floor=STOREY - STEP * tread, side=STEP_SIDE)
    if a > 3 and site.dice.chance(50):
        cells = room.where(lambda x, y, _: x <= 1 - a and edge < y <= edge + 2)
        room.alter(cells, "lift", travel=STOREY, f=LIFT, side=LIFT, light=100)
    room.perches += [(x, edge) for x in range(2 - a, a - 1, 2)]
    room.focus = 0, edge - 1


def stacks(room: Room, site: Site) -> None:
    """Blocks in rows, some of them low enough to shoot over."""
    top = site.dice.pick((35, 110))
    for is_outer in (False, True):
        cells = room.where(lambda x, y, inset: inset >= 2 and y % 3 == 2 and abs(x) in (1, 2, 5, 6))
        cells = [(x, y) for x, y in cells if (x * y > 0) == is_outer]
        room.alter(cells, "stack", floor=110 if is_outer else top, side=site.theme.stacks)


def rocks(room: Room, site: Site) -> None:
    """A lumpy roof, a shelf of rock and a puddle."""
    rock = site.theme.masonry[room.masonry].wall
    room.alter(list(room.zones), "floor", f="cobbles.png", c="vault.png", side=rock)
    room.alter(room.where(lambda x, y, inset: inset == 0), "overhang", ceiling=150)
    inner = room.where(lambda x, y, inset: inset >= 2 and abs(x) + abs(y) > 2) or [(2, 0)]
    (u, v), (p, q) = site.dice.pick(inner), site.dice.pick(inner)
    room.alter(room.where(lambda x, y, _: abs(x + u) + abs(y + v) <= 3), "shelf", floor=STEP)
    level = room.where(lambda x, y, inset: inset >= 2 and abs(x - p) + abs(y - q) <= 1)
    flood(room, site, [cell for cell in level if not room.zones[cell].floor])


def open_air(room: Room, site: Site) -> None:
    """Build it last, as the walls must overtop whatever stands against them."""
    highest = max(room.zones[cell].floor for cell, inset in room.insets.items() if inset == 0)
    room.parapet = highest + (125 if highest else 150)
    for cell, zone in room.zones.items():
        ground = site.theme.ground if zone.part == "floor" else zone.f
        room.zones[cell] = zone._replace(c=SKY, ceiling=300, f=ground, light=100)


def paths(room: Room, site: Site) -> None:
    cells = room.where(lambda x, y, _: (x == 0 or y == 0) and room.zones[x, y].part == "floor")
    room.alter(cells, "path", f=site.theme.floors[1])


def grove(room: Room, site: Site) -> None:
    a, b = reach(room)
    cells = room.where(lambda x, y, inset: inset > 0 and (abs(x), abs(y)) == (a - 2, b - 2))
    room.things |= {cell: site.theme.plant for cell in cells if room.zones[cell].is_firm}


def garth(room: Room, site: Site) -> None:
    """A garden under the sky, within a covered walk."""
    a, b = reach(room)
    inside = room.where(lambda x, y, inset: inset >= 2)
    room.alter(inside, "garth", c=SKY, f=site.theme.ground, light=100)
    corners = room.where(lambda x, y, _: (abs(x), abs(y)) == (a - 2, b - 2))
    room.piers |= dict.fromkeys(corners, height(room) + 50)


def monument(room: Room, site: Site) -> None:
    room.things[0, 0], room.focus = site.theme.monument, (0, 1)


def chancel(room: Room, site: Site) -> None:
    """Steps up to the north end."""
    b = reach(room)[1]
    for tread in range(1, 4):
        cells = [(x, y) for x, y in room.zones if y <= 6 - b - tread and (x, y) not in room.piers]
        room.alter(
            cells,
            "step",
            floor=STEP * tread,
            side=STEP_SIDE,
            ceiling=height(room),
            f=site.theme.inlay,
        )
    room.alter(cells, "chancel", light=100)
    room.things[0, 1 - b], room.focus = site.theme.monument, (0, 3 - b)
    room.perches += [(-2, 3 - b), (2, 3 - b)]


def tower(room: Room, _site: Site) -> None:
    """In the very middle, and tall enough to steer by from other yards."""
    room.piers |= dict.fromkeys(room.where(lambda x, y, _: max(abs(x), abs(y)) <= 1), 600)
    room.piers |= dict.fromkeys(room.where(lambda x, y, _: abs(x) == abs(y) == 1), 650)
    room.focus = 0, 2


def terrace(room: Room, site: Site) -> None:
    """Round the middle, with steps on two sides."""
    room.alter(
        room.where(lambda x, y, _: max(abs(x), abs(y)) <= 3),
        "terrace",
        floor=75,
        f=site.theme.inlay,
    )
    for tread in (1, 2):
        cells = [(x, side * (3 + tread)) for x in (-1, 0, 1) for side in (-1, 1)]
        room.alter(cells, "step", floor=75 - STEP * tread, side=STEP_SIDE, f=site.theme.inlay)
    room.perches += [(x, y) for x in (-3, 3) for y in (-3, 3)]


def moat(room: Room, site: Site) -> None:
    flood(room, site, room.where(lambda x, y, inset: inset == 2 and min(abs(x), abs(y)) > 1))


def ziggurat(room: Room, site: Site) -> None:
    tiers(room, site, 3, STEP)

"""Builds the features of rooms, such as ledges and pools, while a room is centred on 0,0."""

from termcast.generate.cells import Cell
from termcast.generate.draft import LevelDraft
from termcast.generate.room import Room
from termcast.generate.zones import SKY, STEP, STOREY

STEP_SIDE, LIFT = "step.png", "lift.png"


def reach(room: Room) -> Cell:
    """Return how far the room goes east and north of its centre."""
    return max(x for x, _ in room.zones), -min(y for _, y in room.zones)


def height(room: Room) -> int:
    """Return the height of the room's highest ceiling."""
    return max(zone.ceiling for zone in room.zones.values())


def beams(room: Room, _draft: LevelDraft) -> None:
    """Lower every third row of the ceiling into a beam."""
    top = height(room)
    under = room.where(lambda x, y, _: y % 3 == 1 and room.zones[x, y].ceiling == top)
    room.alter(under, "beam", ceiling=top - 35)


def runner(room: Room, draft: LevelDraft) -> None:
    """Lay a strip of inlay down the middle of the floor."""
    half = int(reach(room)[0] > 3)
    room.alter(
        room.where(lambda x, _, inset: abs(x) <= half), "runner", floor_texture=draft.theme.inlay
    )


def aisles(room: Room, _draft: LevelDraft) -> None:
    """Add two rows of pillars, with low roofs behind them."""
    line = reach(room)[0] - 2
    top = height(room)
    room.alter(room.where(lambda x, _, inset: abs(x) >= line), "aisle", ceiling=150)
    pillars = room.where(lambda x, y, inset: abs(x) == line and y % 3 == 1 and inset > 0)
    room.pillars |= dict.fromkeys(pillars, top)


def pillars(room: Room, _draft: LevelDraft) -> None:
    """Add four pillars to take cover behind."""
    a, b = reach(room)
    cells = room.where(lambda x, y, _: (abs(x), abs(y)) == (a // 2, b // 2))
    room.pillars |= dict.fromkeys(cells, height(room))


def colonnade(room: Room, _draft: LevelDraft) -> None:
    """Fill the room with rows of pillars, which stop a shot or a charge at every other step."""
    cells = room.where(lambda x, y, inset: inset > 0 and x % 4 == 2 and y % 4 == 2)
    room.pillars |= dict.fromkeys(cells, height(room))


def core(room: Room, _draft: LevelDraft) -> None:
    """Put a solid block in the middle, to run rings round."""
    room.pillars |= dict.fromkeys(room.where(lambda x, y, _: abs(x) + abs(y) <= 1), height(room))
    room.focus = 0, -3


def barricades(room: Room, draft: LevelDraft) -> None:
    """Set four low walls in a pinwheel. They stop whatever runs, and can be shot over."""
    cells = [(2, 1), (2, 2), (-1, 2), (-2, 2), (-2, -1), (-2, -2), (1, -2), (2, -2)]
    inner = [cell for cell in cells if room.insets.get(cell, 0) > 0]
    room.alter(inner, "stack", floor=35, side=draft.theme.stacks)


def basins(room: Room, draft: LevelDraft) -> None:
    """Sink four pools in the floor, for monsters to go round or be knocked into."""
    flood(room, draft, room.where(lambda x, y, inset: inset > 1 and {abs(x), abs(y)} <= {2, 3}))


def dome(room: Room, draft: LevelDraft) -> None:
    """Raise the ceiling in rings, and perhaps open its top to the sky."""
    top = height(room)
    crown = min(3, max(room.insets.values()))
    for ring in range(1, crown + 1):
        cells = [cell for cell, inset in room.insets.items() if inset >= ring]
        room.alter(cells, "dome", ceiling=top + ring * 50)
    has_eye = draft.dice.chance(60)
    room.alter(cells, "eye", ceiling_texture=SKY if has_eye else "mosaic.png", light=100)


def medallion(room: Room, draft: LevelDraft) -> None:
    """Inlay the middle of the floor."""
    middle = min(3, max(room.insets.values()))
    room.alter(
        room.where(lambda x, y, inset: inset >= middle), "inlay", floor_texture=draft.theme.inlay
    )


def tiers(room: Room, draft: LevelDraft, first: int, rise: int) -> None:
    """Build rings of steps, up or down, from the inset `first` to a level middle."""
    count = max(1, min(4, max(room.insets.values()) - first))
    for tier in range(count):
        cells = [cell for cell, inset in room.insets.items() if inset >= first + tier]
        room.alter(cells, "step", floor=(tier + 1) * rise, side=STEP_SIDE)
    room.alter(cells, "stage", floor_texture=draft.theme.inlay, light=100)
    if rise > 0:
        room.perches += [cell for cell in cells if room.insets[cell] == first + count - 1][::3]


def dais(room: Room, draft: LevelDraft) -> None:
    """Raise the middle of the room in steps."""
    tiers(room, draft, 2, STEP)


def bowl(room: Room, draft: LevelDraft) -> None:
    """Sink the middle of the room in steps."""
    tiers(room, draft, 2, -STEP)


def flood(room: Room, draft: LevelDraft, cells: list[Cell]) -> None:
    """Fill the cells with the theme's liquid, one step deep, so that anyone can climb out."""
    theme = draft.theme
    damage, light = (draft.depth.harm, 100) if theme.liquid_hurts else (0, 0)
    room.alter(cells, "basin", floor=-STEP, floor_texture=theme.liquid, damage=damage, light=light)


def pool(room: Room, draft: LevelDraft) -> None:
    """Flood the middle of the room, and cross it with a causeway."""
    has_island = max(room.insets.values()) >= 4
    dry = room.where(
        lambda x, y, inset: inset >= 2 and (abs(y) <= 1 if has_island else y in (0, 1))
    )
    flood(room, draft, [c for c, inset in room.insets.items() if inset >= 2 and c not in dry])
    room.alter(dry, "causeway", floor_texture=draft.theme.inlay)


def canal(room: Room, draft: LevelDraft) -> None:
    """Run a canal the length of the room, under two humped bridges."""
    bridge = reach(room)[1] // 2
    flood(room, draft, room.where(lambda x, y, _: abs(x) <= 1))
    decks = room.where(lambda x, y, _: abs(x) <= 1 and abs(y) in (bridge, bridge + 1))
    room.alter(decks, "bridge", floor=STEP, floor_texture=draft.theme.inlay, damage=0, light=0)
    room.focus = 0, bridge


def pit(room: Room, draft: LevelDraft) -> None:
    """Dig a pit that only one flight of steps leads out of."""
    room.alter(
        room.where(lambda x, y, inset: inset >= 2),
        "pit",
        floor=-75,
        floor_texture=draft.theme.ground,
    )
    rim = max(y for x, y in room.where(lambda x, y, inset: x == 0 and inset >= 2))
    for tread in range(2):
        cells = [(x, rim - tread) for x in (-1, 0, 1)]
        room.alter(cells, "step", floor=-STEP * (tread + 1), side=STEP_SIDE)
    room.focus = 0, -1
    room.perches += room.where(lambda x, y, inset: inset == 1 and y < 0 and x % 3 == 0)


def ledge(room: Room, draft: LevelDraft) -> None:
    """Raise a ledge along the north wall, with stairs at one end and perhaps a lift."""
    a, b = reach(room)
    edge = 2 - b
    room.alter(
        room.where(lambda x, y, _: y <= edge),
        "ledge",
        floor=STOREY,
        floor_texture=draft.theme.inlay,
    )
    for tread in range(1, 4):
        cells = [(x, edge + tread) for x in (a - 1, a) if (x, edge + tread) in room.zones]
        room.alter(cells, "step", floor=STOREY - STEP * tread, side=STEP_SIDE)
    if a > 3 and draft.dice.chance(50):
        cells = room.where(lambda x, y, _: x <= 1 - a and edge < y <= edge + 2)
        room.alter(cells, "lift", travel=STOREY, floor_texture=LIFT, side=LIFT, light=100)
    room.perches += [(x, edge) for x in range(2 - a, a - 1, 2)]
    room.focus = 0, edge - 1


def stacks(room: Room, draft: LevelDraft) -> None:
    """Add rows of blocks, some of them low enough to shoot over."""
    top = draft.dice.pick((35, 110))
    for is_outer in (False, True):
        cells = room.where(lambda x, y, inset: inset >= 2 and y % 3 == 2 and abs(x) in (1, 2, 5, 6))
        cells = [(x, y) for x, y in cells if (x * y > 0) == is_outer]
        room.alter(cells, "stack", floor=110 if is_outer else top, side=draft.theme.stacks)


def rocks(room: Room, draft: LevelDraft) -> None:
    """Make a cave of the room, with a lumpy roof, a shelf of rock and a puddle."""
    rock = draft.theme.wall_sets[room.wall_set].wall
    room.alter(
        list(room.zones),
        "floor",
        floor_texture="cobbles.png",
        ceiling_texture="vault.png",
        side=rock,
    )
    room.alter(room.where(lambda x, y, inset: inset == 0), "overhang", ceiling=150)
    inner = room.where(lambda x, y, inset: inset >= 2 and abs(x) + abs(y) > 2) or [(2, 0)]
    (u, v), (p, q) = draft.dice.pick(inner), draft.dice.pick(inner)
    room.alter(room.where(lambda x, y, _: abs(x + u) + abs(y + v) <= 3), "shelf", floor=STEP)
    level = room.where(lambda x, y, inset: inset >= 2 and abs(x - p) + abs(y - q) <= 1)
    flood(room, draft, [cell for cell in level if not room.zones[cell].floor])


def open_air(room: Room, draft: LevelDraft) -> None:
    """Open the room to the sky. It comes last, as the walls must overtop all that is built."""
    highest = max(room.zones[cell].floor for cell, inset in room.insets.items() if inset == 0)
    room.parapet = highest + (125 if highest else 150)
    for cell, zone in room.zones.items():
        ground = draft.theme.ground if zone.part == "floor" else zone.floor_texture
        room.zones[cell] = zone._replace(
            ceiling_texture=SKY, ceiling=300, floor_texture=ground, light=100
        )


def paths(room: Room, draft: LevelDraft) -> None:
    """Lay two paths that cross in the middle."""
    cells = room.where(lambda x, y, _: (x == 0 or y == 0) and room.zones[x, y].part == "floor")
    room.alter(cells, "path", floor_texture=draft.theme.floors[1])


def grove(room: Room, draft: LevelDraft) -> None:
    """Put a plant near each corner."""
    a, b = reach(room)
    cells = room.where(lambda x, y, inset: inset > 0 and (abs(x), abs(y)) == (a - 2, b - 2))
    room.things |= {cell: draft.theme.plant for cell in cells if room.zones[cell].is_safe_ground}


def courtyard(room: Room, draft: LevelDraft) -> None:
    """Open the middle to the sky, and leave a covered walk round it."""
    a, b = reach(room)
    inside = room.where(lambda x, y, inset: inset >= 2)
    room.alter(inside, "garth", ceiling_texture=SKY, floor_texture=draft.theme.ground, light=100)
    corners = room.where(lambda x, y, _: (abs(x), abs(y)) == (a - 2, b - 2))
    room.pillars |= dict.fromkeys(corners, height(room) + 50)


def monument(room: Room, draft: LevelDraft) -> None:
    """Stand the theme's monument in the middle."""
    room.things[0, 0] = draft.theme.monument
    room.focus = 0, 1


def altar(room: Room, draft: LevelDraft) -> None:
    """Raise the north end in steps, with a monument at the top."""
    b = reach(room)[1]
    for tread in range(1, 4):
        cells = [(x, y) for x, y in room.zones if y <= 6 - b - tread and (x, y) not in room.pillars]
        room.alter(
            cells,
            "step",
            floor=STEP * tread,
            side=STEP_SIDE,
            ceiling=height(room),
            floor_texture=draft.theme.inlay,
        )
    room.alter(cells, "chancel", light=100)
    room.things[0, 1 - b] = draft.theme.monument
    room.focus = 0, 3 - b
    room.perches += [(-2, 3 - b), (2, 3 - b)]


def tower(room: Room, _draft: LevelDraft) -> None:
    """Build a tower in the middle, tall enough to steer by from other yards."""
    room.pillars |= dict.fromkeys(room.where(lambda x, y, _: max(abs(x), abs(y)) <= 1), 600)
    room.pillars |= dict.fromkeys(room.where(lambda x, y, _: abs(x) == abs(y) == 1), 650)
    room.focus = 0, 2


def terrace(room: Room, draft: LevelDraft) -> None:
    """Raise a terrace round the middle, with steps on two sides."""
    room.alter(
        room.where(lambda x, y, _: max(abs(x), abs(y)) <= 3),
        "terrace",
        floor=75,
        floor_texture=draft.theme.inlay,
    )
    for tread in (1, 2):
        cells = [(x, side * (3 + tread)) for x in (-1, 0, 1) for side in (-1, 1)]
        room.alter(
            cells, "step", floor=75 - STEP * tread, side=STEP_SIDE, floor_texture=draft.theme.inlay
        )
    room.perches += [(x, y) for x in (-3, 3) for y in (-3, 3)]


def moat(room: Room, draft: LevelDraft) -> None:
    """Flood a ring of the floor, but for a crossing on each side."""
    flood(room, draft, room.where(lambda x, y, inset: inset == 2 and min(abs(x), abs(y)) > 1))


def ziggurat(room: Room, draft: LevelDraft) -> None:
    """Raise the middle of a large room in steps."""
    tiers(room, draft, 3, STEP)

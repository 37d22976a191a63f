"""Lists the kinds of room, each an outline, a size and some features, and builds them."""

from collections.abc import Callable
from typing import NamedTuple

from termcast.generate import room_features as f
from termcast.generate.draft import LevelDraft
from termcast.generate.room import Room
from termcast.generate.room_outlines import Shape, apse, box, cavern, cross, ell, octagon, oval, tee
from termcast.generate.zones import Zone

BOSS_ROOMS = "arena", "lair", "summit"

_ROUGH = 2  # the theme's wall set for yards and caves


class Design(NamedTuple):
    """A kind of room: its possible outlines and sizes, and the features built in it."""

    shapes: tuple[Shape, ...]
    across: tuple[int, int]  # the least and the most that it reaches from its centre
    down: tuple[int, int]
    height: int
    features: tuple[Callable[[Room, LevelDraft], None], ...]


DESIGNS = {
    "hall": Design((ell, tee, cross, apse), (4, 5), (4, 5), 200, (f.runner, f.beams)),
    "colonnade": Design((box, octagon), (4, 5), (4, 7), 225, (f.beams, f.colonnade)),
    "ring": Design((oval, octagon), (5, 5), (5, 6), 175, (f.medallion, f.core)),
    "guardroom": Design((box, octagon, cross), (5, 5), (5, 5), 200, (f.beams, f.barricades)),
    "baths": Design((box, octagon), (5, 5), (5, 5), 225, (f.basins, f.dome)),
    "ruin": Design((box, octagon), (5, 5), (4, 7), 200, (f.paths, f.colonnade, f.open_air)),
    "nave": Design((box, apse), (4, 4), (5, 7), 275, (f.runner, f.aisles, f.beams)),
    "dome": Design((oval, octagon), (4, 5), (4, 5), 150, (f.dome, f.medallion, f.monument)),
    "dais": Design((octagon, cross, oval), (5, 5), (5, 5), 275, (f.dais,)),
    "theatre": Design((oval, octagon), (5, 6), (5, 6), 175, (f.bowl,)),
    "pool": Design((oval, octagon, box), (4, 6), (5, 6), 225, (f.pool,)),
    "canal": Design((box, octagon), (3, 4), (5, 7), 200, (f.canal, f.beams)),
    "pit": Design((box, octagon), (4, 5), (4, 5), 200, (f.pit,)),
    "gallery": Design((box, tee), (4, 6), (4, 5), 275, (f.beams, f.ledge)),
    "store": Design((box, ell, cross), (4, 5), (4, 6), 200, (f.stacks, f.beams)),
    "cave": Design((cavern,), (4, 6), (5, 7), 225, (f.rocks,)),
    "cloister": Design((box,), (4, 5), (4, 6), 150, (f.courtyard, f.monument)),
    "yard": Design((ell, cross, octagon), (4, 6), (4, 6), 200, (f.paths, f.grove, f.open_air)),
    "rampart": Design((box, tee), (4, 6), (4, 5), 275, (f.ledge, f.open_air)),
    "pond": Design((oval, octagon), (5, 6), (5, 6), 200, (f.pool, f.open_air)),
    "dock": Design((box, octagon), (4, 5), (5, 7), 200, (f.canal, f.open_air)),
    "maze": Design((box, cross), (4, 5), (5, 6), 200, (f.stacks, f.open_air)),
    # Landmarks
    "basilica": Design((apse,), (5, 5), (8, 9), 400, (f.runner, f.aisles, f.altar, f.beams)),
    "rotunda": Design((oval,), (7, 7), (7, 7), 225, (f.dome, f.pool, f.monument)),
    "tower": Design((oval, octagon), (7, 8), (7, 8), 300, (f.terrace, f.tower, f.open_air)),
    "ziggurat": Design(
        (box, octagon), (7, 8), (7, 8), 300, (f.moat, f.ziggurat, f.monument, f.open_air)
    ),
    # For bosses
    "arena": Design((oval, octagon), (7, 8), (7, 8), 250, (f.bowl, f.pillars)),
    "lair": Design((oval, cross), (7, 7), (7, 8), 250, (f.dome, f.medallion, f.pillars)),
    "summit": Design((octagon, cross), (7, 8), (7, 8), 300, (f.ziggurat, f.pillars, f.open_air)),
}


def build_room(draft: LevelDraft, kind: str, design: Design) -> Room:
    """Build a room of this kind, centred on 0,0 at height 0, and turned at random."""
    dice, theme = draft.dice, draft.theme
    is_rough = f.open_air in design.features or f.rocks in design.features
    earlier = sum(room.name.endswith(kind) for room in draft.rooms)
    name = f"The {('', 'second ', 'third ', 'next ')[min(earlier, 3)]}{kind}"
    while True:
        cells = dice.pick(design.shapes)(
            dice.between(*design.across), dice.between(*design.down), dice
        )
        floor = dice.pick(theme.floors)
        zone = Zone(name, "floor", 0, design.height, floor, theme.ceiling, theme.trim)
        wall_set = _ROUGH if is_rough else int(dice.chance(35))
        room = Room(name, dict.fromkeys(cells, zone), wall_set)
        for feature in design.features:
            feature(room, draft)
        if room.is_connected():
            break
    for _ in range(dice.between(0, 3)):
        room = room.turned()
    return room

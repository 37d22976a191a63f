"""Builds a level's first room, which sets what the player sees on arriving.

Each is built for a player who stands in its south and looks north. It marks where the player
starts, where the three relics stand, and where the passages leave. The relics are in view but
off the way out, so that nobody takes one by accident.
"""

from termcast.generate import room_features as f
from termcast.generate.cells import Cell
from termcast.generate.draft import RELICS, START, LevelDraft
from termcast.generate.room import Room
from termcast.generate.room_designs import Design
from termcast.generate.room_outlines import apse, box, octagon, oval
from termcast.generate.zones import SKY, STEP, STOREY


def _mark(room: Room, start: Cell, relics: list[Cell], exits: list[Cell]) -> None:
    """Put the player and the relics in the room, and say where its passages leave."""
    room.things |= {start: START} | dict(zip(relics, RELICS, strict=True))
    room.exits = exits
    room.alter([cell for cell, zone in room.zones.items() if not zone.light], None, light=95)


def _staggered(draft: LevelDraft, near: int) -> list[Cell]:
    """Return three cells on alternate sides of the middle, from the row `near` northwards."""
    x = draft.dice.pick((-2, 2))
    return [(x, near), (-x, near - 1), (x, near - 3)]


def _abreast(row: int) -> list[Cell]:
    return [(-2, row), (0, row), (2, row)]


def _side(draft: LevelDraft) -> int:
    return draft.dice.pick((-1, 1))


def _balcony(room: Room, draft: LevelDraft, x: int) -> Cell:
    """Add a balcony beyond the south wall, with a pier in column `x`. Return where to stand."""
    south = f.reach(room)[1]
    room.extend([(column, south + y) for column in range(-3, 4) for y in range(-2, 5)])
    deck = [*room.where(lambda _, y, inset: y > south + 2), (x, south + 1), (x, south + 2)]
    room.alter(deck, "balcony", floor=STOREY, floor_texture=draft.theme.inlay)
    for tread in (1, 2, 3):
        cells = [(-3, south + 3 - tread), (3, south + 3 - tread)]
        room.alter(cells, "step", floor=STOREY - STEP * tread, side=f.STEP_SIDE)
    return x, south + 3


def ledge(room: Room, draft: LevelDraft) -> None:
    """Start on a ledge high above a hall, which a stream crosses."""
    b = f.reach(room)[1]
    f.flood(room, draft, room.where(lambda x, y, _: abs(x) > 1 and y in (b - 7, b - 8)))
    start = _balcony(room, draft, 0)
    _mark(room, start, _staggered(draft, b - 3), [(0, -b)])


def view(room: Room, draft: LevelDraft) -> None:
    """Start on a balcony that looks across a moat to three towers, with the relics below them."""
    a = f.reach(room)[0]
    room.pillars |= {(0, -3): 450, (-3, -2): 300, (3, -2): 300}
    start = _balcony(room, draft, _side(draft))
    _mark(room, start, _abreast(2), [(a * _side(draft), 0)])


def fork(room: Room, draft: LevelDraft) -> None:
    """Start where the way parts round a pool, with a doorway to each side and relics between."""
    a, b = f.reach(room)
    up = _side(draft)
    for tread in (1, 2):
        cells = room.where(lambda x, y, _: x * up > a - 3)
        cells = [(x, y) for x, y in cells if y <= 3 - b - tread]
        room.alter(cells, "step", floor=STEP * tread, side=f.STEP_SIDE)
    room.alter(cells, "landing", floor_texture=draft.theme.inlay)
    f.flood(room, draft, room.where(lambda x, y, _: -2 < y < b - 1 and 2 * abs(x) < b - 1 - y))
    room.focus = 0, -b
    _mark(room, (0, b), _abreast(1 - b), [(1 - a, -b), (a - 1, -b)])


def causeway(room: Room, draft: LevelDraft) -> None:
    """Start on a narrow way across a flooded room, with the relics at the ends of jetties."""
    a, b = f.reach(room)
    relics = _staggered(draft, b - 5)
    jetties = relics + [(x // 2, y) for x, y in relics]
    f.flood(
        room, draft, room.where(lambda x, y, _: x != 0 and abs(y) < b - 1 and (x, y) not in jetties)
    )
    posts = room.where(lambda x, y, inset: abs(x) == a - 1 and y % 3 == 0 and abs(y) < b - 1)
    room.pillars |= dict.fromkeys(posts, f.height(room))
    _mark(room, (0, b), relics, [(0, -b)])


def stairway(room: Room, draft: LevelDraft) -> None:
    """Start at the foot of a stair that climbs between two pools to a terrace."""
    b = f.reach(room)[1]
    f.flood(room, draft, room.where(lambda x, y, _: x != 0 and b - 4 < y < b - 1))
    for tread in range(1, 4):
        cells = [(x, b - 4 - tread) for x in (-1, 0, 1)]
        room.alter(cells, "step", floor=STEP * tread, side=f.STEP_SIDE)
    terrace = room.where(lambda x, y, _: y <= b - 8)
    room.alter(terrace, "terrace", floor=STOREY, floor_texture=draft.theme.inlay, light=100)
    room.focus = 0, b - 1
    _mark(room, (0, b), _staggered(draft, b - 4), [(0, -b)])


def tunnel(room: Room, draft: LevelDraft) -> None:
    """Start in a dim tunnel that gives on to a yard."""
    b = f.reach(room)[1]
    cells = [(x, b + y) for x in (-1, 0, 1) for y in (1, 2, 3, 4)]
    room.extend(cells)
    room.alter(cells, "tunnel", ceiling=150, ceiling_texture="vault.png", light=45)
    room.things |= dict.fromkeys([(-3, -3), (3, -3)], draft.theme.plant)
    _mark(room, (0, b + 4), [(-2, b - 2), (2, b - 2), (_side(draft), b - 4)], [(0, -b)])


def chapel(room: Room, draft: LevelDraft) -> None:
    """Start between rows of pillars, facing an altar that bears the relics."""
    a, b = f.reach(room)
    del room.things[0, 1 - b]  # the altar's monument might be taken for a fourth relic
    room.focus = 0, 2
    _mark(room, (_side(draft), b - 1), _abreast(4 - b), [(a * _side(draft), b - 3)])


def theatre(room: Room, draft: LevelDraft) -> None:
    """Start on the rim of a bowl, with the relics on its stage, under an open roof."""
    b = f.reach(room)[1]
    room.alter(room.where(lambda x, y, inset: inset >= 3), "eye", ceiling_texture=SKY, light=100)
    _mark(room, (_side(draft), b), _abreast(-1), [(0, -b)])


ENTRANCES = {
    "ledge": Design((box, apse), (4, 5), (5, 6), 350, (f.runner, f.beams, ledge)),
    "cliff": Design((box, octagon), (5, 6), (5, 6), 300, (f.paths, ledge, f.open_air)),
    "view": Design((oval, octagon), (7, 7), (7, 7), 300, (f.moat, f.ziggurat, view, f.open_air)),
    "fork": Design((box,), (5, 5), (4, 4), 250, (f.beams, fork)),
    "crossroads": Design((box,), (5, 5), (4, 4), 225, (fork, f.open_air)),
    "causeway": Design((box, apse), (5, 5), (6, 7), 250, (f.beams, causeway)),
    "jetty": Design((box, octagon), (5, 6), (6, 7), 200, (causeway, f.open_air)),
    "stairway": Design((box,), (4, 4), (5, 6), 325, (f.runner, stairway)),
    "ascent": Design((box,), (4, 5), (5, 6), 325, (stairway, f.open_air)),
    "tunnel": Design((oval, octagon), (5, 6), (5, 5), 200, (f.paths, f.open_air, tunnel)),
    "chapel": Design((apse,), (6, 6), (5, 6), 325, (f.runner, f.aisles, f.altar, f.beams, chapel)),
    "theatre": Design((oval, octagon), (6, 6), (6, 6), 200, (f.bowl, theatre)),
}

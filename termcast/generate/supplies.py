"""Places weapons, ammo, health and treasure."""

from itertools import cycle

from termcast.generate.depths import WEAPON_DEPTHS
from termcast.generate.draft import LevelDraft
from termcast.generate.geometry import around
from termcast.generate.monsters import MONSTERS, boss_health
from termcast.generate.room import Room

POTION, AMMO, ARMOUR, TREASURE, MEDKIT = "*@)/h"

_ROUNDS = 12  # in a box of ammo, or on a dead guard


def place_supplies(draft: LevelDraft) -> None:
    """Leave enough for a player who arrives with nothing, and more for one who searches."""
    first, *rooms = draft.rooms
    depth, dice = draft.depth, draft.dice
    _lay_weapons(draft)
    _scatter(draft, first, AMMO + (POTION + AMMO) * (depth.number > 1))
    _place_as_prize(draft, dice.pick(rooms), ARMOUR)
    for room in rooms:
        if room.focus not in draft.things:
            draft.things[room.focus] = TREASURE
    goods = (
        AMMO * _boxes_needed(draft) + POTION * depth.potions + ARMOUR * min(depth.number // 3, 3)
    )
    for symbol, room in zip(goods, cycle(dice.shuffled(rooms))):
        _scatter(draft, room, symbol)
    if depth.has_boss:
        _scatter(draft, rooms[-1].neighbours[0], MEDKIT + ARMOUR)
        _scatter(draft, rooms[-1], POTION * 2 + AMMO * 2)
    for closet in draft.closets:
        draft.things[closet.cells[-1]] = dice.pick(POTION + AMMO)
    _fill_secrets(draft)


def _lay_weapons(draft: LevelDraft) -> None:
    """Put a new weapon some way in, and older ones early, for whoever missed them."""
    for weapon, first_depth in WEAPON_DEPTHS.items():
        if first_depth == draft.depth.number:
            _place_as_prize(draft, draft.rooms[draft.dice.between(2, 3)], weapon)
        elif 0 < first_depth < draft.depth.number:
            _scatter(draft, draft.rooms[first_depth // 2], weapon)


def _boxes_needed(draft: LevelDraft) -> int:
    """Count the boxes of ammo that it takes to kill every monster."""
    health = boss_health(draft) + sum(MONSTERS[symbol].health for symbol in draft.monsters)
    boxes = health // draft.depth.damage_per_round // _ROUNDS
    return max(2, boxes - draft.monsters.count("G"))


def _fill_secrets(draft: LevelDraft) -> None:
    """Put treasure in the secret rooms. The first may hold a weapon from deeper down."""
    early = [w for w, depth in WEAPON_DEPTHS.items() if 0 < depth - draft.depth.number <= 2]
    for cells, prize in zip(draft.secrets, [*early[:1], MEDKIT, ARMOUR, AMMO], strict=False):
        left, middle, right = cells[-3:]
        draft.things |= {left: TREASURE, middle: prize, right: TREASURE, cells[0]: ARMOUR}


def _place_as_prize(draft: LevelDraft, room: Room, symbol: str) -> None:
    """Put an item at the room's focus, or elsewhere in it if that is taken."""
    if room.focus in draft.things:
        _scatter(draft, room, symbol)
    else:
        draft.things[room.focus] = symbol


def _scatter(draft: LevelDraft, room: Room, symbols: str) -> None:
    """Put items near the room's walls, but not among the furniture."""
    cells = draft.dice.shuffled(draft.free_cells(room))
    cells.sort(key=lambda c: (any(near in draft.things for near in around(c)), room.insets[c] != 1))
    draft.things |= dict(zip(cells, symbols, strict=False))

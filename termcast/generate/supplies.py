"""Places the relics, weapons, ammo, health and treasure."""

import re
from functools import cache
from itertools import cycle

from termcast.generate.cells import around
from termcast.generate.draft import RELICS, LevelDraft
from termcast.generate.room import Room
from termcast.shipped import ROOT

POTION, AMMO, ARMOUR, TREASURE, MEDKIT = "*@)/h"

_ROUNDS = 12  # in a box of ammo


@cache
def relic_pool() -> list[str]:
    """List the symbols of the shipped relics."""
    legend = (ROOT / "assets" / "relics.legend").read_text(encoding="utf-8")
    return re.findall(r"^(\S+)_TYPE RELIC$", legend, re.MULTILINE)


def place_supplies(draft: LevelDraft) -> None:
    """Leave just enough for a player who arrives with nothing, and more for one who searches."""
    rooms = draft.rooms[1:]
    depth, dice = draft.depth, draft.dice
    for symbol, relic in zip(RELICS, dice.shuffled(relic_pool()), strict=False):
        draft.declarations[symbol] = f"{symbol}_LIKE {relic}"
    _lay_old_guns(draft)
    _place_as_prize(draft, dice.pick(rooms), ARMOUR)
    for room in rooms:
        draft.things.setdefault(room.focus, TREASURE)
    boxes = draft.threat * depth.rounds_per_threat // 100 // _ROUNDS
    for symbol, room in zip(AMMO * boxes + POTION * depth.potions, cycle(dice.shuffled(rooms))):
        _scatter(draft, room, symbol)
    if draft.boss:
        _scatter(draft, rooms[-1].neighbours[0], MEDKIT + ARMOUR)
        _scatter(draft, rooms[-1], POTION * 2)
    for closet in draft.closets:
        draft.things[closet.cells[-1]] = TREASURE
    _fill_secrets(draft)


def _lay_old_guns(draft: LevelDraft) -> None:
    """Put the guns of the levels above in the early rooms, for whoever missed them."""
    missed = [gun for gun, depth in draft.run.guns.items() if 0 < depth < draft.depth.number]
    for gun, room in zip(missed, draft.rooms[1:], strict=False):
        _scatter(draft, room, gun)


def _fill_secrets(draft: LevelDraft) -> None:
    """Put treasure in the secret rooms. The first may hold a gun from deeper down."""
    early = [gun for gun, depth in draft.run.guns.items() if 0 < depth - draft.depth.number <= 2]
    for cells, prize in zip(draft.secrets, [*early[:1], MEDKIT, AMMO, ARMOUR], strict=False):
        left, middle, right = cells[-3:]
        draft.things |= {left: TREASURE, middle: prize, right: TREASURE, cells[0]: ARMOUR}


def _place_as_prize(draft: LevelDraft, room: Room, symbol: str) -> None:
    """Put an item at the room's focus, or elsewhere in it if that is taken."""
    if room.focus in draft.things:
        _scatter(draft, room, symbol)
    else:
        draft.things[room.focus] = symbol


def _scatter(draft: LevelDraft, room: Room, symbols: str) -> None:
    """Put items out on the open floor, where they draw a player from the doorway."""
    cells = draft.dice.shuffled(draft.free_cells(room))
    cells.sort(key=lambda c: (any(near in draft.things for near in around(c)), not room.insets[c]))
    draft.things |= dict(zip(cells, symbols, strict=False))

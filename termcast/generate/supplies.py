"""What lies about: enough for one who arrives with nothing, and more for one who searches."""

from itertools import cycle

from termcast.generate.depths import WEAPON_DEPTHS
from termcast.generate.geometry import around
from termcast.generate.monsters import BREEDS, boss_health
from termcast.generate.room import Room
from termcast.generate.site import Site

POTION, AMMO, ARMOUR, TREASURE, MEDKIT = "*@)/h"

_ROUNDS = 12  # in a box of ammo, or on a dead guard


def supply(site: Site) -> None:
    first, *rooms = site.rooms
    depth, dice = site.depth, site.dice
    _lay_weapons(site)
    _scatter(site, first, AMMO + (POTION + AMMO) * (depth.number > 1))
    _display(site, dice.pick(rooms), ARMOUR)
    for room in rooms:
        if room.focus not in site.things:
            site.things[room.focus] = TREASURE
    goods = AMMO * _boxes_needed(site) + POTION * depth.potions + ARMOUR * min(depth.number // 3, 3)
    for symbol, room in zip(goods, cycle(dice.shuffled(rooms))):
        _scatter(site, room, symbol)
    if depth.has_boss:
        _scatter(site, rooms[-1].neighbours[0], MEDKIT + ARMOUR)
        _scatter(site, rooms[-1], POTION * 2 + AMMO * 2)
    for closet in site.closets:
        site.things[closet.cells[-1]] = dice.pick(POTION + AMMO)
    _fill_caches(site)


def _lay_weapons(site: Site) -> None:
    """A new one takes some finding. Those from above come early, for whoever missed them."""
    for weapon, first_depth in WEAPON_DEPTHS.items():
        if first_depth == site.depth.number:
            _display(site, site.rooms[site.dice.between(2, 3)], weapon)
        elif 0 < first_depth < site.depth.number:
            _scatter(site, site.rooms[first_depth // 2], weapon)


def _boxes_needed(site: Site) -> int:
    health = boss_health(site) + sum(BREEDS[symbol].health for symbol in site.monsters)
    boxes = health // site.depth.damage_per_round // _ROUNDS
    return max(2, boxes - site.monsters.count("G"))


def _fill_caches(site: Site) -> None:
    """The first may hold a weapon before its time."""
    early = [w for w, depth in WEAPON_DEPTHS.items() if 0 < depth - site.depth.number <= 2]
    for cells, prize in zip(site.caches, [*early[:1], MEDKIT, ARMOUR, AMMO], strict=False):
        left, middle, right = cells[-3:]
        site.things |= {left: TREASURE, middle: prize, right: TREASURE, cells[0]: ARMOUR}


def _display(site: Site, room: Room, symbol: str) -> None:
    if room.focus in site.things:
        _scatter(site, room, symbol)
    else:
        site.things[room.focus] = symbol


def _scatter(site: Site, room: Room, symbols: str) -> None:
    """Near the walls, but not among the furniture."""
    cells = site.dice.shuffled(site.vacancies(room))
    cells.sort(key=lambda c: (any(near in site.things for near in around(c)), room.insets[c] != 1))
    site.things |= dict(zip(cells, symbols, strict=False))

"""Chooses, picks up, spends and drops the items that a character carries."""

from collections.abc import Iterable

from termcast.art.sounds import Sound
from termcast.game import relics
from termcast.game.angles import FULL_TURN, direction
from termcast.game.character import Character
from termcast.game.collision.terrain import RADIUS, gap_squared
from termcast.game.command import Command, ticks_in
from termcast.game.entities import Drop
from termcast.game.events import Event, EventKind
from termcast.game.world import World
from termcast.level.sectors import EYE
from termcast.level.symbol_types import (
    SLOT_COUNT,
    CollectibleType,
    DoorType,
    ItemType,
    RelicType,
    WeaponType,
)

SCROLL_TICKS = ticks_in(0.5)
MAX_AMMO, MAX_ARMOUR = 999, 200
REACH = 0.6  # cells, to take a drop

_SHOTS_IN_A_SPARE = 6
_FACED_WITHIN = 0.36  # the tangent of 20°
_LEGIBLE_FROM = 7  # cells


def choose_slot(who: Character, command: Command, now: int) -> None:
    """Change the item in hand, if the command asks for that."""
    if command.slot is not None:
        who.slot = command.slot
    elif command.scroll and now - who.last_scroll >= SCROLL_TICKS:
        who.slot = (who.slot + command.scroll) % SLOT_COUNT
        who.last_scroll = now


def is_key(world: World, symbol: str) -> bool:
    """Is this item a key? Any plain item is, since its door may be on a later level."""
    locks = (kind.key for kind in world.level.legend.values() if isinstance(kind, DoorType))
    return type(world.items[symbol]) is ItemType or symbol in locks


def top_up(who: Character, symbols: Iterable[str | None]) -> list[str]:
    """Give a character each of these items that it lacks. Return those that did not fit."""
    left_over = []
    for symbol in symbols:
        if symbol is None or symbol in who.inventory:
            continue
        if None in who.inventory:
            who.inventory[who.inventory.index(None)] = symbol
        else:
            left_over.append(symbol)
    return left_over


def would_help(who: Character, item: ItemType) -> bool:
    """Is this a collectible that would do the character any good now?"""
    return isinstance(item, CollectibleType) and bool(
        item.score
        or (item.health and who.health < who.kind.max_health)
        or (item.ammo and who.ammo < MAX_AMMO)
        or (item.armour and who.armour < MAX_ARMOUR)
    )


def _give(who: Character, item: ItemType) -> bool:
    """Give a collectible's gifts, unless they would do nothing."""
    if not (isinstance(item, CollectibleType) and would_help(who, item)):
        return False
    who.health = _topped_up(who.health, item.health, who.kind.max_health)
    who.ammo = _topped_up(who.ammo, item.ammo, MAX_AMMO)
    who.armour = _topped_up(who.armour, item.armour, MAX_ARMOUR)
    who.score += item.score
    return True


def spend(world: World, who: Character, slot: int) -> bool:
    """Use up the collectible in a slot, if it would help. Return whether it was used."""
    symbol = who.inventory[slot]
    if symbol is None or not _give(who, item := world.items[symbol]):
        return False
    who.inventory[slot] = None
    world.events.append(
        Event(EventKind.USE, who.x, who.y, who.number, None, symbol, item.use_sound)
    )
    return True


def auto_use(world: World, who: Character) -> None:
    """Spend a carried `AUTO_USE` collectible as soon as it is of use."""
    for slot, symbol in enumerate(who.inventory):
        if symbol and (item := world.items[symbol]).auto_use:
            rested = world.ticks - who.last_auto_use >= ticks_in(item.use_delay)
            if rested and spend(world, who, slot):
                who.last_auto_use = world.ticks


def pick_up(world: World, who: Character) -> None:
    """Take the drops that a character is standing on."""
    for drop in world.drops.near(who.x, who.y):
        if gap_squared(who.x, who.y, drop.x, drop.y) > REACH * REACH:
            if drop.passed_over_by == who.number:
                drop.passed_over_by = None
        elif drop.passed_over_by != who.number and _can_reach(world, who, drop):
            _take(world, who, drop)


def relic_faced(world: World, who: Character) -> RelicType | None:
    """Find the relic on offer that a character would walk into, or else faces most squarely."""
    dir_x, dir_y = who.dir
    seen = []
    for drop in world.drops:
        item = world.items[drop.item]
        if not (isinstance(item, RelicType) and relics.may_take(world, who, item)):
            continue
        dx, dy = drop.x - who.x, drop.y - who.y
        depth, aside = dx * dir_x + dy * dir_y, abs(dy * dir_x - dx * dir_y)
        if 0 < depth < _LEGIBLE_FROM and aside < max(REACH, depth * _FACED_WITHIN):
            floor = world.terrain.floor_at(drop.x, drop.y)
            if world.terrain.exposed(who.eye, drop.x, drop.y, floor) is not None:
                seen.append((0 if aside < REACH else aside / depth, depth, item))
    return min(seen, key=lambda each: each[:2])[2] if seen else None


def _can_reach(world: World, who: Character, drop: Drop) -> bool:
    is_level = abs(world.terrain.floor_at(drop.x, drop.y) - who.z) <= EYE
    return is_level and world.terrain.clear_line(who.x, who.y, drop.x, drop.y)


def _take(world: World, who: Character, drop: Drop) -> None:
    item = world.items[drop.item]
    if isinstance(item, RelicType):
        if relics.may_take(world, who, item):  # and it stays, for the other players
            relics.take(world, who, item)
            _announce_pickup(world, who, drop, item.use_sound)
        return
    used_up = isinstance(item, CollectibleType) and drop.auto_use
    spare = isinstance(item, WeaponType) and drop.item in who.inventory
    if (used_up or spare) and not who.is_player and not who.cheating:
        return  # a monster takes only what it will drop again
    if who.is_player and who.ai and is_key(world, drop.item):
        return  # nobody could get it back
    if used_up:
        taken = _give(who, item)
    elif isinstance(item, WeaponType) and spare:
        ammo = _SHOTS_IN_A_SPARE * item.ammo_usage if item.ammo is None else item.ammo
        taken = bool(ammo) and who.ammo < MAX_AMMO
        who.ammo = _topped_up(who.ammo, ammo, MAX_AMMO)
    elif taken := None in who.inventory:
        slot = who.inventory.index(None)
        if who.held is None or drop.auto_use:
            who.slot = slot
        who.inventory[slot] = drop.item
    elif who.last_command.forward or who.last_command.strafe:
        world.events.append(Event(EventKind.NO_ROOM, who.x, who.y, who.number, item=drop.item))
    if taken:
        world.drops.remove(drop)
        _announce_pickup(world, who, drop, item.use_sound if used_up else None)


def _announce_pickup(world: World, who: Character, drop: Drop, sound: Sound | None) -> None:
    world.events.append(Event(EventKind.PICKUP, drop.x, drop.y, who.number, None, drop.item, sound))


def drop_held(world: World, who: Character) -> None:
    """Put the item in hand on the floor."""
    if who.held:
        drop = world.drop_item(who.held, *_footing(world, who))
        drop.passed_over_by = who.number
        who.inventory[who.slot] = None
        world.events.append(Event(EventKind.DROP, who.x, who.y, who.number, item=drop.item))


def spill(world: World, who: Character) -> None:
    """Lay out what the dead leave, in a ring within the body's own outline."""
    symbols = [who.kind.drop] if who.kind.drop else []
    if who.kind.drop_items:
        symbols += [symbol for symbol in who.inventory if symbol]
        who.inventory = [None] * SLOT_COUNT
    x, y = _footing(world, who)
    for index, symbol in enumerate(symbols):
        dx, dy = direction(who.angle + FULL_TURN * index // len(symbols))
        at = x + dx * 0.9 * RADIUS, y + dy * 0.9 * RADIUS
        is_over_an_edge = world.terrain.floor_at(*at) != world.terrain.floor_at(x, y)
        world.drop_item(symbol, *((x, y) if is_over_an_edge else at))


def _footing(world: World, who: Character) -> tuple[float, float]:
    """Give the place for what a character drops: its home, if a cheat may have it inside a wall."""
    return who.home[:2] if who.ghostly else (who.x, who.y)


def _topped_up(amount: int, gift: int, most: int) -> int:
    return max(amount, min(amount + gift, most))

"""Using the item in hand."""

from collections import Counter
from math import sqrt

from termcast.game import inventory
from termcast.game.ai import senses
from termcast.game.aiming import aimed_at, climb_to_target
from termcast.game.angles import direction, from_degrees
from termcast.game.blasts import glances_off, light_fuse, strike
from termcast.game.character import Character
from termcast.game.collision.terrain import RADIUS, gap_squared
from termcast.game.command import ticks_in
from termcast.game.entities import Barrel, Projectile, Spark
from termcast.game.events import Event, EventKind
from termcast.game.world import World
from termcast.level.sectors import EYE
from termcast.level.symbol_types import WeaponType

_LONGEST_USE = ticks_in(0.45)  # of the animation, however slow the item


def use_held(world: World, who: Character) -> None:
    symbol, now = who.held, world.ticks
    if symbol is None and who.kind.blast and now >= who.ready_at:
        light_fuse(world, who)
    if symbol is None or now < who.ready_at:
        return
    item = world.items[symbol]
    if not isinstance(item, WeaponType):
        if not inventory.spend(world, who, who.slot):
            return
    elif who.ammo < item.ammo_usage:
        if not who.last_command.use:
            world.events.append(Event(EventKind.NO_AMMO, who.x, who.y, who.number, item=symbol))
        return
    else:
        who.ammo -= item.ammo_usage
        world.events.append(
            Event(EventKind.SHOT, who.x, who.y, who.number, None, symbol, item.use_sound)
        )
        _fire(world, who, symbol, item)
    delay = max(1, ticks_in(item.use_delay))
    who.last_use, who.last_used_item = now, symbol
    who.ready_at, who.using_until = now + delay, now + min(delay, _LONGEST_USE)


def _fire(world: World, who: Character, symbol: str, weapon: WeaponType) -> None:
    senses.hear_shot(world, who, loud=weapon.ammo_usage > 0)
    damage: Counter[Character | Barrel] = Counter()  # a volley is one hit for each victim
    spread = from_degrees(weapon.spread)
    climb = climb_to_target(world, who) if weapon.projectile else 0
    for pellet in range(weapon.pellets):
        angle = who.angle + spread * (2 * pellet + 1 - weapon.pellets) // (2 * weapon.pellets)
        if weapon.projectile:
            world.projectiles.append(
                Projectile(symbol, who.number, who.x, who.y, angle, 0, who.eye[2], climb)
            )
        elif victim := _trace(world, who, weapon, angle):
            damage[victim] += weapon.damage
    for victim, amount in damage.items():
        strike(world, victim, amount, who)


def _trace(
    world: World, who: Character, weapon: WeaponType, angle: int
) -> Character | Barrel | None:
    """What an instant shot hits. It leaves a spark just in front of whatever stops it."""
    dx, dy = direction(angle)
    victim = aimed_at(world, who, world.vulnerable_to(who), angle, weapon.range)
    # A barrel takes a shot that was meant for someone only if it is squarely in the way.
    reach = sqrt(gap_squared(who.x, who.y, victim.x, victim.y)) if victim else weapon.range
    barrel = aimed_at(world, who, world.barrels.values(), angle, reach, exactly=bool(victim))
    if target := barrel or victim:
        z = world.terrain.exposed(who.eye, target.x, target.y, target.z) or target.z + EYE
        at = target.x - dx * RADIUS, target.y - dy * RADIUS, z
        is_turned = glances_off(world, target, angle, who)
        world.sparks.append(Spark("puff" if barrel or is_turned else "blood", *at, world.ticks))
        return None if is_turned else target
    distance, wall = world.terrain.trace(who.eye, (dx, dy, 0), min(weapon.range, senses.SIGHT))
    if wall >= 0:
        distance -= RADIUS / 2
        at = who.x + dx * distance, who.y + dy * distance, who.z + EYE
        world.sparks.append(Spark("puff", *at, world.ticks))
    return None

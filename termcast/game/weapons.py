"""Using the item in hand."""

from collections import Counter

from termcast.game import inventory
from termcast.game.ai import senses
from termcast.game.aiming import aimed_at
from termcast.game.angles import direction, from_degrees
from termcast.game.character import Character
from termcast.game.collision.terrain import RADIUS
from termcast.game.command import ticks_in
from termcast.game.damage import hurt
from termcast.game.entities import Projectile, Spark
from termcast.game.events import Event, EventKind
from termcast.game.world import World
from termcast.level.symbol_types import WeaponType

_LONGEST_USE = ticks_in(0.45)  # of the animation, however slow the item


def use_held(world: World, who: Character) -> None:
    symbol, now = who.held, world.ticks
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
    damage: Counter[Character] = Counter()  # a volley is one hit for each victim
    spread = from_degrees(weapon.spread)
    for pellet in range(weapon.pellets):
        angle = who.angle + spread * (2 * pellet + 1 - weapon.pellets) // (2 * weapon.pellets)
        if weapon.projectile:
            world.projectiles.append(Projectile(symbol, who.number, who.x, who.y, angle))
        elif victim := _trace(world, who, weapon, angle):
            damage[victim] += weapon.damage
    for victim, amount in damage.items():
        hurt(world, victim, amount, who)


def _trace(world: World, who: Character, weapon: WeaponType, angle: int) -> Character | None:
    """Whom an instant shot hits. It leaves a spark just in front of whatever stops it."""
    dx, dy = direction(angle)
    if victim := aimed_at(world, who, world.vulnerable_to(who), angle, weapon.range):
        world.sparks.append(
            Spark("blood", victim.x - dx * RADIUS, victim.y - dy * RADIUS, world.ticks)
        )
        return victim
    distance, wall = world.terrain.sight(who.x, who.y, dx, dy, min(weapon.range, senses.SIGHT))
    if wall >= 0:
        distance -= RADIUS / 2
        world.sparks.append(
            Spark("puff", who.x + dx * distance, who.y + dy * distance, world.ticks)
        )
    return None

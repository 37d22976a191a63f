"""Fires a weapon's shots, which hit at once or else set off as projectiles."""

from collections import Counter
from collections.abc import Iterator
from math import sqrt

from termcast.game import relics
from termcast.game.ai import senses
from termcast.game.aiming import Victim, aimed_at, climb_to_target, pellet_angles
from termcast.game.angles import DEGREE, direction
from termcast.game.character import Character
from termcast.game.collision.terrain import RADIUS, gap_squared
from termcast.game.entities import Projectile, Spark
from termcast.game.hit_effects import glances_off, ricochet, strike
from termcast.game.world import World
from termcast.level.sectors import EYE
from termcast.level.symbol_types import WeaponType

_SPLIT_ANGLE = 10 * DEGREE  # between the copies of an attack that a relic splits
_MOST_SPLITS = 8  # to each side, which is nearly a half turn in all


def fire(world: World, who: Character, symbol: str) -> None:
    """Fire one volley, which is one hit for each victim however many pellets strike it."""
    weapon = relics.improved(world, who, world.weapon(symbol))
    damage: Counter[Victim] = Counter()
    climb = climb_to_target(world, who) if weapon.projectile else 0
    for angle in _angles(world, who, weapon):
        if weapon.projectile:
            world.projectiles.append(
                Projectile(symbol, who.number, who.x, who.y, angle, 0, who.eye[2], climb)
            )
        else:
            for victim in _victims_along(world, who, weapon, angle):
                damage[victim] += weapon.damage
    for victim, amount in damage.items():
        strike(world, victim, amount, who, weapon)
        ricochet(world, victim, amount, who, weapon)


def _angles(world: World, who: Character, weapon: WeaponType) -> Iterator[int]:
    splits = min(int(relics.bonus(world, who, "split")), _MOST_SPLITS)
    for split in range(-splits, splits + 1):
        yield from pellet_angles(weapon, who.angle + split * _SPLIT_ANGLE)


def _victims_along(world: World, who: Character, weapon: WeaponType, angle: int) -> list[Victim]:
    """List what an instant shot hits: the first thing in line, and any more that it pierces to."""
    victims: list[Victim] = []
    marks = world.vulnerable_to(who)
    while victim := _first_hit(world, who, weapon, angle, marks):
        victims.append(victim)
        if len(victims) > weapon.pierce or not isinstance(victim, Character):
            break
        marks = [other for other in marks if other is not victim]
    return victims


def _first_hit(
    world: World, who: Character, weapon: WeaponType, angle: int, marks: list[Character]
) -> Victim | None:
    """Find what an instant shot meets first, and leave a spark just in front of that."""
    dx, dy = direction(angle)
    victim = aimed_at(world, who, marks, angle, weapon.range)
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

"""Flies the shots that take time to arrive, and clears the sparks that all shots leave."""

from collections import Counter

from termcast.game import relics
from termcast.game.aiming import Victim
from termcast.game.angles import direction
from termcast.game.blasts import explode
from termcast.game.character import Character
from termcast.game.collision.terrain import RADIUS, gap_squared
from termcast.game.command import TICKS_PER_SECOND
from termcast.game.entities import PROJECTILE_RADIUS, Projectile, Spark
from termcast.game.hit_effects import glances_off, ricochet, strike
from termcast.game.world import World
from termcast.level.symbol_types import WeaponType

SPARK_TICKS = 15
MAX_PROJECTILES, MAX_SPARKS = 256, 128

_TOUCHING = (RADIUS + PROJECTILE_RADIUS) * (RADIUS + PROJECTILE_RADIUS)
_FURTHEST = 64  # cells


def fly(world: World) -> None:
    """Move every projectile by one tick, and clear away old sparks."""
    world.sparks = [spark for spark in world.sparks if world.ticks - spark.at < SPARK_TICKS]
    _thin_out(world.projectiles)
    world.projectiles = [
        projectile for projectile in world.projectiles if _advance(world, projectile)
    ]
    del world.sparks[:-MAX_SPARKS]


def _thin_out(projectiles: list[Projectile]) -> None:
    """Remove projectiles past the limit. Whoever has the most in the air loses their oldest."""
    while (excess := len(projectiles) - MAX_PROJECTILES) > 0:
        ((owner, _),) = Counter(projectile.owner for projectile in projectiles).most_common(1)
        own = [index for index, projectile in enumerate(projectiles) if projectile.owner == owner]
        for index in reversed(own[: min(excess, (len(own) + 1) // 2)]):
            del projectiles[index]


def _advance(world: World, projectile: Projectile) -> bool:
    """Move a projectile by one tick, and strike what it meets. Return whether it flies on."""
    owner = world.characters[projectile.owner]
    weapon = relics.improved(world, owner, world.weapon(projectile.weapon))
    step = weapon.projectile_speed / TICKS_PER_SECOND
    dx, dy = direction(projectile.angle)
    start = projectile.x, projectile.y, projectile.z
    free, wall = world.terrain.trace(start, (dx, dy, projectile.climb), step + PROJECTILE_RADIUS)
    step = max(0, free - PROJECTILE_RADIUS)
    projectile.x += dx * step
    projectile.y += dy * step
    projectile.z += projectile.climb * step
    projectile.flown += step
    x, y = projectile.x, projectile.y
    near: list[Victim] = [
        other
        for other in world.bodies.near(x, y)
        if other is not owner
        and world.can_hurt(owner, other)
        and other.number not in projectile.pierced
    ]
    if barrel := world.barrels.get(world.level.collision.index(x, y)):
        near.append(barrel)
    struck = [other for other in near if _touches(projectile, other)]
    is_spent = wall >= 0 or projectile.flown >= min(weapon.range, _FURTHEST)
    if not (struck or is_spent):
        return True
    struck = _land(world, projectile, weapon, struck)
    bodies = tuple(each.number for each in struck if isinstance(each, Character))
    projectile.pierced += bodies
    goes_through = 0 < len(bodies) == len(struck) and len(projectile.pierced) <= weapon.pierce
    return goes_through and not is_spent


def _land(
    world: World, projectile: Projectile, weapon: WeaponType, touched: list[Victim]
) -> list[Victim]:
    """Deal a projectile's damage where it is now. Return those that it struck directly."""
    owner = world.characters[projectile.owner]
    centre = projectile.x, projectile.y, projectile.z
    if weapon.blast:
        struck = touched
        victims = [other for other in world.vulnerable_to(owner) if other is not owner]
        explode(world, centre, weapon.blast, weapon.damage, owner, victims, struck, weapon)
    else:
        struck = [
            each for each in touched[:1] if not glances_off(world, each, projectile.angle, owner)
        ]
        bleeds = struck and isinstance(struck[0], Character)
        world.sparks.append(Spark("blood" if bleeds else "puff", *centre, world.ticks))
        for target in struck:
            strike(world, target, weapon.damage, owner, weapon, projectile.angle)
    for target in struck[:1]:
        ricochet(world, target, weapon.damage, owner, weapon)
    return struck


def _touches(projectile: Projectile, other: Victim) -> bool:
    is_level = (
        -PROJECTILE_RADIUS < projectile.z - other.z < max(1, other.kind.scale) + PROJECTILE_RADIUS
    )
    return is_level and gap_squared(projectile.x, projectile.y, other.x, other.y) < _TOUCHING

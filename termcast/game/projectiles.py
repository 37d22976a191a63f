"""Shots that take time to arrive, and the marks that all shots leave for a moment."""

from collections import Counter

from termcast.game.angles import direction
from termcast.game.character import Character
from termcast.game.collision.terrain import RADIUS, gap_squared
from termcast.game.command import TICKS_PER_SECOND
from termcast.game.damage import hurt
from termcast.game.entities import Projectile, Spark
from termcast.game.events import Event, EventKind
from termcast.game.world import World
from termcast.level.symbol_types import WeaponType

SPARK_TICKS = 15
MAX_PROJECTILES, MAX_SPARKS = 256, 128

_RADIUS = 0.15
_TOUCHING = (RADIUS + _RADIUS) * (RADIUS + _RADIUS)
_FURTHEST = 64  # cells


def weapon_of(world: World, projectile: Projectile) -> WeaponType:
    weapon = world.items[projectile.weapon]
    assert isinstance(weapon, WeaponType)
    return weapon


def fly(world: World) -> None:
    world.sparks = [spark for spark in world.sparks if world.ticks - spark.at < SPARK_TICKS]
    _thin_out(world.projectiles)
    world.projectiles = [
        projectile for projectile in world.projectiles if _advance(world, projectile)
    ]
    del world.sparks[:-MAX_SPARKS]


def _thin_out(projectiles: list[Projectile]) -> None:
    """Past the limit, whoever has the most in the air loses their oldest."""
    while (excess := len(projectiles) - MAX_PROJECTILES) > 0:
        ((owner, _),) = Counter(projectile.owner for projectile in projectiles).most_common(1)
        own = [index for index, projectile in enumerate(projectiles) if projectile.owner == owner]
        for index in reversed(own[: min(excess, (len(own) + 1) // 2)]):
            del projectiles[index]


def _advance(world: World, projectile: Projectile) -> bool:
    """Is it still in the air?"""
    weapon, owner = weapon_of(world, projectile), world.characters[projectile.owner]
    step = weapon.projectile_speed / TICKS_PER_SECOND
    dx, dy = direction(projectile.angle)
    free, wall = world.terrain.sight(projectile.x, projectile.y, dx, dy, step + _RADIUS)
    step = max(0, free - _RADIUS)
    projectile.x += dx * step
    projectile.y += dy * step
    projectile.flown += step
    struck = [
        other
        for other in world.bodies.near(projectile.x, projectile.y)
        if other is not owner
        and world.can_hurt(owner, other)
        and _gap(projectile, other) < _TOUCHING
    ]
    if not struck and wall < 0 and projectile.flown < min(weapon.range, _FURTHEST):
        return True
    if weapon.blast:
        _explode(world, projectile, weapon, owner, struck)
    else:
        world.sparks.append(
            Spark("blood" if struck else "puff", projectile.x, projectile.y, world.ticks)
        )
        for victim in struck[:1]:
            hurt(world, victim, weapon.damage, owner)
    return False


def _explode(
    world: World,
    projectile: Projectile,
    weapon: WeaponType,
    owner: Character,
    struck: list[Character],
) -> None:
    """Full damage if struck or in the blast's inner half, and half in the outer."""
    world.sparks.append(Spark("blast", projectile.x, projectile.y, world.ticks))
    world.events.append(Event(EventKind.BLAST, projectile.x, projectile.y, owner.number))
    reach = weapon.blast * weapon.blast
    for other in world.vulnerable_to(owner):
        gap = 0 if other in struck else _gap(projectile, other)
        if (
            other is not owner
            and gap <= reach
            and world.terrain.clear_line(projectile.x, projectile.y, other.x, other.y)
        ):
            hurt(world, other, weapon.damage // (1 if 4 * gap <= reach else 2), owner)


def _gap(projectile: Projectile, other: Character) -> float:
    return gap_squared(projectile.x, projectile.y, other.x, other.y)

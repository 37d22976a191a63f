"""Shots that take time to arrive, and the marks that all shots leave for a moment."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from termcast.game.angles import direction
from termcast.game.character import Character
from termcast.game.command import TICKS_PER_SECOND
from termcast.game.events import Event, Happening
from termcast.game.terrain import RADIUS, gap_squared
from termcast.game.wounds import hurt
from termcast.level.types import WeaponType

if TYPE_CHECKING:
    from termcast.game.world import World

SPARK_TICKS = 15
MAX_MISSILES, MAX_SPARKS = 256, 128

_RADIUS = 0.15
_TOUCHING = (RADIUS + _RADIUS) * (RADIUS + _RADIUS)
_FURTHEST = 64  # cells


@dataclass(slots=True)
class Missile:
    weapon: str
    owner: int
    x: float
    y: float
    angle: int
    flown: float = 0


class Spark(NamedTuple):
    kind: str  # puff, blood or blast
    x: float
    y: float
    at: int


def weapon_of(world: World, missile: Missile) -> WeaponType:
    weapon = world.items[missile.weapon]
    assert isinstance(weapon, WeaponType)
    return weapon


def fly(world: World) -> None:
    world.sparks = [spark for spark in world.sparks if world.ticks - spark.at < SPARK_TICKS]
    _thin_out(world.missiles)
    world.missiles = [missile for missile in world.missiles if _advance(world, missile)]
    del world.sparks[:-MAX_SPARKS]


def _thin_out(missiles: list[Missile]) -> None:
    """Past the limit, whoever has the most in the air loses their oldest."""
    while (excess := len(missiles) - MAX_MISSILES) > 0:
        ((owner, _),) = Counter(missile.owner for missile in missiles).most_common(1)
        own = [index for index, missile in enumerate(missiles) if missile.owner == owner]
        for index in reversed(own[: min(excess, (len(own) + 1) // 2)]):
            del missiles[index]


def _advance(world: World, missile: Missile) -> bool:
    """Is it still in the air?"""
    weapon, owner = weapon_of(world, missile), world.characters[missile.owner]
    step = weapon.projectile_speed / TICKS_PER_SECOND
    dx, dy = direction(missile.angle)
    free, wall = world.terrain.sight(missile.x, missile.y, dx, dy, step + _RADIUS)
    step = max(0, free - _RADIUS)
    missile.x += dx * step
    missile.y += dy * step
    missile.flown += step
    struck = [
        other
        for other in world.crowd.near(missile.x, missile.y)
        if other is not owner and world.can_hurt(owner, other) and _gap(missile, other) < _TOUCHING
    ]
    if not struck and wall < 0 and missile.flown < min(weapon.range, _FURTHEST):
        return True
    if weapon.blast:
        _explode(world, missile, weapon, owner, struck)
    else:
        world.sparks.append(Spark("blood" if struck else "puff", missile.x, missile.y, world.ticks))
        for victim in struck[:1]:
            hurt(world, victim, weapon.damage, owner)
    return False


def _explode(
    world: World, missile: Missile, weapon: WeaponType, owner: Character, struck: list[Character]
) -> None:
    """Full damage if struck or in the blast's inner half, and half in the outer."""
    world.sparks.append(Spark("blast", missile.x, missile.y, world.ticks))
    world.events.append(Event(Happening.BLAST, missile.x, missile.y, owner.number))
    reach = weapon.blast * weapon.blast
    for other in world.vulnerable_to(owner):
        gap = 0 if other in struck else _gap(missile, other)
        if (
            other is not owner
            and gap <= reach
            and world.terrain.clear_line(missile.x, missile.y, other.x, other.y)
        ):
            hurt(world, other, weapon.damage // (1 if 4 * gap <= reach else 2), owner)


def _gap(missile: Missile, other: Character) -> float:
    return gap_squared(missile.x, missile.y, other.x, other.y)

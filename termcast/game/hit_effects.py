"""Lands a blow from any weapon or blast, with its shields, slowing and ricochets."""

from termcast.game import knockback, relics
from termcast.game.ai import senses
from termcast.game.aiming import Victim
from termcast.game.angles import HALF_TURN, from_degrees, turn_between
from termcast.game.character import Character
from termcast.game.collision.terrain import gap_squared
from termcast.game.command import ticks_in
from termcast.game.damage import hurt
from termcast.game.entities import Barrel, Spark
from termcast.game.events import Event, EventKind
from termcast.game.world import World
from termcast.level.sectors import EYE
from termcast.level.symbol_types import WeaponType

FUSE_TICKS = 8  # so that a row of barrels goes up one after another

_RICOCHET_RANGE = 4  # cells


def glances_off(world: World, target: Victim, angle: int, by: Character) -> bool:
    """Does a shield turn a shot that flies at that angle? It is down from each blow to the next."""
    if not (isinstance(target, Character) and target.kind.shield) or world.ticks < target.ready_at:
        return False
    if 2 * abs(turn_between(target.angle, angle + HALF_TURN)) > from_degrees(target.kind.shield):
        return False
    if not any(e.kind is EventKind.BLOCK and e.who == target.number for e in world.events):
        world.events.append(Event(EventKind.BLOCK, target.x, target.y, target.number, by.number))
    senses.notice(world, target, by)
    return True


def strike(
    world: World,
    target: Victim,
    damage: int,
    by: Character,
    weapon: WeaponType | None = None,
    angle: int | None = None,
) -> None:
    """Land a blow. It throws its target along `angle`, or else straight away from the striker."""
    if isinstance(target, Barrel):
        if target.health:
            target.health = max(0, target.health - damage)
            if not target.health:
                target.lit_by = by.number
                target.explodes_at = world.ticks + FUSE_TICKS
        return
    hurt(world, target, damage, by)
    if target.dead or target is by or target.last_hit != world.ticks:
        return
    if slow := (weapon.slow if weapon else 0) + relics.bonus(world, by, "slow"):
        target.slowed_until = max(target.slowed_until, world.ticks + ticks_in(slow))
    knockback.start(world, target, by, weapon, angle)


def ricochet(world: World, start: Victim, damage: int, by: Character, weapon: WeaponType) -> None:
    """Carry half of a hit on from its victim to the nearest other, as often as the weapon says."""
    struck = [start]
    for _ in range(weapon.ricochet):
        last = struck[-1]
        eye = last.x, last.y, last.z + EYE
        near = [
            (gap, other.number)
            for other in world.vulnerable_to(by)
            if not (other.dead or other is by or other in struck)
            and (gap := gap_squared(last.x, last.y, other.x, other.y)) <= _RICOCHET_RANGE**2
            and world.terrain.exposed(eye, other.x, other.y, other.z) is not None
        ]
        if not near:
            return
        victim = world.characters[min(near)[1]]
        struck.append(victim)
        for part in (0.3, 0.6, 0.9):
            x, y, z = (a + (b - a) * part for a, b in zip(eye, victim.eye, strict=True))
            world.sparks.append(Spark("arc", x, y, z, world.ticks))
        strike(world, victim, damage // 2, by, weapon)

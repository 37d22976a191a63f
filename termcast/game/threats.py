"""Whom an attack that is being wound up would strike, for the rules and for those who dodge it."""

from enum import StrEnum, auto
from typing import NamedTuple

from termcast.game.aiming import Victim, aimed_at
from termcast.game.angles import bearing, from_degrees, turn_between
from termcast.game.character import Attack, Character
from termcast.game.collision.terrain import RADIUS, gap_squared
from termcast.game.command import TICKS_PER_SECOND
from termcast.game.world import World
from termcast.level.sectors import HEADROOM
from termcast.level.symbol_types import WeaponType

CHARGE_REACH = 2 * RADIUS + 0.2  # from the middle of a charger to that of whom it runs down


class ThreatKind(StrEnum):
    AIMED = auto()
    CHARGE = auto()
    SLAM = auto()


class Threat(NamedTuple):
    attacker: Character
    kind: ThreatKind
    ticks_left: int  # of the windup; 0 once a charge is under way


def kind_of(weapon: WeaponType) -> ThreatKind:
    if weapon.charge:
        return ThreatKind.CHARGE
    return ThreatKind.SLAM if weapon.slam else ThreatKind.AIMED


def threats_to(world: World, who: Character) -> list[Threat]:
    """List the attacks that will strike someone who stays where they are, soonest first."""
    threats = [
        Threat(other, kind_of(world.weapon(attack.weapon)), max(0, attack.strikes_at - world.ticks))
        for other in world.characters
        if (attack := other.attack)
        and other is not who
        and world.can_hurt(other, who)
        and _would_strike(world, other, attack, who)
    ]
    return sorted(threats, key=lambda threat: threat.ticks_left)


def charge_left(world: World, attack: Attack) -> float:
    """Give the cells that a charge has yet to run."""
    weapon = world.weapon(attack.weapon)
    return weapon.range - max(0, world.ticks - attack.strikes_at) * weapon.charge / TICKS_PER_SECOND


def is_within(world: World, who: Character, other: Victim, radius: float) -> bool:
    """Is the other so near, on much the same level, and with nothing between them?"""
    return (
        gap_squared(who.x, who.y, other.x, other.y) <= radius * radius
        and abs(other.z - who.z) < HEADROOM
        and world.terrain.exposed(who.eye, other.x, other.y, other.z) is not None
    )


def _would_strike(world: World, attacker: Character, attack: Attack, who: Character) -> bool:
    weapon = world.weapon(attack.weapon)
    if weapon.slam:
        return is_within(world, attacker, who, weapon.slam)
    dx, dy = who.x - attacker.x, who.y - attacker.y
    if weapon.charge:
        dir_x, dir_y = attacker.dir
        depth, aside = dx * dir_x + dy * dir_y, dy * dir_x - dx * dir_y
        in_lane = (
            0 < depth < charge_left(world, attack) + CHARGE_REACH and abs(aside) < CHARGE_REACH
        )
        return in_lane and world.terrain.clear_line(attacker.x, attacker.y, who.x, who.y)
    # Anywhere in a fan of shots counts, gaps and all.
    half_fan = from_degrees(weapon.spread / 2)
    off = max(-half_fan, min(half_fan, turn_between(attacker.angle, bearing(dx, dy))))
    return aimed_at(world, attacker, [who], attacker.angle + off, weapon.range) is not None

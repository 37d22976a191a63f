"""Works out whom an attack that is being wound up would strike, for warnings and for bots."""

from enum import StrEnum, auto
from typing import NamedTuple

from termcast.game.aiming import Victim, pellet_angles
from termcast.game.angles import direction
from termcast.game.character import Attack, Character
from termcast.game.collision.terrain import RADIUS, gap_squared
from termcast.game.command import TICKS_PER_SECOND
from termcast.game.entities import PROJECTILE_RADIUS
from termcast.game.world import World
from termcast.level.sectors import HEADROOM
from termcast.level.symbol_types import WeaponType

CHARGE_REACH = 2 * RADIUS + 0.2  # from the middle of a charger to that of whom it runs down

_DODGE_ROOM = CHARGE_REACH + RADIUS  # the least that takes a body out of a charge's way


class ThreatKind(StrEnum):
    """The three kinds of windup, each of which has its own warning."""

    AIMED = auto()
    CHARGE = auto()
    SLAM = auto()


class Threat(NamedTuple):
    """An attack that will strike someone unless they move."""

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


def sides_with_room(world: World, who: Character) -> list[int]:
    """List the sides, −1 for left and 1 for right, where a dodge meets no wall, drop or harm."""
    dir_x, dir_y = who.dir
    right_x, right_y = -dir_y * _DODGE_ROOM, dir_x * _DODGE_ROOM
    return [
        side
        for side in (-1, 1)
        if world.terrain.is_clear_run(who.x, who.y, who.x + side * right_x, who.y + side * right_y)
    ]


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
    if weapon.charge:
        length = charge_left(world, attack) + CHARGE_REACH
        in_line = _is_in_lane(attacker, who, attacker.angle, length, CHARGE_REACH)
    else:
        half_width = (
            RADIUS + PROJECTILE_RADIUS if weapon.projectile else RADIUS * max(1, who.kind.scale)
        )
        in_line = any(
            _is_in_lane(attacker, who, angle, weapon.range, half_width)
            for angle in pellet_angles(weapon, attacker.angle)
        )
    return in_line and world.terrain.exposed(attacker.eye, who.x, who.y, who.z) is not None


def _is_in_lane(
    attacker: Character, who: Character, angle: int, length: float, half_width: float
) -> bool:
    dir_x, dir_y = direction(angle)
    dx, dy = who.x - attacker.x, who.y - attacker.y
    return 0 < dx * dir_x + dy * dir_y <= length and abs(dy * dir_x - dx * dir_y) <= half_width

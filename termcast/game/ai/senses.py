"""How a computer-driven character comes to know of its prey."""

from termcast.game.angles import bearing, from_degrees, turn_between
from termcast.game.character import DEFAULT_PLANE, Character
from termcast.game.collision.terrain import gap_squared
from termcast.game.rules import DIFFICULTIES
from termcast.game.world import World

SIGHT = 24  # cells
LOUD_SHOT, QUIET_SHOT = 10, 4  # cells on foot that each carries

_USUAL_HALF_FOV = bearing(DEFAULT_PLANE, -1)
_PERSONAL_SPACE = 0.6  # anyone this near is felt, from any side


def in_sight(world: World, who: Character, other: Character) -> bool:
    """Is the other near enough to see, and in plain view, whichever way `who` faces?"""
    near = gap_squared(who.x, who.y, other.x, other.y) <= SIGHT * SIGHT
    return near and world.terrain.exposed(who.eye, other.x, other.y, other.z) is not None


def sees(world: World, who: Character, other: Character) -> bool:
    """Is the other in plain view, and within the angle that `who` watches?"""
    gap = gap_squared(who.x, who.y, other.x, other.y)
    if gap > SIGHT * SIGHT:
        return False
    half_fov = from_degrees(who.kind.fov / 2) if who.kind.fov else _USUAL_HALF_FOV
    off_centre = abs(turn_between(who.angle, bearing(other.x - who.x, other.y - who.y)))
    return (off_centre <= half_fov or gap < _PERSONAL_SPACE * _PERSONAL_SPACE) and in_sight(
        world, who, other
    )


def notice(world: World, who: Character, prey: Character) -> None:
    """Make a computer-driven character hunt this prey, unless it is lying in wait."""
    if (ai := who.ai) is None or prey is who or world.lies_in_wait(who):
        return
    if ai.prey != prey.number:
        reaction = DIFFICULTIES[world.rules.difficulty].reaction
        ai.prey = prey.number
        ai.attack_at = world.ticks + reaction
    ai.sensed_at = world.ticks


def hear_shot(world: World, shooter: Character, loud: bool) -> None:
    """Alert the enemies in earshot. Sound goes round corners and over ledges, not through walls."""
    carry = LOUD_SHOT if loud else QUIET_SHOT
    index = world.level.collision.index
    for who in world.enemies_of(shooter):
        if who.dead or who.ai is None or who.ai.prey not in (None, shooter.number):
            continue
        if abs(who.x - shooter.x) + abs(who.y - shooter.y) <= carry + 2:
            ways = world.pathfinder.of_sound(index(shooter.x, shooter.y))
            if ways.steps_from(index(who.x, who.y), limit=carry) is not None:
                notice(world, who, shooter)

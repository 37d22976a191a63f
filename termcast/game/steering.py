"""Commands that take a computer-driven character where it wants to go."""

from __future__ import annotations

from typing import TYPE_CHECKING

from termcast.game.angles import DEGREE, bearing, turn_between
from termcast.game.character import Character, Mind
from termcast.game.command import FULL_SPEED, TICKS_PER_SECOND, Command
from termcast.game.terrain import gap_squared
from termcast.level.shape import WALL

if TYPE_CHECKING:
    from termcast.game.world import World

THINK_TICKS = 8  # a command is held this long, so that thinking costs little

_FASTEST_TURN = 7 * DEGREE  # a tick
_WALK_WITHIN = 50 * DEGREE  # of the way wanted; any further round, it turns on the spot first
_STUCK = 0.3  # of the distance that it should have come


def face(who: Character, x: float, y: float) -> tuple[Command, int]:
    """A turn that ends on the point by the next thought, and how far off it is now."""
    off = turn_between(who.angle, bearing(x - who.x, y - who.y))
    return Command(turn=max(-_FASTEST_TURN, min(_FASTEST_TURN, round(off / THINK_TICKS)))), abs(off)


def go_to(world: World, who: Character, mind: Mind, x: float, y: float) -> Command | None:
    """The next leg of the way to a point, or None if there is no way."""
    shape = world.level.shape
    here, goal = shape.index(who.x, who.y), shape.index(x, y)
    ways = world.routes.to(goal)
    if here != goal:
        ahead = next(ways.nearer(here, world.terrain.solid), None)
        if ahead is None and world.routes.barred[here]:  # on the edge of a prop's cell
            beside = (here - 1, here + 1, here - shape.stride, here + shape.stride)
            reachable = (
                c for c in beside if not world.routes.barred[c] and ways.steps_from(c) is not None
            )
            ahead = min(
                reachable, key=lambda c: gap_squared(who.x, who.y, *shape.centre(c)), default=None
            )
        if ahead is None:
            return None
        if ahead != goal or world.terrain.solid[ahead]:
            x, y = shape.centre(ahead)
        if world.terrain.solid[ahead] and shape.cells[ahead] > WALL:
            command, off = face(who, x, y)
            ready = off < _WALK_WITHIN
            return command._replace(forward=int(ready), interact=ready and not mind.plan.interact)

    command, off = face(who, x, y)
    if off > _WALK_WITHIN:
        return command
    # A fast walker slows for the next cell, or it would overshoot before it thinks again.
    speed = min(
        FULL_SPEED, int(FULL_SPEED * 0.6 * TICKS_PER_SECOND / THINK_TICKS / max(who.speed, 1))
    )
    return command._replace(forward=1, strafe=_sidestep(world, who, mind), speed=speed)


def is_stuck(who: Character, mind: Mind) -> bool:
    if not (mind.plan.forward or mind.plan.strafe):
        return False
    stride = _STUCK * who.speed * mind.plan.speed / FULL_SPEED * THINK_TICKS / TICKS_PER_SECOND
    return gap_squared(who.x, who.y, *mind.thought_from) < stride * stride


def _sidestep(world: World, who: Character, mind: Mind) -> int:
    """Those who block each other try one side or the other at random, until one gets by."""
    if is_stuck(who, mind):
        mind.sidestep = world.dice.below(2) * 2 - 1
        mind.sidestep_until = world.ticks + THINK_TICKS * (1 + world.dice.below(3))
    return mind.sidestep if world.ticks < mind.sidestep_until else 0

"""Commands that take a computer-driven character where it wants to go."""

from itertools import islice

from termcast.game.angles import DEGREE, bearing, turn_between
from termcast.game.character import AiState, Character
from termcast.game.collision.terrain import gap_squared
from termcast.game.command import FULL_SPEED, TICKS_PER_SECOND, Command
from termcast.game.world import World
from termcast.level.collision_grid import WALL

THINK_TICKS = 8  # a command is held this long, so that thinking costs little

_FASTEST_TURN = 7 * DEGREE  # a tick
_WALK_WITHIN = 50 * DEGREE  # of the way wanted; any further round, it turns on the spot first
_STUCK = 0.3  # of the distance that it should have come
_MOST_CELLS_TO_SAFETY = 100


def turn_to(who: Character, x: float, y: float) -> int:
    """Give the whole turn that would bring a character to face a point."""
    return turn_between(who.angle, bearing(x - who.x, y - who.y))


def face(who: Character, x: float, y: float) -> tuple[Command, int]:
    """Give a turn that ends on a point by the next thought, and how far off the point is now."""
    off = turn_to(who, x, y)
    return Command(turn=max(-_FASTEST_TURN, min(_FASTEST_TURN, round(off / THINK_TICKS)))), abs(off)


def go_to(world: World, who: Character, ai: AiState, x: float, y: float) -> Command | None:
    """Give the command for the next leg of the way to a point, or None if there is no way."""
    grid = world.level.collision
    here, goal = grid.index(who.x, who.y), grid.index(x, y)
    ways = world.pathfinder.to(goal)
    if here != goal:
        ahead = next(ways.nearer(here, world.terrain), None)
        if ahead is None and world.pathfinder.barred[here]:  # on the edge of a prop's cell
            beside = (here - 1, here + 1, here - grid.stride, here + grid.stride)
            reachable = (
                c
                for c in beside
                if not world.pathfinder.barred[c] and ways.steps_from(c) is not None
            )
            ahead = min(
                reachable, key=lambda c: gap_squared(who.x, who.y, *grid.centre(c)), default=None
            )
        if ahead is None:
            return None
        if ahead != goal or world.terrain.solid[ahead]:
            x, y = grid.centre(ahead)
        ai.bound_for = ahead
        if world.terrain.stops(here, ahead) and grid.cells[ahead] != WALL:  # a door, or a lift
            command, off = face(who, x, y)
            ready = off < _WALK_WITHIN
            return command._replace(forward=int(ready), interact=ready and not ai.plan.interact)

    command, off = face(who, x, y)
    if off > _WALK_WITHIN:
        return command
    # A fast walker slows for the next cell, or it would overshoot before it thinks again.
    speed = min(
        FULL_SPEED, int(FULL_SPEED * 0.6 * TICKS_PER_SECOND / THINK_TICKS / max(who.speed, 1))
    )
    return command._replace(forward=1, strafe=_sidestep(world, who, ai), speed=speed)


def out_of_harm(world: World, who: Character, ai: AiState) -> Command | None:
    """Head for the nearest safe floor, or give None if this floor does not hurt."""
    grid = world.level.collision
    relief = world.terrain.relief
    if not (relief and relief.can_hurt and relief.sector(grid.index(who.x, who.y)).zone.damage):
        return None
    seen = [grid.index(who.x, who.y)]
    for cell in islice(seen, _MOST_CELLS_TO_SAFETY):  # breadth first: the list grows as it is read
        if not relief.sector(cell).zone.damage:
            return go_to(world, who, ai, *grid.centre(cell))
        for near in (cell - 1, cell + 1, cell - grid.stride, cell + grid.stride):
            if (
                not world.pathfinder.barred[near]
                and relief.is_route(cell, near)
                and near not in seen
            ):
                seen.append(near)
    return None


def is_stuck(who: Character, ai: AiState) -> bool:
    """Has a character that meant to walk barely moved since its last thought?"""
    if not (ai.plan.forward or ai.plan.strafe):
        return False
    stride = _STUCK * who.speed * ai.plan.speed / FULL_SPEED * THINK_TICKS / TICKS_PER_SECOND
    return gap_squared(who.x, who.y, *ai.thought_from) < stride * stride


def _sidestep(world: World, who: Character, ai: AiState) -> int:
    """Choose a side to step to when stuck, at random, so that two who block each other part."""
    if is_stuck(who, ai):
        ai.sidestep = world.rng.below(2) * 2 - 1
        ai.sidestep_until = world.ticks + THINK_TICKS * (1 + world.rng.below(3))
    return ai.sidestep if world.ticks < ai.sidestep_until else 0

"""What a character is facing: someone to shoot, or something to operate."""

from collections.abc import Iterable
from math import inf, sqrt
from typing import NamedTuple

from termcast.game.angles import bearing, direction
from termcast.game.character import Character
from termcast.game.collision.terrain import RADIUS
from termcast.game.world import World
from termcast.level.collision_grid import WALL
from termcast.level.symbol_types import ElevatorType

INTERACT_REACH = 1.5  # cells, to the middle of a door or an elevator

_FACING = 0.64  # the cosine of the widest angle at which one still faces a door
# A terminal has few columns to aim with, so a player's target is wider, and more so far off.
_SLACK, _SLACK_PER_CELL, _MOST_SLACK = 0.1, 0.04, 0.6


class Target(NamedTuple):
    entity: Character | int  # a door or an elevator goes by its cell
    direction: int  # the angle to it


def target_of(world: World, who: Character) -> Target | None:
    """Whom it hunts, or else who is under its crosshair, or else what it could operate."""
    prey = world.characters[who.ai.prey] if who.ai and who.ai.prey is not None else None
    if prey is None or prey.dead or world.is_driven(who):
        prey = aimed_at(world, who, world.characters, who.angle)
    cell = fixture_ahead(world, who)
    if prey is not None and (cell is None or who.ai or not world.terrain.solid[cell]):
        return Target(prey, bearing(prey.x - who.x, prey.y - who.y))
    if cell is None:
        return None
    x, y = world.level.collision.centre(cell)
    return Target(cell, bearing(x - who.x, y - who.y))


def aimed_at(
    world: World, who: Character, among: Iterable[Character], angle: int, reach: float = inf
) -> Character | None:
    """The nearest of the living that a shot along `angle` would meet."""
    dir_x, dir_y = direction(angle)
    forgiving = who.ai is None or who.cheating
    in_line = []
    for other in among:
        dx, dy = other.x - who.x, other.y - who.y
        depth, aside = dx * dir_x + dy * dir_y, dy * dir_x - dx * dir_y
        if depth > 0 and not other.dead and dx * dx + dy * dy <= reach * reach:
            slack = min(_SLACK + _SLACK_PER_CELL * depth, _MOST_SLACK) if forgiving else 0
            if abs(aside) <= RADIUS * max(1, other.kind.scale) + slack:
                in_line.append((depth, other.number, aside))
    for _, number, aside in sorted(in_line):
        other = world.characters[number]
        nudge = max(-RADIUS, min(RADIUS, aside)) * 0.9  # to the part of it nearest the shot
        if world.terrain.clear_line(who.x, who.y, other.x + dir_y * nudge, other.y - dir_x * nudge):
            return other
    return None


def fixture_ahead(world: World, who: Character) -> int | None:
    """The cell of the door or elevator in reach that it faces most squarely."""
    grid, (dir_x, dir_y) = world.level.collision, who.dir
    here = grid.index(who.x, who.y)
    best, best_facing = None, _FACING
    for cell in (here + row * grid.stride + column for row in (-1, 0, 1) for column in (-1, 0, 1)):
        if cell == here or not (grid.cells[cell] > WALL or elevator_at(world, cell)):
            continue
        x, y = grid.centre(cell)
        dx, dy = x - who.x, y - who.y
        distance = sqrt(dx * dx + dy * dy)
        facing = (dx * dir_x + dy * dir_y) / distance
        in_sight = world.terrain.sight(who.x, who.y, dx, dy, 1)[1] in (-1, cell)
        if distance <= INTERACT_REACH and facing > best_facing and in_sight:
            best, best_facing = cell, facing
    return best


def elevator_at(world: World, cell: int) -> ElevatorType | None:
    kind = world.level.legend.get(world.level.symbol_at(*world.level.collision.centre(cell)))
    return kind if isinstance(kind, ElevatorType) else None

"""What a character is facing: someone to shoot, or something to operate."""

from collections.abc import Iterable
from itertools import chain
from math import inf, sqrt
from typing import NamedTuple, TypeVar

from termcast.game.angles import DEGREE, bearing, direction, from_degrees
from termcast.game.character import Character
from termcast.game.collision.terrain import RADIUS, gap_squared
from termcast.game.entities import Barrel, MovingFloor
from termcast.game.world import World
from termcast.level.collision_grid import WALL
from termcast.level.sectors import STEP
from termcast.level.symbol_types import ElevatorType, SwitchType, WeaponType

INTERACT_REACH = 1.5  # cells, to the middle of a fixture

_FACING = 0.64  # the cosine of the widest angle at which one still faces a door
# A terminal has few columns to aim with, so a player's target is wider, and more so far off.
_SLACK, _SLACK_PER_CELL, _MOST_SLACK = 0.1, 0.04, 0.6
_LEADS = 0, -6 * DEGREE, 6 * DEGREE

Victim = Character | Barrel  # anything that can be struck
_Mark = TypeVar("_Mark", bound=Victim)


class Target(NamedTuple):
    """What a character faces, and the angle to it."""

    entity: Character | int  # a fixture goes by its cell
    direction: int  # the angle to it


def target_of(world: World, who: Character) -> Target | None:
    """Find whom a character hunts, or else has in its sights, or else what it could operate."""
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
    world: World,
    who: Character,
    among: Iterable[_Mark],
    angle: int,
    reach: float = inf,
    exactly: bool = False,
) -> _Mark | None:
    """Find the nearest of `among` that a shot along `angle` would meet, at whatever height."""
    dir_x, dir_y = direction(angle)
    forgiving = (who.ai is None or who.cheating) and not exactly
    in_line: list[tuple[float, int, float, _Mark]] = []
    for other in among:
        dx, dy = other.x - who.x, other.y - who.y
        if abs(aside := dy * dir_x - dx * dir_y) > 1 + other.kind.scale:  # as most are
            continue
        depth, dz = dx * dir_x + dy * dir_y, other.z - who.z
        if depth > 0 and _is_standing(other) and dx * dx + dy * dy + dz * dz <= reach * reach:
            slack = min(_SLACK + _SLACK_PER_CELL * depth, _MOST_SLACK) if forgiving else 0
            if abs(aside) <= RADIUS * max(1, other.kind.scale) + slack:
                in_line.append((depth, len(in_line), aside, other))
    for _, _, aside, other in sorted(in_line):
        nudge = max(-RADIUS, min(RADIUS, aside)) * 0.9  # to the part of it nearest the shot
        x, y = other.x + dir_y * nudge, other.y - dir_x * nudge
        if world.terrain.exposed(who.eye, x, y, other.z) is not None:
            return other
    return None


def pellet_angles(weapon: WeaponType, aim: int) -> list[int]:
    """List the angles of a weapon's pellets, which fan out evenly round its aim."""
    spread, pellets = from_degrees(weapon.spread), weapon.pellets
    return [aim + spread * (2 * pellet + 1 - pellets) // (2 * pellets) for pellet in range(pellets)]


def climb_to_target(world: World, who: Character) -> float:
    """Give the slope that takes a projectile to the target ahead, or a little to either side."""
    if not world.terrain.relief:
        return 0
    prey = world.characters[who.ai.prey] if who.ai and who.ai.prey is not None else None
    marks: list[Character | Barrel] = [*world.vulnerable_to(who), *world.barrels.values()]
    ahead = (aimed_at(world, who, marks, who.angle + off) for off in _LEADS)
    for mark in filter(None, chain([] if who.cheating else [prey], ahead)):
        height = world.terrain.exposed(who.eye, mark.x, mark.y, mark.z)
        if height is not None and (distance := sqrt(gap_squared(who.x, who.y, mark.x, mark.y))):
            return (height - who.eye[2]) / distance
    return 0


def fixture_ahead(world: World, who: Character) -> int | None:
    """Find the cell of the door, switch or elevator in reach that is faced most squarely.

    Failing that, a lift to call or to ride.
    """
    level = world.level
    relief, fixtures = world.terrain.relief, world.terrain.fixtures
    grid = level.collision
    here = grid.index(who.x, who.y)
    if not (near := [here + step for step in grid.around if fixtures[here + step]]):
        return None
    dir_x, dir_y = who.dir
    best = here if lift_at(world, here) else None
    best_rank = (False, _FACING)
    for cell in near:
        is_door = grid.cells[cell] > WALL and (
            not relief or abs(relief.opening(cell).floor - who.z) < 1
        )
        is_fixture = is_door or isinstance(level.kind_at(cell), ElevatorType | SwitchType)
        lift = None if is_fixture or lift_at(world, here) else lift_at(world, cell)
        if cell == here or not (is_fixture or (lift and abs(lift.height - who.z) > STEP)):
            continue
        x, y = grid.centre(cell)
        dx, dy = x - who.x, y - who.y
        distance = sqrt(dx * dx + dy * dy)
        facing = (dx * dir_x + dy * dir_y) / distance
        is_better = facing > _FACING and (bool(is_fixture), facing) > best_rank
        if distance <= INTERACT_REACH and is_better and _can_touch(world, who, dx, dy, cell):
            best = cell
            best_rank = (bool(is_fixture), facing)
    return best


def _can_touch(world: World, who: Character, dx: float, dy: float, cell: int) -> bool:
    """Can a character's arm reach this cell? It goes over a low ledge, but not over a wall."""
    wall = world.terrain.sight(who.x, who.y, dx, dy, 1)[1]
    ledge = world.terrain.trace(who.eye, (dx, dy, 0), 1)[1]
    return {wall, ledge} <= {-1, cell}


def lift_at(world: World, cell: int) -> MovingFloor | None:
    """Give the lift that this cell belongs to, if there is one."""
    sector = world.terrain.relief.sector(cell) if world.terrain.relief else None
    is_lift = sector and sector.zone.is_lift and not sector.is_wall
    return world.floors[sector.platform] if sector and is_lift else None


def _is_standing(mark: Character | Barrel) -> bool:
    return isinstance(mark, Barrel) or not mark.dead

"""Following a way: through doors, up and down on lifts, and over floors that move."""

from termcast.game.aiming import fixture_ahead
from termcast.game.angles import DEGREE
from termcast.game.collision.terrain import gap_squared
from termcast.game.command import Command
from termcast.game.entities import MovingFloor
from termcast.game.world import World
from termcast.level.sectors import STEP
from tools.autopilot.bearings import angle_off, turn_by

_ROUGHLY, _SQUARELY = 50 * DEGREE, 20 * DEGREE
_STEP = STEP + 1e-6


def follow(world: World, way: list[int]) -> Command:
    """`way` starts with the next cell."""
    me, terrain, grid = world.player, world.terrain, world.level.collision
    here, ahead = grid.index(me.x, me.y), way[0]
    if terrain.solid[ahead]:
        is_opening = ahead in world.doors and world.doors[ahead].opening
        return _face(world, ahead) if is_opening else operate(world, ahead)
    under, next_floor = _moving_floor(world, here), _moving_floor(world, ahead)
    if under is not next_floor:
        if under and not under.is_at_rest and not _hurts(world, here):
            return _face(world, ahead)
        if next_floor and _is_worth_waiting_for(next_floor, me.z):
            is_coming = next_floor.outward == next_floor.is_nearer_outward(me.z)
            is_called = is_coming or not next_floor.zone.is_lift
            return _face(world, ahead) if is_called else operate(world, ahead)
        if under and under.zone.is_lift and terrain.stops(here, ahead):
            return operate(world, here)
    if way[1:] and _is_plain(world, here, ahead, way[1]):
        ahead = way[1]
    return walk_to(world, *grid.centre(ahead))


def walk_to(world: World, x: float, y: float) -> Command:
    """Beside a drop, it turns on the spot first."""
    me, grid, relief = world.player, world.level.collision, world.terrain.relief
    here, off = grid.index(me.x, me.y), angle_off(me, x, y)
    around = (here - 1, here + 1, here - grid.stride, here + grid.stride)
    is_wary = relief and any(
        not world.terrain.solid[cell] and relief.is_risky(here, cell) for cell in around
    )
    is_close = gap_squared(me.x, me.y, x, y) < 0.4
    within = _SQUARELY if is_wary or is_close else _ROUGHLY
    return Command(forward=int(abs(off) < within), turn=turn_by(off))


def operate(world: World, cell: int) -> Command:
    """A door, a switch, an elevator or a lift."""
    me, grid = world.player, world.level.collision
    if fixture_ahead(world, me) == cell:
        return Command(interact=not me.last_command.interact)
    if cell == grid.index(me.x, me.y):
        return Command(turn=turn_by(_ROUGHLY))  # away from the door that would take the press
    command = walk_to(world, *grid.centre(cell))
    is_in_reach = gap_squared(me.x, me.y, *grid.centre(cell)) < 1.2
    return command._replace(forward=0) if is_in_reach else command


def _face(world: World, cell: int) -> Command:
    return Command(turn=turn_by(angle_off(world.player, *world.level.collision.centre(cell))))


def _moving_floor(world: World, cell: int) -> MovingFloor | None:
    relief = world.terrain.relief
    return world.floors.get(relief.sector(cell).platform) if relief else None


def _hurts(world: World, cell: int) -> bool:
    relief = world.terrain.relief
    return bool(relief and relief.sector(cell).zone.damage)


def _is_worth_waiting_for(floor: MovingFloor, feet: float) -> bool:
    if not floor.zone.is_lift:
        return not floor.is_at_rest
    stops_here = any(abs(end - feet) <= _STEP for end in floor.zone.floors)
    return floor.height - feet > _STEP or (stops_here and feet - floor.height > _STEP)


def _is_plain(world: World, here: int, ahead: int, beyond: int) -> bool:
    """Can it make straight for the cell after next?"""
    terrain, relief = world.terrain, world.terrain.relief
    is_straight = beyond - ahead == ahead - here
    cells = (ahead, beyond) if is_straight else (ahead, beyond, here + beyond - ahead)
    return not terrain.props[here] and not any(
        terrain.stops(here, cell)
        or terrain.props[cell]
        or _moving_floor(world, cell)
        or (relief and relief.is_risky(here, cell))
        for cell in cells
    )

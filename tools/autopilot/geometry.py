"""Measures where things are from the player, and where the player can step."""

from math import hypot
from typing import Protocol

from termcast.game.angles import bearing, direction, turn_between
from termcast.game.character import Character
from termcast.game.world import World

Point = tuple[float, float]

_STRIDE = 0.3  # cells between the points at which a line's floor is tried


class Thing(Protocol):
    """Anything that has a position."""

    @property
    def x(self) -> float: ...
    @property
    def y(self) -> float: ...


def gap(one: Thing, other: Thing) -> float:
    return hypot(one.x - other.x, one.y - other.y)


def angle_off(me: Character, thing: Thing) -> int:
    """Return the turn that would face the thing, clockwise if positive."""
    return turn_between(me.angle, bearing(thing.x - me.x, thing.y - me.y))


def cell_of(world: World, thing: Thing) -> int:
    return world.level.collision.index(thing.x, thing.y)


def hurts(world: World, cell: int) -> bool:
    """Does the floor of this cell do damage?"""
    relief = world.terrain.relief
    return bool(relief and relief.sector(cell).zone.damage)


def is_walkable(world: World, start: Point, end: Point, route: list[int]) -> bool:
    """Can a body walk straight there? It takes a door, a drop or a lift only on its `route`."""
    terrain = world.terrain
    relief = terrain.relief
    (x, y), (to_x, to_y) = start, end
    steps = int(hypot(to_x - x, to_y - y) / _STRIDE) + 1
    last = terrain.grid.index(x, y)
    for step in range(1, steps + 1):
        cell = terrain.grid.index(x + (to_x - x) * step / steps, y + (to_y - y) * step / steps)
        if cell == last:
            continue
        is_door = terrain.solid[cell] and cell in route
        if terrain.props[cell] or (terrain.stops(last, cell) and not is_door):
            return False
        is_risky = relief and (relief.is_risky(last, cell) or relief.sector(cell).zone.is_lift)
        if is_risky and cell not in route:
            return False
        last = cell
    return True


def can_move(world: World, turn: int, distance: float) -> bool:
    """Can the player safely go this far, in a direction that is `turn` from straight ahead?"""
    me = world.player
    dx, dy = direction(me.angle + turn)
    return is_walkable(world, (me.x, me.y), (me.x + dx * distance, me.y + dy * distance), [])

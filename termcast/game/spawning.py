"""Putting characters into a world that is under way: players who join, and the dead."""

from collections import deque
from collections.abc import Iterator

from termcast.game import inventory
from termcast.game.aiming import lift_at
from termcast.game.character import Character, Position
from termcast.game.command import ticks_in
from termcast.game.events import Event, EventKind
from termcast.game.world import World
from termcast.level.collision_grid import OPEN

_MOST_CELLS = 2000


def add_player(world: World, home: Position) -> Character:
    """Add a player to the world, in the place of one who has left if there is one."""
    who = next((who for who in world.players if not who.present), None)
    if who is None:
        return world.add_character(world.level.spawn.symbol, world.level.player, home)
    world.explored[who].fill(False)
    respawn(world, who, home)
    return who


def remove_player(world: World, who: Character) -> None:
    """Take a player out of the world. Their number stays in use, since others remember it."""
    if not who.dead:
        world.bodies.remove(who)
    who.dead = True
    who.present = False
    who.attack = None


def respawn(world: World, who: Character, position: Position) -> None:
    """Bring a character back. A player keeps their keys and, but for a deathmatch, their relics."""
    carried = who.inventory if who.is_player and who.present else []
    keys = [symbol for symbol in carried if symbol and inventory.is_key(world, symbol)]
    relics = who.relics
    who.revive()
    if carried and not world.rules.deathmatch:
        who.relics = relics
    who.x, who.y, who.angle = position
    for key in inventory.top_up(who, keys):
        world.drop_item(key, who.x, who.y)
    world.bodies.add(who)
    world.events.append(Event(EventKind.RESPAWN, who.x, who.y, who.number))


def respawn_if_due(world: World, who: Character) -> None:
    """Respawn a dead character whose delay is over, once there is room for it."""
    delay = who.kind.respawn_delay
    if delay is None or world.ticks - who.died_at < ticks_in(delay):
        return
    if not who.is_player:
        if world.has_room(*who.home[:2]):
            world.change(who, world.level.symbol_at(*who.home[:2]))  # back from any later phase
            respawn(world, who, who.home)
    elif world.respawns_players and (position := free_position_by_spawn(world)):
        respawn(world, who, position)


def free_position_by_spawn(world: World) -> Position | None:
    """Find the free place nearest to the spawn."""
    angle = world.player.home[2]
    return next(((x, y, angle) for x, y in standing_places(world) if world.has_room(x, y)), None)


def standing_places(world: World) -> Iterator[tuple[float, float]]:
    """Yield safe cells with a way to the spawn and back: its own room first, nearest first."""
    grid = world.level.collision
    barred = world.pathfinder.barred
    relief = world.terrain.relief
    start = grid.index(*world.level.spawn[:2])
    seen = {start}
    room = deque([start])
    doorways = deque[int]()
    found = 0
    while (room or doorways) and found < _MOST_CELLS:
        cell = (room or doorways).popleft()
        if grid.cells[cell] == OPEN and (cell == start or not lift_at(world, cell)):
            found += 1
            yield grid.centre(cell)
        for near in (cell - 1, cell + 1, cell - grid.stride, cell + grid.stride):
            is_two_way = not relief or (relief.is_route(cell, near) and relief.is_route(near, cell))
            if near not in seen and not barred[near] and is_two_way:
                seen.add(near)
                (room if grid.cells[near] == OPEN else doorways).append(near)

"""Places to stand, for those who have no spawn of their own."""

from collections import deque

from termcast.game.world import World
from termcast.level.shape import OPEN

_MOST = 2000


def standing_places(world: World) -> list[tuple[float, float]]:
    """Cells that can be walked to from the spawn: those of its own room first, nearest first."""
    shape, barred = world.level.shape, world.routes.barred
    start = shape.index(*world.level.spawn[:2])
    seen, room, doorways = {start}, deque([start]), deque[int]()
    places: list[tuple[float, float]] = []
    while (room or doorways) and len(places) < _MOST:
        cell = (room or doorways).popleft()
        if shape.cells[cell] == OPEN:
            places.append(shape.centre(cell))
        for near in (cell - 1, cell + 1, cell - shape.stride, cell + shape.stride):
            if near not in seen and not barred[near]:
                seen.add(near)
                (room if shape.cells[near] == OPEN else doorways).append(near)
    return places

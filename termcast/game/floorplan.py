"""Places to stand, for those who have no spawn of their own or find it taken."""

from collections import deque
from collections.abc import Iterator

from termcast.level.model import Level
from termcast.level.shape import OPEN

_MOST_CELLS = 2000


def standing_places(level: Level, barred: bytearray) -> Iterator[tuple[float, float]]:
    """Cells that can be walked to from the spawn: those of its own room first, nearest first."""
    shape = level.shape
    start = shape.index(*level.spawn[:2])
    seen, room, doorways = {start}, deque([start]), deque[int]()
    found = 0
    while (room or doorways) and found < _MOST_CELLS:
        cell = (room or doorways).popleft()
        if shape.cells[cell] == OPEN:
            found += 1
            yield shape.centre(cell)
        for near in (cell - 1, cell + 1, cell - shape.stride, cell + shape.stride):
            if near not in seen and not barred[near]:
                seen.add(near)
                (room if shape.cells[near] == OPEN else doorways).append(near)

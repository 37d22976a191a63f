"""Where a body may stand, and what it can see."""

from math import sqrt

import numpy as np

from termcast.level.collision_grid import OPEN
from termcast.level.model import Level
from termcast.level.symbol_types import BillboardType

RADIUS = 0.25  # of every body and hard billboard; a tick's step must be shorter
TOUCHING = 4 * RADIUS * RADIUS - 1e-9  # the squared gap between two centres, less rounding


class Terrain:
    def __init__(self, level: Level) -> None:
        self.grid = level.collision
        self.solid = bytearray((self.grid.cells != OPEN).tobytes())
        self.opaque = bytearray(self.solid)  # a door stops sight only until it is half open
        self.props = np.pad(level.where(BillboardType, having="hard"), 1).tobytes()
        self._height, self._width = level.cells.shape

    def is_floor(self, x: float, y: float) -> bool:
        inside = 0 <= x < self._width and 0 <= y < self._height
        return inside and not self.solid[self.grid.index(x, y)]

    def confine(self, x: float, y: float) -> tuple[float, float]:
        """The nearest point inside the map, wall or not."""
        return min(max(x, RADIUS), self._width - RADIUS), min(max(y, RADIUS), self._height - RADIUS)

    def sight(self, x: float, y: float, dx: float, dy: float, limit: float) -> tuple[float, int]:
        """How many lengths of (dx, dy) it is to the first opaque cell, and which that is.

        Gives (`limit`, −1) if there is none so near.
        """
        opaque, stride = self.opaque, self.grid.stride
        cell = int(y + 1) * stride + int(x + 1)
        per_x, per_y = abs(1 / dx) if dx else 1e30, abs(1 / dy) if dy else 1e30
        next_x, step_x = (x % 1 * per_x, -1) if dx < 0 else ((1 - x % 1) * per_x, 1)
        next_y, step_y = (y % 1 * per_y, -stride) if dy < 0 else ((1 - y % 1) * per_y, stride)
        while True:
            if next_x < next_y:
                distance, cell, next_x = next_x, cell + step_x, next_x + per_x
            else:
                distance, cell, next_y = next_y, cell + step_y, next_y + per_y
            if distance >= limit:
                return limit, -1
            if opaque[cell]:
                return distance, cell

    def clear_line(self, x: float, y: float, to_x: float, to_y: float) -> bool:
        return self.sight(x, y, to_x - x, to_y - y, 1)[1] < 0

    def settle(self, x: float, y: float) -> tuple[float, float]:
        """Push a body out of whatever it overlaps. After a step, that makes it slide.

        A body is narrower than a cell, so it can touch only the prop in its own cell, the
        nearer neighbour each way, and the corner between those two.
        """
        column, row, stride, solid = int(x), int(y), self.grid.stride, self.solid
        cell = (row + 1) * stride + column + 1
        if self.props[cell]:
            x, y = push_apart(x, y, column + 0.5, row + 0.5, 2 * RADIUS)
        across = -1 if x < column + RADIUS else 1 if x > column + 1 - RADIUS else 0
        down = -1 if y < row + RADIUS else 1 if y > row + 1 - RADIUS else 0
        if across and solid[cell + across]:
            x, across = column + 0.5 + across * (0.5 - RADIUS), 0
        if down and solid[cell + down * stride]:
            y, down = row + 0.5 + down * (0.5 - RADIUS), 0
        if across and down and solid[cell + across + down * stride]:
            return push_apart(x, y, column + (across > 0), row + (down > 0), RADIUS)
        return x, y

    def in_prop(self, x: float, y: float) -> bool:
        """Settling can fail: a wall may push a body back into the prop that pushed it out."""
        if not self.props[int(y + 1) * self.grid.stride + int(x + 1)]:
            return False
        return gap_squared(x % 1, y % 1, 0.5, 0.5) < TOUCHING


def gap_squared(x: float, y: float, other_x: float, other_y: float) -> float:
    return (x - other_x) * (x - other_x) + (y - other_y) * (y - other_y)


def push_apart(x: float, y: float, from_x: float, from_y: float, gap: float) -> tuple[float, float]:
    """Move (x, y) straight away from a point until it is at least `gap` from it."""
    dx, dy = x - from_x, y - from_y
    distance = sqrt(dx * dx + dy * dy)  # unlike hypot, the same to the last bit everywhere
    if not 0 < distance < gap:
        return x, y
    return from_x + dx * gap / distance, from_y + dy * gap / distance

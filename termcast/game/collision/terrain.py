"""Where a body may stand, and what it can see."""

from collections.abc import Iterator
from itertools import islice, pairwise
from math import sqrt

import numpy as np

from termcast.game.collision.heights import Relief
from termcast.game.rules import GameRules
from termcast.level.collision_grid import OPEN
from termcast.level.model import Level
from termcast.level.sectors import EYE
from termcast.level.symbol_types import DoorType, ElevatorType, SwitchType

RADIUS = 0.25  # of every body and hard billboard; a tick's step must be shorter
TOUCHING = 4 * RADIUS * RADIUS - 1e-9  # the squared gap between two centres, less rounding

Point = tuple[float, float, float]

_AIM_HEIGHTS = EYE, 0.9, 0.15  # the chest first; over a low wall the head, or under a beam the legs


class Terrain:
    """The walls, doors, props and heights that stop a body, a shot or a line of sight."""

    def __init__(self, level: Level, rules: GameRules) -> None:
        self.grid = level.collision
        self.solid = bytearray((self.grid.cells != OPEN).tobytes())
        self.opaque = bytearray(self.solid)  # a door stops sight only until it is half open
        self.props = bytearray(np.pad(level.solid_props(rules.difficulty), 1).tobytes())
        sectors = level.sectors
        self.relief = Relief(sectors) if sectors and sectors.has_relief else None
        fixtures = np.pad(level.where(DoorType | ElevatorType | SwitchType), 1).ravel()
        if sectors:
            fixtures |= np.array([sector.zone.is_lift for sector in sectors.all])[sectors.numbers]
        self.fixtures = fixtures.tobytes()  # what `interact` may work on
        self._height, self._width = level.cells.shape

    def is_floor(self, x: float, y: float) -> bool:
        """Is this point on open floor, with room overhead to stand?"""
        inside = 0 <= x < self._width and 0 <= y < self._height
        if not inside or self.solid[cell := self.grid.index(x, y)]:
            return False
        return not self.relief or self.relief.opening(cell).has_headroom

    def floor_at(self, x: float, y: float) -> float:
        return self.relief.opening(self.grid.index(x, y)).floor if self.relief else 0.0

    def confine(self, x: float, y: float) -> tuple[float, float]:
        """Give the nearest point inside the map, wall or not."""
        return min(max(x, RADIUS), self._width - RADIUS), min(max(y, RADIUS), self._height - RADIUS)

    def sight(self, x: float, y: float, dx: float, dy: float, limit: float) -> tuple[float, int]:
        """Find the first opaque cell along (dx, dy), and how many such lengths away it is.

        Gives (`limit`, −1) if there is none so near.
        """
        opaque = self.opaque
        for enters, _, cell in islice(self._cells_under(x, y, dx, dy, limit), 1, None):
            if opaque[cell]:
                return enters, cell
        return limit, -1

    def trace(self, start: Point, heading: Point, limit: float) -> tuple[float, int]:
        """Find the distance and the cell of the first wall, floor or ceiling along a line."""
        x, y, z = start
        dx, dy, dz = heading
        if not self.relief:
            return self.sight(x, y, dx, dy, limit)
        cells = self._cells_under(x, y, dx, dy, limit)
        return self.relief.first_hit(cells, self.opaque, z, dz) or (limit, -1)

    def clear_line(self, x: float, y: float, to_x: float, to_y: float) -> bool:
        """Is the line between two points free of walls and doors?"""
        return self.sight(x, y, to_x - x, to_y - y, 1)[1] < 0

    def is_clear_run(self, x: float, y: float, to_x: float, to_y: float) -> bool:
        """Could a body run straight there, past no prop, and with no fall or harm on the way?"""
        cells = (cell for _, _, cell in self._cells_under(x, y, to_x - x, to_y - y, 1))
        return not any(
            self.stops(here, there)
            or self.props[there]
            or (self.relief and self.relief.is_risky(here, there))
            for here, there in pairwise(cells)
        )

    def exposed(self, start: Point, x: float, y: float, feet: float) -> float | None:
        """Find a height at which a body standing at (x, y) can be seen or shot from `start`."""
        if not self.relief:
            return EYE if self.clear_line(start[0], start[1], x, y) else None
        for height in _AIM_HEIGHTS:
            heading = x - start[0], y - start[1], feet + height - start[2]
            if (cell := self.trace(start, heading, 1)[1]) < 0:
                return feet + height
            if self.opaque[cell] and not self.relief.has_sky:
                break
        return None

    def stops(self, here: int, there: int) -> bool:
        """Is a body in one cell kept out of the next?"""
        return bool(self.solid[there] or (self.relief and self.relief.stops(here, there)))

    def settle(self, x: float, y: float) -> tuple[float, float]:
        """Push a body out of whatever it overlaps. After a step, that makes it slide.

        A body is narrower than a cell, so it can touch only the prop in its own cell, the
        nearer neighbour each way, and the corner between those two.
        """
        column = int(x)
        row = int(y)
        stride = self.grid.stride
        stops = self.stops
        cell = (row + 1) * stride + column + 1
        if self.props[cell]:
            x, y = push_apart(x, y, column + 0.5, row + 0.5, 2 * RADIUS)
        across = -1 if x < column + RADIUS else 1 if x > column + 1 - RADIUS else 0
        down = -1 if y < row + RADIUS else 1 if y > row + 1 - RADIUS else 0
        if across and stops(cell, cell + across):
            x = column + 0.5 + across * (0.5 - RADIUS)
            across = 0
        if down and stops(cell, cell + down * stride):
            y = row + 0.5 + down * (0.5 - RADIUS)
            down = 0
        if across and down and stops(cell, cell + across + down * stride):
            return push_apart(x, y, column + (across > 0), row + (down > 0), RADIUS)
        return x, y

    def in_prop(self, x: float, y: float) -> bool:
        """Does a body here overlap a prop? A wall may push one back into a prop as it settles."""
        if not self.props[int(y + 1) * self.grid.stride + int(x + 1)]:
            return False
        return gap_squared(x % 1, y % 1, 0.5, 0.5) < TOUCHING

    def _cells_under(
        self, x: float, y: float, dx: float, dy: float, limit: float
    ) -> Iterator[tuple[float, float, int]]:
        """Walk a line by DDA, yielding each cell after the distances of its entry and exit."""
        stride = self.grid.stride
        cell = int(y + 1) * stride + int(x + 1)
        enters = 0.0
        per_x, per_y = abs(1 / dx) if dx else 1e30, abs(1 / dy) if dy else 1e30
        next_x, step_x = (x % 1 * per_x, -1) if dx < 0 else ((1 - x % 1) * per_x, 1)
        next_y, step_y = (y % 1 * per_y, -stride) if dy < 0 else ((1 - y % 1) * per_y, stride)
        while next_x < limit or next_y < limit:
            if next_x < next_y:
                yield enters, next_x, cell
                enters = next_x
                cell += step_x
                next_x += per_x
            else:
                yield enters, next_y, cell
                enters = next_y
                cell += step_y
                next_y += per_y
        yield enters, limit, cell


def gap_squared(x: float, y: float, other_x: float, other_y: float) -> float:
    """Give the square of the distance between two points."""
    return (x - other_x) * (x - other_x) + (y - other_y) * (y - other_y)


def push_apart(x: float, y: float, from_x: float, from_y: float, gap: float) -> tuple[float, float]:
    """Move (x, y) straight away from a point until it is at least `gap` from it."""
    dx, dy = x - from_x, y - from_y
    distance = sqrt(dx * dx + dy * dy)  # unlike hypot, the same to the last bit everywhere
    if not 0 < distance < gap:
        return x, y
    return from_x + dx * gap / distance, from_y + dy * gap / distance

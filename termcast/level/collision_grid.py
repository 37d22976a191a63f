"""A level's architecture, as rays and bodies meet it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from termcast.arrays import Mask
from termcast.level.flood_fill import neighbours

OPEN, WALL = 0, 1
DOOR_EAST_WEST, DOOR_NORTH_SOUTH = 2, 3  # the way that the door's panel runs
SECRET_DOOR = 4  # its panel is whichever face of the cell one looks at, so it passes for wall


@dataclass(frozen=True, eq=False)
class CollisionGrid:
    """A level's walls and doors as a flat array, with a border of wall to spare bounds checks."""

    cells: NDArray[np.uint8]
    stride: int

    @classmethod
    def of(cls, walls: Mask, doors: Mask, secret: Mask) -> "CollisionGrid":
        """Build the grid, and turn each door's panel to run between the walls beside it."""
        above, below, left, right = neighbours(walls | doors, edge=True)
        north_south = above.astype(np.uint8) + below > left.astype(np.uint8) + right
        panels = np.where(north_south, np.uint8(DOOR_NORTH_SOUTH), np.uint8(DOOR_EAST_WEST))
        cells = np.where(walls, np.uint8(WALL), doors * panels)
        cells[secret & ~walls] = SECRET_DOOR
        return cls(np.pad(cells, 1, constant_values=WALL).ravel(), walls.shape[1] + 2)

    @cached_property
    def around(self) -> list[int]:
        """The steps from a cell to each of the nine round it, itself included, row by row."""
        return [row * self.stride + column for row in (-1, 0, 1) for column in (-1, 0, 1)]

    def index(self, x: float, y: float) -> int:
        """Give the index of the cell that holds a point."""
        return int(y + 1) * self.stride + int(x + 1)

    def centre(self, index: int) -> tuple[float, float]:
        """Give the x and y of the middle of a cell."""
        row, column = divmod(index, self.stride)
        return column - 0.5, row - 0.5

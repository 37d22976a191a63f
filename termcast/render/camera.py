"""A viewpoint, and how the world projects onto a picture of a given size."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from termcast.arrays import Floats, Ints, constant
from termcast.game.angles import bearing, direction
from termcast.level.sectors import EYE

POSITION_BITS = 8  # of a position within a cell: enough for the largest texture
LENSES_KEPT = 32  # by each cache of tables: a worker may draw that many sizes of window in turn
NEAREST = constant(1e-3, np.float64)  # the least depth that a wall is drawn at


@dataclass(frozen=True, eq=False)
class Lens:
    """The part of a projection that stays the same while the camera moves."""

    width: int
    height: int  # even; the horizon is in the middle
    focal: float  # how many pixels one cell spans across, at a depth of one cell
    focal_up: float  # the same, upward
    stretch: float  # a pixel's height over its width
    offsets: Floats  # for each column, how far right its ray is at a depth of one cell
    bearings: Ints  # the same as angles
    first_columns: Ints  # for each ray, the first column that has it; and then the width
    row_depths: Floats  # of the floor, for each row below the horizon


@lru_cache(maxsize=64)
def lens_for(
    width: int, height: int, plane_length: float, rays: int | None = None, stretch: float = 1
) -> Lens:
    """Make the lens for a picture. With fewer `rays` than columns, neighbours share a ray."""
    rays = min(rays or width, width)
    focal = width / 2 / plane_length
    ray_of_column = np.arange(width) * rays // width
    offsets = (2 * ray_of_column + 1 - rays) / rays * plane_length
    bearings = np.array([bearing(offset, -1) for offset in offsets.tolist()])
    row_depths = focal / stretch / np.arange(1, height, 2)
    first_columns = ray_of_column.searchsorted(np.arange(rays + 1))
    return Lens(
        width, height, focal, focal / stretch, stretch, offsets, bearings, first_columns, row_depths
    )


class Camera(NamedTuple):
    x: float
    y: float
    angle: int
    lens: Lens
    z: float = EYE

    def rays(self) -> Floats:
        """Give each column's ray: shape (2, width). Each reaches a depth of 1, to avoid fisheye."""
        dir_x, dir_y = direction(self.angle)
        return np.array((dir_x - dir_y * self.lens.offsets, dir_y + dir_x * self.lens.offsets))

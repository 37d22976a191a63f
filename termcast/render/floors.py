"""Which texel of the floor or the ceiling each pixel shows."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from termcast.arrays import Floats, Int32s, constant
from termcast.render.atlas import Place, detail
from termcast.render.camera import Camera, Lens

POSITION_BITS = 8  # of a position within a cell: enough for the largest texture

_CELL = 2**POSITION_BITS
_WITHIN_CELL = constant(_CELL - 1, np.int32)


def ground_points(camera: Camera, rays: Floats) -> Int32s:
    """Where each pixel's ray meets the floor, in 256ths of a cell: (2, rows, columns).

    The ceiling's are the same, as the eye is halfway up.
    """
    points = _depths(camera.lens) * rays.astype(np.float32)[:, None]
    points += np.array((camera.x * _CELL, camera.y * _CELL), np.float32).reshape(2, 1, 1)
    return points.astype(np.int32)


def project_plane(lens: Lens, points: Int32s, place: Place) -> Int32s:
    """Atlas indices, for the rows from the horizon outward."""
    shifts, column_length, corners = _row_details(lens, place)
    texels = points & _WITHIN_CELL
    texels >>= shifts
    indices: Int32s = texels[0] * column_length
    indices += texels[1]
    indices += corners
    return indices


@lru_cache(maxsize=64)
def _depths(lens: Lens) -> NDArray[np.float32]:
    return np.asarray(lens.row_depths[:, None] * _CELL, np.float32)


@lru_cache(maxsize=256)
def _row_details(lens: Lens, place: Place) -> tuple[Int32s, Int32s, Int32s]:
    """For each row: the shifts from a position to a texel, and where that size's copy starts."""
    start, width, height = place
    across = lens.focal / lens.row_depths  # pixels that a cell spans
    along = across / (2 * lens.row_depths)
    span = 0.7 * np.sqrt(across * along)  # between blur one way and shimmer the other
    sizes = np.array([detail(span, width), detail(span, height)], np.int32)[:, :, None]
    shifts = POSITION_BITS + 1 - np.frexp(sizes)[1]
    return shifts, constant(2 * height, np.int32), start + sizes[0] * 2 * height + sizes[1]

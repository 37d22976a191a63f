"""Which texel of the floor or the ceiling each pixel shows."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from termcast.render.atlas import Atlas, detail
from termcast.render.camera import Camera, Lens
from termcast.render.pixels import Floats

Int32s = NDArray[np.int32]

POSITION_BITS = 8  # of a position within a cell: enough for the largest texture


def ground_points(camera: Camera, rays: Floats) -> Int32s:
    """Where each pixel's ray meets the floor, in 256ths of a cell: (2, rows, columns).

    The ceiling's are the same, as the eye is halfway up.
    """
    depths = (camera.lens.row_depths * 2**POSITION_BITS).astype(np.float32)
    points = depths[:, None] * rays.astype(np.float32)[:, None, :]
    points += np.array([camera.x * 2**POSITION_BITS, camera.y * 2**POSITION_BITS], np.float32)[
        :, None, None
    ]
    return np.asarray(points, np.int32)


def project_plane(lens: Lens, points: Int32s, texture: int, atlas: Atlas) -> Int32s:
    """Atlas indices, for the rows from the horizon outward."""
    start, width, height = atlas.layout[:, texture].tolist()
    shifts, corners = _row_details(lens, width, height)
    u, v = (points & 2**POSITION_BITS - 1) >> shifts
    u *= 2 * height
    u += v
    u += corners + start
    return np.asarray(u)


@lru_cache(maxsize=64)
def _row_details(lens: Lens, width: int, height: int) -> tuple[Int32s, Int32s]:
    """For each row: the shifts from a position to a texel, and where that size's copy starts."""
    across = lens.focal / lens.row_depths  # pixels that a cell spans
    along = across / (2 * lens.row_depths)
    span = 0.7 * np.sqrt(across * along)  # between blur one way and shimmer the other
    sizes = np.array([detail(span, width), detail(span, height)])[:, :, None]
    shifts = POSITION_BITS + 1 - np.frexp(sizes)[1]
    return shifts.astype(np.int32), (sizes[0] * 2 * height + sizes[1]).astype(np.int32)

"""Which texel of a wall each pixel shows."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from termcast.render.atlas import Atlas
from termcast.render.camera import Lens
from termcast.render.pixels import Ints
from termcast.render.rays import Hits

_FRACTION_BITS = 16


class Walls(NamedTuple):
    """The eye is halfway up, so both halves share one array: (rows from the horizon, columns)."""

    covers: NDArray[np.bool_]
    above: NDArray[np.int32]  # atlas indices
    below: NDArray[np.int32]


def project_walls(lens: Lens, hits: Hits, textures: Ints, atlas: Atlas) -> Walls:
    height = lens.focal / np.maximum(hits.depth, 1e-3)  # in pixels
    start, length = atlas.columns(textures, hits.u, height * hits.squareness, height)
    half_length = (length << _FRACTION_BITS - 1).astype(np.int32)
    per_half_pixel = np.minimum(half_length / height, half_length).astype(np.int32)
    from_middle = np.arange(1, lens.height, 2, dtype=np.int32)[:, None] * per_half_pixel
    covers = from_middle < half_length
    from_middle >>= _FRACTION_BITS
    middle = (start + length // 2).astype(np.int32)
    return Walls(covers, (middle - 1) - from_middle, middle + from_middle)

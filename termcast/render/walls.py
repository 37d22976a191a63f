"""Which texel of a wall each pixel shows."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from termcast.arrays import Int32s, Ints, Mask, constant
from termcast.render.atlas import strips
from termcast.render.camera import Lens
from termcast.render.faces import Hits

_FRACTION_BITS = constant(16, np.int32)
_ONE, _HALF = constant(1, np.int32), constant(2**15, np.int32)  # the half has fraction bits
_NEAREST = constant(1e-3, np.float64)


class Walls(NamedTuple):
    """The eye is halfway up, so both halves share one array: (rows from the horizon, columns)."""

    covers: Mask
    above: Int32s  # atlas indices
    below: Int32s


def project_walls(lens: Lens, hits: Hits, places: Ints) -> Walls:
    height = lens.focal / np.maximum(hits.depth, _NEAREST)  # in pixels
    start, length = strips(places, hits.u, height * hits.squareness, height)
    half_length = length.astype(np.int32) * _HALF
    per_half_pixel = np.minimum(half_length / height, half_length).astype(np.int32)
    from_middle = _half_pixels(lens) * per_half_pixel
    covers = from_middle < half_length
    from_middle >>= _FRACTION_BITS
    middle = start.astype(np.int32) + (half_length >> _FRACTION_BITS)
    return Walls(covers, (middle - _ONE) - from_middle, middle + from_middle)


@lru_cache(maxsize=64)
def _half_pixels(lens: Lens) -> Int32s:
    """From the horizon to the middle of each row."""
    return np.arange(1, lens.height, 2, dtype=np.int32)[:, None]

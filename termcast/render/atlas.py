"""Every texture of a level's surfaces in one array, so that one `take` fetches any mix of them.

A texture is kept at every power-of-two width and height, so a wall seen at a slant can be
averaged across and stay sharp down. Along each axis the copy n texels long lies at n to 2n,
as in a binary heap: texel i is the average of texels 2i and 2i + 1.
"""

from typing import NamedTuple

import numpy as np

from termcast.arrays import Floats, Int32s, Ints, constant
from termcast.art.images import resized
from termcast.art.rgba import Rgba
from termcast.art.sprites import MAX_PICTURE_SIDE, Picture
from termcast.render.pixels import Pixels

_TEXELS_PER_PIXEL = constant(1.3, np.float64)  # at most; any more and a moving texture shimmers
_UNDER_ONE = constant(1 - 1e-6, np.float64)  # keeps a right edge within its texture
_POWER_BELOW = np.array([1 << max(2, n).bit_length() - 1 for n in range(MAX_PICTURE_SIDE + 1)])


class Place(NamedTuple):
    """Of one texture."""

    start: int
    width: int
    height: int


class Atlas:
    """Textures are added as they are first asked for."""

    def __init__(self) -> None:
        self._texels: Pixels = np.empty(0, np.uint32)
        self._places: dict[tuple[Picture, int], Place] = {}
        self._used = 0

    def place(self, picture: Picture, side: int = 0) -> Place:
        """With a `side`, it is enlarged to a square of at least that."""
        if (picture, side) not in self._places:
            self._places[picture, side] = self._add(picture, side)
        return self._places[picture, side]

    def fetch(self, indices: Int32s) -> Pixels:
        return self._texels.take(indices, mode="wrap")  # the quickest mode; none is out of range

    def _add(self, picture: Picture, side: int) -> Place:
        height, width = (1 << (max(2, side, n) - 1).bit_length() for n in picture.pixels.shape[:2])
        texels = _all_sizes(resized(picture.pixels, width, height)).ravel()
        start, self._used = self._used, self._used + len(texels)
        if self._used > len(self._texels):
            grown = np.empty(2 * self._used, np.uint32)
            grown[:start] = self._texels[:start]
            self._texels = grown
        self._texels[start : self._used] = texels
        return Place(start, width, height)


def detail(pixels: Floats, most: Ints | int) -> Ints:
    """How many texels to spread over so many pixels: a power of two, from 2 to `most`."""
    wanted = (pixels * _TEXELS_PER_PIXEL).astype(np.int64)
    return np.asarray(np.minimum(_POWER_BELOW.take(wanted, mode="clip"), most))


def strips(places: Ints, u: Floats, across: Floats, down: Floats) -> tuple[Ints, Ints]:
    """The top texel and the length of the strip at each `u` (0 to 1), in textures that span
    `across` by `down` pixels. `places` has a column for each.
    """
    width, height = detail(across, places[1]), detail(down, places[2])
    column = (u * _UNDER_ONE * width).astype(np.int64) + width
    return places[0] + (column + column) * places[2] + height, height


def _all_sizes(image: Rgba) -> Pixels:
    """Shape (2 × width, 2 × height): columns come first, since walls are drawn by column."""
    height, width = image.shape[:2]
    sums = np.zeros((4, 2 * width, 2 * height), np.uint32)  # each colour times alpha; alpha
    full = sums[:, width:, height:]
    full[:] = image.T
    full[:3] *= full[3]
    for heap, size in ((sums[:, width:].swapaxes(1, 2), height), (sums, width)):
        while size > 1:
            evens, odds = heap[:, size : 2 * size : 2], heap[:, size + 1 : 2 * size : 2]
            np.add(evens, odds, out=heap[:, size // 2 : size])
            size //= 2
    alpha = np.maximum(sums[3], 1).astype(np.float32)
    red, green, blue = (sums[:3] / alpha + 0.5).astype(np.uint32)
    return np.asarray(red << 16 | green << 8 | blue, np.uint32)

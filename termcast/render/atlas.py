"""Every texture of a level's surfaces in one array, so that one `take` fetches any mix of them.

A texture is kept at every power-of-two width and height, so a wall seen at a slant can be
averaged across and stay sharp down. Along each axis the copy n texels long lies at n to 2n,
as in a binary heap: texel i is the average of texels 2i and 2i + 1.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from termcast.arrays import Floats, Int32s, Ints, constant
from termcast.art.images import resized
from termcast.art.rgba import Rgba
from termcast.art.sprites import MAX_BITMAP_SIDE, Bitmap, Sprite, frame_at
from termcast.render.pixels import Pixels

TEXELS_PER_PIXEL = constant(1.3, np.float64)  # at most; any more and a moving texture shimmers
_UNDER_ONE = constant(1 - 1e-6, np.float64)  # keeps a right edge within its texture
_POWER_BELOW = np.array([1 << max(2, n).bit_length() - 1 for n in range(MAX_BITMAP_SIDE + 1)])


class Tile(NamedTuple):
    """Where one texture lies in the atlas, and its full size in texels."""

    start: int
    width: int
    height: int


class Atlas:
    """An array of textures, in which each sprite's tile holds the frame that was last asked for."""

    def __init__(self) -> None:
        self._texels: Pixels = np.empty(0, np.uint32)
        self._tiles: dict[tuple[Sprite, int], Tile] = {}
        self._showing: dict[Tile, Bitmap] = {}
        self._used = 0

    def tile(self, sprite: Sprite, ticks: int, side: int = 0) -> Tile:
        """Load the sprite's frame for that tick, and give its tile.

        With a `side`, the frame is enlarged to a square of at least that size.
        """
        if (sprite, side) not in self._tiles:
            self._tiles[sprite, side] = self._reserve(sprite, side)
        start, width, height = tile = self._tiles[sprite, side]
        if self._showing.get(tile) is not (bitmap := frame_at(sprite.frames, ticks)):
            texels = _mipmaps(bitmap, width, height)
            self._texels[start : start + len(texels)] = texels
            self._showing[tile] = bitmap
        return tile

    def fetch(self, indices: Int32s | Ints) -> Pixels:
        return self._texels.take(indices, mode="wrap")  # the quickest mode; none is out of range

    def _reserve(self, sprite: Sprite, side: int) -> Tile:
        largest = np.max([frame.pixels.shape[:2] for frame in sprite.frames], axis=0)
        height, width = (1 << (max(2, side, int(n)) - 1).bit_length() for n in largest)
        start = self._used + -self._used % (2 * height)  # so no strip's start has any lower bit set
        self._used = start + 4 * width * height
        if self._used > len(self._texels):
            grown = np.empty(2 * self._used, np.uint32)
            grown[: len(self._texels)] = self._texels
            self._texels = grown
        return Tile(start, width, height)


def detail(pixels: Floats, most: Ints | int) -> Ints:
    """Choose how many texels to spread over so many pixels: a power of two, from 2 to `most`."""
    wanted = (pixels * TEXELS_PER_PIXEL).astype(np.int64)
    texels: Ints = np.minimum(_POWER_BELOW.take(wanted, mode="clip"), most)
    return texels


def strips(tiles: Ints, u: Floats, across: Floats, down: Floats) -> tuple[Ints, Ints]:
    """Find the top texel and the length of the vertical strip at each `u`, from 0 to 1.

    `tiles` has a column for each strip, whose texture spans `across` by `down` pixels.
    """
    width, height = detail(across, tiles[1]), detail(down, tiles[2])
    column = (u * _UNDER_ONE * width).astype(np.int64) + width
    return tiles[0] + (column + column) * tiles[2] + height, height


@lru_cache(maxsize=64)  # each is at most 1 MB
def _mipmaps(bitmap: Bitmap, width: int, height: int) -> Pixels:
    return _all_sizes(resized(bitmap.pixels, width, height)).ravel()


def _all_sizes(image: Rgba) -> Pixels:
    """Build an image's mipmaps, in one array of shape (2 × width, 2 × height).

    Columns come first, since walls are drawn by column.
    """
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

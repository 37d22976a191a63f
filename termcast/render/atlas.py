"""Every texture in one array, so that a whole frame is fetched with one `take`.

A texture is kept at every power-of-two width and height, so a wall seen at a slant can be
averaged across and stay sharp down. Along each axis the copy n texels long lies at n to 2n,
as in a binary heap: texel i is the average of texels 2i and 2i + 1.
"""

from typing import NamedTuple

import numpy as np

from termcast.art.images import resized
from termcast.art.rgba import Rgba
from termcast.art.sprites import Picture
from termcast.render.pixels import Floats, Ints, Pixels

OPAQUE = 1 << 24  # set in a texel that a billboard draws

_MIN_COVER = 100  # of 255; under half, so that thin limbs last into the distance
_TEXELS_PER_PIXEL = 1.3  # at most; any more and a moving texture shimmers


class Columns(NamedTuple):
    """Vertical strips of textures."""

    start: Ints  # the index of the top texel
    length: Ints


class Atlas:
    """Textures are numbered as they are first asked for."""

    def __init__(self) -> None:
        self.texels: Pixels = np.empty(0, np.uint32)
        self.layout: Ints = np.empty((3, 0), np.int64)  # start, width, height
        self.outline: Floats = np.empty((5, 0))  # aspect; opaque left, right, top, bottom
        self._numbers: dict[Picture, int] = {}
        self._used = 0

    def number(self, picture: Picture) -> int:
        if picture not in self._numbers:
            self._numbers[picture] = len(self._numbers)
            self._add(picture)
        return self._numbers[picture]

    def columns(self, numbers: Ints, u: Floats, across: Floats, down: Floats) -> Columns:
        """The strips at `u` (0 to 1) of textures that span `across` by `down` pixels."""
        start, full_width, full_height = self.layout.take(numbers, axis=1)
        width, height = detail(across, full_width), detail(down, full_height)
        column = width + np.minimum((u * width).astype(np.int64), width - 1)
        return Columns(start + column * 2 * full_height + height, height)

    def _add(self, picture: Picture) -> None:
        height, width = (max(2, 1 << (side - 1).bit_length()) for side in picture.pixels.shape[:2])
        image = resized(picture.pixels, width, height)
        texels = _all_sizes(image).ravel()
        start, self._used = self._used, self._used + len(texels)
        if self._used > len(self.texels):
            grown = np.empty(2 * self._used, np.uint32)
            grown[:start] = self.texels[:start]
            self.texels = grown
        self.texels[start : self._used] = texels
        self.layout = np.column_stack([self.layout, (start, width, height)])
        self.outline = np.column_stack([self.outline, (picture.aspect, *_opaque_box(image))])


def detail(pixels: Floats, most: Ints | int) -> Ints:
    """How many texels to spread over so many pixels: a power of two, from 2 to `most`."""
    _, bits = np.frexp(pixels * _TEXELS_PER_PIXEL)  # exact, where log2 differs between machines
    return np.asarray(np.minimum(np.int64(1) << np.maximum(bits - 1, 1), most))


def _all_sizes(image: Rgba) -> Pixels:
    """Shape (2 × width, 2 × height): columns come first, since walls are drawn by column."""
    height, width = image.shape[:2]
    sums = np.zeros((4, 2 * width, 2 * height), np.uint32)  # each colour times alpha; alpha
    full = sums[:, width:, height:]
    full[:] = image.T
    full[:3] *= full[3]
    for heap, size in ((sums[:, width:].swapaxes(1, 2), height), (sums, width)):
        while size > 1:
            np.add(
                heap[:, size : 2 * size : 2],
                heap[:, size + 1 : 2 * size : 2],
                out=heap[:, size // 2 : size],
            )
            size //= 2
    alpha = sums[3]
    red, green, blue = (sums[:3] / np.maximum(alpha, 1).astype(np.float32) + 0.5).astype(np.uint32)
    opaque = alpha >= _MIN_COVER * np.outer(_texels_covered(width), _texels_covered(height))
    return np.asarray(red << 16 | green << 8 | blue | opaque * np.uint32(OPAQUE), np.uint32)


def _texels_covered(size: int) -> Ints:
    """Along one axis, how many full-size texels each place in the heap stands for."""
    return np.asarray(2 * size >> np.frexp(np.arange(2 * size))[1])


def _opaque_box(image: Rgba) -> tuple[float, float, float, float]:
    height, width = image.shape[:2]
    rows, columns = np.nonzero(image[..., 3])
    if not rows.size:
        return 0, 0, 0, 0
    return (
        columns.min() / width,
        (columns.max() + 1) / width,
        rows[0] / height,
        (rows[-1] + 1) / height,
    )

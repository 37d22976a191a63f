"""Scales bitmaps to cutouts, and copies them onto a frame."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from termcast.arrays import Mask
from termcast.art.images import resized
from termcast.art.rgba import Rgba
from termcast.art.sprites import Bitmap
from termcast.render.pixels import Pixels, pack

_LEAST_COVER = 100  # of 255; under half, so that thin limbs last into the distance
_OUTLINE = np.uint32(0x0C0A10)


class Cutout(NamedTuple):
    """A picture at the size at which it is drawn, with a mask of its opaque pixels."""

    colours: Pixels
    opaque: Mask


@lru_cache(maxsize=1024)
def scaled(bitmap: Bitmap, width: int, height: int) -> Cutout:
    image = resized(bitmap.pixels, max(1, width), max(1, height))
    return Cutout(pack(image), image[..., 3] >= _LEAST_COVER)


@lru_cache(maxsize=256)
def icon(bitmap: Bitmap, width: int, height: int, stretch: float = 1) -> Cutout:
    """Crop a bitmap to its opaque part, and scale that to fit a box."""
    rows, columns = np.nonzero(bitmap.pixels[..., 3])
    if not rows.size:
        return scaled(bitmap, width, height)
    part = bitmap.pixels[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]
    shrink = min(width / part.shape[1], height * stretch / part.shape[0])
    return scaled(
        Bitmap.of(part), round(part.shape[1] * shrink), round(part.shape[0] * shrink / stretch)
    )


def vivid(bitmap: Bitmap, width: int, height: int) -> Cutout:
    """Shrink a bitmap so that its colours survive. In a plain mean, dark lines would muddy them."""
    colours = resized(_favouring_light(bitmap), width, height)[..., :3].astype(np.int32)
    greys = colours.sum(axis=2, keepdims=True) // 3
    colours += (colours - greys) // 3
    return Cutout(pack(colours.clip(0, 255)), scaled(bitmap, width, height).opaque)


@lru_cache(maxsize=128)
def _favouring_light(bitmap: Bitmap) -> Rgba:
    """Make a bitmap's darker pixels less opaque, so that they count for less in a mean."""
    image = bitmap.pixels.astype(np.int32)
    weighted = bitmap.pixels.copy()
    weighted[..., 3] = image[..., 3] * (image[..., :3].max(axis=2) + 32) // (255 + 32)
    return weighted


def outlined(cutout: Cutout) -> Cutout:
    """Give a cutout a dark outline, which adds one pixel at each side and above."""
    rows, columns = cutout.opaque.shape
    colours = np.full((rows + 1, columns + 2), _OUTLINE)
    np.copyto(colours[1:, 1:-1], cutout.colours, where=cutout.opaque)
    around = np.zeros(colours.shape, np.bool_)
    for top, left in ((1, 1), (1, 0), (1, 2), (0, 1)):
        around[top : top + rows, left : left + columns] |= cutout.opaque
    return Cutout(colours, around)


def blit(pixels: Pixels, cutout: Cutout, left: int, top: int) -> None:
    """Copy a cutout onto the pixels. Whatever falls outside them is cut off."""
    colours, opaque = cutout
    if left < 0 or top < 0:
        on_screen = np.s_[max(0, -top) :, max(0, -left) :]
        colours, opaque = colours[on_screen], opaque[on_screen]
        left, top = max(0, left), max(0, top)
    rows, columns = opaque.shape
    under = pixels[top : top + rows, left : left + columns]
    rows, columns = under.shape
    np.copyto(under, colours[:rows, :columns], where=opaque[:rows, :columns])

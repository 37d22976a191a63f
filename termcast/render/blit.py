"""Bitmaps scaled to cutouts, and copied straight onto a frame."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from termcast.arrays import Mask
from termcast.art.images import resized
from termcast.art.sprites import Bitmap
from termcast.render.pixels import Pixels, pack

_LEAST_COVER = 100  # of 255; under half, so that thin limbs last into the distance


class Cutout(NamedTuple):
    colours: Pixels
    opaque: Mask


@lru_cache(maxsize=1024)
def scaled(bitmap: Bitmap, width: int, height: int) -> Cutout:
    image = resized(bitmap.pixels, max(1, width), max(1, height))
    return Cutout(pack(image), image[..., 3] >= _LEAST_COVER)


@lru_cache(maxsize=256)
def icon(bitmap: Bitmap, width: int, height: int) -> Cutout:
    """The picture's opaque part, as large as fits."""
    rows, columns = np.nonzero(bitmap.pixels[..., 3])
    if not rows.size:
        return scaled(bitmap, width, height)
    part = bitmap.pixels[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]
    shrink = min(width / part.shape[1], height / part.shape[0])
    return scaled(Bitmap.of(part), round(part.shape[1] * shrink), round(part.shape[0] * shrink))


def blit(pixels: Pixels, cutout: Cutout, left: int, top: int) -> None:
    """Whatever falls outside is cut off."""
    colours, opaque = (part[max(0, -top) :, max(0, -left) :] for part in cutout)
    under = pixels[max(0, top) :, max(0, left) :][: colours.shape[0], : colours.shape[1]]
    inside = np.s_[: under.shape[0], : under.shape[1]]
    np.copyto(under, colours[inside], where=opaque[inside])

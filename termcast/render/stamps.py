"""Pictures drawn straight onto a frame."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from termcast.arrays import Mask
from termcast.art.images import resized
from termcast.art.sprites import Picture
from termcast.render.pixels import Pixels, pack

_LEAST_COVER = 100  # of 255; under half, so that thin limbs last into the distance


class Stamp(NamedTuple):
    colours: Pixels
    opaque: Mask


@lru_cache(maxsize=1024)
def scaled(picture: Picture, width: int, height: int) -> Stamp:
    image = resized(picture.pixels, max(1, width), max(1, height))
    return Stamp(pack(image), image[..., 3] >= _LEAST_COVER)


@lru_cache(maxsize=256)
def icon(picture: Picture, width: int, height: int) -> Stamp:
    """The picture's opaque part, as large as fits."""
    rows, columns = np.nonzero(picture.pixels[..., 3])
    if not rows.size:
        return scaled(picture, width, height)
    part = picture.pixels[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]
    shrink = min(width / part.shape[1], height / part.shape[0])
    return scaled(Picture.of(part), round(part.shape[1] * shrink), round(part.shape[0] * shrink))


def press(pixels: Pixels, stamp: Stamp, left: int, top: int) -> None:
    """Whatever falls outside is cut off."""
    colours, opaque = (part[max(0, -top) :, max(0, -left) :] for part in stamp)
    under = pixels[max(0, top) :, max(0, left) :][: colours.shape[0], : colours.shape[1]]
    inside = np.s_[: under.shape[0], : under.shape[1]]
    np.copyto(under, colours[inside], where=opaque[inside])

"""Projects the sky, which turns with the camera but never comes nearer. Both renderers use it."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from termcast.art.sprites import Bitmap, Sprite
from termcast.game.angles import HALF_TURN
from termcast.render.atlas import Atlas, strips
from termcast.render.camera import LENSES_KEPT, Camera, Lens
from termcast.render.lighting import DARK_CEILING
from termcast.render.pixels import Pixels, lit

_RISE = 0.46  # the height of the picture's top edge, over the distance to it


def draw_sky(camera: Camera, sky: Bitmap, high_contrast: bool) -> Pixels:
    """Draw a picture that is all sky, in the shape (columns, rows)."""
    panorama, strip_at = _panorama(sky, camera.lens, high_contrast)
    return panorama.take(strip_at.take(camera.lens.bearings + camera.angle, mode="wrap"), axis=0)


@lru_cache(maxsize=LENSES_KEPT)
def _panorama(sky: Bitmap, lens: Lens, high_contrast: bool) -> tuple[Pixels, NDArray[np.uint16]]:
    """Draw each strip of a sky as a whole column, and say which strip is seen at each angle.

    The sky spans half a turn. Below the horizon, each strip keeps its last colour.
    """
    atlas = Atlas()
    tile = np.array(atlas.tile(Sprite(((sky,),)), 0))[:, None]
    across, down = np.array([[np.pi * lens.focal], [2 * _RISE * lens.focal_up]])
    starts, length = strips(tile, np.arange(HALF_TURN) / HALF_TURN, across, down)
    is_new = np.diff(starts, prepend=-1) > 0
    over_horizon = np.maximum(lens.height // 2 - 1 - np.arange(lens.height), 0) + 0.5
    up = (over_horizon * length / (_RISE * lens.focal_up)).astype(np.int64)
    panorama = atlas.fetch(starts[is_new, None] + np.maximum(length - 1 - up, 0))
    strip_at = (is_new.cumsum() - 1).astype(np.uint16)
    return lit(panorama, int(DARK_CEILING)) if high_contrast else panorama, strip_at

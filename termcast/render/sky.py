"""Projects the sky, which turns with the camera but never comes nearer. Both renderers use it."""

import numpy as np

from termcast.arrays import Int32s
from termcast.game.angles import HALF_TURN
from termcast.render.atlas import Tile, strips
from termcast.render.camera import Camera

_RISE = 0.46  # the height of the picture's top edge, over the distance to it


def project_sky(camera: Camera, tile: Tile) -> Int32s:
    """Give the sky's atlas indices, from the horizon upward. Its picture spans half a turn."""
    lens = camera.lens
    u = (lens.bearings + camera.angle) % HALF_TURN / HALF_TURN
    height = _RISE * lens.focal_up
    across, down = np.array([[np.pi * lens.focal], [2 * height]])
    start, length = strips(np.array(tile)[:, None], u, across, down)
    up = (np.arange(lens.height // 2) + 0.5) * length / height
    return np.asarray(start + np.maximum(length - 1 - up.astype(np.int64), 0)[:, None], np.int32)

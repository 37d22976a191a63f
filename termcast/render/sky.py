"""Which texel of the sky each pixel shows. It turns with the viewer, and is never nearer."""

import numpy as np

from termcast.arrays import Int32s
from termcast.game.angles import HALF_TURN
from termcast.render.atlas import Place, strips
from termcast.render.camera import Camera

_RISE = 0.46  # of the picture's top edge, over the distance to it


def project_sky(camera: Camera, place: Place) -> Int32s:
    """Atlas indices, for the rows from the horizon upward. The picture spans half a turn."""
    lens = camera.lens
    u = (lens.bearings + camera.angle) % HALF_TURN / HALF_TURN
    height = _RISE * lens.focal
    across, down = np.array([[np.pi * lens.focal], [2 * height]])
    start, length = strips(np.array(place)[:, None], u, across, down)
    up = (np.arange(lens.height // 2) + 0.5) * length / height
    return np.asarray(start + np.maximum(length - 1 - up.astype(np.int64), 0)[:, None], np.int32)

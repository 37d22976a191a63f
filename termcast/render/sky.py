"""Projects the sky, which turns with the camera but never comes nearer. Both renderers use it."""

from functools import lru_cache

import numpy as np

from termcast.arrays import Int32s
from termcast.game.angles import HALF_TURN
from termcast.render.atlas import Tile, strips
from termcast.render.camera import Camera, Lens

_RISE = 0.46  # the height of the picture's top edge, over the distance to it


def sky_strips(camera: Camera, tile: Tile) -> Int32s:
    """Give the atlas index at which each column's strip of the sky starts."""
    starts, _ = _strips_by_angle(camera.lens.focal, camera.lens.focal_up, tile)
    return starts.take(camera.lens.bearings + camera.angle, mode="wrap")


@lru_cache(maxsize=24)
def sky_rows(lens: Lens, tile: Tile) -> Int32s:
    """Give how far down its strip each row of the picture is. Below the horizon, it is the end."""
    _, length = _strips_by_angle(lens.focal, lens.focal_up, tile)
    over_horizon = np.maximum(lens.height // 2 - 1 - np.arange(lens.height), 0) + 0.5
    up = over_horizon * length / (_RISE * lens.focal_up)
    return np.maximum(length - 1 - up.astype(np.int32), 0)


@lru_cache(maxsize=24)
def _strips_by_angle(focal: float, focal_up: float, tile: Tile) -> tuple[Int32s, int]:
    """Give the start of the strip at each angle, and their length. The sky spans half a turn."""
    across, down = np.array([[np.pi * focal], [2 * _RISE * focal_up]])
    u = np.arange(HALF_TURN) / HALF_TURN
    starts, length = strips(np.array(tile)[:, None], u, across, down)
    return starts.astype(np.int32), length.item()

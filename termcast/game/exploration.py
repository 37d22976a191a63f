"""Which cells each player has seen, for their map."""

import numpy as np

from termcast.game.character import Character
from termcast.game.world import World

EVERY_TICKS = 8  # in so few, even a sprint covers less than a cell

_RANGE = 24  # cells
_HEIGHT = 0.7  # of the rays: over a low wall, and under any ceiling that one can stand beneath
_SAMPLES = np.arange(0, _RANGE, 0.8)  # along each ray
_OFFSETS = np.linspace(-1, 1, 32)  # of the rays, across the view


def explore(world: World, player: Character) -> None:
    """Cast a fan of rays over the view, and mark the cells that they pass over.

    The cell that stops a ray is left out: of a ledge, only the side has been seen.
    """
    eye, seen = world.body_of(player), world.explored[player]
    rays = np.array(eye.dir)[:, None] + np.array(eye.plane)[:, None] * _OFFSETS  # (2, rays)
    start = eye.x, eye.y, eye.z + _HEIGHT
    trace = world.terrain.trace
    depths = np.array([trace(start, (dx, dy, 0), _RANGE)[0] for dx, dy in rays.T.tolist()])
    x, y = rays[..., None] * np.minimum(_SAMPLES, depths[:, None] - 0.01)  # (rays, samples)
    rows, columns = (y + (eye.y + 1)).astype(np.intp), (x + (eye.x + 1)).astype(np.intp)
    seen.put(rows * world.level.collision.stride + columns, True, mode="clip")

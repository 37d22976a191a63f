"""A small orthographic renderer for figures built from rounded blocks.

One unit is one pixel. x runs right, y up and z towards the viewer.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from ..canvas import CELL, Canvas
from ..palette import Ramp
from ..shapes import Grid

Vector = tuple[float, float, float]

_TOWARDS_LIGHT = np.array([-0.42, 0.62, 0.66])
_TONE_THRESHOLDS = (0.3, 0.8)  # shade | base | light
_CONTOUR_GAP = 5.0
_MARCH_STEPS = 24
_NOTHING = -1000.0  # the depth of a pixel that no block covers


@dataclass(frozen=True)
class Joint:
    """A position and a heading. Each method works along the joint's own axes."""

    origin: Grid = field(default_factory=lambda: np.zeros(3))
    axes: Grid = field(default_factory=lambda: np.eye(3))

    def moved(self, x: float, y: float, z: float) -> "Joint":
        return Joint(self.origin + self.axes @ (x, y, z), self.axes)

    def pitched(self, degrees: float) -> "Joint":
        """Tip the top forwards."""
        return self._turned(1, 2, degrees)

    def yawed(self, degrees: float) -> "Joint":
        """Swing the front to the right."""
        return self._turned(2, 0, degrees)

    def rolled(self, degrees: float) -> "Joint":
        """Tip the top to the left."""
        return self._turned(0, 1, degrees)

    def _turned(self, axis: int, towards: int, degrees: float) -> "Joint":
        cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        turn = np.eye(3)
        turn[axis, axis] = turn[towards, towards] = cos
        turn[towards, axis], turn[axis, towards] = sin, -sin
        return Joint(self.origin, self.axes @ turn)


@dataclass(frozen=True)
class Block:
    """A box with rounded edges; with enough rounding, a capsule or a ball."""

    centre: Joint
    size: Vector
    rounding: float
    ramp: Ramp
    taper: float = 0
    """How much narrower the top is than the bottom: at 1, the block comes to a blunt point."""

    @property
    def _core(self) -> Grid:
        return np.array([side / 2 - self.rounding for side in self.size])

    @property
    def reach(self) -> Grid:
        """How far the block extends from its centre along x, y and z."""
        core_reach: Grid = np.abs(self.centre.axes) @ self._core
        return core_reach + self.rounding

    def offsets(self, points: Grid) -> Grid:
        """Return the vector to each point from the nearest point of the unrounded core."""
        local = (points - self.centre.origin) @ self.centre.axes
        core = self._core
        if self.taper:
            height = np.clip(local[:, 1:2] / core[1] / 2 + 0.5, 0, 1)
            core = core * (1 - self.taper * height * (1, 0, 1))
        beyond = local - np.clip(local, -core, core)
        return np.asarray(beyond @ self.centre.axes.T)


def flat(ramp: Ramp) -> Ramp:
    """Return a material that ignores the light, for things that glow and for holes."""
    return Ramp(*[ramp.base] * 5)


def _trace(block: Block, x: Grid, y: Grid) -> tuple[Grid, Grid]:
    """March a ray through each (x, y); return the depth it meets the block at, and the light."""
    points = np.stack([x, y, np.full_like(x, block.centre.origin[2] + block.reach[2])], axis=-1)
    for _ in range(_MARCH_STEPS):
        offsets = block.offsets(points)
        gap = np.linalg.norm(offsets, axis=-1) - block.rounding
        points[:, 2] -= gap
    return np.where(gap < 0.1, points[:, 2], _NOTHING), offsets @ _TOWARDS_LIGHT / block.rounding


def render(figure: Iterable[Block]) -> Canvas:
    """Draw the figure with x = 0 in the middle and its lowest point on the bottom edge."""
    blocks = list(figure)
    floor = min(block.centre.origin[1] - block.reach[1] for block in blocks)
    row, column = np.indices((CELL, CELL)) + 0.5
    x, y = column - CELL / 2, floor + CELL - 1 - row

    depth = np.full((CELL, CELL), _NOTHING)
    tone = np.zeros((CELL, CELL), np.intp)
    owner = np.zeros((CELL, CELL), np.intp)
    for index, block in enumerate(blocks):
        centre, reach = block.centre.origin, block.reach
        nearby = np.nonzero((abs(x - centre[0]) <= reach[0]) & (abs(y - centre[1]) <= reach[1]))
        met_at, light = _trace(block, x[nearby], y[nearby])
        in_front = met_at > depth[nearby]
        seen = nearby[0][in_front], nearby[1][in_front]
        depth[seen] = met_at[in_front]
        tone[seen] = 1 + np.digitize(light[in_front], _TONE_THRESHOLDS)
        owner[seen] = index

    # A dark contour behind each nearer part keeps an arm from melting into the chest.
    for shift in ((0, 1), (0, -1), (1, 0), (-1, 0)):
        overhung = np.roll(depth, shift, (0, 1)) - depth > _CONTOUR_GAP
        tone[overhung & (np.roll(owner, shift, (0, 1)) != owner)] = 0

    colours = np.array([[(*colour, 255) for colour in block.ramp] for block in blocks])
    canvas, covered = Canvas(), depth > _NOTHING
    canvas.pixels[covered] = colours[owner, tone][covered]
    canvas.outline()
    return canvas

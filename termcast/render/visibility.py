"""Finds where things that stand in the world fall on the picture, unless a wall hides them.

A search narrows in three steps, each dearer than the last: `box`, `ahead`, and `spot`.
"""

from collections.abc import Hashable, Iterable
from math import ceil
from typing import NamedTuple, TypeVar

import numpy as np

from termcast.arrays import Depths, Floats, Ints, Mask
from termcast.art.sprites import Sprite
from termcast.game.angles import direction
from termcast.level.model import Level
from termcast.render.camera import Camera

_NEAREST = 0.2  # cells; anything closer is inside the viewer's own body
_MARGIN = 0.02  # so that the floor does not hide the feet that stand on it
_FAR_OFF = 4  # pixels: where a cell spans fewer, whatever stands there is on the horizon
_LEAST_OVERHANG = 2  # for what the level does not declare, such as items carried into it

_What = TypeVar("_What", bound=Hashable)


class ScreenPosition(NamedTuple):
    """Where a point of the map, `x` and `y`, falls on the picture."""

    depth: float
    column: float
    span: float  # how many pixels one cell spans there
    x: float
    y: float


def overhang_in(level: Level) -> int:
    """Work out how many cells the widest billboard may stick out into the view from beside it."""
    looks = [(1.0, placed.sprite) for placed in level.placed]
    for kind in (*level.legend.values(), level.player):
        scale = getattr(kind, "scale", 1.0)
        looks += [(scale, look) for look in vars(kind).values() if isinstance(look, Sprite)]
    widths = (scale * frame.aspect for scale, look in looks for frame in look.frames)
    return max(_LEAST_OVERHANG, ceil(max(widths) / 2))


class Visibility:
    """The depths of one drawn background, which say what can be seen in front of it."""

    def __init__(
        self,
        camera: Camera,
        wall_depths: Floats | Depths,
        overhang: int,
        depths: Depths | None = None,
    ) -> None:
        """Take the furthest depth in each column and, in a level with heights, each pixel's own."""
        self.depths = depths
        self.camera = camera
        self.wall_depths = wall_depths
        self._overhang = overhang
        self._depths: list[float] = wall_depths.tolist()
        self._deepest: float = max(self._depths)
        self._dir = direction(camera.angle)
        self._spread = camera.lens.width / 2 / camera.lens.focal

    def box(self) -> tuple[slice, slice]:
        """Give the rows and columns of the map round the view, as far off as walls are drawn."""
        x, y, _, lens, _ = self.camera
        dir_x, dir_y = self._dir
        depth = min(self._deepest, lens.focal)
        aside = depth * self._spread
        rows = self._range(y, dir_y * depth, abs(dir_x) * aside)
        return rows, self._range(x, dir_x * depth, abs(dir_y) * aside)

    def ahead(
        self, things: Iterable[tuple[float, float, _What]]
    ) -> list[tuple[float, float, _What]]:
        """Keep the things within the view's angle. Each is an x, a y, and what stands there.

        Far off, like things in one column all but hide each other, so only the nearest is kept.
        """
        eye_x, eye_y, _, lens, _ = self.camera
        dir_x, dir_y = self._dir
        deepest, spread, overhang = self._deepest, self._spread, self._overhang
        focal = lens.focal
        near = []
        far: dict[tuple[float, _What], tuple[float, tuple[float, float, _What]]] = {}
        for thing in things:
            dx, dy = thing[0] - eye_x, thing[1] - eye_y
            if not _NEAREST < (depth := dx * dir_x + dy * dir_y) < deepest:
                continue
            if abs(aside := dy * dir_x - dx * dir_y) >= depth * spread + overhang:
                continue
            if depth * _FAR_OFF < focal:
                near.append(thing)
            elif (like := (aside * focal // depth, thing[2])) not in far or depth < far[like][0]:
                far[like] = depth, thing
        return near + [thing for _, thing in far.values()] if far else near

    def spot(
        self, x: float, y: float, width: float, nearest: float = _NEAREST
    ) -> ScreenPosition | None:
        """Place something `width` cells wide on the picture, unless walls hide all of it."""
        eye_x, eye_y, _, lens, _ = self.camera
        dir_x, dir_y = self._dir
        dx, dy = x - eye_x, y - eye_y
        if (depth := dx * dir_x + dy * dir_y) <= nearest:
            return None
        span = lens.focal / depth
        column = lens.width / 2 + (dy * dir_x - dx * dir_y) * span
        half = width * span / 2
        if not -half < column < lens.width + half:
            return None
        behind = self._depths[int(column - half) if column > half else 0 : int(column + half) + 1]
        return ScreenPosition(depth, column, span, x, y) if depth < max(behind) else None

    def uncovered(self, depth: float, rows: slice | Ints, columns: slice) -> Mask | None:
        """Tell which of these pixels have nothing nearer than `depth`. None means all of them."""
        if self.depths is not None:
            return self.depths[rows, columns] > depth - _MARGIN
        return None if depth < min(self._depths[columns]) else self.wall_depths[columns] > depth

    def pixel_depths(self) -> Floats | Depths:
        """Give the depth of the background at every pixel."""
        if self.depths is not None:
            return self.depths
        ground = self.camera.lens.row_depths
        return np.minimum(np.concatenate((ground[::-1], ground))[:, None], self.wall_depths)

    def row_of(self, z: float, spot: ScreenPosition) -> float:
        """Give the row of pixels at which the height `z` appears, at that spot."""
        lens = self.camera.lens
        return lens.height / 2 + (self.camera.z - z) * spot.span / lens.stretch

    def _range(self, eye: float, ahead: float, aside: float) -> slice:
        low, high = eye + min(0, ahead - aside), eye + max(0, ahead + aside)
        return slice(max(0, int(low) - self._overhang), int(high) + self._overhang + 1)

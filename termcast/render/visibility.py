"""Finds where things that stand in the world fall on the picture, unless a wall hides them.

A search narrows in three steps, each dearer than the last: `box`, `ahead`, and `spot`.
"""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from math import ceil
from typing import Protocol, TypeVar

import numpy as np

from termcast.arrays import Depths, Floats, Mask
from termcast.art.sprites import Sprite
from termcast.game.angles import direction
from termcast.level.model import Level
from termcast.render.camera import Camera

_NEAREST = 0.2  # cells; anything closer is inside the viewer's own body
_MARGIN = 0.02  # so that the floor does not hide the feet that stand on it
_FAR_OFF = 4  # pixels: where a cell spans fewer, whatever stands there is on the horizon
_LEAST_OVERHANG = 2  # for what the level does not declare, such as items carried into it


class _HasPlace(Protocol):
    @property
    def x(self) -> float: ...

    @property
    def y(self) -> float: ...


_Thing = TypeVar("_Thing", bound=_HasPlace)


@dataclass(slots=True)
class ScreenPosition:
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
        self._dir = dir_x, dir_y = direction(camera.angle)
        self._spread = spread = camera.lens.width / 2 / camera.lens.focal
        # Its left, right and far sides: the x and y of a way out through each, and how far that is.
        left_x, left_y = dir_y - dir_x * spread, -dir_x - dir_y * spread
        right_x, right_y = -dir_y - dir_x * spread, dir_x - dir_y * spread
        self._triangle = (
            *(left_x, left_y, camera.x * left_x + camera.y * left_y + overhang),
            *(right_x, right_y, camera.x * right_x + camera.y * right_y + overhang),
            *(dir_x, dir_y, camera.x * dir_x + camera.y * dir_y + self._deepest),
        )

    def box(self) -> tuple[slice, slice]:
        """Give the rows and columns of the map round the view, as far off as walls are drawn."""
        x, y, _, lens, _ = self.camera
        dir_x, dir_y = self._dir
        depth = min(self._deepest, lens.focal)
        aside = depth * self._spread
        rows = self._range(y, dir_y * depth, abs(dir_x) * aside)
        return rows, self._range(x, dir_x * depth, abs(dir_y) * aside)

    def ahead(self, things: Iterable[_Thing]) -> list[_Thing]:
        """Keep the things in the triangle that the view covers, or close enough to overhang it."""
        left_x, left_y, left, right_x, right_y, right, dir_x, dir_y, far = self._triangle
        return [
            thing
            for thing in things
            if thing.x * left_x + thing.y * left_y < left
            and thing.x * right_x + thing.y * right_y < right
            and thing.x * dir_x + thing.y * dir_y < far
        ]

    def thinned(self, things: list[_Thing], look: Callable[[_Thing], Hashable]) -> list[_Thing]:
        """Keep only the nearest of any far things that look alike and share a column."""
        eye_x, eye_y, focal = self.camera.x, self.camera.y, self.camera.lens.focal
        if len(things) < 2 or self._deepest * _FAR_OFF < focal:
            return things
        dir_x, dir_y = self._dir
        near = []
        far: dict[tuple[float, Hashable], tuple[float, _Thing]] = {}
        for thing in things:
            dx, dy = thing.x - eye_x, thing.y - eye_y
            depth = dx * dir_x + dy * dir_y
            if depth * _FAR_OFF < focal or depth <= _NEAREST:
                near.append(thing)
                continue
            like = (dy * dir_x - dx * dir_y) * focal // depth, look(thing)
            if like not in far or depth < far[like][0]:
                far[like] = depth, thing
        return near + [thing for _, thing in far.values()]

    def spot(
        self, x: float, y: float, width: float, nearest: float = _NEAREST
    ) -> ScreenPosition | None:
        """Place something `width` cells wide on the picture, unless walls hide all of it."""
        camera = self.camera
        lens = camera.lens
        dir_x, dir_y = self._dir
        dx, dy = x - camera.x, y - camera.y
        if (depth := dx * dir_x + dy * dir_y) <= nearest:
            return None
        span = lens.focal / depth
        column = lens.width / 2 + (dy * dir_x - dx * dir_y) * span
        half = width * span / 2
        if not -half < column < lens.width + half:
            return None
        behind = self._depths[int(column - half) if column > half else 0 : int(column + half) + 1]
        return ScreenPosition(depth, column, span, x, y) if depth < max(behind) else None

    def uncovered(self, depth: float, box: tuple[slice, slice]) -> Mask | None:
        """Tell which of these pixels have nothing nearer than `depth`. None means all of them."""
        if self.depths is not None:
            return np.greater(self.depths[box], depth - _MARGIN, order="C")
        return None if depth < min(self._depths[box[1]]) else self.wall_depths[box[1]] > depth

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

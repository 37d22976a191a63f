"""Where things that stand in the world fall on the picture, unless a wall hides them."""

from collections.abc import Iterable
from typing import NamedTuple, Protocol, TypeVar

import numpy as np

from termcast.arrays import Floats, Ints
from termcast.game.angles import direction
from termcast.render.camera import Camera

_NEAREST = 0.2  # cells; anything closer is inside the viewer's own body
_OVERHANG = 4  # cells by which a large billboard may stick out into the view
_SPECK = 4  # pixels tall


class _Located(Protocol):
    @property
    def x(self) -> float: ...

    @property
    def y(self) -> float: ...


_Thing = TypeVar("_Thing", bound=_Located)


class Spot(NamedTuple):
    depth: float
    column: float
    cell: float  # how many pixels one cell spans there
    x: float
    y: float


class Sight:
    def __init__(self, camera: Camera, wall_depths: Floats) -> None:
        self.camera, self.wall_depths = camera, wall_depths
        self._depths: list[float] = wall_depths.tolist()
        self._dir = direction(camera.angle)
        self._reach: float = wall_depths.max().item()
        self._spread = camera.lens.width / 2 / camera.lens.focal

    def box(self) -> tuple[slice, slice]:
        """The rows and columns of the map in which anything that shows must be."""
        (x, y, _, _), (dir_x, dir_y) = self.camera, self._dir
        reach = min(self._reach, self.camera.lens.focal)  # further off, it is under a pixel tall
        aside = reach * self._spread
        rows = _span(y, dir_y * reach, abs(dir_x) * aside)
        return rows, _span(x, dir_x * reach, abs(dir_y) * aside)

    def ahead(self, things: Iterable[_Thing]) -> list[_Thing]:
        """A quick first sifting, since most of a level's things are nowhere near the view."""
        (x, y, _, _), (dir_x, dir_y) = self.camera, self._dir
        found = []
        for thing in things:
            dx, dy = thing.x - x, thing.y - y
            depth, aside = dx * dir_x + dy * dir_y, dy * dir_x - dx * dir_y
            if _NEAREST < depth < self._reach and abs(aside) < depth * self._spread + _OVERHANG:
                found.append(thing)
        return found

    def thinned(self, x: Floats, y: Floats, heights: Floats) -> Ints:
        """`ahead`, for thousands of things. Most are then distant specks, which lie on the
        horizon, so of those only the nearest in each column is kept.
        """
        (eye_x, eye_y, _, lens), (dir_x, dir_y) = self.camera, self._dir
        dx, dy = x - eye_x, y - eye_y
        depth, aside = dx * dir_x + dy * dir_y, dy * dir_x - dx * dir_y
        ahead = (depth > _NEAREST) & (np.abs(aside) < depth * self._spread + _OVERHANG)
        is_speck = heights * lens.focal < _SPECK * depth
        specks = np.flatnonzero(ahead & is_speck)
        specks = specks[depth[specks].argsort(kind="stable")]
        _, nearest = np.unique(aside[specks] * lens.focal // depth[specks], return_index=True)
        return np.concatenate([np.flatnonzero(ahead & ~is_speck), specks[nearest]])

    def spot(self, x: float, y: float, width: float, nearest: float = _NEAREST) -> Spot | None:
        """Of something `width` cells wide, if any of it is in front of the walls."""
        (eye_x, eye_y, _, lens), (dir_x, dir_y) = self.camera, self._dir
        dx, dy = x - eye_x, y - eye_y
        if not nearest < (depth := dx * dir_x + dy * dir_y) < self._reach:
            return None
        cell = lens.focal / depth
        column, half = lens.width / 2 + (dy * dir_x - dx * dir_y) * cell, width * cell / 2
        if not -half < column < lens.width + half:
            return None
        behind = self._depths[int(column - half) if column > half else 0 : int(column + half) + 1]
        return Spot(depth, column, cell, x, y) if depth < max(behind) else None

    def is_clear(self, depth: float, start: int, stop: int) -> bool:
        """Is that depth in front of the walls in all these columns?"""
        return depth < min(self._depths[start:stop])


def _span(eye: float, ahead: float, aside: float) -> slice:
    low, high = eye + min(0, ahead - aside), eye + max(0, ahead + aside)
    return slice(max(0, int(low) - _OVERHANG), int(high) + _OVERHANG)

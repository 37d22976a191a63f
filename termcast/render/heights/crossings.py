"""Finds every place where a ray crosses a border, by projecting the borders onto the picture.

A border in view covers a run of columns, and each of those is a crossing. The borders are already
in order, so a stable sort by column puts each column's crossings from near to far.
"""

from typing import NamedTuple

import numpy as np

from termcast.arrays import Floats, Ints, Points, constant, runs
from termcast.game.angles import direction
from termcast.render.camera import Camera
from termcast.render.heights.borders import HEADINGS, NUDGE, Borders

_TURNS = HEADINGS.conj()  # by face: makes the way into it real, and the way along it imaginary
_FAR_ASIDE = np.array([[-1e30], [1e30]])
_JUST_AHEAD = constant(1e-30, np.float64)
_RIGHT_EDGE = constant(1, np.float64)


class Hits(NamedTuple):
    """Where rays meet the faces of borders."""

    face: Ints
    u: Floats  # from 0 at the face's left edge to 1 at its right
    squareness: Floats  # the ray's speed into the face: small at a slant


class Crossings:
    """Where the rays of a view cross borders, column by column and from near to far.

    `column`, `pair` and `depth` have one entry a crossing. Rays go through walls and all.
    """

    def __init__(self, camera: Camera, borders: Borders) -> None:
        offsets = camera.lens.offsets
        eye, forward = complex(camera.x, camera.y) + NUDGE, complex(*direction(camera.angle))
        first, stop = _columns((borders.ends - eye) * forward.conjugate(), offsets)
        # Turned for each face, so that the real part is into it and the imaginary part along it.
        self._faces = borders.face
        self._origins = (borders.origin - eye) * _TURNS.take(borders.face)
        self._rays = (_TURNS[:, None] * (offsets * (forward * 1j) + forward)).ravel()
        gaps = self._origins.real

        border, column = runs(first, np.where(gaps > 0, np.maximum(first, stop), first))
        order = column.astype(np.uint16).argsort(kind="stable")  # a radix sort
        self.column: Ints = column.take(order)
        self._border = border.take(order)
        self.pair: Ints = borders.pair.take(self._border)
        self._ray = (borders.face * len(offsets)).take(self._border) + self.column
        self.depth: Floats = gaps.take(self._border) / self._rays.real.take(self._ray)

    def hits(self, at: Ints) -> Hits:
        """Find where the crossings that `at` lists fall on their faces."""
        border, rays = self._border.take(at), self._rays.take(self._ray.take(at))
        along = self.depth.take(at) * rays.imag - self._origins.imag.take(border)
        return Hits(self._faces.take(border), np.minimum(np.abs(along), _RIGHT_EDGE), rays.real)


def _columns(ends: Points, offsets: Floats) -> Ints:
    """Find the first column right of each end. Its real part is ahead of the eye: (2, borders)."""
    is_ahead = ends.real > 0
    slopes = ends.imag / np.maximum(ends.real, _JUST_AHEAD)
    # An end behind the eye is off its own side of the picture. If both are, they are put together.
    return offsets.searchsorted(np.where(is_ahead, slopes, _FAR_ASIDE * is_ahead[::-1]))

"""Finds every place where a ray crosses a border, by projecting the borders onto the picture.

A border in view covers a run of columns, and each of those is a crossing. The borders are already
in order, so a stable sort by column puts each column's crossings from near to far.
"""

from typing import NamedTuple

import numpy as np

from termcast.arrays import Floats, Ints, Mask, Points, constant, radix_order, runs
from termcast.game.angles import direction
from termcast.render.camera import Camera, Lens
from termcast.render.heights.borders import NUDGE, TURNS, Borders

_FAR_ASIDE = np.array([[-1e9], [1e9]])
_ZERO, _ONE = constant(0, np.float64), constant(1, np.float64)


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
        lens = camera.lens
        eye, forward = complex(camera.x, camera.y) + NUDGE, complex(*direction(camera.angle))
        columns = _columns((borders.ends - eye) * forward.conjugate(), lens)
        # Turned for each face, so that the real part is into it and the imaginary part along it.
        origins = (borders.origin - eye) * TURNS.take(borders.face)
        rays = (TURNS[:, None] * (lens.offsets * (forward * 1j) + forward)).ravel()
        gaps = origins.real
        self._faces, self._left_edges = borders.face, origins.imag
        self._into, self._along = rays.real.copy(), rays.imag

        first = columns[0]
        border, column = runs(first, np.maximum(first, columns[1] * (gaps > _ZERO)))
        order = radix_order(column)
        self.column: Ints = column.take(order)
        self._border = border.take(order)
        self.pair: Ints = borders.pair.take(self._border)
        self._ray = (borders.face * lens.width).take(self._border) + self.column
        self.depth: Floats = gaps.take(self._border) / self._into.take(self._ray)

    def up_to(self, stops: Mask) -> Ints:
        """List each column's crossings, as far as the first of them that `stops` marks."""
        columns_closed = np.zeros(len(stops), np.int64)  # before each crossing
        np.maximum.accumulate(((self.column + 1) * stops)[:-1], out=columns_closed[1:])
        return (columns_closed <= self.column).nonzero()[0]

    def hits(self, at: Ints, depth: Floats) -> Hits:
        """Find where the crossings that `at` lists, at their depths, fall on their faces."""
        border, ray = self._border.take(at), self._ray.take(at)
        u = np.abs(depth * self._along.take(ray) - self._left_edges.take(border))
        return Hits(self._faces.take(border), np.minimum(u, _ONE), self._into.take(ray))


def _columns(ends: Points, lens: Lens) -> Ints:
    """Find the first column right of each end. Its real part is ahead of the eye: (2, borders)."""
    is_ahead = ends.real > _ZERO
    # An end behind the eye is off its own side of the picture. If both are, they are put together.
    slopes = np.divide(ends.imag, ends.real, out=_FAR_ASIDE * is_ahead[::-1], where=is_ahead)
    rays = len(lens.first_columns) - 1
    slopes *= lens.focal * rays / lens.width
    slopes += (rays + 1) / 2
    columns: Ints = lens.first_columns.take(slopes.astype(np.int64), mode="clip")
    return columns

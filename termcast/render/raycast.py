"""Finds the first wall or door along every ray at once.

This is the DDA grid traversal of Amanatides and Woo, turned from a loop into a matrix. Seen along
its major axis (the one it moves faster on), a ray visits at most two cells a step: one entered
sideways, and one entered ahead. Both follow from how far it has drifted sideways, which grows by
its slope each step. So a block of steps for all rays is one multiplication.

From the middle of cell (0, 0), a ray that goes east with a slope of 0.4 to the south:

    step   rows drifted   entered sideways   entered ahead          0 1 2 3
    0      0 (0.7)        (0, 0), no move    (1, 0)               0 * * . .
    1      1 (1.1)        (1, 1)             (2, 1)               1 . * * *
    2      1 (1.5)        (2, 1), no move    (3, 1)

Each ray is a column of such cells. One `take` looks them all up, and one `argmax` finds the first
that is solid. The drift is in fixed point, so no ray slips through a corner.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from termcast.arrays import Floats, Ints, Mask, constant, has_zero
from termcast.level.collision_grid import DOOR_EAST_WEST, SECRET_DOOR, WALL, CollisionGrid

NORTH, EAST, SOUTH, WEST = range(4)

_FORWARD, _BACKWARD = np.array([[EAST], [SOUTH]]), np.array([[WEST], [NORTH]])  # along x and y
# By face:
_IS_ON_Y = np.array([True, False, True, False])
_INSET = np.array([1.0, 0.0, 0.0, 1.0])  # from its cell's north-west corner
_LEFT_EDGE = np.array([0.0, 0.0, 1.0, 1.0])  # the same, but along it


class _Eye(NamedTuple):
    """Where rays start from, and the walls and doors that can stop them."""

    grid: CollisionGrid
    x: float
    y: float
    opened: Mapping[int, float]  # how far doors have slid, from 0 to 1, by cell

    @property
    def cell(self) -> int:
        return self.grid.index(self.x, self.y)


class Hits(NamedTuple):
    """Where rays meet faces. Each array has one entry a ray."""

    depth: Floats  # in lengths of the ray
    cell: Ints  # an index into the CollisionGrid
    face: Ints  # NORTH is the face that one sees when looking north
    u: Floats  # from 0 at the face's left edge to 1 at its right
    squareness: Floats  # the ray's speed into the face: small at a slant


def _headings_of(rays: Floats) -> Ints:
    """Give each ray's two headings, of shape (2, rays): east or west, and south or north."""
    return np.where(np.signbit(rays), _BACKWARD, _FORWARD)


def _meet_walls(eye: _Eye, rays: Floats, cell: Ints, face: Ints) -> Hits:
    """Find where each ray meets the given face of its cell."""
    depth, along, into = _cross(eye, rays, cell, face, _INSET[face])
    return Hits(depth, cell, face, np.abs(along - _LEFT_EDGE[face]), np.abs(into))


def _meet_doors(eye: _Eye, rays: Floats, cell: Ints, face: Ints) -> Hits:
    """Find where each ray meets the door in its cell, or the face if that cell is a wall."""
    face, depth, along, into = _cross_panels(eye, rays, cell, face)
    u = np.abs(along - _slid(eye, cell) - _LEFT_EDGE[face])
    return Hits(depth, cell, face, u, np.abs(into))


def _stopped_by_doors(eye: _Eye, rays: Floats, cell: Ints, face: Ints) -> Mask:
    """Tell which rays meet the part of a door's panel that has not slid away."""
    _, depth, along, _ = _cross_panels(eye, rays, cell, face)
    slid = _slid(eye, cell)
    return (depth > 0) & (along >= slid - 1e-9) & (along <= 1 + 1e-9) & (slid < 1)


def _cross(
    eye: _Eye, rays: Floats, cell: Ints, face: Ints, inset: Floats
) -> tuple[Floats, Floats, Floats]:
    """Find where rays cross a line `inset` into their cells: depth, distance along, and speed."""
    row, column = np.divmod(cell, eye.grid.stride)
    corner = np.array((column - (eye.x + 1), row - (eye.y + 1)))
    on_y = _IS_ON_Y[face]
    # Turned so that row 0 is into the face, and row 1 along it.
    corner, rays = np.where(on_y, corner[::-1], corner), np.where(on_y, rays[::-1], rays)
    depth = (corner[0] + inset) / rays[0]
    return depth, depth * rays[1] - corner[1], rays[0]


def _cross_panels(
    eye: _Eye, rays: Floats, cell: Ints, face: Ints
) -> tuple[Ints, Floats, Floats, Floats]:
    """Find where rays cross door panels: the face, and then what `_cross` gives.

    A panel stands midway through its cell, with a face of its own, unless it is secret.
    """
    kind = eye.grid.cells.take(cell, mode="clip")
    midway = (kind > WALL) & (kind != SECRET_DOOR)
    headings = _headings_of(rays)
    face = np.where(midway, np.where(kind == DOOR_EAST_WEST, headings[1], headings[0]), face)
    return face, *_cross(eye, rays, cell, face, np.where(midway, 0.5, _INSET[face]))


def _slid(eye: _Eye, cell: Ints) -> Floats:
    """Look up how far the door in each cell has slid, from 0 to 1."""
    doors, amounts = np.array([(-1, 0.0), *sorted(eye.opened.items())]).T
    nearest = doors.searchsorted(cell, side="right") - 1
    slid: Floats = np.where(doors[nearest] == cell, amounts[nearest], 0.0)
    return slid


_FIRST_BLOCK, _LATER_BLOCKS = 18, 54  # steps
_FRACTION_BITS = constant(40, np.int64)
_ONE_CELL = 2.0 ** int(_FRACTION_BITS)
_NUDGE = constant(1e-30, np.float64)  # so that every ray meets every line somewhere
_NOWHERE = 0  # a corner of the CollisionGrid, which no ray can reach


def cast(
    grid: CollisionGrid, x: float, y: float, rays: Floats, reach: float, opened: Mapping[int, float]
) -> Hits:
    """Find the first wall or door along each ray from `x`, `y`.

    `rays` has shape (2, n). `opened` says how far doors have slid, from 0 to 1, by cell. A ray that
    meets nothing within `reach` is given a depth well beyond it.
    """
    eye = _Eye(grid, x, y, opened)
    rays = rays + _NUDGE
    cell, face = _walk(eye, rays, reach, 0, _FIRST_BLOCK)
    meet = _meet_doors if np.count_nonzero(grid.cells.take(cell) > WALL) else _meet_walls
    hits = meet(eye, rays, cell, face)
    if has_zero(cell):
        lost = cell == _NOWHERE
        hits.depth[lost], hits.u[lost] = 4 * reach, 0
    return hits


def _walk(eye: _Eye, rays: Floats, reach: float, start: int, stop: int) -> tuple[Ints, Ints]:
    """Find each ray's first solid cell from step `start` on, and the face that it comes in by."""
    cells, headings = _cells_on_the_way(eye, rays, start, stop)
    first, cell = _first_solid(eye, rays, cells, headings)
    face = _face_at(first, headings)
    if has_zero(cell) and stop <= reach * np.abs(rays).max() + 1:
        going = (cell == _NOWHERE).nonzero()[0]
        cell[going], face[going] = _walk(eye, rays[:, going], reach, stop, stop + _LATER_BLOCKS)
    return cell, face


def _first_solid(eye: _Eye, rays: Floats, cells: Ints, headings: Ints) -> tuple[Ints, Ints]:
    """Find the row of `cells` at which each ray is stopped, and that cell or else _NOWHERE."""
    grid = eye.grid
    stops = grid.cells.take(cells, mode="clip")  # the border stops a ray before it leaves
    if grid.cells[eye.cell]:  # from inside a wall or a doorway, look out
        stops *= cells != eye.cell
    first, at = _first(stops)
    if np.count_nonzero((met := stops.take(at)) > WALL):
        visit, ray = (stops > WALL).nonzero()
        entered_by = _face_at(visit, headings[:, ray])
        stops[visit, ray] = _stopped_by_doors(eye, rays[:, ray], cells[visit, ray], entered_by)
        first, at = _first(stops)
        met = stops.take(at)
    cell = cells.take(at)
    return first, np.where(met, cell, _NOWHERE) if has_zero(met) else cell


def _cells_on_the_way(eye: _Eye, rays: Floats, start: int, stop: int) -> tuple[Ints, Ints]:
    """List the cells that each ray visits between two steps, and its headings, major first.

    The cells have shape (2 × steps, rays): even rows are entered sideways, and odd ones along the
    major axis.
    """
    speeds, headings = np.abs(rays), _headings_of(rays)
    # From here, row 0 is the major axis and row 1 the minor.
    headings = np.where(speeds[1] > speeds[0], headings[::-1], headings)
    slope = np.minimum(speeds[0], speeds[1]) / np.maximum(speeds[0], speeds[1])
    x, y = eye.x % 1 * _ONE_CELL, eye.y % 1 * _ONE_CELL
    stride = eye.grid.stride
    to_line = np.array((y, _ONE_CELL - x, _ONE_CELL - y, x))[headings]
    step = np.array((-stride, 1, stride, -1))[headings]

    # On reaching the first major line. A hair less, so that at an exact corner that comes first.
    drift = (slope * to_line[0] - to_line[1] + (_ONE_CELL - 1)).astype(np.int64)
    steps = np.arange(start, stop)[:, None]
    sideways = steps * (slope * _ONE_CELL).astype(np.int64)
    sideways += np.maximum(drift, 0)
    sideways >>= _FRACTION_BITS
    sideways *= step[1]
    sideways += eye.cell
    ahead = np.arange(start, stop + 1)[:, None] * step[0]
    cells = np.concatenate((sideways + ahead[:-1], sideways + ahead[1:]), axis=1)
    return cells.reshape(-1, len(slope)), headings  # which puts each second half under its first


def _face_at(row: Ints, headings: Ints) -> Ints:
    """Give the face by which each ray enters the cell in that row of `_cells_on_the_way`."""
    face: Ints = np.where(row & 1, headings[0], headings[1])
    return face


def _first(stops: NDArray[np.uint8]) -> tuple[Ints, Ints]:
    """Find each column's first row that is not zero, and that place as a flat index."""
    row, count = stops.astype(np.bool_).argmax(axis=0), stops.shape[1]
    return row, row * count + np.arange(count)

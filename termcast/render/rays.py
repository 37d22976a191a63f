"""Finds the first wall along every ray at once.

This equals the textbook DDA, which steps one ray from grid line to grid line. Seen along its
major axis (the one it moves faster on), a ray visits at most two cells a step, and both follow
from one number: how far it has drifted sideways. So a block of steps for all rays is a matrix.
The drift is a whole number, so the cells always share edges, and no ray slips through a corner.
"""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from termcast.arrays import Floats, Ints, constant
from termcast.level.shape import WALL, Shape
from termcast.render.faces import Eye, Hits, headings_of, meet_doors, meet_walls, stopped_by_doors

_FIRST_BLOCK, _LATER_BLOCKS = 18, 54  # steps
_FRACTION_BITS = constant(40, np.int64)
_ONE_CELL = 2.0 ** int(_FRACTION_BITS)
_NUDGE = constant(1e-30, np.float64)  # so that every ray meets every line somewhere
_NOWHERE = 0  # a corner of the Shape, which no ray can reach


def cast(
    shape: Shape, x: float, y: float, rays: Floats, reach: float, opened: Mapping[int, float]
) -> Hits:
    """`rays` has shape (2, n). `opened` says how far doors have slid, from 0 to 1, by cell.

    A ray that meets nothing within `reach` is given a depth well beyond it.
    """
    eye, rays = Eye(shape, x, y, opened), rays + _NUDGE
    cell, face = _walk(eye, rays, reach, 0, _FIRST_BLOCK)
    meet = meet_doors if shape.cells[cell].max() > WALL else meet_walls
    hits = meet(eye, rays, cell, face)
    if not cell.all():
        lost = cell == _NOWHERE
        hits.depth[lost], hits.u[lost] = 4 * reach, 0
    return hits


def _walk(eye: Eye, rays: Floats, reach: float, start: int, stop: int) -> tuple[Ints, Ints]:
    """Each ray's first solid cell from step `start` on, and the face that it comes in by."""
    shape = eye.shape
    home = shape.index(eye.x, eye.y)
    cells, headings = _cells_on_the_way(eye, rays, home, start, stop)
    stops = shape.cells.take(cells, mode="clip")  # the border stops a ray before it leaves
    if shape.cells[home]:  # from inside a wall or a doorway, look out
        stops *= cells != home
    first, at = _first(stops)
    if (met := stops.take(at)).max() > WALL:
        visit, ray = (stops > WALL).nonzero()
        entered_by = _face_at(visit, headings[:, ray])
        stops[visit, ray] = stopped_by_doors(eye, rays[:, ray], cells[visit, ray], entered_by)
        first, at = _first(stops)
        met = stops.take(at)
    cell, face = cells.take(at), _face_at(first, headings)

    if not met.all():
        going = (met == 0).nonzero()[0]
        if stop > reach * np.abs(rays).max() + 1:
            cell[going] = _NOWHERE
        else:
            cell[going], face[going] = _walk(eye, rays[:, going], reach, stop, stop + _LATER_BLOCKS)
    return cell, face


def _cells_on_the_way(
    eye: Eye, rays: Floats, home: int, start: int, stop: int
) -> tuple[Ints, Ints]:
    """Shape (2 × steps, rays): even rows are entered sideways, and odd ones along the major axis.

    Also gives each ray's two headings, the major one first.
    """
    speeds, headings = np.abs(rays), headings_of(rays)
    # From here, row 0 is the major axis and row 1 the minor.
    headings = np.where(speeds[1] > speeds[0], headings[::-1], headings)
    slope = np.minimum(speeds[0], speeds[1]) / np.maximum(speeds[0], speeds[1])
    x, y, stride = eye.x % 1 * _ONE_CELL, eye.y % 1 * _ONE_CELL, eye.shape.stride
    to_line = np.array((y, _ONE_CELL - x, _ONE_CELL - y, x))[headings]
    step = np.array((-stride, 1, stride, -1))[headings]

    # On reaching the first major line. A hair less, so that at an exact corner that comes first.
    drift = (slope * to_line[0] - to_line[1] + (_ONE_CELL - 1)).astype(np.int64)
    steps = np.arange(start, stop)[:, None]
    sideways = steps * (slope * _ONE_CELL).astype(np.int64)
    sideways += np.maximum(drift, 0)
    sideways >>= _FRACTION_BITS
    sideways *= step[1]
    sideways += home
    ahead = np.arange(start, stop + 1)[:, None] * step[0]
    cells = np.concatenate((sideways + ahead[:-1], sideways + ahead[1:]), axis=1)
    return cells.reshape(-1, len(slope)), headings  # which puts each second half under its first


def _face_at(row: Ints, headings: Ints) -> Ints:
    """The face by which each ray enters the cell in that row of `_cells_on_the_way`."""
    face: Ints = np.where(row & 1, headings[0], headings[1])
    return face


def _first(stops: NDArray[np.uint8]) -> tuple[Ints, Ints]:
    """In each column, the first row that is not zero, and that place as a flat index."""
    row, count = stops.astype(np.bool_).argmax(axis=0), stops.shape[1]
    return row, row * count + np.arange(count)

"""Finds every place where a ray passes from one sector into another.

The DDA's matrix of cells, looked up as sectors, changes value at just those places.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from termcast.arrays import Floats, Ints, Mask, has_zero
from termcast.level.collision_grid import WALL
from termcast.render.raycast import (
    FIRST_BLOCK,
    NOWHERE,
    NUDGE,
    Eye,
    Hits,
    cells_on_the_way,
    face_at,
    first_solid,
    meet_doors,
    meet_walls,
)

HORIZON = 1e6  # the depth of a ray that ends at nothing


class Crossings(NamedTuple):
    """Where rays change sector, ray by ray and from near to far. Each ray's end counts as one."""

    ray: Ints
    hits: Hits
    before: Ints  # sectors
    after: Ints
    last: Ints  # for each ray, where its end is in these arrays


def up_to_walls(eye: Eye, rays: Floats, sectors: NDArray[np.uint16], reach: float) -> Crossings:
    """Find each ray's crossings as far as the first wall or door panel."""
    rays = rays + NUDGE
    steps = FIRST_BLOCK
    while True:
        cells, headings = cells_on_the_way(eye, rays, 0, steps)
        rows, ends = first_solid(eye, rays, cells, headings)
        if not has_zero(ends) or steps > reach * np.abs(rays).max():
            break
        steps = 5 * steps // 2
    is_door = eye.grid.cells.take(ends) > WALL
    # A door's cell is entered, under its lintel, before its panel is met.
    passed = np.where(ends == NOWHERE, len(cells), rows + is_door)
    found = _crossings(eye, rays, sectors, cells, headings, passed, ends, face_at(rows, headings))
    if is_door.any():
        at = found.last[is_door]
        panels = meet_doors(eye, rays[:, is_door], ends[is_door], found.hits.face[at])
        for field, values in zip(found.hits, panels, strict=True):
            field[at] = values
    return found


def over_walls(eye: Eye, rays: Floats, sectors: NDArray[np.uint16], far: Floats) -> Crossings:
    """Find each ray's crossings through walls and all, to the depth `far`. Beyond is the void."""
    rays = rays + NUDGE
    steps = (far * np.abs(rays).max(axis=0)).astype(np.int64) + 2
    cells, headings = cells_on_the_way(eye, rays, 0, steps.max())
    ends = np.full(len(far), NOWHERE)
    found = _crossings(eye, rays, sectors, cells, headings, 2 * steps, ends, headings[0])
    is_beyond = found.hits.depth > far.take(found.ray) - 1e-9
    found.after[is_beyond] = sectors[NOWHERE]
    found.before[1:][is_beyond[:-1] & (found.ray[1:] == found.ray[:-1])] = sectors[NOWHERE]
    return found


def _crossings(
    eye: Eye,
    rays: Floats,
    sectors: NDArray[np.uint16],
    cells: Ints,
    headings: Ints,
    passed: Ints,
    ends: Ints,
    end_faces: Ints,
) -> Crossings:
    """Collect the crossings in each ray's first `passed` rows of `cells`, and then its end."""
    rows = int(passed.max())
    # Shape (rays, 1 + rows + 1): the eye's cell, those on the way, and the end.
    visited = np.empty((len(ends), rows + 2), np.int64)
    visited[:, 0], visited[:, 1:-1], visited[:, -1] = eye.cell, cells[:rows].T, ends
    met = sectors.take(visited, mode="clip")
    is_new: Mask = met[:, 1:] != met[:, :-1]
    is_new &= np.arange(rows + 1) < passed[:, None]
    is_new[:, -1] = True

    at = is_new.ravel().nonzero()[0]
    ray = at // (rows + 1)
    row = at - ray * (rows + 1)
    at = at + ray + 1  # the same place in `visited`, whose rows are one longer
    last = (row == rows).nonzero()[0]
    face = headings.take((~row & 1) * len(ends) + ray)
    face[last] = end_faces
    hits = meet_walls(eye, rays.take(ray, axis=1), visited.take(at), face)
    if has_zero(ends):
        lost = last[ends == NOWHERE]
        hits.depth[lost], hits.u[lost] = HORIZON, 0
    after = met.take(at).astype(np.int64)
    before = np.concatenate((after[-1:], after[:-1]))
    before[0] = before[last[:-1] + 1] = met[0, 0]
    return Crossings(ray, hits, before, after, last)

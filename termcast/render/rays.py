"""Finds the first wall along every ray at once.

This equals the textbook DDA, which steps one ray from grid line to grid line. Seen along its
major axis (the one it moves faster on), a ray visits at most two cells a step, and both follow
from one number: how far it has drifted sideways. So a block of steps for all rays is a matrix.
The drift is a whole number, so the cells always share edges, and no ray slips through a corner.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from termcast.level.shape import DOOR_EAST_WEST, SECRET_DOOR, WALL, Shape
from termcast.render.pixels import Floats, Ints

NORTH, EAST, SOUTH, WEST = range(4)

_FRACTION_BITS = 40
_FIRST_BLOCK, _LARGEST_BLOCK = 12, 96  # steps


class Hits(NamedTuple):
    """One entry a ray."""

    depth: Floats  # in lengths of the ray; past `reach` if it met nothing
    cell: Ints  # an index into the Shape
    face: Ints  # the way that one looks to see it
    u: Floats  # from 0 at the face's left edge to 1 at its right
    squareness: Floats  # the ray's speed into the face: small at a slant


def cast(
    shape: Shape, x: float, y: float, rays: Floats, reach: float, opened: Mapping[int, float]
) -> Hits:
    """`rays` has shape (2, n). `opened` says how far doors have slid, from 0 to 1, by cell."""
    rays = np.where(rays == 0, 1e-30, rays)  # so that every ray meets every line somewhere
    eye = np.array([[x], [y]])
    cell, on_y, missed = _walk(shape, eye, rays, reach, opened)

    kind = shape.cells.take(cell)
    is_door = (kind > WALL) & (kind != SECRET_DOOR)
    on_y = np.where(is_door, kind == DOOR_EAST_WEST, on_y)
    depth, along, into = _meet(shape, eye, rays, cell, on_y, is_door)
    if opened and kind.max() > WALL:
        along -= _slid(cell, opened)
    face = np.where(into > 0, EAST + on_y, WEST * ~on_y)
    u = np.abs(np.where(face >= SOUTH, 1 - along, along))  # rounding may leave it just below 0
    depth[missed] = 4 * reach
    return Hits(depth, cell, face, u, np.abs(into))


def _walk(
    shape: Shape, eye: Floats, rays: Floats, reach: float, opened: Mapping[int, float]
) -> tuple[Ints, NDArray[np.bool_], Ints]:
    """Each ray's first solid cell, whether it came in across a y line, and the rays with none."""
    backward, speed, within = rays < 0, np.abs(rays), eye % 1
    steps = np.array([[1], [shape.stride]])
    steep = speed[1] > speed[0]
    # From here, row 0 is the major axis and row 1 the minor, and both run forward.
    speed, to_line, step = (
        np.where(steep, pair[::-1], pair)
        for pair in (
            speed,
            np.where(backward, within, 1 - within),
            np.where(backward, -steps, steps),
        )
    )
    slope = speed[1] / speed[0]
    drift = 1 - to_line[1] + slope * to_line[0]  # on reaching the first major line
    fixed = (np.array([slope, drift]) * 2.0**_FRACTION_BITS).astype(np.int64)
    fixed[1] = np.maximum(fixed[1] - 1, 0)  # at an exact corner, the major line comes first
    walkers = np.concatenate([fixed, step])

    home = shape.index(eye[0, 0], eye[1, 0])
    found, by_minor = np.zeros(len(slope), np.int64), np.zeros(len(slope), np.bool_)
    walking = np.arange(len(slope))
    start, count, limit = 0, _FIRST_BLOCK, reach * speed[0].max() + 1
    while walking.size and start < limit:
        slopes, drifts, major, minor = walkers.take(walking, axis=1)[:, :, None]
        k = np.arange(start, start + count)
        pairs = np.empty((len(walking), count, 2), np.int64)
        pairs[..., 0] = home + major * k + minor * ((drifts + slopes * k) >> _FRACTION_BITS)
        pairs[..., 1] = pairs[..., 0] + major
        cells = pairs.reshape(len(walking), -1)
        kinds = shape.cells.take(cells, mode="clip")  # the border stops a ray before it leaves
        stops = kinds == WALL
        if kinds.max() > WALL:
            ray, at = np.nonzero(kinds > WALL)
            ids, door = walking[ray], cells[ray, at]
            stops[ray, at] = _stopped_by_door(
                shape, eye, rays[:, ids], door, steep[ids] != (at % 2 == 0), opened
            )
        if shape.cells[home]:  # from inside a wall or a doorway, look out
            stops &= cells != home
        first, each = stops.argmax(axis=1), np.arange(len(walking))
        done = stops[each, first]
        found[walking], by_minor[walking] = cells[each, first] * done, first % 2 == 0
        walking = walking[~done]
        start, count = start + count, min(2 * count, _LARGEST_BLOCK)
    return found, steep != by_minor, walking


def _meet(
    shape: Shape,
    eye: Floats,
    rays: Floats,
    cell: Ints,
    on_y: NDArray[np.bool_],
    midway: NDArray[np.bool_],
) -> tuple[Floats, Floats, Floats]:
    """Where rays cross their cells' near side, or middle: depth, distance along it, speed."""
    corner = np.array(np.divmod(cell, shape.stride)[::-1]) - (1 + eye)
    to_line, to_side = np.where(on_y, corner[::-1], corner)
    into, sideways = np.where(on_y, rays[::-1], rays)
    depth = (to_line + np.where(midway, 0.5, into < 0)) / into
    return depth, depth * sideways - to_side, into


def _stopped_by_door(
    shape: Shape,
    eye: Floats,
    rays: Floats,
    cell: Ints,
    entered_on_y: NDArray[np.bool_],
    opened: Mapping[int, float],
) -> NDArray[np.bool_]:
    kind = shape.cells.take(cell, mode="clip")
    midway = kind != SECRET_DOOR
    on_y = np.where(midway, kind == DOOR_EAST_WEST, entered_on_y)
    depth, along, _ = _meet(shape, eye, rays, cell, on_y, midway)
    slid = _slid(cell, opened)
    return (depth > 0) & (along >= slid - 1e-9) & (along <= 1 + 1e-9) & (slid < 1)


def _slid(cell: Ints, opened: Mapping[int, float]) -> Floats:
    doors, amounts = np.array([(-1, 0.0), *sorted(opened.items())]).T
    nearest = doors.searchsorted(cell, side="right") - 1
    return np.where(doors[nearest] == cell, amounts[nearest], 0.0)

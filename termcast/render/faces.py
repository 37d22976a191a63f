"""Where rays meet the cells that stop them: on a wall's face, or on a door's panel."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from termcast.arrays import Floats, Ints, Mask
from termcast.level.shape import DOOR_EAST_WEST, SECRET_DOOR, WALL, Shape

NORTH, EAST, SOUTH, WEST = range(4)

_FORWARD, _BACKWARD = np.array([[EAST], [SOUTH]]), np.array([[WEST], [NORTH]])  # along x and y
# By face:
_IS_ON_Y = np.array([True, False, True, False])
_INSET = np.array([1.0, 0.0, 0.0, 1.0])  # from its cell's north-west corner
_LEFT_EDGE = np.array([0.0, 0.0, 1.0, 1.0])  # the same, but along it


class Eye(NamedTuple):
    shape: Shape
    x: float
    y: float
    opened: Mapping[int, float]  # how far doors have slid, from 0 to 1, by cell


class Hits(NamedTuple):
    """One entry a ray."""

    depth: Floats  # in lengths of the ray
    cell: Ints  # an index into the Shape
    face: Ints  # NORTH is the face that one sees when looking north
    u: Floats  # from 0 at the face's left edge to 1 at its right
    squareness: Floats  # the ray's speed into the face: small at a slant


def headings_of(rays: Floats) -> Ints:
    """Shape (2, rays): east or west, and south or north."""
    return np.where(np.signbit(rays), _BACKWARD, _FORWARD)


def meet_walls(eye: Eye, rays: Floats, cell: Ints, face: Ints) -> Hits:
    depth, along, into = _cross(eye, rays, cell, face, _INSET[face])
    return Hits(depth, cell, face, np.abs(along - _LEFT_EDGE[face]), np.abs(into))


def meet_doors(eye: Eye, rays: Floats, cell: Ints, face: Ints) -> Hits:
    """Some of the cells may be walls."""
    face, depth, along, into = _cross_panels(eye, rays, cell, face)
    u = np.abs(along - _slid(eye, cell) - _LEFT_EDGE[face])
    return Hits(depth, cell, face, u, np.abs(into))


def stopped_by_doors(eye: Eye, rays: Floats, cell: Ints, face: Ints) -> Mask:
    """Which rays meet the part of a panel that has not slid away."""
    _, depth, along, _ = _cross_panels(eye, rays, cell, face)
    slid = _slid(eye, cell)
    return (depth > 0) & (along >= slid - 1e-9) & (along <= 1 + 1e-9) & (slid < 1)


def _cross(
    eye: Eye, rays: Floats, cell: Ints, face: Ints, inset: Floats
) -> tuple[Floats, Floats, Floats]:
    """Where rays cross a line `inset` into their cells: depth, distance along it, and speed."""
    row, column = np.divmod(cell, eye.shape.stride)
    corner = np.array((column - (eye.x + 1), row - (eye.y + 1)))
    on_y = _IS_ON_Y[face]
    # Turned so that row 0 is into the face, and row 1 along it.
    corner, rays = np.where(on_y, corner[::-1], corner), np.where(on_y, rays[::-1], rays)
    depth = (corner[0] + inset) / rays[0]
    return depth, depth * rays[1] - corner[1], rays[0]


def _cross_panels(
    eye: Eye, rays: Floats, cell: Ints, face: Ints
) -> tuple[Ints, Floats, Floats, Floats]:
    """A panel stands midway through its cell, with a face of its own, unless it is secret."""
    kind = eye.shape.cells.take(cell, mode="clip")
    midway, headings = (kind > WALL) & (kind != SECRET_DOOR), headings_of(rays)
    face = np.where(midway, np.where(kind == DOOR_EAST_WEST, headings[1], headings[0]), face)
    return face, *_cross(eye, rays, cell, face, np.where(midway, 0.5, _INSET[face]))


def _slid(eye: Eye, cell: Ints) -> Floats:
    doors, amounts = np.array([(-1, 0.0), *sorted(eye.opened.items())]).T
    nearest = doors.searchsorted(cell, side="right") - 1
    return np.where(doors[nearest] == cell, amounts[nearest], 0.0)

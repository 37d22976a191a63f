"""Cuts each column of the picture into spans: stretches of one floor, ceiling or upright face.

This is DOOM's front-to-back clipping, with a running maximum in place of its loop. Along a ray,
each edge between two sectors ends a floor and a ceiling, and may begin a step and a lintel.
Projected to rows, the ceilings can only push a column's top down, and the floors its bottom up.
What each one gains is its span.

A column 20 rows tall, in a plain room with a step 0.25 high at depth 2 and a wall at depth 5:

                    row of its end    bottom so far    span
    floor, to 2     15                15               15 to 20
    step            12                12               12 to 15
    floor, to 5     11                11               11 to 12
    wall            8                 8                8 to 11, where it meets the ceiling

Pixels are numbered down each column in turn. The numbers grow from one column to the next, so one
running maximum serves the whole picture.
"""

from typing import NamedTuple

import numpy as np

from termcast.arrays import Floats, Ints, constant
from termcast.render.camera import NEAREST, Camera

# How far down a pixel its ray goes. At just half, a view along the grid has rays that meet edges
# exactly, and rounding would show them the far end of a texture.
SAMPLED_AT = 0.51

# Ceilings count rows down from the top, and floors count them up from the bottom.
_DOWN_AND_UP = np.array([[1.0], [-1.0]])
_ROUNDING = np.array([[1 - SAMPLED_AT], [SAMPLED_AT]])
_NO_ROWS = constant(0, np.float64)


class Spans(NamedTuple):
    """Stretches of columns, from one pixel's number to another's. Any may be empty."""

    top: Ints
    bottom: Ints


def cut(camera: Camera, column: Ints, depth: Floats, heights: Floats) -> Spans:
    """Fill each column with the ceilings, lintels, floors and steps of its edges: (4, edges).

    The edges are sorted by column and then by depth, and a column's last one closes it. `heights`
    has shape (2, 2, edges): before the edge and after it; the ceiling and the floor.
    """
    lens = camera.lens
    rows = camera.z - heights
    rows *= _DOWN_AND_UP * lens.focal_up / np.maximum(depth, NEAREST)
    rows += _ROUNDING + lens.height // 2
    start = column * lens.height
    covered = _covered(rows, start, lens.height)
    tops, bottoms = covered[:, 0], (start + start + lens.height) - covered[:, 1]
    # Where a ceiling and a floor gain the same rows, the first wins.
    return Spans(
        np.concatenate((tops[:2], np.maximum(bottoms[1:], tops[1:]))),
        np.concatenate((np.minimum(tops[1:], bottoms[:2]), bottoms[:2])),
    )


def cut_hills(camera: Camera, sky: Spans, window: Ints, depth: Floats, heights: Floats) -> Spans:
    """Cover spans of sky from below, with the floors and steps of the edges behind: (2, edges).

    `window` says which span each edge is seen through. `heights` has only floors: (2, edges).
    """
    lens = camera.lens
    bottom = sky.bottom.take(window)
    rows = heights - camera.z
    rows *= lens.focal_up / np.maximum(depth, NEAREST)
    rows += ((sky.bottom - 1) % lens.height + (1 + SAMPLED_AT - lens.height // 2)).take(window)
    start = window * lens.height
    bottoms = (start + bottom) - _covered(rows, start, bottom - sky.top.take(window))
    return Spans(bottoms[1:], bottoms[:-1])


def _covered(rows: Floats, start: Ints, most: Ints | int) -> Ints:
    """Count the rows that are covered before each edge, after its plane, and after its face.

    `rows` has those that the plane and the face would cover alone. Each count has `start` added.
    """
    covered = np.zeros((3, *rows.shape[1:]), np.int64)
    before, by_plane, by_face = covered[0], covered[1], covered[2]
    covered[1:] = rows.clip(_NO_ROWS, most)
    covered += start
    np.maximum.accumulate(np.maximum(by_plane, by_face), axis=-1, out=by_face)
    np.maximum(by_face[..., :-1], start[1:], out=before[..., 1:])
    np.maximum(by_plane, before, out=by_plane)
    return covered

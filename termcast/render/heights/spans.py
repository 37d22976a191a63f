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
"""

from typing import NamedTuple

import numpy as np

from termcast.arrays import Floats, Ints, Mask

# How far down a pixel its ray goes. At just half, a view along the grid has rays that meet edges
# exactly, and rounding would show them the far end of a texture.
SAMPLED_AT = 0.51

_NEAREST = 1e-3
_SIGNS = np.array([[1], [-1]])


class Windows(NamedTuple):
    """Parts of columns that are yet to be filled."""

    column: Ints
    top: Ints
    bottom: Ints


class Edges(NamedTuple):
    """Borders between sectors, sorted by window and then by depth. A window's last closes it."""

    window: Ints
    depth: Floats
    heights: Floats  # (2, edges, 2): ceilings and floors; before the edge and after it


class Spans(NamedTuple):
    """Stretches of columns that each show one surface. Each array has one entry a span."""

    edge: Ints  # the one that it is the face of, or that it ends at
    is_below: Mask  # a floor or a step, not a ceiling or a lintel
    is_upright: Mask
    height: Floats  # from `Edges.heights`
    top: Ints
    length: Ints  # it may be 0


def cut(windows: Windows, edges: Edges, eye: float, focal: float, rows: int) -> Spans:
    """Cut windows into spans that fill them exactly. `focal` is a cell's height at depth 1."""
    # The shape is (2, edges, 2) and then (2, 2 × edges). Floors count rows upward, as negatives.
    bounds = np.array((windows.top, -windows.bottom)).take(edges.window, axis=1)
    scale = _SIGNS * (focal / np.maximum(edges.depth, _NEAREST))
    ends = (eye - edges.heights).reshape(2, -1)
    ends *= scale.repeat(2, axis=1)
    ends += _SIGNS * (rows // 2 + 0.5 - SAMPLED_AT)
    # Each window is lifted clear of the one before, so that one running maximum serves them all.
    bounds = bounds.repeat(2, axis=1)
    lift = (edges.window * (rows + 1)).repeat(2)
    after = np.minimum(np.maximum(np.rint(ends), bounds), -bounds[::-1]).astype(np.int64)
    after += lift
    np.maximum.accumulate(after, axis=1, out=after)
    before = bounds + lift
    np.maximum(before[:, 1:], after[:, :-1], out=before[:, 1:])

    # Only what gains can be a span. Where a ceiling and a floor gain the same rows, the first wins.
    at = (after > before).ravel().nonzero()[0]
    is_below = at >= len(lift)
    step = at - is_below * len(lift)
    lifted = lift.take(step)
    (top, bottom), (new_top, new_bottom) = (
        _SIGNS * (each.take(step, axis=1) - lifted) for each in (before, after)
    )
    start = np.where(is_below, np.maximum(new_bottom, new_top), top)
    length = np.maximum(np.where(is_below, bottom, np.minimum(new_top, bottom)) - start, 0)
    return Spans(step >> 1, is_below, step & 1 == 1, edges.heights.take(at), start, length)

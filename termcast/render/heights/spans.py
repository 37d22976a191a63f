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

from termcast.arrays import Floats, Ints

# How far down a pixel its ray goes. At just half, a view along the grid has rays that meet edges
# exactly, and rounding would show them the far end of a texture.
SAMPLED_AT = 0.51

_NEAREST = 1e-3


class Windows(NamedTuple):
    """Parts of columns that are yet to be filled."""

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
    part: Ints  # of that edge: 0 for a ceiling, 1 a lintel, 2 a floor and 3 a step
    top: Ints
    length: Ints


def cut(windows: Windows, edges: Edges, eye: float, focal: float, rows: int) -> Spans:
    """Cut windows into spans that fill them exactly. `focal` is a cell's height at depth 1."""
    # The shape is (2, 2 × edges): a plane and then a face for each. Floors count rows as negatives.
    ends = (eye - edges.heights).reshape(2, -1)
    ends *= (focal / np.maximum(edges.depth, _NEAREST)).repeat(2)
    ends += rows // 2 + 0.5 - SAMPLED_AT
    window = edges.window.repeat(2)
    tops, bottoms = windows.top.take(window), windows.bottom.take(window)
    after = np.minimum(np.maximum(np.rint(ends), tops), bottoms).astype(np.int64)
    np.negative(after[1], out=after[1])

    # Each window is lifted clear of the one before, so that one running maximum serves them all.
    lift = window * (rows + 1)
    after += lift
    np.maximum.accumulate(after, axis=1, out=after)
    before = np.array((lift + tops, lift - bottoms))
    np.maximum(before[:, 1:], after[:, :-1], out=before[:, 1:])
    top, new_top = before[0] - lift, after[0] - lift
    bottom, new_bottom = lift - before[1], lift - after[1]

    # Only what gains is a span. Where a ceiling and a floor gain the same rows, the first wins.
    starts = np.concatenate((top, np.maximum(new_bottom, new_top)))
    lengths = np.concatenate((np.minimum(new_top, bottom), bottom)) - starts
    at = (lengths > 0).nonzero()[0]
    is_below = at // len(window)
    step = at - is_below * len(window)
    return Spans(step >> 1, 2 * is_below + (step & 1), starts.take(at), lengths.take(at))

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

_NEAREST = 1e-3


class Windows(NamedTuple):
    """Parts of columns that are yet to be filled."""

    column: Ints
    top: Ints
    bottom: Ints


class Edges(NamedTuple):
    """Sorted by window and then by depth. The last of each window closes it."""

    window: Ints
    depth: Floats
    heights: Floats  # (2, edges, 2): ceilings and floors; before the edge and after it


class Spans(NamedTuple):
    edge: Ints  # the one that it is the face of, or that it ends at
    is_below: Mask  # a floor or a step, not a ceiling or a lintel
    is_upright: Mask
    top: Ints
    length: Ints


def cut(windows: Windows, edges: Edges, eye: float, focal: float, rows: int) -> Spans:
    """Spans that fill each window exactly. `focal` is the pixels in one cell's height at depth 1."""
    scale = focal / np.maximum(edges.depth, _NEAREST)
    # From here the shape is (2, 2 × edges), and floors count their rows upward, as negatives.
    ends = ((eye - edges.heights) * scale[:, None] + rows / 2).reshape(2, -1)
    window = edges.window.repeat(2)
    top, bottom = windows.top.take(window), windows.bottom.take(window)
    ends = np.minimum(np.maximum(np.rint(ends), top), bottom).astype(np.int64)
    np.negative(ends[1], out=ends[1])
    # Each window is lifted clear of the one before, so that one running maximum serves them all.
    lift = window * (rows + 1)
    ends += lift
    after = np.maximum.accumulate(ends, axis=1)
    before = np.array((top, -bottom))
    before += lift
    np.maximum(before[:, 1:], after[:, :-1], out=before[:, 1:])
    after -= lift
    before -= lift

    starts = np.array((before[0], np.maximum(-after[1], after[0])))
    lengths = np.array((np.minimum(after[0], -before[1]), -before[1])) - starts
    at = np.flatnonzero(lengths > 0)
    is_below, step = np.divmod(at, len(window))
    return Spans(step >> 1, is_below == 1, step & 1 == 1, starts.take(at), lengths.take(at))

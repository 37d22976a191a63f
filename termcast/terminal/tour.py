"""The order in which to paint strokes, so that the pen seldom changes and the cursor moves little.

Strokes of one pen go together. Among those, a stroke follows the one that ends just above its
start, since a step down is far shorter than a move across, and edges run down the picture.
"""

import numpy as np

from termcast.arrays import Ints
from termcast.render.pixels import Pixels
from termcast.terminal.cursor import MOST_BACKSPACES


def colour_pairs(top: Pixels, bottom: Pixels) -> Ints:
    """One number for each pen. Either half may be the ink, so their order does not matter."""
    return np.asarray(np.minimum(top, bottom).astype(np.int64) << 24 | np.maximum(top, bottom))


def tour(start: Ints, length: Ints, top: Pixels, bottom: Pixels, columns: int) -> Ints:
    pair = colour_pairs(top, bottom)
    order = np.lexsort((start, pair))
    pen = (np.diff(pair[order], prepend=0) != 0).cumsum()
    starts = (pen << 32) + start[order]  # each pen has a screen of its own, far from the rest
    ends = starts + length[order]

    above = ends.searchsorted(starts - columns)  # at worst, the stroke itself
    follows = ends[above] - (starts - columns) <= MOST_BACKSPACES
    head = np.where(follows, above, np.arange(len(order)))
    # Each takes over its leader's leader, until all know the head of their chain.
    while not np.array_equal(head, further := head[head]):
        head = further
    return order[head.argsort(kind="stable")]

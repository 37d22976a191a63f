"""The best picture that a few bytes can paint over the one on screen.

This is rate-distortion optimisation, as in a video encoder. The Lagrange multiplier is called the
price: the squared error that one byte must remove to be worth sending. Bytes go on changes of
colour and moves of the cursor, so there are four steps, and the price steers the first three:

1. Merge neighbouring cells into runs (Ward's clustering along each row).
2. Make runs share colours (uniform quantisation).
3. Keep the runs that remove the most error for their bytes (a greedy knapsack).
4. Order them so that the pen seldom changes and the cursor moves little.

One row of greys, at a price that merges small differences:

    on screen   50  50  50  50  50  50
    wanted      52  48  50 200 190 210
    runs        50--------- 200--------   the first is on screen already, so it gains nothing
    painted                 one move, one colour and three spaces
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from termcast.arrays import Ints, Mask
from termcast.render.frame import Frame
from termcast.render.pixels import Pixels, pack
from termcast.terminal.output.cursor_moves import MOST_BACKSPACES
from termcast.terminal.output.palettes import Palette

Reals = NDArray[np.float32]

UNKNOWN = 1 << 24  # in place of a pixel that may show anything: no colour equals it

# Errors of hue count for more than those of lightness: they are what reads as a smear.
_FROM_RGB = np.array([(0.58, 0.58, 0.58), (0.95, 0, -0.95), (0.55, -1.1, 0.55)], np.float32)
_TO_RGB = (_FROM_RGB / (_FROM_RGB * _FROM_RGB).sum(axis=1, keepdims=True)).T

_SALIENT_WEIGHT = 5  # how much more an error counts on a character or the crosshair
_SALIENT_SHARE = 0.12  # of the screen: the most weight that all such cells may add
_LASTING_WEIGHT = 2  # and where a good coat of paint will last, such as the HUD
_MOST_OVERDUE = 5  # times the present gain
_MOVE_BYTES = 5
_PEN_BYTES = 18  # shared by all the runs in the same two colours
_RUN_BYTES = 7  # what a merge saves: a move, and a share of a colour change
_TRIFLING = 0.04  # of that saving: a loss so small that the pair need not wait its turn
_LONGEST_GAP = 3  # cells that are cheaper to paint over than to skip
_MERGE_ROUNDS = 7
_COLOUR_STEP = 1.3  # of the price's root
_WIDEST_COLOUR_STEP = 76
_UNKNOWN_ERROR = 200_000


class Runs(NamedTuple):
    """Runs of like cells, the most valuable first."""

    start: Ints  # flat cell positions
    length: Ints
    top: Pixels
    bottom: Pixels
    worthwhile: int  # how many of them pay the price
    gain: Reals  # for each cell, the error that painting it would remove


def choose_runs(
    shown: Pixels,
    wanted: Frame,
    paintable: Mask,
    lasting: Mask,
    overdue: Reals,
    price: float,
    palette: Palette,
) -> Runs:
    """`shown` may hold UNKNOWN. `lasting` cells have been wanted as they are for a while.

    `overdue` is the gain that each cell has been passed over for, so that no stale patch stays.
    """
    exact = _channels(wanted.pixels)
    weight = _weights(wanted, lasting)
    start, sums = _merge(exact * weight, weight, paintable, price)
    length = np.diff(start, append=paintable.size)
    run_weight = np.add.reduceat(weight, start)
    colours = _simplify(np.divide(sums, run_weight), run_weight, length, price)
    top, bottom = palette.nearest(_pixels(colours))

    painted = _channels(np.array([top, bottom])).repeat(length, axis=1)
    before, after = _error(_channels(shown), exact), _error(painted, exact)
    before += (shown[0::2] == UNKNOWN).ravel() * np.float32(_UNKNOWN_ERROR)
    gains = (before - after) * weight * paintable.ravel()
    gains += np.minimum(overdue, _MOST_OVERDUE * np.maximum(gains, 0))
    start, length, gain, run = _trim(gains, start, length, price)
    top, bottom = top[run], bottom[run]

    worth = _worth(gain, length, top, bottom, price)
    order = (-worth).argsort(kind="stable")
    return Runs(
        start[order], length[order], top[order], bottom[order], int((worth >= price).sum()), gains
    )


def _channels(pixels: Pixels) -> Reals:
    """Shape (6, cells): the lightness and two hues of each top pixel, then of each bottom one."""
    octets = pixels.view(np.uint8).reshape(-1, 2, pixels.shape[1], 4)[..., 2::-1]
    rgb = octets.transpose(1, 3, 0, 2).astype(np.float32, order="C").reshape(2, 3, -1)
    return np.asarray(np.einsum("ij,hjc->hic", _FROM_RGB, rgb)).reshape(6, -1)


def _pixels(channels: Reals) -> Pixels:
    """Shape (2, cells)."""
    rgb = np.einsum("ij,hjc->hci", _TO_RGB, channels.reshape(2, 3, -1))
    return pack(rgb.round().clip(0, 255).astype(np.uint8))


def _error(one: Reals, other: Reals) -> Reals:
    gap = one - other
    return np.asarray(np.einsum("ij,ij->j", gap, gap))


def _weights(frame: Frame, lasting: Mask) -> Reals:
    weight = np.where(lasting.ravel(), np.float32(_LASTING_WEIGHT), np.float32(1))
    if frame.salient is None:
        return weight
    salient = np.flatnonzero(frame.salient[0::2] | frame.salient[1::2])
    # A monster that fills the view needs no favour, and would starve all the rest.
    affordable = 1 + _SALIENT_SHARE * len(weight) / max(1, len(salient))
    weight[salient] *= min(_SALIENT_WEIGHT, affordable)
    return weight


def _merge(sums: Reals, weight: Reals, paintable: Mask, price: float) -> tuple[Ints, Reals]:
    """Ward's clustering along rows: each round joins the pairs that lose least by it."""
    fenced = ~paintable
    fenced[:, 1:] = paintable[:, 1:] != paintable[:, :-1]
    fenced[:, 0] = True
    fence, start = fenced.ravel(), np.arange(paintable.size)
    totals = np.vstack([sums, weight]).cumsum(axis=1, dtype=np.float64)
    totals = np.hstack([np.zeros((7, 1)), totals])
    for _ in range(_MERGE_ROUNDS):
        edges = totals.take(np.append(start, paintable.size), axis=1)
        runs = (edges[:, 1:] - edges[:, :-1]).astype(np.float32)
        mean, mass = runs[:6] / runs[6], runs[6]
        loss = _error(mean[:, 1:], mean[:, :-1]) * mass[1:] * mass[:-1] / (mass[1:] + mass[:-1])
        loss[fence[start[1:]]] = np.inf
        rivals = np.concatenate([[np.inf], loss, [np.inf]])
        least = (loss <= rivals[:-2]) & (loss < rivals[2:])
        joins = (loss < price * _RUN_BYTES * np.where(least, 1, _TRIFLING)) | (loss == 0)
        if not joins.any():
            break
        start = start[np.concatenate([[True], ~joins])]
    return start, np.add.reduceat(sums, start, axis=1)


def _simplify(mean: Reals, weight: Reals, length: Ints, price: float) -> Reals:
    """Make cells plain where two colours are not worth `▀`'s extra bytes, then share colours."""
    middle = (mean[:3] + mean[3:]) / 2
    plain = 2 * _error(mean[:3], middle) * weight < price * (2 * length + 5)
    colours = np.where(plain, np.vstack([middle, middle]), mean)
    colours = np.hstack([colours[:3], colours[3:]])
    step = min(max(1.0, _COLOUR_STEP * price**0.5), _WIDEST_COLOUR_STEP)
    light, hue, other_hue = np.rint(colours / step).astype(np.int32)
    _, bins = np.unique((light << 20) + (hue << 10) + other_hue, return_inverse=True)
    mass = np.tile(weight, 2)
    sums = np.array([np.bincount(bins, channel * mass) for channel in colours])
    shared = sums / np.bincount(bins, mass)
    return np.vstack(np.hsplit(shared.astype(np.float32)[:, bins], 2))


def _trim(gain: Reals, start: Ints, length: Ints, price: float) -> tuple[Ints, Ints, Reals, Ints]:
    """Cut the runs down to the stretches that gain. Gives each stretch's run, too."""
    run = np.arange(len(start)).repeat(length)
    cells = np.flatnonzero(gain > price / 2)
    after_gap = np.diff(cells, prepend=0) > _LONGEST_GAP + 1
    first = np.flatnonzero(after_gap | (np.diff(run[cells], prepend=-1) > 0))
    begin, end = cells[first], np.append(cells[first[1:] - 1], cells[-1:]) + 1
    total = np.concatenate([[0], gain.cumsum(dtype=np.float64)])
    return begin, end - begin, total[end] - total[begin], run[begin]


def _worth(gain: Reals, length: Ints, top: Pixels, bottom: Pixels, price: float) -> Reals:
    """The error that each run removes for a byte."""
    cost = _MOVE_BYTES + length * np.where(top == bottom, 1, 3)
    _, pen = np.unique(colour_pairs(top, bottom), return_inverse=True)
    sharers = np.bincount(pen, gain > price * cost, minlength=1)[pen]
    return np.asarray(gain / (cost + _PEN_BYTES / np.maximum(sharers, 1)))


def colour_pairs(top: Pixels, bottom: Pixels) -> Ints:
    """One number for each pen. Either half may be the ink, so their order does not matter."""
    return np.asarray(np.minimum(top, bottom).astype(np.int64) << 24 | np.maximum(top, bottom))


def paint_order(start: Ints, length: Ints, top: Pixels, bottom: Pixels, columns: int) -> Ints:
    """Runs of one pen go together. Among those, a run follows the one that ends just above its
    start, since a step down is far shorter than a move across, and edges run down the picture.
    """
    pair = colour_pairs(top, bottom)
    order = np.lexsort((start, pair))
    pen = (np.diff(pair[order], prepend=0) != 0).cumsum()
    starts = (pen << 32) + start[order]  # each pen has a screen of its own, far from the rest
    ends = starts + length[order]

    above = ends.searchsorted(starts - columns)  # at worst, the run itself
    follows = ends[above] - (starts - columns) <= MOST_BACKSPACES
    head = np.where(follows, above, np.arange(len(order)))
    # Pointer jumping: each takes its leader's leader, until all know the head of their chain.
    while not np.array_equal(head, further := head[head]):
        head = further
    return order[head.argsort(kind="stable")]

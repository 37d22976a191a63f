"""Finds the best picture that a few bytes can paint over the one on screen.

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

from termcast.arrays import Floats, Ints, Mask
from termcast.render.frame import Frame
from termcast.render.pixels import Pixels
from termcast.terminal.output.cell_encoder import Runs
from termcast.terminal.output.cursor_moves import MOST_BACKSPACES
from termcast.terminal.output.palettes import Palette

Reals = NDArray[np.float32]

UNKNOWN = 1 << 24  # in place of a pixel that may show anything: no colour equals it

# A cell is a row of eight lanes: the blue, green, red and spare byte of its top, then its bottom.
_COUNT, _WEIGHT = 3, 7  # while merging, the spare lanes hold these
_COLOUR_LANES = np.array([1, 1, 1, 0] * 2, np.float32)
_UNKNOWN_ERROR = 100_000  # for each half, which has a 1 in its spare byte
_ERROR_LANES = _COLOUR_LANES + (1 - _COLOUR_LANES) * _UNKNOWN_ERROR
_LONGEST_RUN = 256  # so that a lane's sum fits in 16 bits
# To lightness and two hues. Hues are kept finer: their errors are what reads as a smear.
_TO_BINS = np.array(
    [(0.58, -0.95, 0.55), (0.58, 0, -1.1), (0.58, 0.95, 0.55), (0, 0, 0)], np.float32
)
_BIN_KEYS = np.array([1 << 20, 1 << 10, 1], np.float64)

_SALIENT_WEIGHT = 4  # how much more an error counts on a character or the crosshair
_SALIENT_SHARE = 0.08  # of the screen: the most weight that all such cells may add
_LASTING_WEIGHT = 2  # and on a cell that will stay as it is, such as the HUD
_MOST_OVERDUE = 5  # times the present gain
_MOVE_BYTES = 3.5  # on average
_PEN_BYTES = 18  # shared by all the runs in the same two colours
_RUN_BYTES = 10  # what a merge saves: a move, and a share of a colour change
_TRIFLING = 0.04  # of that saving: a loss so small that the pair need not wait its turn
_ERASE_BYTES = 4
_LONGEST_GAP = 3  # cells that are cheaper to paint over than to skip
_MERGE_ROUNDS = 4
_SPLIT_BYTES = 15  # what a second colour costs a run, beyond its wider glyphs
_COLOUR_STEP = 1.45  # of the price's root
_WIDEST_COLOUR_STEP = 76


class Ranking(NamedTuple):
    """The runs that could be painted, and the order in which they are worth it."""

    runs: Runs
    order: Ints  # the most valuable first
    cost: Reals  # in that order: about how many bytes it takes to paint one and all before it
    worthwhile: int  # how many of them pay the price
    gain: Reals  # for each cell, the error that painting it would remove


def rank_runs(
    shown: Pixels,
    wanted: Frame,
    paintable: Mask,
    lasting: Mask,
    overdue: Reals,
    price: float,
    palette: Palette,
) -> Ranking:
    """Merge the wanted picture into runs, and rank them by the error removed for each byte.

    `shown` may hold UNKNOWN. `lasting` cells have been wanted as they are for a while. `overdue` is
    the gain that each cell has been passed over for, so that no stale patch stays.
    """
    cells = _cells_of(wanted.pixels)
    weight = _weights(wanted, lasting)
    bounds, sums = _merge(cells, weight, paintable, price)
    length = bounds[1:] - bounds[:-1]
    colours = palette.nearest(_simplify(sums, price))  # (runs, 2)

    exact = _lanes(cells)
    painted = colours.repeat(length, axis=0)
    gains = _error(_lanes(_cells_of(shown)), exact) - _error(_lanes(painted), exact)
    gains *= weight * paintable.ravel()
    gains += np.minimum(overdue, _MOST_OVERDUE * np.maximum(gains, 0))
    start, length, gain = _trim(gains, painted, paintable, price)
    runs = Runs(start, length, *painted.take(start, axis=0).T)

    cost = _costs(runs, gain, price, palette)
    order = (cost / np.maximum(gain, 1e-3)).argsort()
    worthwhile = int(np.count_nonzero(gain >= price * cost))
    return Ranking(runs, order, cost.take(order).cumsum(), worthwhile, gains)


def _cells_of(pixels: Pixels) -> Pixels:
    """Pair each cell's top and bottom pixels: (cells, 2)."""
    cells = np.empty((len(pixels) // 2, pixels.shape[1], 2), np.uint32)
    cells[..., 0], cells[..., 1] = pixels[0::2], pixels[1::2]
    return cells.reshape(-1, 2)


def _lanes(cells: Pixels) -> Reals:
    """Split each cell into its eight bytes, as floats: (cells, 8)."""
    return cells.view(np.uint8).astype(np.float32)


def _error(one: Reals, other: Reals) -> Reals:
    """Return each cell's squared error between two sets of lanes, overwriting `one`."""
    one -= other
    one *= one
    return np.asarray(one @ _ERROR_LANES)


def _weights(frame: Frame, lasting: Mask) -> NDArray[np.uint8]:
    """Return how much an error counts in each cell."""
    weight = lasting.ravel() * np.uint8(_LASTING_WEIGHT - 1) + np.uint8(1)
    if frame.salient is None:
        return weight
    salient = np.flatnonzero(frame.salient[0::2] | frame.salient[1::2])
    # A monster that fills the view needs no favour, and would starve all the rest.
    affordable = 1 + _SALIENT_SHARE * len(weight) / max(1, len(salient))
    weight[salient] *= np.uint8(min(_SALIENT_WEIGHT, round(affordable)))
    return weight


def _merge(
    cells: Pixels, weight: NDArray[np.uint8], paintable: Mask, price: float
) -> tuple[Ints, Reals]:
    """Merge cells into runs by Ward's clustering: each round joins the pairs that lose least.

    It returns the bounds of the runs, and the sums of their lanes. Those come from one prefix
    sum, in which four 16-bit lanes are added as one word. Overflows cancel in the differences.
    """
    lanes = np.zeros((len(cells) + 1, 8), np.uint16)
    lanes[1:] = cells.view(np.uint8)
    lanes[1:, _COUNT], lanes[1:, _WEIGHT] = 1, weight
    totals = lanes.view(np.uint64).cumsum(axis=0)
    sums = lanes[1:].astype(np.float32)
    bounds = np.arange(len(cells) + 1)
    tolerance = _crossable(paintable) * np.float32(price * _RUN_BYTES)  # at each bound
    for turn in range(_MERGE_ROUNDS):
        count, mass = sums[:, _COUNT], sums[:, _WEIGHT].copy()
        means = sums / count.repeat(8).reshape(-1, 8) if turn else sums
        gaps = means[1:] - means[:-1]
        gaps *= gaps
        loss = np.full(len(bounds), np.inf, np.float32)
        np.divide(
            (gaps @ _COLOUR_LANES) * mass[1:] * mass[:-1], mass[1:] + mass[:-1], out=loss[1:-1]
        )
        joins = loss < tolerance * np.float32(_TRIFLING)
        inner = loss[1:-1]
        joins[1:-1] |= (inner <= loss[:-2]) & (inner < loss[2:]) & (inner < tolerance[1:-1])
        kept = (~joins).nonzero()[0]
        bounds = bounds.take(kept)
        tolerance = tolerance.take(kept)
        totals = totals.take(kept, axis=0)
        sums = (totals[1:] - totals[:-1]).view(np.uint16).astype(np.float32)
    return bounds, sums


def _crossable(paintable: Mask) -> Mask:
    """Mark the bounds between cells that a run may cross."""
    is_open = np.zeros(paintable.size + 1, np.bool_)
    by_cell = is_open[:-1].reshape(paintable.shape)
    np.equal(paintable[:, 1:], paintable[:, :-1], out=by_cell[:, 1:])
    by_cell[:, ::_LONGEST_RUN] = False
    return is_open


def _simplify(sums: Reals, price: float) -> Pixels:
    """Make cells plain where two colours are not worth `▀`'s extra bytes, then share colours."""
    count, mass = sums[:, _COUNT], sums[:, _WEIGHT]
    means = sums / count.repeat(8).reshape(-1, 8)
    halves = means.view(np.dtype((np.void, 16)))  # so that a whole half moves at once
    tops, bottoms = (halves[:, n].copy().view(np.float32).reshape(-1, 4) for n in (0, 1))
    gap = tops - bottoms
    is_plain = ((gap * gap) @ _COLOUR_LANES[:4]) * mass < 2 * price * (2 * count + _SPLIT_BYTES)
    gap *= (is_plain * np.float32(0.5)).repeat(4).reshape(-1, 4)
    split = (~is_plain).nonzero()[0]
    colours = np.concatenate((tops - gap, bottoms.take(split, axis=0)))
    mass = np.concatenate((mass * (1 + is_plain), mass.take(split)))

    step = min(max(1.0, _COLOUR_STEP * price**0.5), _WIDEST_COLOUR_STEP)
    bins = _ranks(np.rint(colours @ (_TO_BINS / np.float32(step))) @ _BIN_KEYS)
    totals = np.array([np.bincount(bins, lane * mass) for lane in colours.T[:3]])
    blue, green, red = (totals / np.bincount(bins, mass) + 0.5).astype(np.uint32)
    shared = (red << 16 | green << 8 | blue).take(bins)
    pairs = shared[: len(sums)].repeat(2).reshape(-1, 2)
    pairs[split, 1] = shared[len(sums) :]
    return np.asarray(pairs)


def _ranks(keys: NDArray[np.generic]) -> Ints:
    """Number the distinct keys from 0, and return each key's number."""
    order = keys.argsort()
    ordered = keys.take(order)
    ranks = np.zeros(len(keys), np.int64)
    ranks[order[1:]] = (ordered[1:] != ordered[:-1]).cumsum()
    return ranks


def _trim(gain: Reals, painted: Pixels, paintable: Mask, price: float) -> tuple[Ints, Ints, Floats]:
    """Find the stretches of one pen that gain, and return their starts, lengths and gains."""
    pens = painted.view(np.uint64).ravel()
    is_new = ~_crossable(paintable)[:-1]
    is_new[1:] |= pens[1:] != pens[:-1]
    cells = (gain > price).nonzero()[0]
    run = is_new.cumsum(dtype=np.int32).take(cells)
    is_cut = np.ones(len(cells) + 1, np.bool_)
    is_cut[1:-1] = (cells[1:] - cells[:-1] > _LONGEST_GAP + 1) | (run[1:] != run[:-1])
    cuts = is_cut.nonzero()[0]
    first, last = cells.take(cuts[:-1]), cells.take(cuts[1:] - 1)
    total = gain.cumsum(dtype=np.float64)
    return first, last + 1 - first, total.take(last) - total.take(first) + gain.take(first)


def _costs(runs: Runs, gain: Floats, price: float, palette: Palette) -> Reals:
    """Estimate the bytes of each run, with its share of a change of pen."""
    glyphs = runs.length * np.where(runs.top == runs.bottom, 1, 3)
    cost = _MOVE_BYTES + np.where(runs.erased(palette), _ERASE_BYTES, glyphs)
    pen = _ranks(_pens(runs))
    sharers = np.bincount(pen, gain > price * cost, minlength=1).take(pen)
    return np.asarray(cost + _PEN_BYTES / np.maximum(sharers, 1))


def _pens(runs: Runs) -> Ints:
    """Return a number for each run's pair of colours, whichever of them is on top."""
    _, _, top, bottom = runs
    return np.asarray(np.minimum(top, bottom).astype(np.int64) << 24 | np.maximum(top, bottom))


def in_paint_order(runs: Runs, columns: int, palette: Palette) -> Runs:
    """Order runs so that the pen seldom changes and the cursor moves little.

    Runs of one pen go together. Among those, a run follows one that leaves the cursor just above
    its start, since a step down is far shorter than a move across, and edges run down the picture.
    """
    # Each pen has a screen of its own, far from the rest.
    starts = (_ranks(_pens(runs)) << 32) + runs.start
    order = starts.argsort()
    starts = starts.take(order)
    ends = starts + (runs.length * ~runs.erased(palette)).take(order)

    above = ends.searchsorted(starts - columns)  # at worst, the run itself
    follows = ends[above] - (starts - columns) <= MOST_BACKSPACES
    head = np.where(follows, above, np.arange(len(order)))
    # Pointer jumping: each takes its leader's leader, until all know the head of their chain.
    while ((further := head.take(head)) != head).any():
        head = further
    return runs.take(order.take((head * len(head) + np.arange(len(head))).argsort()))

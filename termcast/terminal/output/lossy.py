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

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from termcast.arrays import Ints, Mask, radix_order
from termcast.render.frame import Frame, Label, Size
from termcast.render.pixels import Pixels
from termcast.terminal.output.cell_encoder import Runs
from termcast.terminal.output.cursor_moves import MOST_BACKSPACES
from termcast.terminal.output.labels import cells_under
from termcast.terminal.output.palettes import Palette

Reals = NDArray[np.float32]
_Cells = NDArray[np.uint64]  # each has its top pixel and its bottom one
_Weights = NDArray[np.uint8]

UNKNOWN = 1 << 24  # in place of a pixel that may show anything: no colour equals it

# A cell is eight lanes: the blue, green, red and spare byte of its top, and then of its bottom.
_COUNT, _WEIGHT = 3, 7  # while merging, the spare lanes hold these
_COLOUR_LANES = np.array([1, 1, 1, 0] * 2, np.float32)
_UNKNOWN_ERROR = 100_000  # for each half, which has a 1 in its spare byte
_ERROR_LANES = _COLOUR_LANES + (1 - _COLOUR_LANES) * _UNKNOWN_ERROR
_LONGEST_RUN = 256  # so that a lane's sum fits in 16 bits
# To lightness and two hues. Hues are kept finer: their errors are what reads as a smear.
_TO_BINS = np.array([(0.58, 0.58, 0.58), (-0.95, 0, 0.95), (0.55, -1.1, 0.55)], np.float32)
_BIN_KEYS = np.array([1_005_973, 1009, 1], np.float64)  # odd, so that keys differ in their low bits

_SALIENT_WEIGHT = 4  # how much more an error counts on a character or the crosshair
_SALIENT_SHARE = 0.08  # of the screen: the most weight that all such cells may add
_MOST_OVERDUE = 5  # times the present gain
_MOVE_BYTES = 3.5  # on average
_PEN_BYTES = 18  # shared by all the runs in the same two colours
_RUN_BYTES = 10  # what a merge saves: a move, and a share of a colour change
_TRIFLING = 0.05  # of that saving: a loss so small that the pair need not wait its turn
_ALIKE = 0.5  # of the price's root: neighbours that differ by less in every lane are merged at once
_ERASE_BYTES = 4
_GLYPH_BYTES = np.array([1, 3])  # of a plain cell, and of one in two colours
_LONGEST_GAP = 3  # cells that are cheaper to paint over than to skip
_MERGE_ROUNDS = 2
_SPLIT_BYTES = 15  # what a second colour costs a run, beyond its wider glyphs
_COLOUR_STEP = 1.45  # of the price's root
_WIDEST_COLOUR_STEP = 76


class Ranking(NamedTuple):
    """The runs that could be painted, and the order in which they are worth it."""

    runs: Runs  # by pen, and then from the top left
    pen: Ints  # for each run, a number that it shares with those in the same two colours
    order: Ints  # the most valuable first
    cost: Reals  # in that order: about how many bytes it takes to paint one and all before it
    worthwhile: int  # how many of them pay the price
    gain: Reals  # for each cell, the error that painting it would remove

    def best(self, count: int, size: Size) -> Runs:
        """Take the best runs, ordered so that the pen seldom changes and the cursor moves little.

        Runs of one pen go together. Among those, a run follows one that leaves the cursor just
        above its start, since a step down is far shorter than a move across, and edges run down.
        """
        is_chosen = np.zeros(len(self.order), np.bool_)
        is_chosen[self.order[:count]] = True
        chosen = is_chosen.nonzero()[0]
        # Each pen has a screen of its own, far from the rest.
        starts = ((self.pen << 32) + self.runs.start).take(chosen)
        ends = starts + (self.runs.length * ~self.runs.erased).take(chosen)

        starts -= size.columns
        above = ends.searchsorted(starts)  # at worst, the run itself
        head = np.where(ends.take(above) - starts <= MOST_BACKSPACES, above, np.arange(len(ends)))
        # Pointer jumping: each takes its leader's leader, until all know the head of their chain.
        for _ in range(size.rows.bit_length()):
            head = head.take(head)
        return self.runs.take(chosen.take(radix_order(head)))


def rank_runs(
    shown: Pixels, wanted: Frame, lasting: Mask, overdue: Reals, price: float, palette: Palette
) -> Ranking:
    """Merge the wanted picture into runs, and rank them by the error removed for each byte.

    `shown` may hold UNKNOWN. `lasting` cells have been wanted as they are for a while. `overdue` is
    the gain that each cell has been passed over for, so that no stale patch stays.
    """
    paintable, is_break = _room_between(wanted.size, tuple(wanted.labels))
    cells, weight = _cells_of(wanted.pixels), _weights(wanted, lasting)
    bounds, sums = _merge(cells, weight, is_break, price)
    colours = palette.nearest(_simplify(sums, price)).view(np.uint64).ravel()
    length = bounds[1:] - bounds[:-1]
    painted = colours.repeat(length)

    gains = _gains(_cells_of(shown), painted, cells)
    gains *= weight * paintable
    gains += np.minimum(overdue, gains * _MOST_OVERDUE)
    is_new = is_break.take(bounds[:-1])
    is_new[1:] |= colours[1:] != colours[:-1]
    start, length, gain = _trim(gains, is_new.cumsum(dtype=np.int32).repeat(length), price)

    halves = painted.take(start).view(np.uint32)
    top, bottom = halves[0::2], halves[1::2]
    # Pens that share a colour come together too, since a change of one colour is half as long.
    pens = np.minimum(top, bottom).astype(np.int64) << 24 | np.maximum(top, bottom)
    by_pen = pens.argsort(kind="stable")
    start, length, gain = start.take(by_pen), length.take(by_pen), gain.take(by_pen)
    runs = Runs.of(start, length, top.take(by_pen), bottom.take(by_pen), palette)
    pen = _numbered(pens.take(by_pen))

    cost = _costs(runs, pen, gain, price)
    bytes_a_gain: Reals = cost / gain
    order = radix_order(bytes_a_gain.view(np.int32) >> 15)  # positive floats sort as their bits do
    worthwhile = int(np.count_nonzero(bytes_a_gain <= 1 / price))
    return Ranking(runs, pen, order, cost.take(order).cumsum(), worthwhile, gains)


@lru_cache(maxsize=64)
def _room_between(size: Size, labels: tuple[Label, ...]) -> tuple[Mask, Mask]:
    """Mark the cells that hold no words, and the bounds between cells that no run may cross."""
    paintable = ~cells_under(size, labels)
    is_break = np.diff(paintable, prepend=False)
    is_break[:, ::_LONGEST_RUN] = True
    return paintable.ravel(), np.append(is_break, True)


def _cells_of(pixels: Pixels) -> _Cells:
    cells = np.empty((len(pixels) // 2, pixels.shape[1], 2), np.uint32)
    cells[..., 0], cells[..., 1] = pixels[0::2], pixels[1::2]
    return cells.view(np.uint64).ravel()


def _gains(shown: _Cells, painted: _Cells, exact: _Cells) -> Reals:
    """Return the squared error that painting each cell would remove."""

    def error(cells: _Cells) -> Reals:
        gaps = _gaps(cells, exact).astype(np.float32).reshape(-1, 8)
        gaps *= gaps
        return np.asarray(gaps @ _ERROR_LANES)

    return error(shown) - error(painted)


def _gaps(one: _Cells, other: _Cells) -> NDArray[np.uint8]:
    """Give how far apart two rows of cells are, lane by lane."""
    lanes, others = one.view(np.uint8), other.view(np.uint8)
    gaps: NDArray[np.uint8] = np.maximum(lanes, others)
    gaps -= np.minimum(lanes, others)
    return gaps


def _weights(frame: Frame, lasting: Mask) -> _Weights:
    """Return how much an error counts in each cell. It is doubled where a cell will stay."""
    weight: _Weights = lasting.ravel().view(np.uint8) + 1
    if frame.salient is not None:
        salient = (frame.salient[0::2] | frame.salient[1::2]).ravel()
        # A monster that fills the view needs no favour, and would starve all the rest.
        extra = round(_SALIENT_SHARE * len(weight) / max(1, int(np.count_nonzero(salient))))
        weight[: len(salient)] *= salient.view(np.uint8) * min(_SALIENT_WEIGHT - 1, extra) + 1
    return weight


def _merge(cells: _Cells, weight: _Weights, is_break: Mask, price: float) -> tuple[Ints, Reals]:
    """Merge cells into runs by Ward's clustering: each round joins the pairs that lose least.

    It returns the bounds of the runs, and the sums of their lanes: (8, runs). Those come from one
    prefix sum, in which four 16-bit lanes are added as one word. Overflows cancel in differences.
    """
    # Most neighbours are all but alike, and comparing their bytes is far quicker than a round.
    is_bound = is_break.copy()
    is_bound[1:-1] |= (_gaps(cells[1:], cells[:-1]) > int(_ALIKE * price**0.5)).view(np.uint64) != 0
    bounds = is_bound.nonzero()[0]

    lanes = np.empty((len(cells) + 1, 8), np.uint16)
    lanes[0], lanes[1:] = 0, cells.view(np.uint8).reshape(-1, 8)
    lanes[1:, _COUNT], lanes[1:, _WEIGHT] = 1, weight
    totals = lanes.view(np.uint64)
    np.add.accumulate(totals, out=totals)

    def sums_between(bounds: Ints) -> Reals:
        at = totals.take(bounds, axis=0)
        return (at[1:] - at[:-1]).view(np.uint16).T.astype(np.float32, order="C")

    for _ in range(_MERGE_ROUNDS):
        sums = sums_between(bounds)
        means, inverse = sums / sums[_COUNT], np.reciprocal(sums[_WEIGHT])
        gaps = means[:, 1:] - means[:, :-1]
        gaps *= gaps
        loss = np.empty(len(bounds), np.float32)
        inner = np.divide(_COLOUR_LANES @ gaps, inverse[1:] + inverse[:-1], out=loss[1:-1])
        loss[is_break.take(bounds)] = np.inf
        # A bound goes if its loss is trifling, or is worth it and less than either neighbour's.
        stays = loss >= price * _RUN_BYTES
        stays[1:-1] |= (inner > loss[:-2]) | (inner >= loss[2:])
        stays &= loss >= price * _RUN_BYTES * _TRIFLING
        bounds = bounds.compress(stays)
    return bounds, sums_between(bounds)


def _simplify(sums: Reals, price: float) -> Pixels:
    """Make cells plain where two colours are not worth `▀`'s extra bytes, then share colours.

    It returns the top and bottom colours of each run: (runs, 2).
    """
    count, mass = sums[_COUNT], sums[_WEIGHT]
    means = sums / count
    tops, bottoms = means[:3], means[4:7]
    gap = tops - bottoms
    is_split = _COLOUR_LANES[:3] @ (gap * gap) * mass >= (count + _SPLIT_BYTES / 2) * (4 * price)
    split, if_plain = is_split.nonzero()[0], (~is_split).astype(np.float32)
    colours = np.concatenate((tops - gap * (if_plain / 2), bottoms.take(split, axis=1)), axis=1)
    masses = np.concatenate((mass + mass * if_plain, mass.take(split)))

    step = min(max(1.0, _COLOUR_STEP * price**0.5), _WIDEST_COLOUR_STEP)
    shared = _shared(colours, masses, step)
    pairs = np.empty((len(count), 2), np.uint32)
    pairs[:, 0] = pairs[:, 1] = shared[: len(count)]
    pairs[:, 1][split] = shared[len(count) :]
    return pairs


def _shared(colours: Reals, masses: Reals, step: float) -> Pixels:
    """Replace each colour with the weighted mean of all those in its bin. Shape (3, colours)."""
    bins = (_BIN_KEYS @ np.rint(_TO_BINS / step @ colours)).astype(np.int32)
    order = radix_order(bins)  # bins that agree in 16 bits split each other, which is rare
    number = _numbered(bins.take(order))
    weighted = np.concatenate((colours * masses, masses[None])).take(order, axis=1)
    totals = np.add.reduceat(weighted, number.searchsorted(np.arange(number[-1] + 1)), axis=1)
    means = (totals[:3] / totals[3] + 0.5).astype(np.uint32)
    shared = np.empty(len(bins), np.uint32)
    shared[order] = (means[2] << 16 | means[1] << 8 | means[0]).take(number)
    return shared


def _numbered(keys: NDArray[np.integer]) -> Ints:
    """Number the stretches of equal keys, from 0."""
    is_new = np.zeros(len(keys), np.int64)
    is_new[1:] = keys[1:] != keys[:-1]
    return np.add.accumulate(is_new)


def _trim(gain: Reals, stretch: NDArray[np.int32], price: float) -> tuple[Ints, Ints, Reals]:
    """Find the parts of each stretch of one pen that gain: their starts, lengths and gains."""
    cells = (gain > price).nonzero()[0]
    stretch = stretch.take(cells)
    is_cut = np.ones(len(cells) + 1, np.bool_)
    is_cut[1:-1] = (cells[1:] - cells[:-1] > _LONGEST_GAP + 1) | (stretch[1:] != stretch[:-1])
    cuts = is_cut.nonzero()[0]
    first, last = cells.take(cuts[:-1]), cells.take(cuts[1:] - 1)
    return first, last + 1 - first, np.add.reduceat(gain.take(cells), cuts[:-1])


def _costs(runs: Runs, pen: Ints, gain: Reals, price: float) -> Reals:
    """Estimate the bytes of each run, with its share of a change of pen."""
    glyphs = runs.length * _GLYPH_BYTES.take(runs.top != runs.bottom)
    cost: Reals = np.where(runs.erased, _ERASE_BYTES, glyphs).astype(np.float32) + _MOVE_BYTES
    sharers = np.bincount(pen, gain > price * cost, minlength=1)
    cost += (_PEN_BYTES / np.maximum(sharers, 1)).astype(np.float32).take(pen)
    return cost

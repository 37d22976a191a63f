"""Paints with half blocks: the cells that changed if they fit the budget, or else lossily."""

from collections.abc import Callable
from functools import partial
from math import inf

import numpy as np

from termcast.arrays import Ints, Mask
from termcast.render.frame import Frame, Look
from termcast.render.pixels import Pixels
from termcast.terminal.output.ansi_file import as_lines
from termcast.terminal.output.cell_encoder import Runs, write_cells, write_runs
from termcast.terminal.output.labels import under_labels, write_labels
from termcast.terminal.output.lossy import UNKNOWN, Reals, rank_runs
from termcast.terminal.output.painter import Technique
from termcast.terminal.output.palettes import ASCII, Palette

_LOWEST_PRICE, _FIRST_PRICE, _HIGHEST_PRICE = 0.3, 150.0, 100_000.0
_FILL = 0.9  # of the budget, by the estimate; the rest is its margin of error
_AIM = 0.88  # of the budget, for the runs that pay the price
_MOST_RISE, _MOST_FALL = 3.0, 0.25  # of the price in one frame, or quality would pump
_CHANGE_COST = 8  # of a colour, beside a cell's 1
_SAMPLED_ROWS = 5  # one row of pixels in so many is enough for a guess
_GUESS_DECAY = 0.98  # so that an exact frame is tried again now and then
_FINISHING_PRICE = 8  # below this, a still view goes straight to exact
_LEAST_FOR_PICTURE = 400  # bytes, however much text there is


class HalfBlockPainter:
    """Paints two pixels a cell, and approximates a frame that is over its budget."""

    def __init__(self, palette: Palette) -> None:
        self.palette = palette
        self.is_exact = False
        self._shown: Frame | None = None
        self._wanted: Pixels | None = None
        self._price = _FIRST_PRICE
        self._bytes_a_cost = 1.0  # how the last frame compared with its estimate
        self._bytes_a_guess = 0.0  # the same for the last exact frame that did not fit
        self._overdue: Reals = np.empty(0, np.float32)

    @property
    def look(self) -> Look:
        return self.palette.look

    @property
    def shown(self) -> Pixels | None:
        return self._shown.pixels if self._shown else None

    def forget(self) -> None:
        self._shown = None
        self.is_exact = False

    def erase(self) -> bytes:
        return b""

    def assume(self, shown: Frame | None) -> None:
        """Take this as what the screen shows, after another painter has drawn on it."""
        self._shown = shown

    def paint(self, frame: Frame, budget: float) -> bytes:
        wanted = Frame(self.palette.reduce(frame.pixels), frame.labels, frame.salient)
        shown = self._shown
        if shown and shown.pixels.shape != frame.pixels.shape:
            shown = None
        earlier, self._wanted = self._wanted, wanted.pixels
        if self.palette is ASCII:  # which is cheap already
            budget = inf
        guess = 0 if self.is_exact or budget == inf else _exact_cost(shown, wanted)
        if guess * self._bytes_a_guess <= budget:
            exact = encode(shown, wanted, self.palette)
            if len(exact) <= budget:
                self._shown = wanted
                self.is_exact = True
                return exact
            self._bytes_a_guess = len(exact) / (guess or _exact_cost(shown, wanted) or inf)
        self._bytes_a_guess *= _GUESS_DECAY
        self.is_exact = False

        shown = shown or Frame(np.full_like(wanted.pixels, UNKNOWN))
        text = write_labels(shown, wanted, self.palette)
        budget = max(_LEAST_FOR_PICTURE, budget - len(text))
        pixels = shown.pixels.copy()
        if shown.labels != wanted.labels:
            pixels[under_labels(shown).repeat(2, axis=0)] = UNKNOWN
        self._shown = Frame(pixels, wanted.labels)
        if earlier is None or earlier.shape != pixels.shape:
            earlier = pixels
        lasting = ~_differing_cells(earlier, wanted.pixels)
        if self._price <= _FINISHING_PRICE and lasting.all():
            return self._paint_some_exactly(pixels, wanted, budget) + text
        return self._paint_lossily(pixels, wanted, lasting, budget) + text

    def _paint_lossily(self, pixels: Pixels, wanted: Frame, lasting: Mask, budget: float) -> bytes:
        if self._overdue.size != lasting.size:
            self._overdue = np.zeros(lasting.size, np.float32)
        ranking = rank_runs(pixels, wanted, lasting, self._overdue, self._price, self.palette)
        cost, worthwhile = ranking.cost, ranking.worthwhile
        affordable = int(cost.searchsorted(_FILL * budget / self._bytes_a_cost))
        count = max(min(1, len(cost)), affordable)
        best = partial(ranking.best, size=wanted.size)
        painted, places, count = self._paint_within(budget, pixels, best, count)
        if len(painted) > budget / 4:
            self._bytes_a_cost = len(painted) / cost[count - 1]
        demand = self._bytes_a_cost * cost[worthwhile - 1] if worthwhile else 0
        self._overdue = np.maximum(ranking.gain, 0)
        self._overdue[places] = 0
        # Move the price so that the next frame asks for just under its budget.
        change = min(_MOST_RISE, max(_MOST_FALL, demand / budget / _AIM))
        self._price = min(_HIGHEST_PRICE, max(_LOWEST_PRICE, self._price * change))
        return painted

    def _paint_some_exactly(self, pixels: Pixels, wanted: Frame, budget: float) -> bytes:
        places = np.flatnonzero(stale_cells(Frame(pixels), wanted))
        top, bottom = wanted.pixels[0::2].take(places), wanted.pixels[1::2].take(places)
        cells = Runs.of(places, np.ones_like(places), top, bottom, self.palette)
        return self._paint_within(budget, pixels, lambda n: cells.take(np.arange(n)), len(top))[0]

    def _paint_within(
        self, budget: float, pixels: Pixels, first: Callable[[int], Runs], count: int
    ) -> tuple[bytes, Ints, int]:
        """Paint as many of `count` runs as fit. Return the bytes, their cells and the count."""
        size = Frame(pixels).size
        while True:
            painted = write_runs(runs := first(count), size, self.palette)
            if len(painted) <= budget or count == 1:
                break
            count = max(1, int(count * min(0.95, budget / len(painted))))
        places, top, bottom = runs.cells()
        tops = places + places // size.columns * size.columns
        flat = pixels.reshape(-1)
        flat[tops], flat[size.columns :][tops] = top, bottom
        return painted, places, count


def encode(shown: Frame | None, wanted: Frame, palette: Palette) -> bytes:
    """Paint the exact change between two reduced frames. None is an unknown screen."""
    top, bottom = wanted.pixels[0::2].ravel(), wanted.pixels[1::2].ravel()
    places = stale_cells(shown, wanted).ravel().nonzero()[0]
    picture = write_cells(places, top.take(places), bottom.take(places), wanted.size, palette)
    return picture + write_labels(shown, wanted, palette)


def _exact_cost(shown: Frame | None, wanted: Frame) -> int:
    """Estimate a number that rises and falls with an exact frame's bytes, at little cost."""
    rows = wanted.pixels[::_SAMPLED_ROWS].ravel()
    is_stale = rows != (shown.pixels[::_SAMPLED_ROWS].ravel() if shown else UNKNOWN)
    changes = np.count_nonzero(is_stale[1:] & (rows[1:] != rows[:-1]))
    return int(np.count_nonzero(is_stale) + _CHANGE_COST * changes)


def stale_cells(shown: Frame | None, wanted: Frame) -> Mask:
    """Mark the cells of the picture that need painting: (rows, columns)."""
    if shown is None:
        return ~under_labels(wanted)
    stale = _differing_cells(shown.pixels, wanted.pixels)
    if shown.labels != wanted.labels:
        stale |= under_labels(shown)
    return stale > under_labels(wanted) if wanted.labels else stale


def _differing_cells(one: Pixels, other: Pixels) -> Mask:
    differs: Mask = one != other
    return differs[0::2] | differs[1::2]


HALF_BLOCK_TECHNIQUE = Technique(
    painter=lambda canvas: HalfBlockPainter(canvas.palette),
    still_look=lambda palette: palette.look,
    still_pixels=lambda frame, palette: palette.reduce(frame.pixels),
    still_lines=as_lines,
)

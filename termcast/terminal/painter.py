"""Keeps track of what is on a screen, and brings it as near to each frame as a budget allows."""

from collections.abc import Callable
from functools import partial

import numpy as np

from termcast.arrays import Ints, Mask
from termcast.render.frame import Frame
from termcast.render.pixels import Pixels
from termcast.terminal.cells import write_cells
from termcast.terminal.encoder import encode, stale_cells, under_labels, write_labels
from termcast.terminal.palettes import ASCII, Palette
from termcast.terminal.sketch import UNKNOWN, Reals, Strokes, sketch
from termcast.terminal.tour import tour

_LOWEST_PRICE, _FIRST_PRICE, _HIGHEST_PRICE = 0.3, 150.0, 100_000.0
_FINISHING_PRICE = 8  # below this, a still view goes straight to exact
_LEAST_FOR_PICTURE = 400  # bytes, however much text there is

Cells = tuple[Ints, Pixels, Pixels]  # flat positions, top and bottom


class Painter:
    def __init__(self, palette: Palette) -> None:
        self.palette = palette
        self.is_exact = False
        self._shown: Frame | None = None
        self._wanted: Pixels | None = None
        self._price = _FIRST_PRICE
        self._overdue: Reals = np.empty(0, np.float32)

    @property
    def shown(self) -> Pixels | None:
        return self._shown.pixels if self._shown else None

    def forget(self) -> None:
        """The screen has been cleared or disturbed."""
        self._shown, self.is_exact = None, False

    def paint(self, frame: Frame, budget: float) -> bytes:
        wanted = Frame(self.palette.reduce(frame.pixels), frame.labels, frame.salient)
        shown = self._shown
        if shown and shown.pixels.shape != frame.pixels.shape:
            shown = None
        earlier, self._wanted = self._wanted, wanted.pixels
        exact = encode(shown, wanted, self.palette)
        self.is_exact = len(exact) <= budget or self.palette is ASCII  # which is cheap already
        if self.is_exact:
            self._shown = wanted
            return exact

        shown = shown or Frame(np.full_like(wanted.pixels, UNKNOWN))
        text = write_labels(shown, wanted, self.palette)
        budget = max(_LEAST_FOR_PICTURE, budget - len(text))
        pixels = shown.pixels.copy()
        pixels[under_labels(shown).repeat(2, axis=0)] = UNKNOWN
        self._shown = Frame(pixels, wanted.labels)
        if earlier is None or earlier.shape != pixels.shape:
            earlier = pixels
        lasting = ~stale_cells(Frame(earlier), Frame(wanted.pixels))
        if lasting.all() and self._price <= _FINISHING_PRICE:
            return self._paint_some_exactly(pixels, wanted, budget) + text
        return self._paint_sketch(pixels, wanted, lasting, budget) + text

    def _paint_sketch(self, pixels: Pixels, wanted: Frame, lasting: Mask, budget: float) -> bytes:
        if self._overdue.size != lasting.size:
            self._overdue = np.zeros(lasting.size, np.float32)
        before = pixels.copy()
        strokes = sketch(
            pixels, wanted, ~under_labels(wanted), lasting, self._overdue, self._price, self.palette
        )
        painted, demand = self._paint_within(
            budget, pixels, partial(_cells_of, strokes, pixels.shape[1]), strokes.worthwhile
        )
        passed_over = ~stale_cells(Frame(before), Frame(pixels)).ravel()
        self._overdue = np.maximum(strokes.gain, 0) * passed_over
        # Move the price so that the next frame asks for just under its budget.
        change = min(3.0, max(0.25, (demand / budget / 0.96) ** 1.5))
        self._price = min(_HIGHEST_PRICE, max(_LOWEST_PRICE, self._price * change))
        return painted

    def _paint_some_exactly(self, pixels: Pixels, wanted: Frame, budget: float) -> bytes:
        places = np.flatnonzero(stale_cells(Frame(pixels), wanted))
        top, bottom = wanted.pixels[0::2].take(places), wanted.pixels[1::2].take(places)
        return self._paint_within(
            budget, pixels, lambda n: (places[:n], top[:n], bottom[:n]), len(places)
        )[0]

    def _paint_within(
        self, budget: float, pixels: Pixels, first: Callable[[int], Cells], count: int
    ) -> tuple[bytes, int]:
        """Paint as many of `count` pieces as fit. Also gives the bytes that all would take."""
        size, demand = Frame(pixels).size, 0
        while True:
            places, top, bottom = first(count)
            painted = write_cells(places, top, bottom, size, self.palette)
            demand = demand or len(painted)
            if len(painted) <= budget or count == 1:
                break
            count = max(1, int(count * min(0.95, budget / len(painted))))
        row, column = np.divmod(places, size.columns)
        pixels[2 * row, column], pixels[2 * row + 1, column] = top, bottom
        return painted, demand


def _cells_of(strokes: Strokes, columns: int, count: int) -> Cells:
    """The first strokes cell by cell, in the order of painting."""
    start, length = strokes.start[:count], strokes.length[:count]
    top, bottom = strokes.top[:count], strokes.bottom[:count]
    order = tour(start, length, top, bottom, columns)
    start, length = start[order], length[order]
    places = (start - length.cumsum() + length).repeat(length) + np.arange(length.sum())
    return places, top[order].repeat(length), bottom[order].repeat(length)

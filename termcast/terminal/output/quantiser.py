"""Reduces frame after frame to a palette, without flicker.

A palette that is chosen afresh for each frame makes flat areas jump between near colours. Here the
colour space is cut into a fixed grid, so a pixel's bin depends on its colour alone. A bin shows the
mean of its pixels, and follows that mean by one level a frame at most.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from termcast.arrays import Ints
from termcast.render.pixels import Pixels, pack, unpack

MOST_COLOURS = 256
FINEST_STEP = 14  # with smaller bins, a frame often has too many colours

# Lightness and two hues, at right angles and of unit length, so greys fall in the middle of a bin.
_AXES = np.array([(1, 1, 1), (1, 0, -1), (-1, 2, -1)]) / np.sqrt([[3], [2], [6]])
_SAMPLE_EVERY = 7  # pixels, for the means


class Quantiser:
    """Reduces pixels to a palette that changes little from frame to frame."""

    def __init__(self, step: int, most_colours: int = MOST_COLOURS) -> None:
        """Cut the colour space into bins whose side is `step`, in levels of 255."""
        self._most_colours = min(most_colours, MOST_COLOURS)
        self._bin_of, centres = _bins(step)
        self._colours = centres.copy()  # (bins, 3)
        self._was_sampled = np.zeros(len(centres), np.bool_)

    def reduce(self, pixels: Pixels) -> tuple[NDArray[np.uint8], Pixels]:
        """Reduce pixels to the palette. Return each pixel's index, and the palette."""
        bins = self._bin_of.take(pixels >> 9 & 0x7C00 | pixels >> 6 & 0x3E0 | pixels >> 3 & 0x1F)
        counts = np.bincount(bins.ravel(), minlength=len(self._colours))
        self._follow_means(pixels.ravel()[::_SAMPLE_EVERY], bins.ravel()[::_SAMPLE_EVERY])

        used = counts.nonzero()[0]
        kept = used[(-counts[used]).argsort(kind="stable")[: self._most_colours]]
        index_of = np.zeros(len(counts), np.uint8)
        index_of[kept] = np.arange(len(kept))
        if len(used) > len(kept):
            rare = np.setdiff1d(used, kept)
            gaps = self._colours[rare, None] - self._colours[kept]
            index_of[rare] = (gaps * gaps).sum(axis=2).argmin(axis=1)
        return index_of.take(bins), pack(self._colours[kept])

    def _follow_means(self, pixels: Pixels, bins: NDArray[np.uint16]) -> None:
        counts = np.bincount(bins, minlength=len(self._colours))
        sampled = counts.nonzero()[0]
        sums = np.array([np.bincount(bins, channel)[sampled] for channel in unpack(pixels).T]).T
        moves = np.rint(sums / counts[sampled, None]).astype(np.int64) - self._colours[sampled]
        is_in_view = self._was_sampled[sampled, None]
        self._colours[sampled] += np.where(is_in_view, moves.clip(-1, 1), moves)
        self._was_sampled = counts > 0


@cache
def _bins(step: int) -> tuple[NDArray[np.uint16], Ints]:
    """Return the bin of each 15-bit colour, and the middle colour of each bin."""
    keys = np.arange(1 << 15)
    rgb = np.stack([keys >> 10, keys >> 5 & 31, keys & 31], axis=1) * 8 + 4
    grid = np.rint(np.einsum("ij,nj->ni", _AXES, rgb) / step).astype(np.int64)
    _, bins = np.unique((grid[:, 0] * 1000 + grid[:, 1]) * 1000 + grid[:, 2], return_inverse=True)
    sums = np.array([np.bincount(bins, channel) for channel in rgb.T]).T
    return bins.astype(np.uint16), np.rint(sums / np.bincount(bins)[:, None]).astype(np.int64)

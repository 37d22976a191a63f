"""Finds the colour of a palette that looks most like a pixel, by distance in Oklab.

A pixel's match depends on its colour alone. There is no dithering, so nothing flickers or crawls.
"""

from typing import NamedTuple

import numpy as np

from termcast.arrays import Floats
from termcast.render.pixels import Pixels, unpack

_BITS = 6  # of each channel, that the table tells apart
_UNMATCHED = 1 << 24

# Björn Ottosson's matrices: linear sRGB to cone responses, and their cube roots to L, a, b.
_TO_CONES = np.array(
    [(0.41222, 0.53633, 0.05145), (0.21190, 0.68070, 0.10740), (0.08830, 0.28172, 0.62998)]
)
_TO_LAB = np.array(
    [(0.21045, 0.79362, -0.00407), (1.97800, -2.42859, 0.45059), (0.02590, 0.78277, -0.80868)]
)


class Grade(NamedTuple):
    """How a picture is lifted to meet a small palette, which has few dark or dull colours."""

    gamma: float = 1.0
    saturation: float = 1.0
    hue_weight: float = 1.0
    flare: float = 0.0  # stray light on the screen, which makes near-blacks match black


class Matcher:
    """Matches pixels to a palette, through a table that is filled as colours turn up."""

    def __init__(self, colours: Pixels, grade: Grade) -> None:
        self._colours = colours
        self._grade = grade
        self._table: Pixels = np.empty(0, np.uint32)

    def match(self, pixels: Pixels) -> Pixels:
        if not self._table.size:
            self._table = np.full(1 << 3 * _BITS, _UNMATCHED, np.uint32)
        keys = (pixels >> 6 & 0x3F000) | (pixels >> 4 & 0xFC0) | (pixels >> 2 & 0x3F)
        matched = self._table.take(keys)
        if matched.max(initial=0) == _UNMATCHED:
            new = np.unique(keys[matched == _UNMATCHED])
            self._table[new] = self._search(
                np.stack([new >> 12, new >> 6 & 63, new & 63], axis=1) / 63
            )
            matched = self._table.take(keys)
        return matched

    def _search(self, rgb: Floats) -> Pixels:
        gamma, saturation, hue, flare = self._grade
        wanted = _oklab(rgb**gamma, flare) * (1, hue * saturation, hue * saturation)
        offered = _oklab(unpack(self._colours) / 255, flare) * (1, hue, hue)
        # Whole numbers, so that the last bit of a cube root cannot decide a match.
        asked, had = (np.rint(lab * 2048).astype(np.int32) for lab in (wanted, offered))
        gaps = (had * had).sum(axis=1, dtype=np.int32) - 2 * (asked @ had.T)
        return np.asarray(self._colours.take(gaps.argmin(axis=1)))


def _oklab(rgb: Floats, flare: float) -> Floats:
    linear = np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
    cones = np.cbrt(np.einsum("ij,nj->ni", _TO_CONES, linear + flare))
    return np.asarray(np.einsum("ij,nj->ni", _TO_LAB, cones))

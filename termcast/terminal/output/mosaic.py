"""Fits each cell with two colours and a pattern that a block character can show.

This is block truncation coding. A cell's pixels are split at the middle of the colour channel that
varies most, and each side takes its mean. Of the four greys 10, 20, 30 and 200, the split is at
105, so the cell is 20 with 200 in one corner: `▗`.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from termcast.arrays import Ints
from termcast.render.frame import CellGeometry, Look
from termcast.render.pixels import Pixels, mean_of, pack
from termcast.terminal.output.palettes import Palette

MOSAIC_CELL = CellGeometry(2, 4)  # quadrants too are drawn at this, so that pixels stay square

# By pattern. Bit 0 is the top left pixel, and the bits go on in reading order.
_QUADRANT_GLYPHS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"
_OLDER_OCTANTS = {
    1: 0x1CEA8,
    2: 0x1CEAB,
    3: 0x1FB82,
    20: 0x1FBE6,
    40: 0x1FBE7,
    63: 0x1FB85,
    64: 0x1CEA3,
    128: 0x1CEA0,
    192: 0x2582,
    252: 0x2586,
}
_FIRST_OCTANT = 0x1CD00
_BITS = (1 << np.arange(8, dtype=np.uint8))[:, None]


def _octant_glyphs() -> str:
    """List the octants by pattern. Unicode 16 has them in order, less those it had already."""
    known = {pattern: chr(code) for pattern, code in _OLDER_OCTANTS.items()}
    for pattern, glyph in enumerate(_QUADRANT_GLYPHS):
        known[(pattern & 3) * 0b101 | (pattern >> 2) * 0b1010000] = glyph
    codes = iter(range(_FIRST_OCTANT, _FIRST_OCTANT + 256))
    return "".join(known.get(pattern) or chr(next(codes)) for pattern in range(256))


class Mosaic(NamedTuple):
    """A set of block characters, and how roughly cells are fitted to it.

    Rounding colours and leaving faint cells plain both let neighbours share a pen.
    """

    rows: int  # of pixels in a cell; there are always two columns
    glyphs: str
    light_step: int
    hue_step: int
    faintest: float  # the squared error a pixel that a second colour must remove


QUADRANTS = Mosaic(2, _QUADRANT_GLYPHS, light_step=8, hue_step=4, faintest=75)
OCTANTS = Mosaic(4, _octant_glyphs(), light_step=6, hue_step=4, faintest=15)


def mosaic_look(palette: Palette) -> Look:
    """Return how to draw for a mosaic, where a figure needs more pixels to be recognised."""
    return palette.look._replace(cell=MOSAIC_CELL, small_figure=22)


class Cells(NamedTuple):
    """Fitted cells, as flat arrays. A plain cell has one colour twice, and the pattern 0."""

    marked: Pixels  # the colour where the pattern has a bit
    unmarked: Pixels
    patterns: NDArray[np.uint8]

    def take(self, places: Ints) -> "Cells":
        return Cells(self.marked[places], self.unmarked[places], self.patterns[places])


def fit(pixels: Pixels, mosaic: Mosaic, palette: Palette) -> Cells:
    """Fit two colours and a pattern to each cell of a picture drawn at MOSAIC_CELL."""
    samples = _samples(pixels, mosaic)  # (channels, pixels of a cell, cells)
    count = samples.shape[1]
    low, high = samples.min(axis=1), samples.max(axis=1)
    red, green, blue = high - low
    above = samples > ((low + high) >> 1)[:, None]
    is_green, is_red = green >= np.maximum(red, blue), red >= blue
    marks = (above[1] & is_green) | (((above[0] & is_red) | (above[2] & ~is_red)) & ~is_green)

    marked = marks.sum(axis=0, dtype=np.int16).astype(np.float32)
    total, sums = samples.sum(axis=1, dtype=np.int16), (samples * marks).sum(axis=1, dtype=np.int16)
    means = np.array([sums / np.maximum(marked, 1), (total - sums) / (count - marked)])
    gap = means[0] - means[1]
    gain = (gap * gap).sum(axis=0) * (marked * (count - marked) / count**2)
    np.copyto(means, total / np.float32(count), where=gain < mosaic.faintest)

    # Lightness and hue are rounded apart, or a grey that darkens would pass through tints.
    light = means.sum(axis=1, keepdims=True) / 3
    rounded = _rounded(light, mosaic.light_step) + _rounded(means - light, mosaic.hue_step)
    rgb = rounded.clip(0, 255).astype(np.uint32)
    first, second = palette.reduce(pack(rgb.swapaxes(1, 2)))
    patterns = (marks * _BITS[:count]).sum(axis=0, dtype=np.uint8) * (first != second)
    return Cells(first, second, patterns)


def as_pixels(cells: Cells, mosaic: Mosaic, columns: int) -> Pixels:
    """Return the pixels that a terminal shows for these cells, at MOSAIC_CELL."""
    marks = np.unpackbits(cells.patterns[None], axis=0, count=2 * mosaic.rows, bitorder="little")
    colours = np.where(marks, cells.marked, cells.unmarked).reshape(mosaic.rows, 2, -1, columns)
    pixels = colours.transpose(2, 0, 3, 1).reshape(-1, 2 * columns)
    return pixels.repeat(MOSAIC_CELL.down // mosaic.rows, axis=0)


def _rounded(levels: NDArray[np.float32], step: int) -> NDArray[np.float32]:
    return np.asarray(np.rint(levels / step) * step)


def _samples(pixels: Pixels, mosaic: Mosaic) -> NDArray[np.int16]:
    if mosaic.rows == 2:
        pixels = mean_of(pixels[0::2], pixels[1::2])
    by_place = pixels.reshape(-1, mosaic.rows, pixels.shape[1] // 2, 2).transpose(1, 3, 0, 2)
    flat = by_place.reshape(2 * mosaic.rows, -1)
    return np.array([flat >> 16, flat >> 8, flat], np.uint8).astype(np.int16)

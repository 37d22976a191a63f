"""Draws a frame's words into an image, as a terminal would show them."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from termcast.arrays import Mask, enlarged
from termcast.render.frame import CellGeometry, Label
from termcast.render.pixels import unpack
from termcast.terminal.output.palettes import Palette
from termcast.text import graphemes, plain_ascii, width_of

# A cell of Pillow's bitmap font, which has only Latin-1.
_FONT_CELL = CellGeometry(6, 12)
_LAST_IN_FONT = "\xff"
_METER_PARTS = {"█": np.s_[2:-2, :], "░": np.s_[2:-2:2, ::2]}


def scale_for_words(cell: CellGeometry) -> int:
    """Return the least scale at which a picture's cells are large enough to hold letters."""
    return max(-(-_FONT_CELL.across // cell.across), -(-_FONT_CELL.down // cell.down))


def draw_words(
    rgb: NDArray[np.uint8], labels: Iterable[Label], cell: CellGeometry, palette: Palette
) -> None:
    """Draw the labels on an image whose cells have that size, unless letters would not fit."""
    if scale_for_words(cell) > 1:
        return
    for column, row, text, *colours in labels:
        ink, paper = unpack(palette.nearest(np.array([colours], np.uint32)))[0]
        rgb[cell.pixels_of(column, row, width_of(text))] = paper
        for letter in graphemes(palette.spell(text)):
            rgb[cell.pixels_of(column, row, 1)][_glyph(letter, cell)] = ink
            column += width_of(letter)


@lru_cache(maxsize=512)
def _glyph(letter: str, cell: CellGeometry) -> Mask:
    """Return a letter's ink in one cell: the font's own, enlarged a whole number of times."""
    mask = np.zeros((cell.down, cell.across), np.bool_)
    if letter in _METER_PARTS:
        mask[_METER_PARTS[letter]] = True
        return mask
    composed = unicodedata.normalize("NFC", letter)[0]
    stand_in = composed if composed <= _LAST_IN_FONT else plain_ascii(letter)[0]
    image = Image.new("1", (_FONT_CELL.across, _FONT_CELL.down))
    ImageDraw.Draw(image).text((0, 0), stand_in, 1, ImageFont.load_default_imagefont())
    zoom = min(cell.across // _FONT_CELL.across, cell.down // _FONT_CELL.down)
    ink = enlarged(np.array(image), zoom)
    height, width = ink.shape
    top, left = (cell.down - height) // 2, (cell.across - width) // 2
    mask[top : top + height, left : left + width] = ink
    return mask

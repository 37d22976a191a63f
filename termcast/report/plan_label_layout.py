"""The image under a floor plan, which keeps its labels and lines off each other's text."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import product
from math import ceil, floor

import numpy as np
from PIL import Image, ImageDraw, ImageFont

Colour = tuple[int, int, int]
Point = tuple[float, float]
Font = ImageFont.FreeTypeFont | ImageFont.ImageFont

MARGIN = 40  # pixels, round the grid

_REACH = 6  # how many steps a tag may be from what it names


class Sheet:
    """Remembers which pixels hold text. A label goes only where there is none."""

    def __init__(self, image: Image.Image, cell: int, columns: int) -> None:
        self.image = image
        self.cell = cell  # its side, in pixels
        self.draw = ImageDraw.Draw(image)
        self.draw.font = ImageFont.load_default(13)
        self._columns = columns
        self._has_text = np.zeros((image.height, image.width), np.bool_)

    def centre(self, index: int) -> Point:
        """Give the middle of the cell with this flat index."""
        row, column = divmod(index, self._columns)
        return MARGIN + (column + 0.5) * self.cell, MARGIN + (row + 0.5) * self.cell

    def write(
        self, at: Point, text: str, ink: Colour | str, anchor: str = "la", font: Font | None = None
    ) -> None:
        """Write text just there, and keep whatever comes later off it."""
        self.draw.text(at, text, ink, font, anchor)
        self._has_text[self._box(at, text, anchor, font)] = True

    def is_free(self, at: Point, text: str, anchor: str, font: Font | None = None) -> bool:
        """Could this text be written there, inside the image and over no other?"""
        rows, columns = self._box(at, text, anchor, font)
        pixels = self._has_text[rows, columns]
        is_inside = pixels.shape == (rows.stop - rows.start, columns.stop - columns.start)
        return is_inside and min(rows.start, columns.start) > 0 and not pixels.any()

    def tag(self, near: Point, text: str, colour: Colour, avoid: Iterable[Point]) -> None:
        """Write white on a colour, at the nearest free place that is clear of these points."""
        step = max(self.cell, 20) / 2
        half_width = (self.draw.textlength(text) + self.cell) / 2
        half_height = (13 + self.cell) / 2
        close = [p for p in avoid if max(abs(p[0] - near[0]), abs(p[1] - near[1])) < 20 * step]
        offsets = sorted(product(range(-_REACH, _REACH + 1), repeat=2), key=np.linalg.norm)
        for x, y in ((near[0] + across * step, near[1] + down * step) for down, across in offsets):
            is_clear = all(abs(x - a) >= half_width or abs(y - b) >= half_height for a, b in close)
            if is_clear and self.is_free((x, y), f"|{text}|", "mm"):
                rows, columns = self._box((x, y), f"|{text}|", "mm", None)
                self._has_text[rows, columns] = True
                corners = columns.start, rows.start, columns.stop - 1, rows.stop - 1
                self.draw.rounded_rectangle(corners, 4, colour)
                self.draw.text((x, y), text, "white", anchor="mm")
                return

    @contextmanager
    def behind_text(self) -> Iterator[ImageDraw.ImageDraw]:
        """Give a pen whose marks leave a gap wherever there is text."""
        layer = self.image.copy()
        yield ImageDraw.Draw(layer)
        self.image.paste(layer, mask=Image.fromarray(~self._has_text))

    def _box(self, at: Point, text: str, anchor: str, font: Font | None) -> tuple[slice, slice]:
        left, top, right, bottom = self.draw.textbbox(at, text, font, anchor)
        rows = slice(max(0, floor(top) - 1), ceil(bottom) + 1)
        return rows, slice(max(0, floor(left) - 1), ceil(right) + 1)

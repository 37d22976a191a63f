"""A frame, which is all that is on the screen: a picture, and words over it."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from termcast.arrays import Mask
from termcast.render.pixels import Pixels
from termcast.render.view_contents import ViewContents
from termcast.text import fit, fit_end, widest, width_of


class Size(NamedTuple):
    """A width and a height, in terminal cells."""

    columns: int
    rows: int

    @property
    def is_drawable(self) -> bool:
        return 0 < self.columns <= MAX_SIZE.columns and 0 < self.rows <= MAX_SIZE.rows

    def __str__(self) -> str:
        return f"{self.columns}x{self.rows}"


MAX_SIZE = Size(999, 499)


class CellGeometry(NamedTuple):
    """How many of a frame's pixels one terminal cell holds."""

    across: int
    down: int
    stretch: float = 1.0  # a pixel's height over its width, on the screen

    def shape_of(self, size: Size) -> tuple[int, int]:
        """Give the height and width of the pixels that fill so many cells."""
        return size.rows * self.down, size.columns * self.across

    def pixels_of(self, column: int, row: int, columns: int, rows: int = 1) -> tuple[slice, slice]:
        """Give an index for the pixels under a rectangle of cells."""
        down, across = self.down, self.across
        return np.s_[
            row * down : (row + rows) * down, column * across : (column + columns) * across
        ]


HALF_BLOCKS = CellGeometry(1, 2)


class Look(NamedTuple):
    """How to draw a frame, so that it suits the way in which it will be painted."""

    cell: CellGeometry = HALF_BLOCKS
    high_contrast: bool = False  # few colours: floor and ceiling are dark, so that walls stand out
    text_markers: bool = False  # one pixel a cell: the crosshair and the arrows are characters
    colourless: bool = False
    small_figure: int = 14  # pixels; a shorter character is outlined, and drawn larger than life
    is_lively: bool = True  # shots light the room and the hand sways, if the link can afford it


USUAL_LOOK = Look()


class Label(NamedTuple):
    """Text on a frame, with its place in cells and its colours."""

    column: int
    row: int
    text: str
    ink: int
    paper: int


@dataclass(eq=False)
class Frame:
    pixels: Pixels  # (height, width)
    labels: list[Label] = field(default_factory=list)  # none overlaps another
    salient: Mask | None = None  # pixels to keep sharp; it may stop short of the last rows
    cell: CellGeometry = HALF_BLOCKS
    bar_rows: int = 0  # how many rows the status bar takes, at the bottom
    contents: ViewContents | None = None  # of its view, if it has one

    @classmethod
    def filled(cls, size: Size, cell: CellGeometry, colour: int) -> "Frame":
        return cls(np.full(cell.shape_of(size), colour, np.uint32), cell=cell)

    @property
    def size(self) -> Size:
        return _size_of(self.pixels.shape, self.cell)

    @property
    def view_rows(self) -> int:
        return self.size.rows - self.bar_rows

    def write(self, column: int, row: int, text: str, ink: int, paper: int) -> None:
        """Put text on the frame, made safe and cut at the edge. Its paper covers the picture."""
        columns, rows = self.size
        column = max(0, column)
        if not (0 <= row < rows and width_of(text := fit(text, columns - column))):
            return
        if not text.isascii():  # leave room, so that no terminal spills an emoji onto the picture
            text = fit(text + " " * (widest(text) - width_of(text)), columns - column)
        stop = column + width_of(text)
        self.labels = [
            part
            for old in self.labels
            for part in (_outside(old, column, stop) if old.row == row else [old])
        ]
        self.labels.append(Label(column, row, text, ink, paper))
        self.pixels[self.cell.pixels_of(column, row, stop - column)] = paper


@lru_cache(maxsize=256)
def _size_of(shape: tuple[int, ...], cell: CellGeometry) -> Size:
    return Size(shape[1] // cell.across, shape[0] // cell.down)


def _outside(label: Label, start: int, stop: int) -> list[Label]:
    """Give what is left of a label on either side of the columns from `start` to `stop`."""
    width = width_of(label.text)
    if label.column + width <= start or stop <= label.column:
        return [label]
    before = fit(label.text, start - label.column)
    after = fit_end(label.text, label.column + width - stop)
    parts = (
        label._replace(text=before),
        label._replace(column=label.column + width - width_of(after), text=after),
    )
    return [part for part in parts if width_of(part.text)]

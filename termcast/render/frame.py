"""What is to be on the screen: a picture, and words over it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from termcast.arrays import Mask
from termcast.render.pixels import Pixels
from termcast.text import fit, fit_end, widest, width_of


class Size(NamedTuple):
    """In terminal cells. A cell is one pixel wide and two tall."""

    columns: int
    rows: int

    @property
    def is_drawable(self) -> bool:
        return 0 < self.columns <= MAX_SIZE.columns and 0 < self.rows <= MAX_SIZE.rows

    def __str__(self) -> str:
        return f"{self.columns}x{self.rows}"


MAX_SIZE = Size(999, 499)


class Look(NamedTuple):
    """How to draw for a terminal that can show less than most."""

    high_contrast: bool = False  # few colours: floor and ceiling are dark, so that walls stand out
    text_markers: bool = False  # one pixel a cell: the crosshair and the arrows are characters
    colourless: bool = False


FULL_LOOK = Look()


class Label(NamedTuple):
    column: int
    row: int
    text: str
    ink: int
    paper: int


@dataclass(eq=False)
class Frame:
    pixels: Pixels  # (2 × rows, columns)
    labels: list[Label] = field(default_factory=list)  # none overlaps another
    salient: Mask | None = None  # pixels to keep sharp; it may stop short of the last rows

    @property
    def size(self) -> Size:
        return Size(self.pixels.shape[1], self.pixels.shape[0] // 2)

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
        self.pixels[2 * row : 2 * row + 2, column:stop] = paper


def _outside(label: Label, start: int, stop: int) -> list[Label]:
    """What is left of a label on either side of some columns."""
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

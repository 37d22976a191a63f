"""The grid as an array that remembers where in the file each cell is."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from termcast.arrays import Mask
from termcast.level.diagnostics import Location, Source
from termcast.level.flood_fill import label_regions

Cells = NDArray[np.uint8]  # (rows, columns) of ASCII codes

SPAWNS = "NESW"  # clockwise
VOID = ord(" ")
NOT_ASCII = "\x7f"


def where(cells: Cells, symbols: Iterable[str]) -> Mask:
    """Find the cells that hold any of these symbols."""
    wanted = np.zeros(256, np.bool_)
    wanted[[ord(symbol) for symbol in symbols if len(symbol) == 1]] = True
    return wanted[cells]


@dataclass(frozen=True, eq=False)
class Grid:
    """A map's rows as an array, with the place of each cell in the file."""

    cells: Cells  # short rows are filled out with void
    symbols: str  # each one that occurs
    source: Source
    first_line: int
    blanks: Mask | None = None  # floor that is written as spaces

    @classmethod
    def of(cls, rows: list[str], source: Source, first_line: int) -> "Grid":
        """Make a grid of rows that start at `first_line` of `source`."""
        width = max(map(len, rows))
        text = "".join(row.ljust(width) for row in rows)
        if not text.isascii():
            text = re.sub(r"[^\0-\x7f]", NOT_ASCII, text)
        cells = np.frombuffer(text.encode(), np.uint8).reshape(-1, width)
        symbols = "".join(char for char in map(chr, range(128)) if char in text)
        return cls(cells, symbols, source, first_line)

    @property
    def lines(self) -> range:
        return range(self.first_line, self.first_line + len(self.cells))

    def holds(self, location: Location) -> bool:
        """Is this location on one of the grid's lines?"""
        return location.source is self.source and location.line in self.lines

    def inner_spaces(self) -> Mask:
        """Find the spaces that are not joined to the outside by other spaces."""
        spaces = self.cells == VOID
        regions, firsts = label_regions(spaces)
        is_inner = np.arange(len(firsts) + 1) > 0
        is_inner[np.concatenate((regions[0], regions[-1], regions[:, 0], regions[:, -1]))] = False
        return is_inner[regions]

    def location(self, index: int, width: int = 1) -> Location:
        """Give the place in the file of the cell with this flat index."""
        row, column = divmod(int(index), self.cells.shape[1])
        return Location(self.source, self.first_line + row, column + 1, width)

    def written(self, index: int) -> str:
        """Give a cell's character as the file has it, even if it is not ASCII."""
        location = self.location(index)
        return self.source.lines[location.line - 1][location.column - 1 : location.column] or " "

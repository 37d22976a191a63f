"""Grids whose tabs or spaces mean something, because `TAB_WIDTH` or `SPACES` says so."""

from dataclasses import replace

import numpy as np

from termcast.level.diagnostics import Source
from termcast.level.grid import Grid
from termcast.level.read.sections import Sections, check_grid_size
from termcast.level.symbol_types import LevelSettings


def read_grid(source: Source, sections: Sections, settings: LevelSettings) -> Grid:
    """Make the grid, with its tabs and spaces read as the settings say. Raises TooLargeError."""
    rows = sections.rows
    first = sections.first_line
    if settings.tab_width:
        rows = [row.expandtabs(settings.tab_width) for row in rows]
        check_grid_size(max(map(len, rows)), len(rows))
        # So that a cell's column in a diagnostic is its column in the lines that are quoted.
        lines = source.lines[: first - 1] + rows + source.lines[first - 1 + len(rows) :]
        source = replace(source, lines=lines)
    grid = Grid.of(rows, source, first)
    if settings.spaces != "FLOOR":
        return grid
    inside = grid.inner_spaces()
    return replace(grid, cells=np.where(inside, np.uint8(ord("0")), grid.cells), blanks=inside)

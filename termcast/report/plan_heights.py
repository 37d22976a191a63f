"""Marks the heights of floors and ceilings on a floor plan."""

from collections import defaultdict
from itertools import product
from math import inf

import numpy as np
from PIL import ImageDraw, ImageFont

from termcast.arrays import Floats, Mask
from termcast.level.flood_fill import label_regions
from termcast.level.sectors import STEP, Sector, Sectors
from termcast.report.plan_label_layout import MARGIN, Point, Sheet

FLOOR_INK = 40, 36, 50
CEILING_INK = 84, 0, 150

_MOST_LABELS = 2000
_MOST_TRIES = 40  # cells, for each label


def draw_edges(sheet: Sheet, sectors: Sectors, shape: tuple[int, ...]) -> None:
    """Draw steps as thin lines, ledges as thick ones, and changes of ceiling as dotted ones."""
    numbers = sectors.by_cell(shape)
    is_open = ~np.array([sector.is_wall for sector in sectors.all])[numbers]
    floors = np.array([sector.zone.floor for sector in sectors.all])[numbers]
    ceilings = np.array([min(_ceiling(sector), 1e9) for sector in sectors.all])[numbers]
    with sheet.behind_text() as pen:
        for start, end, _ in _changes(ceilings, is_open, sheet.cell):
            _draw_dots(pen, start, end)
        for start, end, rise in _changes(floors, is_open, sheet.cell):
            pen.line((start, end), FLOOR_INK, 3 if rise > STEP + 1e-6 else 1)


def write_heights(sheet: Sheet, sectors: Sectors, shape: tuple[int, ...]) -> None:
    """Label each stretch of like cells: its ceiling at a cell's top, and its floor at the foot."""
    texts = [("", "") if sector.is_wall else _texts(sector) for sector in sectors.all]
    kinds = list(dict.fromkeys([("", ""), ("1", "0"), *texts]))  # the first two need no label
    by_cell = np.array([kinds.index(each) for each in texts])[sectors.by_cell(shape)]
    stretches, _ = label_regions(by_cell * (by_cell > 1))
    cells = defaultdict(list)
    for cell in np.flatnonzero(stretches).tolist():
        cells[stretches.flat[cell]].append(cell)
    # The second style is for a stretch whose every cell has a letter: it fits above and below one.
    styles = (ImageFont.load_default(10), 3), (ImageFont.load_default(8), 0.5)
    for stretch in sorted(cells.values(), key=len)[:_MOST_LABELS]:  # the small have least choice
        ceiling, floor = kinds[by_cell.flat[stretch[0]]]
        centres = list(map(sheet.centre, stretch[:_MOST_TRIES]))
        for (font, inset), (x, y) in product(styles, centres):
            reach = sheet.cell / 2 - inset
            top, foot = (x, y - reach), (x, y + reach)
            if sheet.is_free(top, ceiling, "mt", font) and sheet.is_free(foot, floor, "ms", font):
                sheet.write(top, ceiling, CEILING_INK, "mt", font)
                sheet.write(foot, floor, FLOOR_INK, "ms", font)
                break


def _ceiling(sector: Sector) -> float:
    return inf if sector.has_sky else sector.zone.top


def _texts(sector: Sector) -> tuple[str, str]:
    """Give the labels of a sector's ceiling and of its floor, such as `2.5` and `0>1`."""
    ceiling = "sky" if sector.has_sky else f"{sector.zone.top:g}"
    return ceiling, ">".join(f"{height:g}" for height in sector.zone.floors)


def _changes(heights: Floats, is_open: Mask, cell: int) -> list[tuple[Point, Point, float]]:
    """List the sides between open cells of different heights, with the size of each change."""
    sides: list[tuple[Point, Point, float]] = []
    for axis in (0, 1):
        both_open = np.delete(is_open, 0, axis) & np.delete(is_open, -1, axis)
        rises = np.abs(np.diff(heights, axis=axis)) * both_open
        for row, column in np.argwhere(rises).tolist():
            x, y = MARGIN + (column + 1) * cell, MARGIN + (row + 1) * cell
            start = (x, y - cell) if axis else (x - cell, y)
            sides.append((start, (x, y), rises[row, column]))
    return sides


def _draw_dots(pen: ImageDraw.ImageDraw, start: Point, end: Point) -> None:
    for x, y in np.linspace(start, end, 9)[1::2].tolist():
        pen.rectangle((x - 1, y - 1, x + 1, y + 1), CEILING_INK)

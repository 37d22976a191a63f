"""A map's floor plan as an image, with its faults marked."""

from itertools import chain

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from termcast.level.diagnostics import Diagnostic, Rule
from termcast.level.grid import SPAWNS, Grid, where
from termcast.level.symbol_types import DoorType, WallType
from termcast.level.validate import Report
from termcast.report.text import SHOWN_PER_RULE

COLOURS = {
    "void": (24, 26, 32),
    "wall": (92, 100, 120),
    "floor": (232, 228, 216),
    "door": (150, 102, 56),
    "thing": (186, 204, 170),
    "spawn": (20, 140, 70),
    "way to a leak": (110, 180, 240),
    "unreachable": (244, 196, 96),
    "error": (226, 32, 48),
    "warning": (200, 110, 230),
}
_INK = (200, 204, 214)
_TARGET_SIDE, _LARGEST_CELL = 1600, 28  # pixels
_MARGIN, _LINE_HEIGHT = 40, 18
_MAX_CAPTIONS, _MAX_LETTERS = 12, 5000


def draw_plan(report: Report, grid: Grid) -> Image.Image:
    rows, columns = grid.cells.shape
    cell = max(1, min(_LARGEST_CELL, _TARGET_SIDE // max(rows, columns)))
    captions = report.diagnostics[:_MAX_CAPTIONS]
    below = _MARGIN + rows * cell + _LINE_HEIGHT
    size = (max(columns * cell, 800) + 2 * _MARGIN, below + (len(captions) + 3) * _LINE_HEIGHT)
    image = Image.new("RGB", size, COLOURS["void"])
    cells = Image.fromarray(_cell_colours(report, grid))
    image.paste(
        cells.resize((columns * cell, rows * cell), Image.Resampling.NEAREST), (_MARGIN,) * 2
    )

    draw = ImageDraw.Draw(image)
    draw.font = ImageFont.load_default(13)
    _draw_axes(draw, grid, cell)
    if cell >= 12:
        _draw_letters(draw, grid, cell)
    for number, fault in reversed(list(enumerate(report.diagnostics, 1))):
        _draw_ring(draw, fault, grid, cell, str(number) if number <= len(captions) else "")
    _draw_key(draw, below)
    for number, fault in enumerate(captions, 1):
        at = f"{fault.location.line}:{fault.location.column}  " if fault.location else ""
        caption = f"{number}.  {at}{fault.rule}: {fault.message}"
        draw.text((_MARGIN, below + (number + 0.5) * _LINE_HEIGHT), caption, _INK)
    if more := report.totals.total() - len(captions):
        y = below + (len(captions) + 1.5) * _LINE_HEIGHT
        draw.text((_MARGIN, y), f"... and {more:,} more", _INK)
    return image


def _cell_colours(report: Report, grid: Grid) -> NDArray[np.uint8]:
    roles = {" ": "void", "0": "floor", "1": "wall"} | dict.fromkeys(SPAWNS, "spawn")
    for symbol, kind in report.legend.types.items():
        is_wall, is_door = isinstance(kind, WallType), isinstance(kind, DoorType)
        roles[symbol] = "wall" if is_wall else "door" if is_door else "thing"
    palette = np.array([COLOURS[roles.get(chr(code), "error")] for code in range(128)], np.uint8)
    colours = palette[grid.cells]
    bare_floor = grid.cells == ord("0")

    leaks = [fault for fault in report.diagnostics if fault.rule == Rule.LEAK]
    for trail in (fault.trail for fault in leaks[:SHOWN_PER_RULE] if fault.trail):
        lines, columns = np.fromiter(chain.from_iterable(trail()), np.int32).reshape(-1, 2).T
        walked = np.zeros_like(bare_floor)
        walked[lines - grid.first_line, columns - 1] = True
        colours[walked & bare_floor] = COLOURS["way to a leak"]
    for rule, role in ((Rule.UNREACHABLE, "unreachable"), (Rule.LEAK, "error")):
        if areas := [f.area for f in report.diagnostics if f.rule == rule and f.area]:
            colours[np.isin(areas[0].labels, [area.label for area in areas])] = COLOURS[role]
    return colours


def _centre(row: int, column: int, cell: int) -> tuple[float, float]:
    return _MARGIN + (column + 0.5) * cell, _MARGIN + (row + 0.5) * cell


def _draw_axes(draw: ImageDraw.ImageDraw, grid: Grid, cell: int) -> None:
    """Line and column numbers, as an editor counts them."""
    rows, columns = grid.cells.shape
    step = next(step for step in (1, 2, 5, 10, 20, 50) if step * cell >= _LARGEST_CELL + step // 3)
    for column in range(step - 1, columns, step):
        draw.text((_centre(0, column, cell)[0], _MARGIN - 12), str(column + 1), _INK, anchor="mm")
    for row in range(-grid.first_line % step, rows, step):
        at = (_MARGIN - 6, _centre(row, 0, cell)[1])
        draw.text(at, str(grid.first_line + row), _INK, anchor="rm")


def _draw_letters(draw: ImageDraw.ImageDraw, grid: Grid, cell: int) -> None:
    for row, column in np.argwhere(~where(grid.cells, "01 "))[:_MAX_LETTERS].tolist():
        symbol = chr(grid.cells[row, column])
        ink = "white" if symbol in SPAWNS else "black"
        draw.text(
            _centre(row, column, cell), symbol if "!" <= symbol <= "~" else "?", ink, anchor="mm"
        )


def _draw_ring(
    draw: ImageDraw.ImageDraw, fault: Diagnostic, grid: Grid, cell: int, number: str
) -> None:
    location = fault.location
    if location is None or location.source is not grid.source or location.line < grid.first_line:
        return
    x, y = _centre(location.line - grid.first_line, location.column - 1, cell)
    radius, colour = max(9, 0.8 * cell), COLOURS[fault.severity]
    draw.circle((x, y), radius, outline=colour, width=3)
    draw.text(
        (x + radius, y - radius), number, "white", anchor="mm", stroke_width=3, stroke_fill=colour
    )


def _draw_key(draw: ImageDraw.ImageDraw, y: int) -> None:
    x = float(_MARGIN)
    for name, colour in COLOURS.items():
        draw.rectangle((x, y + 2, x + 11, y + 13), colour, outline=_INK)
        draw.text((x + 16, y), name, _INK)
        x += 30 + draw.textlength(name)

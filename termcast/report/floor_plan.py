"""A map's floor plan as an image, with its heights, signals and faults marked."""

from collections import defaultdict
from itertools import chain, product

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from termcast.arrays import Mask
from termcast.level.diagnostics import Diagnostic, Rule
from termcast.level.flood_fill import label_regions
from termcast.level.grid import SPAWNS, Grid, where
from termcast.level.sectors import STEP, Sectors
from termcast.level.symbol_types import (
    BillboardType,
    CharacterType,
    CollectibleType,
    DoorType,
    DropType,
    ElevatorType,
    ItemType,
    RelicType,
    SwitchType,
    WallType,
    WeaponType,
)
from termcast.level.validate import Report
from termcast.report.text import SHOWN_PER_RULE

COLOURS = {
    "void": (24, 26, 32),
    "wall": (92, 100, 120),
    "floor": (232, 228, 216),
    "door": (150, 102, 56),
    "exit": (60, 220, 130),
    "switch": (64, 180, 224),
    "monster": (240, 150, 140),
    "weapon": (255, 170, 60),
    "item": (250, 232, 90),
    "pickup": (170, 220, 240),
    "prop": (186, 204, 170),
    "spawn": (20, 140, 70),
    "lift": (120, 214, 206),
    "hurts": (200, 110, 90),
    "signal": (0, 130, 190),
    "way to a leak": (110, 180, 240),
    "unreachable": (244, 196, 96),
    "error": (226, 32, 48),
    "warning": (200, 110, 230),
}
_ROLES: dict[type, str] = {
    WallType: "wall",
    DoorType: "door",
    ElevatorType: "exit",
    SwitchType: "switch",
    CharacterType: "monster",
    WeaponType: "weapon",
    ItemType: "item",
    RelicType: "item",
    CollectibleType: "pickup",
    DropType: "pickup",
    BillboardType: "prop",
}
_INK, _AT_INK, _EDGE = (200, 204, 214), (250, 210, 110), (40, 36, 50)
_TARGET_SIDE, _LARGEST_CELL = 1600, 28  # pixels
_MARGIN, _LINE_HEIGHT = 40, 18
_MAX_CAPTIONS, _MAX_LETTERS, _MAX_ENDS = 12, 5000, 8


def draw_plan(report: Report, grid: Grid) -> Image.Image:
    rows, columns = grid.cells.shape
    cell = max(1, min(_LARGEST_CELL, _TARGET_SIDE // max(rows, columns)))
    captions = report.diagnostics[:_MAX_CAPTIONS]
    below = _MARGIN + rows * cell + 5 * _LINE_HEIGHT
    size = (max(columns * cell, 800) + 2 * _MARGIN, below + (len(captions) + 3) * _LINE_HEIGHT)
    image = Image.new("RGB", size, COLOURS["void"])
    cells = Image.fromarray(_cell_colours(report, grid))
    image.paste(
        cells.resize((columns * cell, rows * cell), Image.Resampling.NEAREST), (_MARGIN,) * 2
    )

    draw = ImageDraw.Draw(image)
    draw.font = ImageFont.load_default(13)
    _draw_axes(draw, grid, cell)
    if report.sectors and cell >= 6:
        _draw_heights(draw, report.sectors, grid, cell)
    _draw_signals(draw, report, grid, cell)
    if cell >= 12:
        _draw_letters(draw, grid, cell)
    for number, fault in reversed(list(enumerate(report.diagnostics, 1))):
        _draw_ring(
            draw,
            fault,
            [grid, report.overlay],
            cell,
            str(number) if number <= len(captions) else "",
        )
    _draw_key(draw, below - 3 * _LINE_HEIGHT, image.width)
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
    roles |= {symbol: _ROLES[type(kind)] for symbol, kind in report.legend.types.items()}
    palette = np.array([COLOURS[roles.get(chr(code), "error")] for code in range(128)], np.uint8)
    colours = palette[grid.cells]
    bare_floor = grid.cells == ord("0")
    if report.sectors:
        colours[bare_floor] = _floor_colours(report.sectors)[
            report.sectors.by_cell(bare_floor.shape)
        ][bare_floor]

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


def _floor_colours(sectors: Sectors) -> NDArray[np.uint8]:
    """By sector. The highest floor is the lightest."""
    zones = [sector.zone for sector in sectors.all]
    floors = np.array([zone.floor for zone in zones])
    depths = (floors.max() - floors) / max(1, np.ptp(floors))
    roles = ("hurts" if zone.damage else "lift" if zone.is_lift else "floor" for zone in zones)
    return np.asarray([COLOURS[role] for role in roles] * (1 - 0.4 * depths[:, None]), np.uint8)


def _draw_heights(draw: ImageDraw.ImageDraw, sectors: Sectors, grid: Grid, cell: int) -> None:
    """Steps are thin lines and ledges thick ones. Each level stretch of floor has its height."""
    numbers = sectors.by_cell(grid.cells.shape)
    is_open = ~np.array([sector.is_wall for sector in sectors.all])[numbers]
    floors = np.array([sector.zone.floor for sector in sectors.all])[numbers]
    for turned in (False, True):
        heights, opens = (floors.T, is_open.T) if turned else (floors, is_open)
        rises = np.abs(np.diff(heights)) * (opens[:, 1:] & opens[:, :-1])
        for along, across in np.argwhere(rises).tolist():
            ends = [(_MARGIN + (across + 1) * cell, _MARGIN + (along + n) * cell) for n in (0, 1)]
            width = 3 if rises[along, across] > STEP + 1e-6 else 1
            draw.line([end[::-1] for end in ends] if turned else ends, _EDGE, width)
    if cell < 20:
        return
    small = ImageFont.load_default(9)
    for stops in {sector.zone.floors for sector in sectors.all} - {(0,)}:
        alike = np.array([sector.zone.floors == stops for sector in sectors.all])[numbers]
        for first in label_regions(alike & is_open)[1].tolist():
            x, y = _centre_of(first, grid, cell)
            text = "\n>".join(f"{height:g}" for height in stops)
            draw.text((x - cell / 2 + 3, y - cell / 2 + 1), text, _EDGE, small, spacing=0)


def _draw_signals(draw: ImageDraw.ImageDraw, report: Report, grid: Grid, cell: int) -> None:
    """A line from each sender to each thing that awaits it, with the signal's name."""
    places: list[tuple[object, Mask]] = [
        (kind, where(grid.cells, [symbol]))
        for symbol, kind in report.legend.types.items()
        if getattr(kind, "sends", "") or getattr(kind, "awaits", "")
    ]
    if sectors := report.sectors:
        for zone in {each.zone: 0 for each in sectors.all if each.zone.sends or each.zone.awaits}:
            is_own = np.array([each.zone is zone and not each.is_wall for each in sectors.all])
            places.append((zone, is_own[sectors.by_cell(grid.cells.shape)]))
    ends: dict[tuple[str, str], list[tuple[float, float]]] = defaultdict(list)
    for (kind, cells), key in product(places, ("sends", "awaits")):
        firsts = label_regions(cells)[1][:_MAX_ENDS].tolist()
        ends[getattr(kind, key, ""), key] += (_centre_of(at, grid, cell) for at in firsts)
    for name in sorted({name for name, _ in ends if name}):
        for start, end in product(
            ends[name, "sends"][:_MAX_ENDS], ends[name, "awaits"][:_MAX_ENDS]
        ):
            draw.line((start, end), COLOURS["signal"], 2)
            draw.circle(end, max(2, cell / 2.5), outline=COLOURS["signal"], width=2)
        for x, y in ends[name, "sends"][:1]:
            draw.text(
                (x, y - cell / 2),
                name[:20],
                "white",
                anchor="ms",
                stroke_width=3,
                stroke_fill=COLOURS["signal"],
            )


def _centre(row: int, column: int, cell: int) -> tuple[float, float]:
    return _MARGIN + (column + 0.5) * cell, _MARGIN + (row + 0.5) * cell


def _centre_of(index: int, grid: Grid, cell: int) -> tuple[float, float]:
    row, column = divmod(index, grid.cells.shape[1])
    return _centre(row, column, cell)


def _draw_axes(draw: ImageDraw.ImageDraw, grid: Grid, cell: int) -> None:
    """Above and left, as an editor counts. Below and right, as `--at` does, on the cells' edges."""
    rows, columns = grid.cells.shape
    step = next(step for step in (1, 2, 5, 10, 20, 50) if step * cell >= _LARGEST_CELL + step // 3)
    for column in range(step - 1, columns, step):
        draw.text((_centre(0, column, cell)[0], _MARGIN - 12), str(column + 1), _INK, anchor="mm")
    for row in range(-grid.first_line % step, rows, step):
        at = (_MARGIN - 6, _centre(row, 0, cell)[1])
        draw.text(at, str(grid.first_line + row), _INK, anchor="rm")
    right, bottom = _MARGIN + columns * cell, _MARGIN + rows * cell
    for x in range(0, columns + 1, step):
        draw.text((_MARGIN + x * cell, bottom + 5), str(x), _AT_INK, anchor="mt")
    for y in range(0, rows + 1, step):
        draw.text((right + 6, _MARGIN + y * cell), str(y), _AT_INK, anchor="lm")
    draw.text((_MARGIN, 4), "Line and column in the file", _INK)
    draw.text((_MARGIN + 200, 4), "x and y for --at", _AT_INK)


def _draw_letters(draw: ImageDraw.ImageDraw, grid: Grid, cell: int) -> None:
    for row, column in np.argwhere(~where(grid.cells, "01 "))[:_MAX_LETTERS].tolist():
        symbol = chr(grid.cells[row, column])
        ink = "white" if symbol in SPAWNS else "black"
        draw.text(
            _centre(row, column, cell), symbol if "!" <= symbol <= "~" else "?", ink, anchor="mm"
        )


def _draw_ring(
    draw: ImageDraw.ImageDraw, fault: Diagnostic, grids: list[Grid | None], cell: int, number: str
) -> None:
    location = fault.location
    holders = [each for each in grids if each and location and each.holds(location)]
    if not (location and holders):
        return
    grid = holders[0]
    x, y = _centre(location.line - grid.first_line, location.column - 1, cell)
    radius, colour = max(9, 0.8 * cell), COLOURS[fault.severity]
    draw.circle((x, y), radius, outline=colour, width=3)
    draw.text(
        (x + radius, y - radius), number, "white", anchor="mm", stroke_width=3, stroke_fill=colour
    )


def _draw_key(draw: ImageDraw.ImageDraw, y: int, width: int) -> None:
    x = float(_MARGIN)
    for name, colour in COLOURS.items():
        if x + 16 + draw.textlength(name) > width - _MARGIN:
            x, y = _MARGIN, y + _LINE_HEIGHT
        draw.rectangle((x, y + 2, x + 11, y + 13), colour, outline=_INK)
        draw.text((x + 16, y), name, _INK)
        x += 30 + draw.textlength(name)

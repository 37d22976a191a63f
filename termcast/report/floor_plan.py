"""A map's floor plan as an image, with its heights, signals and faults marked."""

from collections import defaultdict
from functools import partial
from itertools import chain, product
from math import dist

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from termcast.arrays import Mask
from termcast.level.diagnostics import Rule
from termcast.level.flood_fill import label_regions
from termcast.level.grid import SPAWNS, Grid, where
from termcast.level.sectors import Sectors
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
from termcast.report.plan_heights import draw_edges, write_heights
from termcast.report.plan_label_layout import MARGIN, Colour, Point, Sheet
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
_INK = 200, 204, 214
_AT_INK = 250, 210, 110
_TARGET_SIDE = 2400  # pixels
_LARGEST_CELL = 28
_LINE_HEIGHT = 18
_MAX_CAPTIONS = 12
_MAX_LETTERS = 5000
_MAX_ENDS = 16  # of one signal
_SIGNAL_KEYS = "sends", "awaits"
_HEIGHTS_CAPTION = (
    "A cell's upper number is its ceiling, and its lower number its floor. Thin lines are steps, "
    "thick lines ledges, and dots a change of ceiling."
)


def draw_plan(report: Report, grid: Grid) -> Image.Image:
    """Draw a map from above, with its colours explained and a list of its faults below it."""
    rows, columns = grid.cells.shape
    cell = max(1, min(_LARGEST_CELL, _TARGET_SIDE // max(rows, columns)))
    captions = _captions(report)
    below = MARGIN + rows * cell + 2 * _LINE_HEIGHT
    size = max(columns * cell, 860) + 2 * MARGIN, below + (len(captions) + 4) * _LINE_HEIGHT
    sheet = Sheet(Image.new("RGB", size, COLOURS["void"]), cell, columns)
    cells = Image.fromarray(_cell_colours(report, grid))
    enlarged = cells.resize((columns * cell, rows * cell), Image.Resampling.NEAREST)
    sheet.image.paste(enlarged, (MARGIN, MARGIN))

    # Text comes first, from the least free to move to the most. Lines then go behind it all.
    _write_axes(sheet, grid)
    _write_colour_key(sheet, below)
    for number, caption in enumerate(captions):
        sheet.write((MARGIN, below + (number + 3) * _LINE_HEIGHT), caption, _INK)
    things = np.flatnonzero(~where(grid.cells, "01 "))[:_MAX_LETTERS].tolist()
    if cell >= 12:
        _write_letters(sheet, grid, things)
    if report.sectors and cell >= 24:
        write_heights(sheet, report.sectors, grid.cells.shape)
    rings = _rings(sheet, report)
    signals = _signals(sheet, report, grid)
    ends = [end for senders, awaiters in signals.values() for end in senders + awaiters]
    avoid = [*map(sheet.centre, things), *(at for _, at, _ in rings), *ends]
    for number, at, colour in rings[:_MAX_CAPTIONS]:
        if number <= _MAX_CAPTIONS:
            sheet.tag(at, str(number), colour, avoid)
    for name, (senders, awaiters) in signals.items():
        for at in senders or awaiters:
            sheet.tag(at, name[:20], COLOURS["signal"], avoid)
    if report.sectors and cell >= 6:
        draw_edges(sheet, report.sectors, grid.cells.shape)
    with sheet.behind_text() as pen:
        for senders, awaiters in signals.values():
            _draw_signal(pen, senders, awaiters, radius=max(2, cell / 2.5))
        for _, at, colour in rings:
            pen.circle(at, max(9, 0.7 * cell), outline=colour, width=3)
    return sheet.image


def _captions(report: Report) -> list[str]:
    """List the lines at the foot of the plan: how to read its heights, and its numbered faults."""
    captions = [_HEIGHTS_CAPTION] if report.sectors else []
    shown = report.diagnostics[:_MAX_CAPTIONS]
    for number, fault in enumerate(shown, 1):
        at = f"{fault.location.line}:{fault.location.column}  " if fault.location else ""
        captions.append(f"{number}.  {at}{fault.rule}: {fault.message}")
    more = report.totals.total() - len(shown)
    return [*captions, f"... and {more:,} more"] if more else captions


def _cell_colours(report: Report, grid: Grid) -> NDArray[np.uint8]:
    """Colour each cell by what it is, or by the fault that covers it: (rows, columns, 3)."""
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
    """Give each sector's floor a colour. The highest floor is the lightest."""
    zones = [sector.zone for sector in sectors.all]
    floors = np.array([zone.floor for zone in zones])
    depths = (floors.max() - floors) / max(1, np.ptp(floors))
    roles = ("hurts" if zone.damage else "lift" if zone.is_lift else "floor" for zone in zones)
    return np.asarray([COLOURS[role] for role in roles] * (1 - 0.3 * depths[:, None]), np.uint8)


def _signals(
    sheet: Sheet, report: Report, grid: Grid
) -> dict[str, tuple[list[Point], list[Point]]]:
    """Find, for each signal, where it is sent from and where it is awaited."""
    kinds: list[tuple[object, Mask]] = [
        (kind, grid.cells == ord(symbol))
        for symbol, kind in report.legend.types.items()
        if symbol in grid.symbols and any(getattr(kind, key, "") for key in _SIGNAL_KEYS)
    ]
    if sectors := report.sectors:
        for zone in {each.zone: 0 for each in sectors.all if each.zone.sends or each.zone.awaits}:
            is_own = np.array([each.zone == zone and not each.is_wall for each in sectors.all])
            kinds.append((zone, is_own[sectors.by_cell(grid.cells.shape)]))
    signals: dict[str, tuple[list[Point], list[Point]]] = defaultdict(lambda: ([], []))
    for (kind, cells), (side, key) in product(kinds, enumerate(_SIGNAL_KEYS)):
        if name := getattr(kind, key, ""):
            ends = signals[name][side]
            ends += map(sheet.centre, label_regions(cells)[1][: _MAX_ENDS - len(ends)].tolist())
    return dict(sorted(signals.items()))


def _draw_signal(
    pen: ImageDraw.ImageDraw, senders: list[Point], awaiters: list[Point], radius: float
) -> None:
    """Join each end of a signal to the nearest end of the other kind, and ring what awaits it."""
    for ends, others in (senders, awaiters), (awaiters, senders):
        for end in ends if others else ():
            pen.line((end, min(others, key=partial(dist, end))), COLOURS["signal"], 1)
    for end in awaiters:
        pen.circle(end, radius, outline=COLOURS["signal"], width=2)


def _rings(sheet: Sheet, report: Report) -> list[tuple[int, Point, Colour]]:
    """List the number, the place and the colour of each fault that lies on either grid."""
    assert report.grid
    height, width = report.grid.cells.shape
    rings = []
    for (number, fault), grid in product(
        enumerate(report.diagnostics, 1), filter(None, (report.grid, report.overlay))
    ):
        if (at := fault.location) and grid.holds(at):
            row = min(at.line - grid.first_line, height - 1)
            centre = sheet.centre(row * width + min(at.column, width) - 1)
            rings.append((number, centre, COLOURS[fault.severity]))
    return rings


def _write_axes(sheet: Sheet, grid: Grid) -> None:
    """Number the cells as an editor does, above and left, and their edges as `--at` does."""
    rows, columns = grid.cells.shape
    cell = sheet.cell
    steps = 1, 2, 5, 10, 20, 50
    step = next(step for step in steps if step * cell >= _LARGEST_CELL + step // 3)
    for column in range(step - 1, columns, step):
        sheet.write((sheet.centre(column)[0], MARGIN - 12), str(column + 1), _INK, "mm")
    for row in range(-grid.first_line % step, rows, step):
        at = MARGIN - 6, sheet.centre(row * columns)[1]
        sheet.write(at, str(grid.first_line + row), _INK, "rm")
    right, bottom = MARGIN + columns * cell, MARGIN + rows * cell
    for x in range(0, columns + 1, step):
        sheet.write((MARGIN + x * cell, bottom + 5), str(x), _AT_INK, "mt")
    for y in range(0, rows + 1, step):
        sheet.write((right + 6, MARGIN + y * cell), str(y), _AT_INK, "lm")
    sheet.write((MARGIN, 4), "Line and column in the file", _INK)
    sheet.write((MARGIN + 200, 4), "x and y for --at", _AT_INK)


def _write_letters(sheet: Sheet, grid: Grid, cells: list[int]) -> None:
    for cell in cells:
        symbol = chr(grid.cells.flat[cell])
        ink = "white" if symbol in SPAWNS else "black"
        sheet.write(sheet.centre(cell), symbol if "!" <= symbol <= "~" else "?", ink, "mm")


def _write_colour_key(sheet: Sheet, y: int) -> None:
    """Show each colour of the plan beside its meaning."""
    x = float(MARGIN)
    for name, colour in COLOURS.items():
        width = sheet.draw.textlength(name)
        if x + 16 + width > sheet.image.width - MARGIN:
            x, y = MARGIN, y + _LINE_HEIGHT
        sheet.draw.rectangle((x, y + 2, x + 11, y + 13), colour, outline=_INK)
        sheet.write((x + 16, y), name, _INK)
        x += 30 + width

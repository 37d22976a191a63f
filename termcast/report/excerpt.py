"""The lines of a map round a fault, with the location marked."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, islice
from operator import itemgetter

from termcast.level.diagnostics import Diagnostic, Location, Rule
from termcast.report.style import Style
from termcast.text import printable, width_of

TRAIL = "·"
SHADE = "░"
CROPPED = "…"

_MAX_LINES = 16
_MAX_COLUMNS = 88
_CONTEXT_LINES = 2
_MAX_TRAIL = 20_000  # steps; any more are far outside the excerpt
_CHARACTER = itemgetter(0)  # a cell is a character and its role
_ROLE = itemgetter(1)


@dataclass(frozen=True)
class _Mark:
    """A place to underline in an excerpt."""

    location: Location
    role: str
    underline: str
    caption: str = ""


def excerpt(fault: Diagnostic, in_grid: range, style: Style) -> Iterator[str]:
    """Quote the lines round a fault, with its location marked.

    `in_grid` holds the numbers of the grid's lines, if the fault is on one of them.
    """
    if fault.location is None:
        return
    marks = [_Mark(fault.location, fault.severity, "^")]
    if fault.related:
        marks.append(_Mark(fault.related[0], "related", "-", fault.related[1]))
    trail = list(islice(fault.trail(), _MAX_TRAIL)) if fault.trail else []
    gutter = len(str(max(mark.location.line for mark in marks) + _MAX_LINES))
    blocks = [marks] if _fit_together(marks) else [[mark] for mark in marks]
    for block in blocks:
        if block is not blocks[0]:
            location = block[0].location
            is_elsewhere = location.source.path != fault.location.source.path
            file = f"{printable(location.source.name)}:" if is_elsewhere else ""
            yield style("gutter", f"{CROPPED:>{gutter}} at {file}{location.line}:{location.column}")
        columns = _columns(block)
        for line in _lines(block, fault if block is blocks[0] else None, trail, in_grid):
            cells = _cells(fault, block, line, columns, trail)
            text = "".join(
                style(role, "".join(map(_CHARACTER, run))) for role, run in groupby(cells, _ROLE)
            )
            yield f"{style('gutter', f'{line:>{gutter}} |')} {text}".rstrip()
            for mark in (mark for mark in block if mark.location.line == line):
                rule = style("gutter", " " * gutter + " |")
                yield f"{rule} {_underline(mark, cells, columns, style)}"


def _fit_together(marks: list[_Mark]) -> bool:
    first, last = marks[0].location, marks[-1].location
    is_near = abs(first.line - last.line) < _MAX_LINES and abs(first.column - last.column) < 70
    return is_near and first.source is last.source


def _columns(marks: list[_Mark]) -> range:
    first, last = min(m.location.column for m in marks), max(m.location.column for m in marks)
    start = 1 if last < _MAX_COLUMNS - 8 else (first + last - _MAX_COLUMNS) // 2
    return range(max(1, start), max(1, start) + _MAX_COLUMNS)


def _lines(
    marks: list[_Mark], fault: Diagnostic | None, trail: list[tuple[int, int]], in_grid: range
) -> range:
    """Choose the lines to quote: the marked ones, and as much of the trail or area as fits."""
    top, bottom = min(m.location.line for m in marks), max(m.location.line for m in marks)
    if top not in in_grid:
        return range(top, bottom + 1)
    for line, _ in trail if fault else ():
        if max(bottom, line) - min(top, line) >= _MAX_LINES:
            break
        top, bottom = min(top, line), max(bottom, line)
    area = fault and fault.area
    while area and bottom - top + 1 < _MAX_LINES and area.columns(bottom + 1).size:
        bottom += 1
    first, last = top - _CONTEXT_LINES, bottom + _CONTEXT_LINES
    return range(max(first, in_grid.start), min(last + 1, in_grid.stop))


def _cells(
    fault: Diagnostic, marks: list[_Mark], line: int, columns: range, trail: list[tuple[int, int]]
) -> list[tuple[str, str]]:
    """List one line's visible characters, each with its role."""
    whole = marks[0].location.source.lines[line - 1]
    shown = whole[columns.start - 1 : columns.stop - 1]
    if fault.rule != Rule.UNKNOWN_SYMBOL:
        shown = shown.replace("\t", " ")
    cells = {column: (char, "") for column, char in zip(columns, printable(shown), strict=False)}

    def paint(column: int, role: str, floor_as: str = "0") -> None:
        if column in cells:
            char = cells[column][0]
            cells[column] = (floor_as if char == "0" else char, role)

    for column in (column for trail_line, column in trail if trail_line == line):
        paint(column, "trail", TRAIL)
    shading = fault.rule == Rule.UNREACHABLE
    for column in fault.area.columns(line).tolist() if fault.area else ():
        paint(column, "shade" if shading else fault.severity, SHADE if shading else "0")
    for mark in (mark for mark in marks if mark.location.line == line):
        for column in range(mark.location.column, mark.location.column + mark.location.width):
            paint(column, mark.role)
    if columns.start > 1 and cells:
        cells[columns.start] = (CROPPED, "gutter")
    if len(whole) >= columns.stop:
        cells[columns.stop] = (CROPPED, "gutter")
    return list(cells.values())


def _underline(mark: _Mark, cells: list[tuple[str, str]], columns: range, style: Style) -> str:
    start = mark.location.column - columns.start
    indent = start + sum(width_of(char) - 1 for char, _ in cells[:start] if not char.isascii())
    width = min(mark.location.width, len(columns) - start)
    return " " * indent + style(mark.role, f"{mark.underline * width} {mark.caption}".rstrip())

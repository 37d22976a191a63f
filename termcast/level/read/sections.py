"""Which of a map's lines are its header, and which its grid."""

import re
from dataclasses import dataclass

from termcast.files import TooLargeError
from termcast.level.diagnostics import Diagnostic, Diagnostics, Location, Rule, Source
from termcast.level.read.header_keys import FILE_NAME, REQUIRED_KEYS, is_known
from termcast.text import quoted

MAX_CELLS = 4096 * 4096  # rows times the longest row
MAX_SIDE = 65_536  # any further out, the renderer's 32-bit floats would lose texels
MAX_HEADER_LINES, MAX_HEADER_WIDTH = 8192, 4096  # in one file

_COMMENT = re.compile(r"\s*#(\s|$)")
_PROSE_COMMENT = re.compile(r"\s*#\s(?=[^#]*$).*[A-Za-z]{3}")
_KEY_AND_VALUE = re.compile(r"\s*[^\W\d_]\S*\s+\S|\s*(\S_)?(\S|\d+)_[A-Za-z]{2}[A-Za-z_]*(\s|$)")
_ONE_LETTER_WALL = re.compile(r"\s*([A-Za-z])\1\1(?:\1|[01 ])*$")
_VALUE = re.compile(rf"\d\s*,\s*\d+\s*,|{FILE_NAME.pattern}")
_GLUED_COMMENT = re.compile(r"\s*(#|//|;)\s*([A-Za-z])(?!\2)[A-Za-z]")
_KEY_END = re.compile(r"(?<=.)[=:\s]")
_MANDATORY_SYMBOLS = str.maketrans("", "", "0123456789NSEW \t")


@dataclass(frozen=True)
class Sections:
    header: list[int]  # line numbers
    rows: list[str]
    first_line: int  # of the grid
    whole: bool  # False if the grid is in pieces, so that its shape says nothing


def split_sections(source: Source, strict: bool, faults: Diagnostics) -> Sections:
    """Raises TooLargeError."""
    lines = source.lines
    used = [number for number, line in enumerate(lines, 1) if line]
    if len(used) > MAX_SIDE + MAX_HEADER_LINES:
        raise TooLargeError(
            f"it has {len(used):,} lines, and a grid's side is at most {MAX_SIDE:,}"
        )
    if (width := max(map(len, lines))) > MAX_SIDE:
        raise TooLargeError(f"a line is {width:,} long, and a grid's side is at most {MAX_SIDE:,}")
    start = _grid_start(lines, used)
    header = [number for number in used[:start] if strict or not is_comment(lines[number - 1])]
    grid: list[int] = []
    whole = True
    for number in used[start:]:
        line = lines[number - 1]
        if _is_misplaced(line):
            faults.add(_after_grid(source, number, used[start]))
            header += [] if is_comment(line) else [number]
            continue
        if grid and grid[-1] != number - 1:
            whole = False
            if not any(lines[grid[-1] : number - 1]):
                faults.add(_split(source, grid[-1] + 1, number))
        grid.append(number)
    check_header_size([lines[number - 1] for number in header])
    if not grid:
        message = "there is no grid" if used else "the file is empty"
        help = "end the file with rows of 1 (wall) and 0 (floor), and one N, S, E or W"
        faults.add(Diagnostic(Rule.MISSING_GRID, message, help))
        return Sections(header, [], len(lines), whole=False)
    _check_grid_size(max(len(lines[number - 1]) for number in grid), grid[-1] - grid[0] + 1)
    in_grid = set(grid)
    rows = [lines[n - 1] if n in in_grid else "" for n in range(grid[0], grid[-1] + 1)]
    return Sections(header, rows, grid[0], whole)


def check_header_size(lines: list[str]) -> None:
    """Raises TooLargeError."""
    if len(lines) > MAX_HEADER_LINES:
        raise TooLargeError(f"it has over {MAX_HEADER_LINES:,} header lines")
    if max(map(len, lines), default=0) > MAX_HEADER_WIDTH:
        raise TooLargeError(f"a header line is over {MAX_HEADER_WIDTH:,} characters long")


def _check_grid_size(columns: int, rows: int) -> None:
    if rows > MAX_SIDE:
        raise TooLargeError(f"its grid has {rows:,} rows, and a side is at most {MAX_SIDE:,}")
    if columns * rows > MAX_CELLS:
        raise TooLargeError(f"its grid of {columns:,} by {rows:,} has over {MAX_CELLS:,} cells")


def is_comment(line: str) -> bool:
    return bool(_COMMENT.match(line))


def _grid_start(lines: list[str], used: list[int]) -> int:
    """The index in `used` of the grid's first row.

    Nearly any text could be a row of walls, so a stray line would seem to start the grid. It
    is taken for a bad header instead if a header or a gap follows it before any plain row.
    """
    start = None
    for index, number in enumerate(used):
        line = lines[number - 1]
        if start is None and _is_header(line):
            continue
        if _is_misplaced(line) or (start == index - 1 and used[start] != number - 1):
            start = None
        if not _is_misplaced(line):
            start = index if start is None else start
            if 2 * len(line.translate(_MANDATORY_SYMBOLS)) <= len(line.strip()):
                break
    return len(used) if start is None else start


def _is_header(line: str) -> bool:
    if _ONE_LETTER_WALL.match(line):
        return False
    return bool(
        is_comment(line)
        or _KEY_AND_VALUE.match(line)
        or _VALUE.search(line)
        or _GLUED_COMMENT.match(line)
        or _starts_with_long_key(line)
        or line.strip().upper() in REQUIRED_KEYS
    )


def _is_misplaced(line: str) -> bool:
    """Is this a header line beyond doubt, though it stands among rows?"""
    if _PROSE_COMMENT.match(line):
        return True
    key, *value = line.split(maxsplit=1)
    is_value = bool(value and re.search(rf"\d\s*,|{FILE_NAME.pattern}", value[0]))
    return _starts_with_long_key(line) or (is_known(key) and is_value)


def _starts_with_long_key(line: str) -> bool:
    """One that no row would spell by chance."""
    key = _KEY_END.split(line.strip()[:40])[0]
    return len(key) > 2 and is_known(key)


def _after_grid(source: Source, number: int, grid_line: int) -> Diagnostic:
    line = source.lines[number - 1]
    what = "a comment" if is_comment(line) else quoted(line.split()[0])
    return Diagnostic(
        Rule.HEADER_AFTER_GRID,
        f"{what} comes after the start of the grid",
        f"move it above line {grid_line}: the grid comes last",
        Location(source, number, len(line) - len(line.lstrip()) + 1, len(line.lstrip())),
        related=(Location(source, grid_line), "the grid starts here"),
    )


def _split(source: Source, blank_line: int, next_row: int) -> Diagnostic:
    return Diagnostic(
        Rule.SPLIT_GRID,
        "a blank line splits the grid",
        "remove the blank line, or everything below it",
        Location(source, blank_line),
        related=(Location(source, next_row), "the grid goes on here"),
    )

"""Which of a map's lines are its header, which its grid, and which its zones."""

import re
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise

from termcast.files import TooLargeError
from termcast.level.diagnostics import Diagnostic, Diagnostics, Location, Rule, Source
from termcast.level.grid import SPAWNS
from termcast.level.read.header_keys import FILE_NAME, REQUIRED_KEYS, ZONE, is_known
from termcast.text import quoted

MAX_CELLS = 4096 * 4096  # rows times the longest row
MAX_SIDE = 65_536  # any further out, the renderer's 32-bit floats would lose texels
MAX_HEADER_LINES = 8192  # in one file
MAX_HEADER_WIDTH = 4096

_COMMENT = re.compile(r"\s*#(\s|$)")
_PROSE_COMMENT = re.compile(r"\s*#\s(?=[^#]*$).*[A-Za-z]{3}")
_KEY_AND_VALUE = re.compile(
    r"\s*[^\W\d_]\S*\s+\S|\s*(\S_)?(\S|\d+|\[[\w-]+\])_[A-Za-z]{2}[A-Za-z_]*(\s|$)"
)
_ONE_LETTER_WALL = re.compile(r"\s*([A-Za-z])\1\1(?:\1|[01 ])*$")
_VALUE = re.compile(rf"\d\s*,\s*\d+\s*,|{FILE_NAME.pattern}")
_GLUED_COMMENT = re.compile(r"\s*(#|//|;)\s*([A-Za-z])(?!\2)[A-Za-z]")
_PROSE = re.compile(
    r"\W{1,8}(?!.*([A-Za-z01])\1\1)[A-Za-z][a-z]+,? [A-Za-z][a-z]+"
)  # `> Good luck`
_PLAIN_CELLS = re.compile("[01][^01]*[01]")
_NEARLY_ZONES = re.compile(r"\W*(ZO[NESZ]{2,4}|HEIGHTS?|SECTORS?)\W*", re.IGNORECASE)
_KEY_END = re.compile(r"(?<=.)[=:\s]")
_MANDATORY_SYMBOLS = str.maketrans("", "", "0123456789NSEW \t")


@dataclass(frozen=True)
class Sections:
    """A map's lines, sorted into its header, its grid and its zones."""

    header: list[int]  # line numbers
    rows: list[str]
    first_line: int  # of the grid
    whole: bool  # False if the grid is in pieces, so that its shape says nothing
    zone_rows: list[str] = field(default_factory=list)
    first_zone_line: int = 0


def split_sections(source: Source, strict: bool, faults: Diagnostics) -> Sections:
    """Find a map's header, grid and zones, and report lines out of place. Raises TooLargeError."""
    lines = source.lines
    used = [number for number, line in enumerate(lines, 1) if line]
    if len(used) > 2 * MAX_SIDE + MAX_HEADER_LINES:
        raise TooLargeError(
            f"it has {len(used):,} lines, and a grid's side is at most {MAX_SIDE:,}"
        )
    if (width := max(map(len, lines))) > MAX_SIDE:
        raise TooLargeError(f"a line is {width:,} long, and a grid's side is at most {MAX_SIDE:,}")
    marker = next((number for number in used if _is_zones_marker(lines, number)), None)
    if not (marker or strict):
        marker = _find_lost_marker(source, used, faults)
    below = [n for n in used if marker and n > marker]
    used = [n for n in used if not marker or n < marker]
    start = _grid_start(lines, used)
    header = [number for number in used[:start] if strict or not is_comment(lines[number - 1])]
    misplaced = {number for number in used[start:] + below if _is_misplaced(lines[number - 1])}
    for number in sorted(misplaced):
        faults.add(_after_grid(source, number, [*used, marker or 0][start]))
        header += [] if is_comment(lines[number - 1]) else [number]
    check_header_size([lines[number - 1] for number in header])
    if not (grid := [number for number in used[start:] if number not in misplaced]):
        faults.add(_no_grid(source, marker))
        return Sections(header, [], len(lines), whole=False)

    gaps = [(above, number) for above, number in pairwise(grid) if number != above + 1]
    for above, number in gaps:
        if not any(lines[above : number - 1]):
            faults.add(_split(source, above + 1, number))
    if gaps and not (misplaced or faults.is_error(Rule.SPLIT_GRID)):
        grid = _piece_with_spawn(lines, grid)
        gaps = []
    sections = Sections(header, _rows(lines, grid[0], grid), grid[0], whole=not gaps)
    if marker and strict:
        message = "`ZONES` is not in the mandatory format"
        help = "remove it, and the rows below"
        faults.add(Diagnostic(Rule.UNKNOWN_HEADER, message, help, Location(source, marker, 1, 5)))
    elif marker and below and misplaced.isdisjoint(below):
        return replace(
            sections, zone_rows=_rows(lines, marker + 1, below), first_zone_line=marker + 1
        )
    return sections


def _piece_with_spawn(lines: list[str], grid: list[int]) -> list[int]:
    """Choose, of the pieces of a split grid, the largest that has a spawn."""
    runs = groupby(enumerate(grid), key=lambda pair: pair[1] - pair[0])
    pieces = [[number for _, number in run] for _, run in runs]
    texts = ["".join(lines[number - 1] for number in piece) for piece in pieces]
    likeness = [(bool(set(text) & set(SPAWNS)) and "1" in text, len(text)) for text in texts]
    return pieces[likeness.index(max(likeness))]


def _rows(lines: list[str], first: int, numbers: list[int]) -> list[str]:
    """Give the lines from `first` on, blank unless they are in `numbers`. Raises TooLargeError."""
    check_grid_size(max(len(lines[number - 1]) for number in numbers), numbers[-1] - first + 1)
    wanted = set(numbers)
    return [lines[n - 1] if n in wanted else "" for n in range(first, numbers[-1] + 1)]


def check_header_size(lines: list[str]) -> None:
    """Raise TooLargeError if a header has too many lines, or too long a line."""
    if len(lines) > MAX_HEADER_LINES:
        raise TooLargeError(f"it has over {MAX_HEADER_LINES:,} header lines")
    if any(len(line) > (MAX_SIDE if " | " in line else MAX_HEADER_WIDTH) for line in lines):
        raise TooLargeError(f"a header line is over {MAX_HEADER_WIDTH:,} characters long")


def check_grid_size(columns: int, rows: int) -> None:
    """Raise TooLargeError if a grid of this size is past a limit."""
    if rows > MAX_SIDE:
        raise TooLargeError(f"its grid has {rows:,} rows, and a side is at most {MAX_SIDE:,}")
    if columns * rows > MAX_CELLS:
        raise TooLargeError(f"its grid of {columns:,} by {rows:,} has over {MAX_CELLS:,} cells")


def is_comment(line: str) -> bool:
    return bool(_COMMENT.match(line))


def _is_zones_marker(lines: list[str], number: int) -> bool:
    """Is this line `ZONES`? In small letters it could be a row, so it needs a blank line above."""
    word = lines[number - 1].lstrip().removesuffix(":")
    return len(word) == 5 and word.upper() == "ZONES" and (word.isupper() or not lines[number - 2])


def _find_lost_marker(source: Source, used: list[int], faults: Diagnostics) -> int | None:
    """Find and report the line that was meant to be `ZONES`, in a map that declares zones."""
    lines = source.lines
    if not any(
        lines[number - 1].lstrip()[:5].upper() == ZONE for number in used[:MAX_HEADER_LINES]
    ):
        return None
    rows = used[_grid_start(lines, used) :]
    for number in rows[1:]:
        if _NEARLY_ZONES.fullmatch(line := lines[number - 1]):
            message = f"{quoted(line)} does not start the zones"
            location = Location(source, number, 1, len(line))
            faults.add(Diagnostic(Rule.BAD_ZONES, message, "did you mean `ZONES`?", location))
            return number
    gap = next((above + 1 for above, number in pairwise(rows) if number > above + 1), None)
    is_closed = gap and "0" not in lines[gap - 2]  # or it is only a blank line among the walls
    if gap and is_closed and faults.is_error(Rule.SPLIT_GRID):
        split = _split(source, gap, next(number for number in rows if number > gap))
        faults.add(replace(split, help="if the rows below are the zones, write `ZONES` here"))
        return gap
    return None


def _grid_start(lines: list[str], used: list[int]) -> int:
    """Find the index in `used` of the grid's first row.

    Nearly any text could be a row of walls, so a stray line would seem to start the grid. It
    is taken for a bad header instead if a header or a gap follows it before any plain row.
    """
    start = None
    has_cells = False  # since `start`, there have been several rows, with some walls or floor
    for index, number in enumerate(used):
        line = lines[number - 1]
        if start is None and _is_header(line):
            continue
        if _is_misplaced(line) or (used[index - 1] != number - 1 and not has_cells):
            start = None
        if not _is_misplaced(line):
            has_cells = start is not None and (has_cells or bool(_PLAIN_CELLS.search(line)))
            start = index if start is None else start
            if 2 * len(line.translate(_MANDATORY_SYMBOLS)) <= len(line.strip()):
                break
    return len(used) if start is None else start


def _is_header(line: str) -> bool:
    """Does this line, above any row, look more like a header line than like a row?"""
    if _ONE_LETTER_WALL.match(line):
        return False
    return bool(
        is_comment(line)
        or _KEY_AND_VALUE.match(line)
        or _VALUE.search(line)
        or _GLUED_COMMENT.match(line)
        or _PROSE.match(line)
        or _starts_with_long_key(line)
        or _is_a_heading(line)
        or line.strip().upper() in REQUIRED_KEYS
    )


def _is_a_heading(line: str) -> bool:
    """Is this line a word such as `MAP`? No first row is so many different capitals."""
    word = line.strip().removesuffix(":")
    return word.isalpha() and word.isupper() and len(set(word)) == len(word) > 2


def _is_misplaced(line: str) -> bool:
    """Is this a header line beyond doubt, though it stands among rows?"""
    if _PROSE_COMMENT.match(line):
        return True
    key, *value = line.split(maxsplit=1)
    if _starts_with_long_key(line):
        return True
    return bool(value and is_known(key) and re.search(rf"\d\s*,|{FILE_NAME.pattern}", value[0]))


def _starts_with_long_key(line: str) -> bool:
    """Does this line start with a key that no row would spell by chance?"""
    key = _KEY_END.split(line.strip()[:40])[0]
    return len(key) > 2 and is_known(key)


def _no_grid(source: Source, marker: int | None) -> Diagnostic:
    if marker:
        message = "there is no grid above `ZONES`"
        help = "put the walls first, and the zones last"
        return Diagnostic(Rule.MISSING_GRID, message, help, Location(source, marker, 1, 5))
    message = "there is no grid" if any(source.lines) else "the file is empty"
    help = "end the file with rows of 1 (wall) and 0 (floor), and one N, S, E or W"
    return Diagnostic(Rule.MISSING_GRID, message, help)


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
        flags=("--allow", "split-grid"),
    )

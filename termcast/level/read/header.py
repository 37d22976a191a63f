"""The header in force: the map's own lines, over its legends, under `--define`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from termcast.files import TooLargeError, first_stray_byte
from termcast.level.diagnostics import Diagnostic, Diagnostics, Location, Rule, Source
from termcast.level.options import ValidationOptions
from termcast.level.read.asset_files import AssetFiles
from termcast.level.read.header_keys import REQUIRED_KEYS, is_known
from termcast.level.read.header_line import HeaderLine
from termcast.level.read.sections import is_comment
from termcast.text import quoted

MAX_LEGENDS = 64

PLACED = re.compile(r"(.*\S)\s+(-?[\d.]+)\s+(-?[\d.]+)")  # the value of `SP path x y`
# The value of `SP G path`. The numbers that may follow are a size or a count of frames.
_LETTERED = re.compile(r"((?![01NSEW])[!-~])\s+(\S+\.[A-Za-z]\w+)(?:\s+-?[\d.]+)*")


@dataclass
class Header:
    """The header lines that are in force for a map."""

    source: Source  # the map
    entries: dict[str, HeaderLine] = field(default_factory=dict)  # by key
    placed: list[HeaderLine] = field(default_factory=list)  # `SP path x y`, which may repeat
    lettered: list[HeaderLine] = field(default_factory=list)  # `SP G path`, as `G_SP path`
    includes: list[HeaderLine] = field(default_factory=list)
    complete: bool = True  # False if a legend is lost, and with it who knows which keys
    unknown: list[HeaderLine] = field(default_factory=list)
    garbled: set[str] = field(default_factory=set)  # symbols that unknown lines were meant for
    # From other projects' keys: what symbols are before any declaration, and spare spawns.
    billboards: dict[str, dict[str, HeaderLine]] = field(default_factory=dict)
    has_spare_spawns: bool = False
    dialect_ended_by: HeaderLine | None = None  # termcast's own key, among another engine's


def read_header(
    source: Source,
    lines: list[int],
    options: ValidationOptions,
    files: AssetFiles,
    faults: Diagnostics,
) -> Header:
    """Read the header from these lines of a map, its legends and the `--define` flags."""
    reader = _Reader(Header(source), options, files, faults)
    reader.read(source, lines)
    defined = Source(None, [line.rstrip() for line in options.define], amends=source.path)
    reader.read(defined, header_lines(defined))
    return reader.header


def header_lines(source: Source) -> list[int]:
    """List the numbers of the lines that are neither blank nor comments."""
    return [n for n, line in enumerate(source.lines, 1) if line and not is_comment(line)]


class _Reader:
    """Gathers a header from a map and its legends."""

    def __init__(
        self, header: Header, options: ValidationOptions, files: AssetFiles, faults: Diagnostics
    ) -> None:
        self.header = header
        self._strict = options.strict
        self._files = files
        self._faults = faults
        self._included: set[Path] = set()

    def read(self, source: Source, lines: list[int]) -> None:
        """Apply a file's lines after those of the legends that it includes, depth first."""
        stack = [self._open(source, lines)]
        while stack:
            _, includes, entries = stack[-1]
            if (include := next(includes, None)) is None:
                self._apply(entries)
                stack.pop()
            elif legend := self._include(include, [opened.path for opened, _, _ in stack]):
                stack.append(self._open(legend, header_lines(legend)))

    def _apply(self, entries: dict[str, HeaderLine]) -> None:
        """Lay a file's lines over the header. A symbol that changes its type loses its old keys."""
        known = self.header.entries
        retyped = {
            entry.symbol
            for key, entry in entries.items()
            if entry.name == "LIKE"
            or (entry.name == "TYPE" and known.get(key, entry).value.upper() != entry.value.upper())
        }
        self.header.entries = {k: e for k, e in known.items() if e.symbol not in retyped} | entries

    def _open(
        self, source: Source, lines: list[int]
    ) -> tuple[Source, Iterator[HeaderLine], dict[str, HeaderLine]]:
        """Sort a file's lines into its `INCLUDE`s and its own entries."""
        includes: list[HeaderLine] = []
        entries: dict[str, HeaderLine] = {}
        self._check_encoding(source, lines)
        for entry in (HeaderLine.at(source, line) for line in lines):
            if not (entry.written in REQUIRED_KEYS if self._strict else is_known(entry.written)):
                self.header.unknown.append(entry)
            elif entry.key == "INCLUDE":
                includes.append(entry)
                self.header.includes.append(entry)
            elif entry.key == "SP" and (lettered := _LETTERED.fullmatch(entry.value)):
                self.header.lettered.append(replace(entry, symbol=lettered[1], value=lettered[2]))
            elif entry.key == "SP" and PLACED.fullmatch(entry.value):
                self.header.placed.append(entry)
            else:
                if entry.key in entries and source.path:
                    self._faults.add(_duplicate(entry, entries[entry.key]))
                entries[entry.key] = entry
        return source, iter(includes), entries

    def _check_encoding(self, source: Source, lines: list[int]) -> None:
        for line in lines:
            if column := first_stray_byte(source.lines[line - 1]):
                message = "this file is not UTF-8, so this character cannot be read"
                place = Location(source, line, column)
                self._faults.add(Diagnostic(Rule.NOT_UTF8, message, "save it as UTF-8", place))
                return

    def _include(self, entry: HeaderLine, open_files: list[Path | None]) -> Source | None:
        """Read the legend that a line includes, unless it has been read already or cannot be."""
        if path := self._files.find_legend(entry):
            real = path.resolve()
            if real in [opened.resolve() for opened in open_files if opened]:
                message = f"{quoted(entry.value)} ends up including itself"
                self._faults.add(entry.fault(Rule.BAD_DECLARATION, message, "remove this line"))
            if real in self._included:
                return None
            if len(self._included) == MAX_LEGENDS:
                raise TooLargeError(f"it includes over {MAX_LEGENDS} legends")
            self._included.add(real)
            if legend := self._files.read_legend(entry, path):
                return legend
        if self._faults.has_errors:
            self.header.complete = False
        return None


def _duplicate(entry: HeaderLine, first: HeaderLine) -> Diagnostic:
    return Diagnostic(
        Rule.DUPLICATE_HEADER,
        f"{quoted(entry.key)} is given twice",
        "remove one of the two lines, or correct its key",
        entry.key_location,
        flags=("--allow", "duplicate-header"),
        related=(first.key_location, "first given here"),
    )

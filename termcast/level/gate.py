"""The one gate that every map passes, whether to be played or only validated."""

import re
from collections import Counter
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from termcast.disk import Stamps, TooLargeError, read_lines, reason, stamp
from termcast.level.declarations import read_settings
from termcast.level.defaults import stand_in
from termcast.level.diagnostics import Diagnostic, Faults, Rule, Source
from termcast.level.enclosure import check_enclosure
from termcast.level.entries import Entry
from termcast.level.files import Files
from termcast.level.grid import Grid
from termcast.level.header import PLACED, read_header
from termcast.level.keys import REQUIRED_KEYS
from termcast.level.layout import lay_out
from termcast.level.legend import Legend, read_legend
from termcast.level.locks import check_keys
from termcast.level.model import Level, Placed, Spawn
from termcast.level.options import Options
from termcast.level.symbols import check_population, check_spawns, check_symbols
from termcast.level.types import WallType
from termcast.level.values import Values


@dataclass
class Report:
    """The verdict on one map."""

    path: Path
    options: Options
    diagnostics: list[Diagnostic] = field(default_factory=list)
    totals: Counter[Rule] = field(default_factory=Counter)  # with those too many to list
    level: Level | None = None
    grid: Grid | None = None
    legend: Legend = field(default_factory=Legend)
    files: Stamps = field(default_factory=dict)  # a change to any of these may change it
    readable: bool = True
    not_strict: Diagnostic | None = None  # the first reason why `--strict` would refuse it

    @property
    def valid(self) -> bool:
        return self.level is not None

    @property
    def errors(self) -> list[Diagnostic]:
        return [fault for fault in self.diagnostics if fault.severity == "error"]


def check(path: Path, options: Options) -> Report:
    """Never raises for anything that a file may hold."""
    report, faults = Report(path, options, files={str(path): stamp(path)}), Faults(options.allow)
    files = Files(faults)
    try:
        source = _read(path, report, faults)
        if source:
            _check(source, report, files, faults)
        if source and report.valid and not options.strict:
            report.not_strict = _first_strict_error(source, report)
    except TooLargeError as error:
        message = f"this map is too large: {error}"
        faults.add(Diagnostic(Rule.TOO_LARGE, message, "split it into several maps"))
    report.diagnostics, report.totals = faults.in_order(), faults.totals()
    report.files |= files.consulted
    return report


def _read(path: Path, report: Report, faults: Faults) -> Source | None:
    try:
        return Source(path, read_lines(path))
    except TooLargeError:
        raise
    except OSError as error:
        report.readable = False
        rule = Rule.MISSING_FILE if isinstance(error, FileNotFoundError) else Rule.BAD_FILE
        help = "name a .cub file, a map from `termcast --list`, or a folder of maps to validate"
        faults.allowed = frozenset()  # nothing can stand in for the map itself
        faults.add(Diagnostic(rule, f"cannot read the map: {reason(error)}", help))
    except ValueError as error:
        message = f"cannot read the map: {reason(error)}"
        faults.add(Diagnostic(Rule.BAD_FILE, message, "save the map as UTF-8 text"))
    return None


def _check(source: Source, report: Report, files: Files, faults: Faults) -> None:
    options = report.options
    layout = lay_out(source, options.strict, faults)
    header = read_header(source, layout.header, options, files, faults)
    entries, values = header.entries, Values(options.strict, files, faults)
    looks = {key: values.surface(entries[key]) for key in REQUIRED_KEYS if key in entries}
    settings = read_settings(entries, values)
    grid = report.grid = Grid.of(layout, source) if layout.rows else None
    if not options.strict:
        report.legend = read_legend(header, grid.symbols if grid else "", values, faults)
    if grid is None:
        return
    legend = report.legend
    placed = [_place(entry, grid, values) for entry in header.placed]

    spawns = check_spawns(grid, layout.whole, faults)
    if not header.complete:
        return
    check_symbols(grid, legend, options.strict, faults)
    if not spawns or not layout.whole or "\t" in grid.symbols:
        return
    sealed = check_enclosure(grid, legend, spawns, partial(options.command, report.path), faults)
    check_population(grid, legend)
    if faults.has_errors:
        return
    check_keys(grid, legend, sealed, spawns[0], faults)

    look = {key: sprite or stand_in("WALL") for key, sprite in looks.items()}
    row, column = divmod(spawns[0], grid.cells.shape[1])
    report.level = Level(
        path=report.path,
        cells=grid.cells,
        legend={
            "1": WallType(look["NO"], look["NO"], look["SO"], look["WE"], look["EA"]),
            **legend.types,
        },
        sealed=sealed,
        spawn=Spawn(column, row, grid.written(spawns[0])),
        floor=look["F"],
        ceiling=look["C"],
        placed=tuple(billboard for billboard in placed if billboard),
        player=legend.player,
        settings=settings,
    )


def _place(entry: Entry, grid: Grid, values: Values) -> Placed | None:
    """Read `SP path x y`."""
    _, name, x_text, y_text, _ = re.split(PLACED, entry.value)
    height, width = grid.cells.shape
    x = values.number(replace(entry, value=x_text), 0, width)
    y = values.number(replace(entry, value=y_text), 0, height)
    sprite = values.sprite(replace(entry, value=name)) or stand_in("BILLBOARD")
    return None if x is None or y is None else Placed(x, y, sprite)


def _first_strict_error(source: Source, passed: Report) -> Diagnostic | None:
    """Only format and alphabet can differ: the shape and the files have just passed."""
    faults = Faults(passed.options.allow)
    files = Files(Faults(), decode=False)
    layout = lay_out(source, True, faults)
    header = read_header(source, layout.header, Options(strict=True), files, faults)
    for entry in header.entries.values():
        Values(True, files, faults).surface(entry)
    if passed.grid and not faults.has_errors:
        check_symbols(passed.grid, Legend(), True, faults)
    return next((fault for fault in faults.in_order() if fault.severity == "error"), None)

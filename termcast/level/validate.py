"""Reads and checks one map. Every map comes through here, to be played or only validated."""

import re
from collections import Counter
from dataclasses import dataclass, field, replace
from pathlib import Path
from zipfile import is_zipfile

from termcast.art.sprites import Sprite, shipped_sprite, with_black_clear
from termcast.files import (
    FileVersions,
    TooLargeError,
    decode_lines,
    file_version,
    read_lines,
    reason,
)
from termcast.level.check.alignment import check_alignment
from termcast.level.check.enclosure import check_enclosure
from termcast.level.check.locked_doors import check_keys
from termcast.level.check.monsters import check_monsters
from termcast.level.check.signals import check_signals
from termcast.level.check.symbols import check_population, check_spawns, check_symbols
from termcast.level.check.winnable import check_winnable
from termcast.level.check.zones import check_headroom, check_zone_grid
from termcast.level.diagnostics import Diagnostic, Diagnostics, Rule, Source
from termcast.level.grid import Grid
from termcast.level.model import Level, Placed, Spawn
from termcast.level.options import ValidationOptions
from termcast.level.read.asset_files import AssetFiles
from termcast.level.read.borrowed_declarations import borrow_from_cast
from termcast.level.read.declarations import read_settings
from termcast.level.read.default_symbols import stand_in
from termcast.level.read.dialects import translate
from termcast.level.read.header import PLACED, read_header
from termcast.level.read.header_keys import REQUIRED_KEYS
from termcast.level.read.header_line import HeaderLine
from termcast.level.read.legend import Legend, read_legend
from termcast.level.read.sections import split_sections
from termcast.level.read.unknown_keys import report_keys
from termcast.level.read.values import Values
from termcast.level.read.whitespace import read_grid
from termcast.level.read.zones import read_zones
from termcast.level.sectors import Sectors
from termcast.level.symbol_types import WallType

_USUAL_SURFACES = {"F": "floors/flagstones.png", "C": "floors/beams.png"}  # where a header has none


@dataclass
class Report:
    """The verdict on one map."""

    path: Path
    options: ValidationOptions
    diagnostics: list[Diagnostic] = field(default_factory=list)
    totals: Counter[Rule] = field(default_factory=Counter)  # with those too many to list
    level: Level | None = None
    grid: Grid | None = None
    overlay: Grid | None = None  # the second grid, of zones
    sectors: Sectors | None = None
    legend: Legend = field(default_factory=Legend)
    files: FileVersions = field(default_factory=dict)  # a change to any of these may change it
    readable: bool = True
    uses_extensions: bool = False  # plainly: its header has more than the six keys
    has_open_pocket: bool = False
    not_strict: Diagnostic | None = None  # the first reason why `--strict` would refuse it

    @property
    def valid(self) -> bool:
        return self.level is not None and not (self.options.deny_warnings and self.diagnostics)

    @property
    def errors(self) -> list[Diagnostic]:
        return [fault for fault in self.diagnostics if fault.severity == "error"]


def check(path: Path, options: ValidationOptions, text: str | None = None) -> Report:
    """Read and check a map. Nothing that a file may hold makes it raise.

    `text` stands in for the file's contents.
    """
    report = Report(path, options, files={str(path): file_version(path)})
    faults = Diagnostics(options.allow)
    files = AssetFiles(options, faults)
    try:
        source = _read(path, text, report, faults)
        if source:
            _check(source, report, files, faults)
        if source and report.level and not options.strict:
            report.not_strict = _first_strict_error(source, report)
    except TooLargeError as error:
        message = f"this map is too large: {error}"
        faults.add(Diagnostic(Rule.TOO_LARGE, message, "split it into several maps"))
    report.diagnostics = faults.in_order()
    report.totals = faults.totals()
    report.files |= files.consulted
    return report


def _read(path: Path, text: str | None, report: Report, faults: Diagnostics) -> Source | None:
    try:
        if text is None:
            return Source(path, read_lines(path))
        return Source(path, decode_lines(text.encode("utf-8", "surrogateescape")))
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
        faults.allowed = frozenset()
        help = (
            "it is a zip file: unpack it first"
            if is_zipfile(path)
            else "save the map as UTF-8 text"
        )
        faults.add(Diagnostic(Rule.BAD_FILE, message, help))
    return None


def _check(source: Source, report: Report, files: AssetFiles, faults: Diagnostics) -> None:
    """Run each step of reading and checking, and fill in the report as far as the map allows."""
    strict = report.options.strict
    sections = split_sections(source, strict, faults)
    header = read_header(source, sections.header, report.options, files, faults)
    report.uses_extensions = bool(
        header.placed or header.lettered or header.entries.keys() - set(REQUIRED_KEYS)
    )
    if strict:
        _check_suffix(report.path, faults)
    else:
        translate(header, sections.rows, files, faults)
        borrow_from_cast(header)
    report_keys(header, strict, faults)
    entries = header.entries
    values = Values(strict, files, faults)
    look = {key: _surface(key, entries, values) for key in REQUIRED_KEYS}
    wall = WallType(look["NO"], look["NO"], look["SO"], look["WE"], look["EA"])
    settings = read_settings(entries, values)
    grid = report.grid = read_grid(source, sections, settings) if sections.rows else None
    if not strict:
        report.legend = read_legend(header, grid, wall, values, faults)
    zones = read_zones(header, values, faults)
    if grid is None:
        return
    legend = report.legend
    types = {"1": wall, **report.legend.types}
    placed = [_place(entry, grid, values) for entry in header.placed]

    spawns = check_spawns(grid, sections.whole, header.has_spare_spawns, faults)
    if not header.complete:
        return
    check_symbols(grid, legend, strict, faults)
    overlay = None
    if sections.zone_rows and sections.whole:
        overlay = report.overlay = Grid.of(sections.zone_rows, source, sections.first_zone_line)
        check_zone_grid(grid, overlay, zones, faults)
    if not spawns or not sections.whole or "\t" in grid.symbols:
        return
    sealed, report.has_open_pocket = check_enclosure(grid, legend, spawns, report.options, faults)
    check_population(grid, legend)
    zones = {
        symbol: zone for symbol, zone in zones.items() if overlay and symbol in overlay.symbols
    }
    is_aligned = True
    if overlay and zones:
        report.sectors = Sectors.of(
            grid.cells, overlay.cells, types, zones, sealed, bool(settings.sky)
        )
        has_sky = any(sector.has_sky for sector in report.sectors.all)
        is_aligned = check_alignment(grid, overlay, types, zones, has_sky, faults)
        if not faults.has_errors:
            check_headroom(grid, overlay, legend, report.sectors, faults)
    if faults.has_errors:
        return

    row, column = divmod(spawns[0], grid.cells.shape[1])
    report.level = Level(
        path=report.path,
        cells=grid.cells,
        legend=types,
        sealed=sealed,
        spawn=Spawn(column, row, grid.written(spawns[0])),
        floor=look["F"],
        ceiling=look["C"],
        placed=tuple(billboard for billboard in placed if billboard),
        player=legend.player,
        settings=settings,
        sectors=report.sectors,
    )
    check_keys(grid, legend, sealed, spawns[0], faults)
    is_spelt_right = check_signals(header, grid.symbols, legend, zones, faults)
    if is_aligned and is_spelt_right:
        check_winnable(report.level, grid, faults)
    check_monsters(grid, legend, faults)


def _check_suffix(path: Path, faults: Diagnostics) -> None:
    if not path.name.endswith(".cub"):
        message = "the 42 subject wants a map's name to end in `.cub`"
        help = "rename the file"
        faults.add(Diagnostic(Rule.BAD_FILE, message, help))


def _surface(key: str, entries: dict[str, HeaderLine], values: Values) -> Sprite:
    if key in entries:
        return values.surface(entries[key]) or stand_in("WALL")
    return shipped_sprite(_USUAL_SURFACES.get(key, "walls/stone.png"))


def _place(entry: HeaderLine, grid: Grid, values: Values) -> Placed | None:
    """Read `SP path x y`."""
    _, name, x_text, y_text, _ = re.split(PLACED, entry.value)
    height, width = grid.cells.shape
    x = values.number(replace(entry, value=x_text), 0, width)
    y = values.number(replace(entry, value=y_text), 0, height)
    sprite = values.sprite(replace(entry, value=name)) or stand_in("BILLBOARD")
    return None if x is None or y is None else Placed(x, y, with_black_clear(sprite))


def _first_strict_error(source: Source, passed: Report) -> Diagnostic | None:
    """Find the first error that `--strict` would give for a map that has passed without it.

    Its files need not be decoded again, nor its shape checked, but for floor that is out of reach.
    """
    options = replace(passed.options, strict=True, define=())
    faults = Diagnostics(options.allow)
    file_faults = Diagnostics(options.allow)
    files = AssetFiles(options, file_faults, decode=False)
    sections = split_sections(source, True, faults)
    header = read_header(source, sections.header, options, files, faults)
    report_keys(header, True, faults)
    _check_suffix(passed.path, faults)
    for entry in header.entries.values():
        Values(True, files, faults).surface(entry)
    if passed.grid and not faults.has_errors:
        check_symbols(passed.grid, Legend(), True, faults)
        if passed.has_open_pocket and not faults.has_errors:
            spawns = check_spawns(passed.grid, True, False, faults)
            check_enclosure(passed.grid, Legend(), spawns, options, faults)
    found = *faults.in_order(), *file_faults.in_order()
    return next((fault for fault in found if fault.severity == "error"), None)

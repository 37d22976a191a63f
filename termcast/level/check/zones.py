"""Checks the second grid: that it fits the first, is declared, and leaves room to stand."""

from collections.abc import Mapping

import numpy as np

from termcast.level.diagnostics import Diagnostic, Diagnostics, Location, Rule
from termcast.level.grid import SPAWNS, VOID, Grid, where
from termcast.level.read.legend import Legend
from termcast.level.sectors import HEADROOM, PLAIN_SYMBOLS, Sectors
from termcast.level.symbol_types import CharacterType, ZoneType
from termcast.text import counted, quoted


def check_zone_grid(
    grid: Grid, overlay: Grid, zones: Mapping[str, ZoneType], faults: Diagnostics
) -> None:
    """Report a second grid that does not fit the first, or that has undeclared symbols."""
    _check_fit(grid, overlay, faults)
    for symbol in sorted(set(overlay.symbols) - set(PLAIN_SYMBOLS) - zones.keys()):
        faults.add(_undeclared(overlay, symbol, zones))


def check_headroom(
    grid: Grid, overlay: Grid, legend: Legend, sectors: Sectors, faults: Diagnostics
) -> None:
    """Report each spawn and monster whose ceiling is too low to stand under."""
    bodies = [*SPAWNS, *(s for s, t in legend.types.items() if isinstance(t, CharacterType))]
    width = grid.cells.shape[1]
    for row, column in np.argwhere(where(grid.cells, bodies)).tolist():
        opening = sectors.at((row + 1) * (width + 2) + column + 1).openings[0]
        if not opening.has_headroom:
            index = row * width + column
            faults.add(
                Diagnostic(
                    Rule.NO_HEADROOM,
                    f"{quoted(grid.written(index))} has only "
                    f"{opening.ceiling - opening.floor:g} between its floor and its ceiling",
                    f"move it, or raise the ceiling: a body needs {HEADROOM}",
                    grid.location(index),
                    related=(overlay.location(row * overlay.cells.shape[1] + column), "its zone"),
                )
            )


def _check_fit(grid: Grid, overlay: Grid, faults: Diagnostics) -> None:
    rows, columns = grid.cells.shape
    zone_rows, zone_columns = overlay.cells.shape
    source = overlay.source
    first = overlay.first_line
    if zone_rows > rows:
        message = f"the zones have {counted(zone_rows, 'row')}, but the grid has {rows}"
        help = "remove the rows that are over, so that each lies on the grid's row of that number"
        if not source.lines[first - 1]:
            help = f"remove line {first}: a blank line below `ZONES` counts as a row"
        line = first + rows + int((overlay.cells[rows:] != VOID).any(axis=1).argmax())
        location = Location(source, line, 1, len(source.lines[line - 1]))
        faults.add(Diagnostic(Rule.BAD_ZONES, message, help, location))
    if zone_columns > columns:
        line = first + int((overlay.cells[:, columns:] != VOID).any(axis=1).argmax())
        length = len(source.lines[line - 1])
        message = f"this row of zones is {length:,} long, but the grid is {columns:,} wide"
        help = "shorten it, and start it in the same column as the grid's rows"
        location = Location(source, line, columns + 1, length - columns)
        faults.add(Diagnostic(Rule.BAD_ZONES, message, help, location))


def _undeclared(overlay: Grid, symbol: str, zones: Mapping[str, ZoneType]) -> Diagnostic:
    uses = overlay.cells == ord(symbol)
    first = int(uses.argmax())
    written = overlay.written(first)
    message = f"the zone {quoted(written)} is not declared ({counted(int(uses.sum()), 'cell')})"
    help = f"add a line such as `ZONE_{symbol}_CEILING 2`, or write a dot for the plain zone"
    if symbol.swapcase() in zones:
        help = f"did you mean `{symbol.swapcase()}`? If not, {help}"
    if not "!" <= symbol <= "~":
        message = f"{'a tab' if symbol == chr(9) else quoted(written)} cannot name a zone"
        help = "use a printable ASCII character, or a dot for the plain zone"
    return Diagnostic(Rule.UNKNOWN_ZONE, message, help, overlay.location(first))

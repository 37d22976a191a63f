"""Checks that the second grid lines up with the first, by trying it a little to each side.

Authors draw zones to fill rooms, so the borders of zones mostly follow walls. A slip shows in three
ways at once: borders leave the walls, they cross open floor, and zones sink partly under walls.
Any one of these may be meant, as with a dais near a wall, so a shift must mend all three.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from termcast.arrays import Ints, Mask
from termcast.level.diagnostics import Diagnostic, Diagnostics, Location, Rule
from termcast.level.grid import VOID, Cells, Grid, where
from termcast.level.symbol_types import ElevatorType, SwitchType, SymbolType, WallType, ZoneType
from termcast.text import counted, quoted

_PLAIN = ord(".")
_DISTANCES = -1, 1, -2, 2
_LEAST_GAIN = 4  # sides of cells, for a shift of the whole grid
_LEAST_PARTIAL_GAIN = 10  # there are many of these to try, so some fit by chance
_MOST_STRAYS_LEFT = 1 / 3  # zones that are meant to cover walls still do so after a shift


class _Shift(NamedTuple):
    """Moves the zones along one axis, from some row or column on."""

    gain: int
    is_sideways: bool
    distance: int  # down or right
    start: int

    def in_words(self) -> str:
        unit, ways = ("column", ("left", "right")) if self.is_sideways else ("row", ("up", "down"))
        return f"{counted(abs(self.distance), unit)} {ways[self.distance > 0]}"


def check_alignment(
    grid: Grid,
    overlay: Grid,
    types: Mapping[str, SymbolType],
    zones: Mapping[str, ZoneType],
    has_sky: bool,
    faults: Diagnostics,
) -> bool:
    """Report a shift that would make the zones fit, or else each zone that walls hide.

    Gives False if there is such a shift, since the level's heights then mean nothing.
    """
    walls = [symbol for symbol, kind in types.items() if isinstance(kind, WallType)]
    is_open = ~where(grid.cells, [" ", *walls])
    symbols = np.full_like(grid.cells, _PLAIN)
    rows, columns = np.minimum(overlay.cells.shape, symbols.shape)
    symbols[:rows, :columns] = overlay.cells[:rows, :columns]
    symbols[symbols == VOID] = _PLAIN
    shifts = [*_good_shifts(is_open, symbols, False), *_good_shifts(is_open.T, symbols.T, True)]
    if shifts:
        faults.add(_misaligned(max(shifts, key=lambda shift: shift.gain), grid, overlay, symbols))
        return False
    fixtures = (symbol for symbol in walls if isinstance(types[symbol], SwitchType | ElevatorType))
    shows = is_open | where(grid.cells, fixtures)
    for symbol, zone in zones.items():
        # Under the sky, a zone sets the height of its walls.
        needs_floor = not has_sky or zone.damage or zone.sends or zone.floor_to is not None
        cells = where(symbols, symbol)
        if needs_floor and not (faults.has_errors or shows[cells].any()):
            faults.add(_hidden(symbol, cells, is_open, grid, overlay))
    return True


def _good_shifts(is_open: Mask, symbols: Cells, is_sideways: bool) -> Iterator[_Shift]:
    """Find, for each distance, the best row from which to move the zones down, if that helps."""
    along_walls, across_floor = _borders(is_open, symbols)
    for distance in _DISTANCES:
        moved = _moved(symbols, distance)
        new_along, new_across = _borders(is_open, moved)
        by_row = (new_along - along_walls) + (across_floor - new_across)
        gains = by_row[::-1].cumsum()[::-1]  # for each row, of moving it and all below
        start = int(gains.argmax())
        if abs(distance) > 1 or gains[start] < gains[0] + _LEAST_PARTIAL_GAIN:
            start = 0
        if gains[start] < (_LEAST_PARTIAL_GAIN if start else _LEAST_GAIN):
            continue
        part = np.s_[start:]
        strays = _strays(is_open[part], symbols[part])
        if (
            new_along[part].sum() > along_walls[part].sum()
            and new_across[part].sum() < across_floor[part].sum()
            and _strays(is_open[part], moved[part]) < _MOST_STRAYS_LEFT * strays
        ):
            yield _Shift(int(gains[start]), is_sideways, distance, start)


def _moved(symbols: Cells, distance: int) -> Cells:
    """Move the rows down, or up if `distance` is negative, and fill in with the plain zone."""
    moved = np.roll(symbols, distance, axis=0)
    moved[slice(distance) if distance > 0 else slice(distance, None)] = _PLAIN
    return moved


def _borders(is_open: Mask, symbols: Cells) -> tuple[Ints, Ints]:
    """Count in each row the sides between two zones that follow a wall, and that cross floor."""
    along_walls = np.zeros(len(symbols), np.intp)
    across_floor = np.zeros(len(symbols), np.intp)
    for one, other in ((np.s_[:, 1:], np.s_[:, :-1]), (np.s_[1:, :], np.s_[:-1, :])):
        is_border = symbols[one] != symbols[other]
        along_walls[one[0]] += (is_border & (is_open[one] != is_open[other])).sum(axis=1)
        across_floor[one[0]] += (is_border & is_open[one] & is_open[other]).sum(axis=1)
    return along_walls, across_floor


def _strays(is_open: Mask, symbols: Cells) -> int:
    """Count the cells under walls of zones that are mostly on floor, and the other way round."""
    on_floor = np.bincount(symbols[is_open], minlength=128)
    under_walls = np.bincount(symbols[~is_open], minlength=128)
    on_floor[_PLAIN] = 0
    return int(np.minimum(on_floor, under_walls).sum())


def _misaligned(shift: _Shift, grid: Grid, overlay: Grid, symbols: Cells) -> Diagnostic:
    part = symbols[:, shift.start :] if shift.is_sideways else symbols[shift.start :]
    row, column = np.argwhere(part != _PLAIN)[0].tolist() if (part != _PLAIN).any() else (0, 0)
    row, column = (row, column + shift.start) if shift.is_sideways else (row + shift.start, column)
    row = min(row, len(overlay.cells) - 1)
    unit = "column" if shift.is_sideways else "row"
    which = f"from this {unit} on, the zones" if shift.start else "the zones"
    verb = "add" if shift.distance > 0 else "remove"
    place = "before this one" if shift.start else "at their start"
    help = f"{verb} {counted(abs(shift.distance), unit)} of the zones {place}, or mend the walls"
    is_blank = not overlay.source.lines[overlay.first_line - 1]
    if is_blank and not (shift.is_sideways or shift.start) and shift.distance < 0:
        help = f"remove line {overlay.first_line}: a blank line below `ZONES` counts as a row"
    return Diagnostic(
        Rule.MISALIGNED_ZONES,
        f"{which} do not line up with the walls, but would fit {shift.in_words()}",
        help,
        Location(overlay.source, overlay.first_line + row, column + 1),
        related=(Location(grid.source, grid.first_line + row, column + 1), "it lies on this cell"),
    )


def _hidden(symbol: str, cells: Mask, is_open: Mask, grid: Grid, overlay: Grid) -> Diagnostic:
    fits = [
        _Shift(0, is_sideways, distance, 0).in_words()
        for is_sideways in (True, False)
        for distance in (-1, 1)
        if is_open[np.roll(cells, distance, axis=int(is_sideways))].all()
    ]
    help = "make its cells floor (0) in the first grid, even for a window, or move it"
    row, column = np.argwhere(cells)[0].tolist()
    return Diagnostic(
        Rule.MISALIGNED_ZONES,
        f"the zone {quoted(symbol)} lies only under walls, where it does nothing",
        f"{help}: it would fit {' or '.join(fits)}" if fits else help,
        Location(overlay.source, overlay.first_line + row, column + 1),
        related=(Location(grid.source, grid.first_line + row, column + 1), "it lies on this cell"),
    )

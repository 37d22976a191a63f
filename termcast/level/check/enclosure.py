"""Checks the grid's shape: no way out from the spawn, and no floor out of reach."""

import shlex
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from termcast.arrays import Mask, distinct
from termcast.level.check.symbols import unknown_symbols
from termcast.level.diagnostics import Area, Diagnostic, Diagnostics, Rule
from termcast.level.flood_fill import RegionMap, Trails, beside, label_regions, neighbours
from termcast.level.grid import VOID, Grid, where
from termcast.level.options import ValidationOptions
from termcast.level.read.legend import Legend
from termcast.level.symbol_types import DoorType, WallType
from termcast.text import counted, quoted


class Enclosure(NamedTuple):
    """What the check of a grid's shape has found, besides faults."""

    sealed: Mask  # doors that never open
    has_open_pocket: bool  # floor out of reach that the void touches, which the 42 subject forbids


def check_enclosure(
    grid: Grid, legend: Legend, spawns: list[int], options: ValidationOptions, faults: Diagnostics
) -> Enclosure:
    """Report leaks, doors that touch the void, and floor that cannot be reached."""
    types = legend.types.items()
    void = grid.cells == VOID
    by_void = beside(void, edge=True)
    sealed = where(grid.cells, (s for s, t in types if isinstance(t, DoorType))) & by_void
    walls = where(grid.cells, ["1", *(s for s, t in types if isinstance(t, WallType))])
    # A symbol that is already at fault is taken for whatever causes no further fault.
    unsure = where(grid.cells, unknown_symbols(grid, legend) | legend.broken)
    floor = ~(void | walls | sealed | (unsure & by_void))

    regions, firsts = label_regions(floor)
    is_reached = np.zeros(len(firsts) + 1, np.bool_)
    is_reached[regions.flat[spawns]] = True
    reached = is_reached[regions]
    excused = (unsure & by_void) | where(grid.cells, legend.floor_exits)
    if (reached & by_void).any():
        holes = _holes(reached, void)
        _report_leaks(grid, holes, reached | holes, spawns[0], options.strict, faults)
        excused |= holes

    _report_sealed(grid, sealed, faults)
    cut_off = floor & ~reached & ~unsure
    if grid.blanks is not None:  # a pocket of nothing but spaces is void after all
        cut_off &= np.isin(regions, regions[cut_off & ~grid.blanks])
    sizes = np.bincount(regions[cut_off], minlength=len(is_reached))
    sizes[regions[beside(excused)]] = 0  # cut off by an exit, or by a fault that has been reported
    pockets = cut_off & by_void
    if has_open_pocket := bool(pockets.any()):
        pockets &= sizes[regions] > 0
        if options.strict:
            _report_pockets(grid, regions, pockets, faults)
            sizes[regions[pockets]] = 0
    if (lost := np.flatnonzero(sizes)).size:
        command = partial(options.command, grid.source.path or Path())
        doors = _likely_doors(grid, legend, regions)
        for region in lost[: faults.limit(Rule.UNREACHABLE, len(lost))].tolist():
            area = Area(regions, region, grid.first_line)
            first = firsts[region - 1]
            door = doors.get(region)
            faults.add(_unreachable(grid, area, first, int(sizes[region]), door, command))
    return Enclosure(sealed, has_open_pocket)


def _holes(reached: Mask, void: Mask) -> Mask:
    """Find the cells that should be wall: a space set in the map, or else floor beside void."""
    above, below, left, right = neighbours(~void)
    gap = void & ((above & below) | (left & right))
    return (gap & beside(reached)) | (reached & beside(void & ~gap, edge=True))


def _report_leaks(
    grid: Grid, holes: Mask, walkable: Mask, spawn: int, strict: bool, faults: Diagnostics
) -> None:
    height, width = holes.shape
    trails = Trails(walkable, *divmod(spawn, width))
    labels, firsts = label_regions(holes)
    sizes = np.bincount(labels[holes])
    inside = grid.inner_spaces()
    is_walled_in = inside | beside(inside)

    def trail(row: int, column: int) -> Iterator[tuple[int, int]]:
        return ((grid.first_line + y, x + 1) for y, x in trails.home_from(row, column))

    for hole, first in enumerate(firsts[: faults.limit(Rule.LEAK, len(firsts))].tolist(), 1):
        row, column = divmod(first, width)
        location = grid.location(first)
        if location.column > len(grid.source.lines[location.line - 1]):
            what = "past the end of this short row"
        elif grid.written(first) == " ":
            what = "through this space"
        elif row in (0, height - 1) or column in (0, width - 1):
            what = "over the edge of the map"
        else:
            what = "into the void beside this cell"
        is_blank = grid.blanks is None and not strict and is_walled_in[row, column]
        cells = "here" if sizes[hole] == 1 else f"on these {sizes[hole]:,} cells"
        faults.add(
            Diagnostic(
                Rule.LEAK,
                f"the player can walk out {what}",
                f"put a wall (1) {cells}",
                location,
                flags=("--define", "SPACES FLOOR") if is_blank else (),
                related=(grid.location(spawn), "the spawn") if first != spawn else None,
                area=Area(labels, hole, grid.first_line),
                trail=partial(trail, row, column),
            )
        )


def _report_pockets(grid: Grid, regions: RegionMap, open_cells: Mask, faults: Diagnostics) -> None:
    """Report floor that is out of reach and open to the void, which the 42 subject forbids."""
    labels, at = np.unique(regions[open_cells], return_index=True)
    firsts = np.flatnonzero(open_cells)[at].tolist()
    for label, first in zip(
        labels[: faults.limit(Rule.LEAK, len(at))].tolist(), firsts, strict=False
    ):
        message = "this floor is open to the void, though nobody can reach it"
        help = "wall it in or fill it with 1: the 42 subject wants all floor surrounded by walls"
        area = Area(regions, label, grid.first_line)
        faults.add(Diagnostic(Rule.LEAK, message, help, grid.location(first), area=area))


def _report_sealed(grid: Grid, sealed: Mask, faults: Diagnostics) -> None:
    doors = np.flatnonzero(sealed)
    for door in doors[: faults.limit(Rule.SEALED_DOOR, len(doors))].tolist():
        message = "this door has void beside it, so it is a wall and never opens"
        help = "leave it as scenery, or give it floor on two sides and wall on the others"
        faults.add(Diagnostic(Rule.SEALED_DOOR, message, help, grid.location(door)))


def _likely_doors(grid: Grid, legend: Legend, regions: RegionMap) -> dict[int, str]:
    """Find for each region the rarest undeclared symbol that alone parts it from another."""
    walls = (
        symbol for symbol in sorted(legend.assumed) if isinstance(legend.types[symbol], WallType)
    )
    if not (uses := {s: legend.placements[s].cells for s in walls if legend.placements[s].is_door}):
        return {}
    doors: dict[int, str] = {}
    for cells, labels in ((grid.cells, regions), (grid.cells.T, regions.T)):
        before, after = labels[:-2], labels[2:]
        parting = (before != after) & (before > 0) & (after > 0)
        symbols = cells[1:-1][parting]
        sides = np.stack([before[parting], after[parting]])
        for symbol in uses:
            for region in distinct(sides[:, symbols == ord(symbol)]).tolist():
                doors[region] = min(doors.get(region, symbol), symbol, key=uses.__getitem__)
    return doors


def _unreachable(
    grid: Grid, area: Area, first: int, size: int, door: str | None, command: Callable[..., str]
) -> Diagnostic:
    flags = ("--allow", "unreachable")
    fix = "open a way in, or fill it with 1"
    keep = command(*flags)
    if door:
        flags = ("--define", f"{door}_TYPE DOOR")
        fix = f"if {quoted(door)} is a door, pass {shlex.join(flags)}"
    return Diagnostic(
        Rule.UNREACHABLE,
        f"{counted(size, 'cell')} of floor cannot be reached from the spawn",
        fix,
        grid.location(first),
        flags=flags,
        waiver=f"; to keep it sealed, run: {keep}",
        area=area,
    )

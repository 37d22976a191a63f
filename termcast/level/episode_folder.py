"""An episode as its author shares it: a folder of maps, of which one is led to by no other."""

import os
from pathlib import Path
from zipfile import is_zipfile

from termcast.errors import UsageError
from termcast.files import real_path
from termcast.level.options import ValidationOptions
from termcast.level.symbol_types import ElevatorType
from termcast.level.validate import Report, check
from termcast.shipped import find_map

MAX_MAPS = 100


def maps_under(folder: str | Path) -> list[Path]:
    """List the maps at any depth in a folder, without the litter of macOS and of editors."""
    return sorted(
        Path(parent, file)
        for parent, _, files in os.walk(folder)
        for file in files
        if file.lower().endswith(".cub") and not file.startswith(("._", ".#"))
    )


def find_start(name: str | Path) -> Path:
    """Find the map to start at, given a map's path, a shipped map's name or an episode's folder."""
    path = find_map(name)
    if os.path.isfile(path) and is_zipfile(path):
        raise UsageError(f"{path.name} is a zip file: unpack it first")
    return _first_map_in(path) if os.path.isdir(path) else path


def _first_map_in(folder: Path) -> Path:
    """Find the map that no other leads to. Raises UsageError unless there is just one."""
    name = real_path(folder).name
    paths = list({real_path(path): path for path in maps_under(folder)}.values())
    if not 0 < len(paths) <= MAX_MAPS:
        raise UsageError(f"{name} has {len(paths)} .cub maps, and an episode has 1 to {MAX_MAPS}")
    reports = [check(path, ValidationOptions()) for path in paths]
    led_to = {path for report in reports for path in _exits(report)}
    starts = [report for report in reports if real_path(report.path) not in led_to]
    if len(starts) == 1:
        return starts[0].path
    # A broken elevator cuts an episode in two, and its map's own report says so best.
    if broken := next((report for report in starts or reports if not report.valid), None):
        return broken.path
    if not starts:
        raise UsageError(f"every map in {name} is led to by another, so name the one to start at")
    choices = ", ".join(str(report.path.relative_to(folder)) for report in starts)
    raise UsageError(f"{name} could start at any of {choices}: name one, or join them by elevators")


def _exits(report: Report) -> set[Path]:
    """Give the other maps that a map's elevators lead to, even if the map is not valid."""
    elevators = (kind for kind in report.legend.types.values() if isinstance(kind, ElevatorType))
    return {kind.map_path for kind in elevators if kind.map_path} - {real_path(report.path)}

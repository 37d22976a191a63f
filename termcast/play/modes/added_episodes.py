"""The episodes that a player or a host has put in `episodes/`, beside the saves."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from termcast.errors import UsageError
from termcast.formats.save import path_of
from termcast.level.episode_folder import find_start
from termcast.level.linked_maps import check_linked_maps
from termcast.level.options import ValidationOptions
from termcast.play.modes.mode_table import Mode, episode
from termcast.play.storage.stores import data_store
from termcast.shipped import Episode
from termcast.text import fit, printable

_TITLE_CELLS = 32


def added_episodes(warn: Callable[[str], None]) -> list[Mode]:
    """Make a mode of each folder there. One that cannot be played is named, and left out."""
    modes = []
    for path in sorted((data_store().folder / "episodes").glob("[!.]*")):
        try:
            if path.name != "__MACOSX" and (path.is_dir() or path.suffix in (".cub", ".zip")):
                modes.append(_mode_of(path))
        except UsageError as error:
            warn(f"The episode {path.name} is left out: {error}")
    return modes


def _mode_of(folder: Path) -> Mode:
    maps = check_linked_maps(find_start(folder), ValidationOptions())
    if failure := maps.failure:
        fault = failure.errors[0].message
        raise UsageError(f"in {failure.path.name}, {fault}")
    name = f"episode-saves/{folder.name}"
    mode = episode(Episode(name, fit(printable(folder.name), _TITLE_CELLS), maps.first.path), maps)
    return replace(mode, record_name=lambda level: f"{folder.name}/{path_of(level, maps)}")

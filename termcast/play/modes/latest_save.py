"""Finds the game that Continue goes on with, without loading any level."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from termcast.errors import UsageError
from termcast.files import real_path
from termcast.formats.envelope import Data
from termcast.level.linked_maps import LinkedMaps, check_linked_maps
from termcast.level.options import ValidationOptions
from termcast.play.modes.descent import day_of
from termcast.play.modes.mode_table import OWN_MAPS_FOLDER, Mode, Saving, of_maps
from termcast.play.storage.profile import Profile
from termcast.play.storage.save_slot import SaveSummary
from termcast.play.storage.stored_file import files_in


class Save(NamedTuple):
    """A game that can go on, and its mode."""

    mode: Mode
    summary: SaveSummary

    @property
    def label(self) -> str:
        """The save's name in a menu: its level, after a run's mode and a Daily's date."""
        name = self.mode.title
        if self.mode.is_daily:
            name += f" {day_of(self.summary.origin['descent']['seed'])}"
        return f"{name}, {self.summary.title}" if self.mode.has_one_life else self.summary.title


def save_of(profile: Profile, mode: Mode) -> Save | None:
    """Find a mode's saved game, unless it is over."""
    summary = profile.slot(mode.name).summary()
    return Save(mode, summary) if summary and not summary.is_finished else None


def latest_save(
    profile: Profile, modes: Sequence[Mode], warn: Callable[[str], None] = lambda _: None
) -> Save | None:
    """Find the latest game of these modes or of the player's own maps, if its map is there."""
    by_name = {mode.name: mode for mode in modes}
    names = [*by_name, *files_in(profile.data, OWN_MAPS_FOLDER)]
    for name in sorted(names, key=lambda name: -profile.slot(name).saved_at):
        summary = profile.slot(name).summary()
        if not summary or summary.is_finished:
            continue
        if name in by_name:
            return Save(by_name[name], summary)
        path, options = saved_map(summary.origin)
        if path.is_file():
            return Save(_own_map(name, summary.title, path, options), summary)
        warn(f"the latest save is passed over, since {path} is gone")
    return None


def saved_map(origin: Data) -> tuple[Path, ValidationOptions]:
    """Give the map that a save is of, and its flags. A link is used while it still leads there."""
    stored = origin["map"]
    path, link = Path(stored["path"]), Path(stored["opened_as"])
    options = ValidationOptions.of(stored["strict"], stored["allow"], stored["define"])
    return link if real_path(link) == path else path, options


def _own_map(name: str, title: str, path: Path, options: ValidationOptions) -> Mode:
    """Make the mode of a save on the player's own map. Its maps are read if the game goes on."""

    def maps() -> LinkedMaps:  # not cached, since a broken one may be mended meanwhile
        checked = check_linked_maps(path, options)
        if failure := checked.failure:
            raise UsageError(f"{failure.path} is not valid; termcast --validate says why")
        return checked

    return replace(of_maps(name, title, maps), saving=Saving.ONCE_ASKED)

"""The table of modes: every way in which the games for one player differ.

A new mode is a row here, and a line in docs/playing.md. `SoloGame` plays them all.
"""

import hashlib
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cache
from operator import attrgetter
from pathlib import Path

from termcast.files import real_path
from termcast.formats.envelope import Data
from termcast.game.progression import LevelSource
from termcast.level.linked_maps import LinkedMaps
from termcast.level.model import Level
from termcast.level.options import ValidationOptions
from termcast.play.modes.descent import Descent
from termcast.shipped import EPISODES, Episode

OWN_MAPS_FOLDER = "maps"  # of their saves


class Saving(Enum):
    """The choices of when a mode saves its game."""

    ALWAYS = auto()
    ONCE_ASKED = auto()  # from the first time that the player chooses Save
    NEVER = auto()


@dataclass(frozen=True)
class Mode:
    """One kind of game for one player."""

    name: str  # of its save
    title: str
    new_levels: Callable[[int | None], LevelSource]  # from a seed, if the player gave one
    saved_levels: Callable[[Data], LevelSource]  # from what `LevelSource.origin` gave
    saving: Saving = Saving.ALWAYS
    has_checkpoints: bool = True
    has_one_life: bool = False  # it is a run, which is recorded, and ends with a death
    has_fixed_rules: bool = False  # the difficulty cannot be changed on the way
    is_daily: bool = False  # the same for everyone on a date, and only the first try counts
    stops_after_a_level: bool = False
    keeps_times: bool = False  # its levels are in the records, and can be played again from there
    record_name: Callable[[Level], str] = attrgetter("name")


def of_maps(name: str, title: str, maps: Callable[[], LinkedMaps]) -> Mode:
    """Make a mode of map files, which are the same for a new game and a saved one."""
    return Mode(name, title, lambda seed: maps(), lambda origin: maps())


def episode(which: Episode, maps: LinkedMaps | None = None) -> Mode:
    """Make the mode of an episode. Unless its maps are given, they are read when first needed."""
    read = cache(lambda: maps or LinkedMaps(which.first, ValidationOptions()))
    return replace(of_maps(which.name, which.title, read), keeps_times=True)


def one_level(mode: Mode) -> Mode:
    """Make the mode in which a level of an episode is played again, replacing no save."""
    return replace(mode, saving=Saving.NEVER, stops_after_a_level=True)


def own_map(maps: LinkedMaps) -> Mode:
    """Make the mode of a map that the player has named."""
    mode = of_maps(own_map_save_name(maps.first.path), maps.first.title, lambda: maps)
    return replace(mode, saving=Saving.ONCE_ASKED)


def replayable(maps: LinkedMaps) -> Mode:
    """Make the mode of a scripted, recorded or tampered game, which plays as a script would."""
    return replace(own_map(maps), saving=Saving.NEVER, has_checkpoints=False, has_fixed_rules=True)


ENDLESS = Mode(
    "endless",
    "Endless",
    Descent.from_seed,
    Descent.from_origin,
    has_checkpoints=False,
    has_one_life=True,
)
DAILY = replace(
    ENDLESS,
    name="daily",
    title="Daily",
    new_levels=Descent.for_today,
    has_fixed_rules=True,
    is_daily=True,
)


def title_modes(added: Sequence[Mode] = (), first_episode: LinkedMaps | None = None) -> list[Mode]:
    """Give the modes that the title screen offers, with any episodes that were added."""
    first, *others = EPISODES
    return [episode(first, first_episode), *map(episode, others), *added, ENDLESS, DAILY]


def own_map_save_name(path: Path) -> str:
    """Give the name of the save of a player's own map, which no other map shares."""
    path = real_path(path)
    digest = hashlib.sha256(os.fsencode(path)).hexdigest()[:12]
    return f"{OWN_MAPS_FOLDER}/{path.stem[:40]}-{digest}"

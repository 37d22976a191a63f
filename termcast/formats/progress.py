"""The format of a co-op game's progress, which outlasts its server."""

import os

from termcast.formats.envelope import Data, UnusableFileError
from termcast.formats.save import restore_loadout, restore_tallies, store_loadout, store_tallies
from termcast.game.coop import Progress
from termcast.game.progression import Levels, Route
from termcast.level.model import Level

VERSION = 2


def store(progress: Progress) -> Data:
    return {
        "level": progress.level.name,
        "path": _path_of(progress.level, progress.route.first),
        "tallies": store_tallies(progress.tallies),
        "kits": {owner: store_loadout(kit) for owner, kit in progress.kits.items()},
        "totals": progress.totals,
    }


def restore(data: Data, levels: Levels, is_endless: bool) -> Progress:
    first = next(iter(levels.values()))
    if "path" in data and not is_endless:
        alike = [level for level in levels.values() if _path_of(level, first) == data["path"]]
    else:  # version 1 has only the name, so go by the number of levels done as well
        ahead = list(levels.values())[len(data["tallies"]) :]
        alike = [level for level in (*ahead, *levels.values()) if level.name == data["level"]]
    level = next(iter(alike), None)
    if level is None:
        raise UnusableFileError("is of a level that is no longer there")
    return Progress(
        Route(first, levels, is_endless),
        level,
        restore_tallies(data["tallies"]),
        {owner: restore_loadout(kit, levels) for owner, kit in data["kits"].items()},
        {name: (kills, deaths) for name, (kills, deaths) in data["totals"].items()},
    )


def _path_of(level: Level, first: Level) -> str:
    """Give a level's path from the first level's folder, which survives a move of the maps."""
    return os.path.relpath(level.path.resolve(), first.path.resolve().parent)

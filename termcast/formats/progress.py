"""The format of a co-op game's progress, which outlasts its server."""

from termcast.formats.envelope import Data, UnusableFileError
from termcast.formats.save import (
    path_of,
    restore_loadout,
    restore_tallies,
    store_loadout,
    store_tallies,
)
from termcast.game.coop import Progress
from termcast.game.progression import LevelSource

VERSION = 2


def store(progress: Progress) -> Data:
    return {
        **progress.levels.origin(),
        "level": progress.level.name,
        "path": path_of(progress.level, progress.levels),
        "tallies": store_tallies(progress.tallies),
        "kits": {owner: store_loadout(kit) for owner, kit in progress.kits.items()},
        "totals": progress.totals,
    }


def restore(data: Data, levels: LevelSource) -> Progress:
    if "path" in data and not levels.is_endless:
        alike = [level for level in levels if path_of(level, levels) == data["path"]]
    else:  # version 1 has only the name, so go by the number of levels done as well
        ahead = list(levels)[len(data["tallies"]) :]
        alike = [level for level in (*ahead, *levels) if level.name == data["level"]]
    level = next(iter(alike), None)
    if level is None:
        raise UnusableFileError("is of a level that is no longer there")
    return Progress(
        levels,
        level,
        restore_tallies(data["tallies"]),
        {owner: restore_loadout(kit, levels) for owner, kit in data["kits"].items()},
        {name: (kills, deaths) for name, (kills, deaths) in data["totals"].items()},
    )

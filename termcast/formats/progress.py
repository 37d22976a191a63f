"""The format of a co-op game's progress, which outlasts its server."""

from termcast.formats.envelope import Data, UnusableFileError
from termcast.formats.save import restore_loadout, restore_tallies, store_loadout, store_tallies
from termcast.game.coop import Progress
from termcast.game.progression import Levels, Route

VERSION = 1


def store(progress: Progress) -> Data:
    return {
        "level": progress.level.name,
        "tallies": store_tallies(progress.tallies),
        "kits": {owner: store_loadout(kit) for owner, kit in progress.kits.items()},
        "totals": progress.totals,
    }


def restore(data: Data, levels: Levels, is_endless: bool) -> Progress:
    level = next((level for level in levels.values() if level.name == data["level"]), None)
    if level is None:
        raise UnusableFileError("is of a level that is no longer there")
    return Progress(
        Route(next(iter(levels.values())), levels, is_endless),
        level,
        restore_tallies(data["tallies"]),
        {owner: restore_loadout(kit, levels) for owner, kit in data["kits"].items()},
        {name: (kills, deaths) for name, (kills, deaths) in data["totals"].items()},
    )

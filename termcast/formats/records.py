"""A player's records, and their format."""

from dataclasses import dataclass, field
from typing import NamedTuple

from termcast.formats.envelope import Data
from termcast.game.progression import Tally

VERSION = 1

_DAYS_KEPT = 30


class Best(NamedTuple):
    """Each figure is the best of any time that the level was finished."""

    ticks: int
    slain: int
    monsters: int
    found: int
    secrets: int


@dataclass
class Records:
    levels: dict[str, Best | None] = field(default_factory=dict)  # by name; None if only reached
    deepest: int = 0
    days: dict[str, int] = field(default_factory=dict)  # the depths of Daily, by date

    def reach(self, name: str) -> None:
        self.levels.setdefault(name, None)

    def finish(self, name: str, tally: Tally) -> None:
        _, ticks, slain, monsters, found, secrets = tally
        if old := self.levels.get(name):
            ticks, found = min(ticks, old.ticks), max(found, old.found)
            slain, monsters = max((slain, monsters), (old.slain, old.monsters))
        self.levels[name] = Best(ticks, slain, monsters, found, secrets)

    def descend(self, depth: int, day: str) -> None:
        """`day` is empty for Endless."""
        self.deepest = max(self.deepest, depth)
        if day:
            self.days[day] = max(self.days.get(day, 0), depth)
            self.days = dict(sorted(self.days.items())[-_DAYS_KEPT:])


_BEST = ("ticks", "slain", "monsters", "found", "secrets")


def store(records: Records) -> Data:
    levels = {
        name: best and dict(zip(_BEST, best, strict=True)) for name, best in records.levels.items()
    }
    return {"levels": levels, "deepest": records.deepest, "days": dict(records.days)}


def restore(data: Data) -> Records:
    levels = {
        name: best and Best(*(best[key] for key in _BEST)) for name, best in data["levels"].items()
    }
    return Records(levels, data["deepest"], dict(data["days"]))

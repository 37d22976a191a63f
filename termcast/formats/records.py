"""A player's records, and their format."""

from dataclasses import dataclass, field
from typing import NamedTuple

from termcast.formats.envelope import Data
from termcast.formats.runs import RunResult
from termcast.game.progression import Tally

VERSION = 2

_DAYS_KEPT = 30
_BEST_RUNS_KEPT = 5
_LATEST_RUNS_KEPT = 5


class Best(NamedTuple):
    """A level's records. Each figure is the best of any time that the level was finished."""

    ticks: int
    slain: int
    monsters: int
    found: int
    secrets: int


@dataclass
class Records:
    """A player's best results in each level, and their deepest and latest runs."""

    levels: dict[str, Best | None] = field(default_factory=dict)  # by name; None if only reached
    deepest: int = 0
    days: dict[str, int] = field(default_factory=dict)  # the depths of Daily, by date
    runs: list[RunResult] = field(default_factory=list)  # the latest first

    def reach(self, name: str) -> None:
        """Note that a level has been reached."""
        self.levels.setdefault(name, None)

    def finish(self, name: str, tally: Tally) -> None:
        """Note that a level has been finished."""
        _, ticks, slain, monsters, found, secrets = tally
        if old := self.levels.get(name):
            ticks = min(ticks, old.ticks)
            found = max(found, old.found)
            slain, monsters = max((slain, monsters), (old.slain, old.monsters))
        self.levels[name] = Best(ticks, slain, monsters, found, secrets)

    def descend(self, depth: int, day: str) -> None:
        """Note that a run has reached a depth. `day` is empty for Endless."""
        self.deepest = max(self.deepest, depth)
        if day:
            self.days[day] = max(self.days.get(day, 0), depth)
            self.days = dict(sorted(self.days.items())[-_DAYS_KEPT:])

    def add_run(self, result: RunResult) -> None:
        """Note a finished run, and forget any that is neither among the best nor the latest."""
        runs = [result, *self.runs]
        counted = (run for run in runs if not run.is_practice)
        best = sorted(counted, key=lambda run: (-run.depth, -run.score))[:_BEST_RUNS_KEPT]
        self.runs = [run for run in runs if run in best or run in runs[:_LATEST_RUNS_KEPT]]


_BEST = ("ticks", "slain", "monsters", "found", "secrets")


def store(records: Records) -> Data:
    levels = {
        name: best and dict(zip(_BEST, best, strict=True)) for name, best in records.levels.items()
    }
    runs = [run._asdict() for run in records.runs]
    return {"levels": levels, "deepest": records.deepest, "days": dict(records.days), "runs": runs}


def restore(data: Data) -> Records:
    levels = {
        name: best and Best(*(best[key] for key in _BEST)) for name, best in data["levels"].items()
    }
    runs = [RunResult(**run) for run in data.get("runs", ())]  # version 1 has none
    return Records(levels, data["deepest"], dict(data["days"]), runs)

"""The levels of Endless and Daily, each generated when the elevator above it is taken."""

import random
from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from termcast.errors import UsageError
from termcast.formats.envelope import Data
from termcast.level.model import Level
from termcast.level.options import ValidationOptions
from termcast.level.symbol_types import ElevatorType
from termcast.level.validate import check
from termcast.shipped import ROOT


def _generate(seed: int, depth: int) -> str:
    from termcast.generate import generate  # most games never need it

    return generate(seed, depth)


def read_level(depth: int, text: str) -> Level:
    """Read a generated map, and lead its elevators one deeper. Raises UsageError."""
    if not (level := check(_path(depth), ValidationOptions(), text).level):
        raise UsageError(f"the map of depth {depth} is not valid")
    down = {
        symbol: replace(kind, map_path=_path(depth + 1), takes_keys=True)
        for symbol, kind in level.legend.items()
        if isinstance(kind, ElevatorType)
    }
    settings = replace(level.settings, title=f"Depth {depth}: {level.title}")
    return replace(level, legend={**level.legend, **down}, settings=settings)


class Descent:
    """A source of levels that holds only the latest. Its text is saved, to outlast any upgrade."""

    is_endless = True

    def __init__(
        self,
        seed: int,
        depth: int = 1,
        text: str | None = None,
        maps: Callable[[int, int], str] = _generate,
        read: Callable[[int, str], Level] = read_level,
    ) -> None:
        """Start at a depth, whose `text` may be known. `maps` gives one from a seed and a depth."""
        self.seed = seed
        self.maps = maps
        self.read = read
        self._reach(depth, text or maps(seed, depth))

    @classmethod
    def from_seed(cls, seed: int | None) -> "Descent":
        """Start at the top, with a random seed if none is given."""
        return cls(random.getrandbits(31) if seed is None else seed)

    @classmethod
    def for_today(cls, _: int | None = None) -> "Descent":
        """Start at the top, with today's date in UTC as the seed, such as 20270131."""
        return cls(int(today().replace("-", "")))

    @classmethod
    def from_origin(cls, saved: Data) -> "Descent":
        """Start at the level that a save holds."""
        descent = saved["descent"]
        return cls(descent["seed"], _depth_in(saved["level"]), descent["map"])

    @property
    def first(self) -> Level:
        return self._level

    def __iter__(self) -> Iterator[Level]:
        yield self._level

    def after(self, level: Level, elevator: ElevatorType) -> Level:
        """Give the level one deeper."""
        depth = depth_of(level) + 1
        if depth != depth_of(self._level):
            self._reach(depth, self.maps(self.seed, depth))
        return self._level

    def origin(self) -> Data:
        """Give the seed and the latest level's text, for a save to hold."""
        return {"descent": {"seed": self.seed, "map": self.text}}

    def _reach(self, depth: int, text: str) -> None:
        self._level = self.read(depth, text)
        self.text = text


def depth_of(level: Level) -> int:
    return _depth_in(level.name)


def today() -> str:
    """Give the date in UTC, as 2027-01-31."""
    return f"{datetime.now(UTC):%Y-%m-%d}"


def day_of(seed: int) -> str:
    """Give the date of the Daily that has this seed."""
    return f"{datetime.strptime(str(seed), '%Y%m%d'):%Y-%m-%d}"


def _depth_in(name: str) -> int:
    return int(name.removeprefix("depth-"))


def _path(depth: int) -> Path:
    """Make up a path for a depth, in a folder from which its map finds the shipped art."""
    return ROOT / "maps" / f"depth-{depth}.cub"

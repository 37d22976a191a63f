"""Endless: each level is generated when the elevator above it is taken."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from termcast.game.progression import Route
from termcast.level.model import Level
from termcast.level.options import ValidationOptions
from termcast.level.symbol_types import ElevatorType
from termcast.level.validate import check
from termcast.shipped import ROOT


def depth_of(level: Level) -> int:
    return int(level.name.removeprefix("depth-"))


class Descent(Mapping[Path, Level]):
    """It holds only the latest level. A save keeps its `text`, and so outlasts any upgrade."""

    def __init__(self, seed: int, depth: int = 1, text: str | None = None) -> None:
        """Raises ValueError if the text is not a valid map."""
        self.seed = seed
        self._reach(depth, text)

    @property
    def route(self) -> Route:
        return Route(self._level, self, is_endless=True)

    def __getitem__(self, path: Path) -> Level:
        if path != self._level.path:
            self._reach(depth_of(self._level) + 1)
        return self._level

    def __iter__(self) -> Iterator[Path]:
        yield self._level.path

    def __len__(self) -> int:
        return 1

    def _reach(self, depth: int, text: str | None = None) -> None:
        from termcast.generate import generate  # most games never need it

        self.text = text or generate(self.seed, depth)
        if not (level := check(_path(depth), ValidationOptions(), self.text).level):
            raise ValueError(f"depth {depth} of seed {self.seed} is not a valid map")
        down = {
            symbol: replace(kind, map_path=_path(depth + 1), takes_keys=True)
            for symbol, kind in level.legend.items()
            if isinstance(kind, ElevatorType)
        }
        title = f"Depth {depth}: {level.title}"
        settings = replace(level.settings, title=title)
        self._level: Level = replace(level, legend={**level.legend, **down}, settings=settings)


def _path(depth: int) -> Path:
    """No such file exists. Its folder makes the map's own paths lead to the shipped art."""
    return ROOT / "maps" / f"depth-{depth}.cub"

"""The games that keep a save: each episode, Endless, Daily, and any map of the player's own."""

import hashlib
import os
import random
from abc import ABC, abstractmethod
from dataclasses import replace
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path

from termcast.formats.envelope import Data
from termcast.game.progression import Levels, Playthrough, Route
from termcast.game.rules import GameRules
from termcast.level.linked_maps import LinkedMaps
from termcast.level.options import ValidationOptions
from termcast.play.modes.descent import Descent
from termcast.shipped import Episode


class Course(ABC):
    name: str  # of its save
    title: str

    @abstractmethod
    def route(self) -> Route:
        """For a new game."""

    def start(self, rules: GameRules) -> Playthrough:
        first, levels, _ = self.route()
        return Playthrough(first, levels, rules)

    def holds(self, route: Route) -> bool:
        return route.first is self.route().first

    def notes(self, levels: Levels) -> Data:
        """What a save must hold for `levels_of` to find its levels again."""
        return {}

    def levels_of(self, saved: Data) -> Levels:
        return self.route().levels


class EpisodeCourse(Course):
    def __init__(self, episode: Episode, maps: LinkedMaps | None = None) -> None:
        self.name, self.title, self._first = episode
        self._given = maps

    def route(self) -> Route:
        return Route(self._maps.first, self._maps.levels)

    @cached_property
    def _maps(self) -> LinkedMaps:
        return self._given or LinkedMaps(self._first, ValidationOptions())


class EndlessCourse(Course):
    name, title = "endless", "Endless"

    def __init__(self, seed: int | None = None) -> None:
        self._seed = seed

    def route(self) -> Route:
        return Descent(random.getrandbits(31) if self._seed is None else self._seed).route

    def holds(self, route: Route) -> bool:
        return route.is_endless

    def notes(self, levels: Levels) -> Data:
        assert isinstance(levels, Descent)
        return {"descent": {"seed": levels.seed, "map": levels.text}}

    def levels_of(self, saved: Data) -> Levels:
        depth = int(saved["level"].removeprefix("depth-"))
        return Descent(saved["descent"]["seed"], depth, saved["descent"]["map"])

    def day_of(self, levels: Levels) -> str:
        """The date that a descent belongs to, if any."""
        return ""


class DailyCourse(EndlessCourse):
    """The same for everyone on one date: its seed is that date in UTC, such as 20270131."""

    name, title = "daily", "Daily"

    def route(self) -> Route:
        return Descent(int(f"{datetime.now(UTC):%Y%m%d}")).route

    def start(self, rules: GameRules) -> Playthrough:
        return super().start(replace(rules, seed=0, difficulty="normal"))

    def day_of(self, levels: Levels) -> str:
        assert isinstance(levels, Descent)
        return f"{datetime.strptime(str(levels.seed), '%Y%m%d'):%Y-%m-%d}"


class MapCourse(Course):
    """Its save is named after the map's whole path, so that no two maps share one."""

    DIGITS = 12

    def __init__(self, path: Path, options: ValidationOptions, maps: LinkedMaps) -> None:
        self._path, self._options, self._maps = path.resolve(), options, maps
        self.name, self.title = self.name_for(path), maps.first.title

    @staticmethod
    def name_for(path: Path) -> str:
        digest = hashlib.sha256(os.fsencode(path.resolve())).hexdigest()[: MapCourse.DIGITS]
        return f"maps/{path.resolve().stem[:40]}-{digest}"

    def route(self) -> Route:
        return Route(self._maps.first, self._maps.levels)

    def notes(self, levels: Levels) -> Data:
        options = self._options
        flags = {"allow": sorted(options.allow), "define": options.define, "strict": options.strict}
        return {"map": {"path": str(self._path), **flags}}

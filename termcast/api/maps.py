"""Checks maps, generates them, and starts games on them."""

import json
import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from termcast.api.arguments import checked_int
from termcast.api.game import Game
from termcast.game.pose import Pose
from termcast.game.progression import Playthrough
from termcast.game.rules import DIFFICULTIES, GameRules
from termcast.generate import generate
from termcast.level.episode_folder import find_start, maps_under
from termcast.level.linked_maps import LinkedMaps, check_each, check_linked_maps
from termcast.level.model import Level
from termcast.level.options import ValidationOptions
from termcast.level.symbol_types import ElevatorType
from termcast.level.validate import Report
from termcast.report.json_and_github import as_json
from termcast.report.style import Style
from termcast.report.text import as_text
from termcast.shipped import find_map

_UNNAMED = Path("unnamed.cub")  # what a map in a string is called, in the working folder


@dataclass(frozen=True)
class Diagnostic:
    """One error or warning about a map, with the fields of `--validate --format json`."""

    rule: str
    severity: Literal["error", "warning"]
    path: str
    line: int | None
    column: int | None
    message: str
    help: str
    notes: list[str]
    flags: list[str]


class MapError(ValueError):
    """A map did not pass validation. The message is its full report."""

    rules: list[str]  # those of its errors
    diagnostics: list[Diagnostic]  # as `validate` returns them


def validate(
    map: str | Path, *, strict: bool = False, allow: Iterable[str] = (), define: Iterable[str] = ()
) -> list[Diagnostic]:
    """Return the errors and warnings that `termcast --validate` prints for a map or a folder.

    The options are those of the flags. Raises ValueError for a bad one.
    """
    paths = maps_under(map) or [find_map(map)]
    return _diagnostics(check_each(paths, _options(strict, allow, define), files={}))


def load(
    map: str | Path,
    *,
    at: tuple[float, float, float] | None = None,
    seed: int = 0,
    difficulty: str = "normal",
    cheats: bool = False,
    strict: bool = False,
    allow: Iterable[str] = (),
    define: Iterable[str] = (),
) -> Game:
    """Start a game on a map's path, a shipped map's name or an episode's folder.

    The options are those of the flags.
    Raises MapError if the map is invalid, and ValueError for a bad option.
    """
    maps = check_linked_maps(find_start(map), _options(strict, allow, define))
    return _start(maps, at, seed, difficulty, cheats)


def loads(
    text: str,
    *,
    at: tuple[float, float, float] | None = None,
    seed: int = 0,
    difficulty: str = "normal",
    cheats: bool = False,
    strict: bool = False,
    allow: Iterable[str] = (),
    define: Iterable[str] = (),
) -> Game:
    """Start a game on a map's text, as `load` would if it were a file in the working folder."""
    if not isinstance(text, str):
        raise TypeError(f"loads() takes a map's text, not {type(text).__name__}")
    maps = check_linked_maps(_UNNAMED, _options(strict, allow, define), text)
    return _start(maps, at, seed, difficulty, cheats)


def generate_map(seed: int, depth: int = 1) -> str:
    """Return the text of the map that `termcast --generate` writes for that seed and depth."""
    return generate(checked_int("seed", seed), checked_int("depth", depth))


def _options(strict: bool, allow: Iterable[str], define: Iterable[str]) -> ValidationOptions:
    allow, define = ([each] if isinstance(each, str) else each for each in (allow, define))
    return ValidationOptions.of(strict, allow, define)


def _diagnostics(reports: Iterable[Report]) -> list[Diagnostic]:
    """List the diagnostics of some reports, by way of their JSON so that the two cannot differ."""
    as_printed = json.loads(json.dumps([as_json(report) for report in reports]))
    return [Diagnostic(**fields) for report in as_printed for fields in report["diagnostics"]]


def _start(
    maps: LinkedMaps,
    at: tuple[float, float, float] | None,
    seed: int,
    difficulty: str,
    cheats: bool,
) -> Game:
    if difficulty not in DIFFICULTIES:
        raise ValueError(f"difficulty must be one of {', '.join(DIFFICULTIES)}")
    if at is not None and not (len(at) == 3 and all(math.isfinite(number) for number in at)):
        raise ValueError("at must be three numbers: x, y and degrees")
    if maps.failure:
        error = MapError(as_text(maps.failure, Style(colour=False)))
        error.rules = [str(fault.rule) for fault in maps.failure.errors]
        first, *beyond = maps.checked.values()
        error.diagnostics = _diagnostics([first, *(each for each in beyond if not each.valid)])
        raise error
    rules = GameRules(checked_int("seed", seed), difficulty, bool(cheats))
    pose = None if at is None else Pose(*(float(number) for number in at))
    return Game(Playthrough(maps.first, _LoadedLevels(maps), rules, pose))


class _LoadedLevels:
    """The levels of maps that have all been checked, without their reports, which do not pickle."""

    is_endless = False

    def __init__(self, maps: LinkedMaps) -> None:
        self.first = maps.first
        self._by_path = dict(zip(maps.checked, maps, strict=True))
        self._origin = maps.origin()

    def __iter__(self) -> Iterator[Level]:
        return iter(self._by_path.values())

    def after(self, level: Level, elevator: ElevatorType) -> Level:
        assert elevator.map_path
        return self._by_path[elevator.map_path]

    def origin(self) -> dict[str, Any]:
        return self._origin

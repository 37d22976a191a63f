"""A map and every map that its elevators lead to."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any

from termcast.errors import UsageError
from termcast.files import FileVersions, real_path
from termcast.level.model import Level
from termcast.level.options import ValidationOptions
from termcast.level.symbol_types import ElevatorType
from termcast.level.validate import Report, check


class LinkedMaps:
    """The levels of a map and of those beyond it, each checked when it is first needed.

    So a shipped episode, which is known to be valid, starts sooner. To ask for a level whose map
    is not valid raises UsageError.
    """

    is_endless = False

    def __init__(self, path: Path, options: ValidationOptions, text: str | None = None) -> None:
        """Check nothing yet. `text` stands in for the contents of the first map's file."""
        self.checked: dict[Path, Report] = {}  # by resolved path, from the first map on
        self._unchecked = _from_the_first(path, options, text)

    @property
    def _first(self) -> Report:
        if not self.checked:
            self.check_next()
        return next(iter(self.checked.values()))

    @property
    def first(self) -> Level:
        return _level_of(self._first)

    @property
    def failure(self) -> Report | None:
        """The first report that is not valid, among the maps checked so far."""
        return next((report for report in self.checked.values() if not report.valid), None)

    @property
    def files(self) -> FileVersions:
        reports = self.checked.values()
        return {path: version for report in reports for path, version in report.files.items()}

    def __iter__(self) -> Iterator[Level]:
        number = 0
        while number < len(self.checked) or self.check_next():
            yield _level_of(list(self.checked.values())[number])
            number += 1

    def after(self, level: Level, elevator: ElevatorType) -> Level:
        """Give the level that an elevator leads to."""
        assert elevator.map_path
        while elevator.map_path not in self.checked and self.check_next():
            pass
        return _level_of(self.checked[elevator.map_path])

    def origin(self) -> dict[str, Any]:
        """Give the first map's path and flags, for a save to hold."""
        path, options = self._first.path, self._first.options
        flags = {"allow": sorted(options.allow), "define": options.define, "strict": options.strict}
        return {"map": {"path": str(real_path(path)), "opened_as": str(path.absolute()), **flags}}

    def check_next(self) -> bool:
        """Check one more map, and say whether there was one."""
        if report := next(self._unchecked, None):
            self.checked[real_path(report.path)] = report
        return report is not None


def _from_the_first(path: Path, options: ValidationOptions, text: str | None) -> Iterator[Report]:
    yield (first := check(path, options, text))
    yield from beyond(first, {real_path(path)})


def _level_of(report: Report) -> Level:
    if not report.level:
        raise UsageError(f"{report.path} is not valid; termcast --validate says why")
    return report.level


def check_linked_maps(
    path: Path, options: ValidationOptions, text: str | None = None
) -> LinkedMaps:
    """Check a map and all those beyond it, at once."""
    maps = LinkedMaps(path, options, text)
    while maps.check_next():
        pass
    return maps


def check_each(
    paths: list[Path], options: ValidationOptions, files: FileVersions
) -> Iterator[Report]:
    """Check each map, and add any broken one that an elevator leads to, which would stop play.

    `files` gains every file that was consulted.
    """
    seen = {real_path(path) for path in paths}
    for path in paths:
        first = check(path, options)
        for report in chain([first], beyond(first, seen)):
            files |= report.files
            if report is first or not report.valid:
                yield report


def beyond(first: Report, seen: set[Path]) -> Iterator[Report]:
    """Check the maps further on that are not yet `seen`, and add them to it.

    `--define` amends the first map only, since another may use its symbols differently.
    """
    waiting = [first]
    while waiting:
        level = waiting.pop().level
        for path in (path for path in (level.exits if level else ()) if path not in seen):
            seen.add(path)
            waiting.append(check(path, replace(first.options, define=())))
            yield waiting[-1]

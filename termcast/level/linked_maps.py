"""A map and every map that its elevators lead to."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from termcast.files import FileVersions
from termcast.level.model import Level
from termcast.level.options import ValidationOptions
from termcast.level.validate import Report, check
from termcast.text import printable


class LinkedMaps:
    """Only the first map is checked at once. Each of the others is checked when it is asked for,
    so that a shipped episode, which is known to be valid, starts sooner.
    """

    def __init__(self, path: Path, options: ValidationOptions) -> None:
        first = check(path, options)
        seen = {path.resolve() if first.readable else path}
        self.checked = {next(iter(seen)): first}  # by resolved path, from the first map on
        self._unchecked = beyond(first, seen)
        self.levels: Mapping[Path, Level] = _Levels(self)

    def check_next(self) -> bool:
        """False if there are no more."""
        if report := next(self._unchecked, None):
            self.checked[report.path] = report
        return report is not None

    @property
    def failure(self) -> Report | None:
        """Among those that have been checked."""
        return next((report for report in self.checked.values() if not report.valid), None)

    @property
    def first(self) -> Level:
        return next(iter(self.levels.values()))

    @property
    def files(self) -> FileVersions:
        reports = self.checked.values()
        return {path: version for report in reports for path, version in report.files.items()}


class _Levels(Mapping[Path, Level]):
    def __init__(self, maps: LinkedMaps) -> None:
        self._maps = maps

    def __getitem__(self, path: Path) -> Level:
        while path not in self._maps.checked:
            if not self._maps.check_next():
                raise KeyError(path)
        if not (level := self._maps.checked[path].level):
            raise SystemExit(printable(f"termcast: {path} is not valid; --validate says why"))
        return level

    def __iter__(self) -> Iterator[Path]:
        yield next(iter(self._maps.checked))
        _check_the_rest(self._maps)
        yield from list(self._maps.checked)[1:]

    def __len__(self) -> int:
        return sum(1 for _ in self)


def check_linked_maps(path: Path, options: ValidationOptions) -> LinkedMaps:
    """All of them, at once."""
    _check_the_rest(maps := LinkedMaps(path, options))
    return maps


def _check_the_rest(maps: LinkedMaps) -> None:
    while maps.check_next():
        pass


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

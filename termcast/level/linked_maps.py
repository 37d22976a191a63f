"""A map and every map that its elevators lead to, all validated."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from termcast.files import FileVersions
from termcast.level.model import Level
from termcast.level.options import ValidationOptions
from termcast.level.validate import Report, check


@dataclass(frozen=True)
class LinkedMaps:
    reports: dict[Path, Report]  # by resolved path, from the first map on

    @property
    def failure(self) -> Report | None:
        return next((report for report in self.reports.values() if not report.valid), None)

    @property
    def levels(self) -> dict[Path, Level]:
        return {path: report.level for path, report in self.reports.items() if report.level}

    @property
    def first(self) -> Level:
        return next(iter(self.levels.values()))

    @property
    def files(self) -> FileVersions:
        return {
            path: version
            for report in self.reports.values()
            for path, version in report.files.items()
        }


def check_linked_maps(path: Path, options: ValidationOptions) -> LinkedMaps:
    first = check(path, options)
    seen = {path.resolve() if first.readable else path}
    return LinkedMaps(
        {next(iter(seen)): first, **{report.path: report for report in beyond(first, seen)}}
    )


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

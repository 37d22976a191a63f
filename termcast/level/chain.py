"""A map and every map that its elevators lead to, all through the gate."""

from dataclasses import dataclass, replace
from pathlib import Path

from termcast.disk import Stamps
from termcast.level.gate import Report, check
from termcast.level.model import Level
from termcast.level.options import Options
from termcast.level.types import ElevatorType


@dataclass(frozen=True)
class Chain:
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
    def files(self) -> Stamps:
        return {
            path: stamp for report in self.reports.values() for path, stamp in report.files.items()
        }


def check_chain(path: Path, options: Options) -> Chain:
    """`--define` amends the first map only, since another may use its symbols differently."""
    first = check(path, options)
    reports, waiting = {path.resolve() if first.readable else path: first}, [first]
    while waiting:
        level = waiting.pop().level
        for kind in level.legend.values() if level else ():
            if isinstance(kind, ElevatorType) and kind.map_path and kind.map_path not in reports:
                reports[kind.map_path] = check(kind.map_path, replace(options, define=()))
                waiting.append(reports[kind.map_path])
    return Chain(reports)

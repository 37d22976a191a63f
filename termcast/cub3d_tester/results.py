"""What came of each case, and of the whole test."""

from dataclasses import dataclass, field
from pathlib import Path

from termcast.cub3d_tester.case_kinds import Expected, Kind
from termcast.cub3d_tester.case_writer import Command
from termcast.cub3d_tester.observer import Outcome
from termcast.cub3d_tester.single_run import Run


@dataclass(frozen=True)
class Result:
    """One map, and what the program did with it."""

    name: str
    kind: Kind
    about: str
    command: Command
    outcome: Outcome
    run: Run

    @property
    def is_fault(self) -> bool:
        if self.kind.expected is Expected.OPEN:
            return self.outcome is Outcome.CRASHED
        return self.outcome.value != self.kind.expected.value


@dataclass
class Findings:
    """Everything that the report of a test says."""

    folder: Path  # where the cases are kept
    results: list[Result] = field(default_factory=list)
    habits: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # on what could not be seen or judged

    @property
    def faults(self) -> list[Result]:
        return [result for result in self.results if result.is_fault]

"""Puts one program through the built-in cases and a student's own maps."""

from dataclasses import replace
from functools import cached_property
from pathlib import Path

from termcast.cub3d_tester import own_maps
from termcast.cub3d_tester.baseline import find_baseline, find_habits
from termcast.cub3d_tester.built_in_cases import PLAIN
from termcast.cub3d_tester.case_kinds import Case, Kind
from termcast.cub3d_tester.case_writer import Command, Conventions, path_from
from termcast.cub3d_tester.observer import Observer, Outcome
from termcast.cub3d_tester.results import Findings, Result
from termcast.errors import UsageError
from termcast.level.read.search_paths import project_folder
from termcast.text import counted, quoted


class Suite:
    """One test of one program. Cases run one at a time, since each would slow the others."""

    def __init__(self, program: Path, folder: Path, observer: Observer) -> None:
        """Learn the program's ways. Raises UsageError if it cannot be tested."""
        self._observer = observer
        usual = Conventions(program, folder, project_folder(program.parent))
        self._baseline = find_baseline(usual, self._observer)
        self._habits = find_habits(self._baseline, usual, self._observer)
        self._results: list[Result] = []
        self._confirmed: set[tuple[Kind, Outcome]] = set()

    def run_case(self, case: Case) -> None:
        self._results.append(
            self._run(case.name, case.kind, case.about, self._baseline.write(case))
        )

    def run_own_map(self, path: Path) -> None:
        """Run one of the student's maps, from a folder where its textures can be found."""
        name = str(path)
        path = path.parent.resolve() / path.name
        homes = [self._baseline.working_folder, Path.cwd(), project_folder(path.parent)]
        home = own_maps.folder_with_textures(path, homes) if self._runs_anywhere else homes[0]
        report = own_maps.judge(path, home)
        command = Command(self._baseline.program, home, path_from(home, path))
        result = self._run(name, *own_maps.classify(report), command)
        if result.is_fault and result.outcome is not Outcome.CRASHED:
            if not report.valid:
                is_accepted = result.outcome is Outcome.ACCEPTED
                if is_accepted and own_maps.has_only_open_mistakes(report, home):
                    result = replace(result, kind=Kind.OPEN)
            elif own_maps.has_open_shape(report):
                result = replace(result, kind=Kind.OPEN, about="a sealed room, a hole or no corner")
            elif self._accepts(self._baseline, own_maps.as_tidy_case(path)):
                result = replace(result, kind=Kind.OPEN, about="its spacing, textures or path")
        self._results.append(result)

    @cached_property
    def _runs_anywhere(self) -> bool:
        return self._accepts(replace(self._baseline, working_folder=self._baseline.folder), PLAIN)

    def _accepts(self, conventions: Conventions, case: Case) -> bool:
        return self._observer.observe(conventions.write(case))[0] is Outcome.ACCEPTED

    def _run(self, name: str, kind: Kind, about: str, command: Command) -> Result:
        """Run one map. Before a kind of wrong accept or hang is believed, wait longer for it."""
        result = Result(name, kind, about, command, *self._observer.observe(command))
        is_known = (kind, result.outcome) in self._confirmed and kind is not Kind.GOOD_MAP
        if result.is_fault and result.run.status is None and not is_known:
            outcome, run = self._observer.observe(command, self._observer.patience.second_look)
            result = replace(result, outcome=outcome, run=run)
            self._confirmed.add((kind, outcome))
        return result

    def require_unchanged(self) -> None:
        """Raise UsageError if the plain map now fails, since no refusal could then be trusted."""
        if not self._accepts(self._baseline, PLAIN):
            raise UsageError("it no longer accepts the plain map that it accepted at first")

    def findings(self) -> Findings:
        """Gather the results so far, without those that cannot be judged."""
        judged = [result for result in self._results if self._can_judge(result)]
        notes = [note] if (note := self._observer.caveat) else []
        if left_out := len(self._results) - len(judged):
            notes.append(f"That leaves out {counted(left_out, 'case')}, which it may refuse later.")
        habits = [*self._habits, *_error_habit(judged)]
        return Findings(self._baseline.folder, judged, habits, notes)

    def _can_judge(self, result: Result) -> bool:
        """Is it sure that the program would not have refused this map later than was seen?"""
        is_wrong_accept = result.is_fault and result.outcome is Outcome.ACCEPTED
        if self._observer.sees_whole_run or not is_wrong_accept:
            return True
        alike = (each.outcome for each in self._results if each.kind is result.kind)
        return result.kind is not Kind.TEXTURE and Outcome.REJECTED in alike


def _error_habit(results: list[Result]) -> list[str]:
    """Describe the refusals that do not print what the subject asks for, if there are any."""
    refusals = [result for result in results if result.outcome is Outcome.REJECTED]
    wrong = [result for result in refusals if "Error\n" not in result.run.output]
    if not wrong:
        return []
    said = wrong[0].run.output.strip().partition("\n")[0]
    return [
        f"It does not print `Error` and a newline, as the subject asks, in {len(wrong)} of"
        f" {counted(len(refusals), 'refusal')}. For {wrong[0].command.path.name}, it prints"
        f" {quoted(said) if said else 'nothing'}."
    ]

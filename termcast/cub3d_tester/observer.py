"""Turns runs into outcomes, and learns from each refusal how long this program needs."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import StrEnum

from termcast.cub3d_tester.case_writer import Command
from termcast.cub3d_tester.displays import Display, Stage
from termcast.cub3d_tester.single_run import Limits, Run, run_once


class Outcome(StrEnum):
    """What the program was seen to do with a map."""

    ACCEPTED = "accepted"
    REJECTED = "rejected"
    CRASHED = "crashed"
    HUNG = "hung"


@dataclass(frozen=True)
class Patience:
    """The time given to a quick program, as `ResourceUsage` counts it. Slow ones get more."""

    accept: float = 0.2  # it must still be running this long after it is ready
    hang: float = 2.0  # to get ready
    second_look: float = 1.0  # more, before a wrong accept is believed
    late_check: float = 8.0  # more, for the mistakes that programs find last
    slow: float = 2.0  # to take longer over one map is a habit
    first_refusal: float = 60.0
    search: float = 120.0  # in all, to find a map that it accepts
    resident_bytes: int = 2 * 2**30


class Observer:
    """Runs one program on one display."""

    def __init__(
        self, display: Display, patience: Patience, warn_of_slowness: Callable[[float], None]
    ) -> None:
        self.display = display
        self.patience = patience
        self.good = Run()  # a good map's run, which an accept resembles
        self.spent = 0.0
        self._refusals: list[Run] = []
        self._warn_of_slowness = warn_of_slowness  # given the seconds that one map took
        self._has_warned = False

    @property
    def slowest_refusal(self) -> float:
        return max((run.seconds for run in self._refusals), default=0.0)

    @property
    def sees_whole_run(self) -> bool:
        """Does a good map's run go on far enough to load its textures?"""
        return self.good.status is None and self.good.stage is not Stage.CONNECTED

    @property
    def caveat(self) -> str | None:
        """What counts as an accept, if it is anything less than a window that stays open."""
        if self.good.status is not None:
            return (
                "It exits on a good map, so status 0 with no word of an error counts as an accept."
            )
        if self.good.stage is Stage.CONNECTED:
            return (
                "Xvfb is not installed, so no window was opened. A map counts as accepted once the"
                " program asks for a display. Install Xvfb to test textures and drawing too."
            )
        if self.good.stage is Stage.STARTED:
            return "It opens no window, so a map counts as accepted if the program keeps running."
        return None

    def limits(self, goal: Stage, extra: float = 0.0) -> Limits:
        """Allow twice as long after `goal` as any refusal has taken, and more if `extra` is set."""
        late = [run.seconds - run.reached[goal] for run in self._refusals if goal in run.reached]
        after_goal = self.patience.accept + 2 * max(late, default=0.0) + extra
        usual = max(self.slowest_refusal, self.good.seconds_to_decide)
        to_goal = self.patience.hang + 3 * usual + min(4 * extra, self.patience.late_check)
        return Limits(goal, to_goal, to_goal, after_goal, self.patience.resident_bytes)

    def run(self, command: Command, limits: Limits) -> Run:
        """Run a command within `limits`, and learn from how long it takes."""
        run = run_once(command, self.display, limits)
        self.spent += run.seconds
        if run.status is not None and not run.fatal_signal:
            self.time_as_refusal(run)
        if run.seconds_to_decide > self.patience.slow and not self._has_warned:
            self._has_warned = True
            self._warn_of_slowness(run.seconds_to_decide)
        return run

    def time_as_refusal(self, run: Run) -> None:
        self._refusals.append(replace(run, output=""))

    def observe(self, command: Command, extra: float = 0.0) -> tuple[Outcome, Run]:
        """Run a command for as long as this program needs, and `extra` seconds more."""
        limits = self.limits(self.good.stage, extra)
        if self.good.status is not None:  # it exits on a good map too, so running on is a hang
            limits = replace(limits, after_goal=limits.to_goal)
        run = self.run(command, limits)
        return self._outcome(run), run

    def _outcome(self, run: Run) -> Outcome:
        exits_when_good = self.good.status is not None
        if run.fatal_signal:
            return Outcome.CRASHED
        if run.status is not None:
            return Outcome.ACCEPTED if exits_when_good and is_clean_exit(run) else Outcome.REJECTED
        if exits_when_good or run.out_of_memory or run.stage < self.good.stage:
            return Outcome.HUNG
        return Outcome.ACCEPTED


def is_clean_exit(run: Run) -> bool:
    """Did it exit with 0, and speak of no error?"""
    return run.status == 0 and not re.search(r"\berror\b", run.output, re.IGNORECASE)

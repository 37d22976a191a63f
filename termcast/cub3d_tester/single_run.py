"""Runs the program once, on a pty, until it ends or has run for long enough."""

import os
import pty
import re
import resource
import select
import signal
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

from termcast.cub3d_tester.case_writer import Command
from termcast.cub3d_tester.displays import Display, Stage
from termcast.cub3d_tester.resource_usage import POLL_SECONDS, ResourceUsage
from termcast.errors import UsageError
from termcast.files import reason

_KEPT_BYTES = 2**16  # of the end of the output
_ESCAPE_SEQUENCE = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]")
_FAULT_SIGNALS = signal.SIGSEGV, signal.SIGBUS, signal.SIGABRT, signal.SIGFPE, signal.SIGILL


@dataclass(frozen=True)
class Limits:
    """The times and the memory at which a program is stopped, as `ResourceUsage` counts them."""

    goal: Stage
    to_window: float  # from its start
    to_goal: float  # from its start, once it has a window
    after_goal: float
    resident_bytes: int


@dataclass
class Run:
    """What the program did with one map."""

    status: int | None = None  # None: it was still running. Negative: a signal ended it
    output: str = ""  # without colours or carriage returns
    seconds: float = 0.0
    is_busy: bool = False  # it spent most of them working
    stage: Stage = Stage.STARTED  # when it was last seen
    reached: dict[Stage, float] = field(default_factory=lambda: {Stage.STARTED: 0.0})
    out_of_memory: bool = False

    @property
    def fatal_signal(self) -> int | None:
        """The signal that ended it. A shell script around it exits with 128 and that number."""
        if self.status is None:
            return None
        if self.status < 0:
            return -self.status
        return self.status - 128 if self.status - 128 in _FAULT_SIGNALS else None

    @property
    def seconds_to_decide(self) -> float:
        """How long it took to end, or else to get as far as it did."""
        return self.reached[self.stage] if self.status is None else self.seconds

    @property
    def ending(self) -> str:
        """How it ended, as a phrase such as `exited with status 1`."""
        if self.out_of_memory:
            return "was taking more and more memory"
        if self.status is None:
            return f"was still running after {self.seconds:.1f} s"
        if number := self.fatal_signal:
            return f"was killed by a signal ({signal.strsignal(number)})"
        return f"exited with status {self.status}"

    def is_past(self, limits: Limits) -> bool:
        if self.out_of_memory or self.stage is Stage.CONNECTED:
            return True
        if self.stage >= limits.goal:
            return self.seconds >= self.reached[limits.goal] + limits.after_goal
        return self.seconds >= (limits.to_goal if self.stage is Stage.WINDOW else limits.to_window)


def run_once(command: Command, display: Display, limits: Limits) -> Run:
    """Run a command until it ends or passes `limits`, and leave nothing of it running."""
    run = Run()
    output = bytearray()
    display.clear()
    with _started(command, display) as (process, terminal):
        usage = ResourceUsage(process.pid, display.server_pid)
        sampled_at = time.monotonic()
        while process.poll() is None and not run.is_past(limits):
            if not _read(terminal, output, POLL_SECONDS):
                with suppress(subprocess.TimeoutExpired):
                    process.wait(POLL_SECONDS)
            now = time.monotonic()
            if process.poll() is None and now - sampled_at >= POLL_SECONDS:
                usage.update(now - sampled_at)
                sampled_at = now
                run.seconds = usage.seconds
                run.is_busy = usage.cpu_seconds > usage.seconds / 2
                run.stage = display.stage()
                run.reached = {s: run.seconds for s in Stage if s <= run.stage} | run.reached
                run.out_of_memory = usage.resident_bytes > limits.resident_bytes
        run.status = process.poll()
        _kill_group(process)
        _read(terminal, output, 0)
    run.output = _ESCAPE_SEQUENCE.sub("", output.decode(errors="replace")).replace("\r", "")
    return run


@contextmanager
def _started(command: Command, display: Display) -> Iterator[tuple[subprocess.Popen[bytes], int]]:
    """Start a command on a pty, since C drops a pipe's buffered output at `_exit` or a crash."""
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # inherited, so that crashes leave no files
    terminal, its_end = pty.openpty()
    try:
        try:
            process = subprocess.Popen(
                [command.program, command.argument],
                cwd=command.working_folder,
                env=_environment(display, command),
                stdin=its_end,
                stdout=its_end,
                stderr=its_end,
                start_new_session=True,
            )
        except OSError as error:
            raise UsageError(f"cannot run {command.program}: {reason(error)}") from None
        finally:
            os.close(its_end)
        with process:
            try:
                yield process, terminal
            finally:
                _kill_group(process)
    finally:
        os.close(terminal)


def _environment(display: Display, command: Command) -> dict[str, str]:
    # The leak check at exit is slow enough to pass for a hang. Without `abort_on_error`, a memory
    # error would exit with 1, as a refusal does.
    sanitizer = f"{os.environ.get('ASAN_OPTIONS', '')}:detect_leaks=0:abort_on_error=1"
    return {
        **os.environ,
        **display.environment,
        "WAYLAND_DISPLAY": os.devnull,  # unset, it would mean the student's own desktop
        "XDG_SESSION_TYPE": "x11",
        "ASAN_OPTIONS": sanitizer.lstrip(":"),
        "PWD": str(command.working_folder),
    }


def _read(terminal: int, output: bytearray, timeout: float) -> bool:
    """Add what the program has printed to `output`. Return False if it has closed the pty."""
    for _ in range(64):  # enough to empty a pty, yet an endless flood cannot hold us here
        if not select.select([terminal], [], [], timeout)[0]:
            break
        try:
            output += os.read(terminal, _KEPT_BYTES)
        except OSError:
            return False
        del output[:-_KEPT_BYTES]
        timeout = 0
    return True


def _kill_group(process: subprocess.Popen[bytes]) -> None:
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)

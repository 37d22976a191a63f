"""Tests a student's own cub3D, for `termcast --test`."""

import json
import os
import shutil
import signal
import sys
import tempfile
from argparse import Namespace
from collections.abc import Callable
from functools import partial
from pathlib import Path

from termcast.commands.common import expand_folders, say, show_progress, style_for
from termcast.cub3d_tester.built_in_cases import CASES
from termcast.cub3d_tester.displays import private_display
from termcast.cub3d_tester.observer import Observer, Patience
from termcast.cub3d_tester.own_maps import require_readable
from termcast.cub3d_tester.report import as_json, as_text
from termcast.cub3d_tester.suite import Suite
from termcast.errors import UsageError

PATIENCE = Patience()


def run(flags: Namespace) -> int:
    if flags.format not in (None, "text", "json"):
        raise UsageError("with --test, --format is text or json")
    program = _find_program(flags.test)
    own_maps = expand_folders(flags.maps)
    for path in own_maps:
        require_readable(path)
    for number in (signal.SIGTERM, signal.SIGHUP):  # unwind, so that the program is ended too
        signal.signal(number, lambda number, _: sys.exit(128 + number))
    folder = Path(tempfile.mkdtemp(prefix="termcast_")).resolve()
    say(f"Finding a map that {flags.test} accepts, and timing it...")
    try:
        with private_display() as display:
            suite = Suite(program, folder, Observer(display, PATIENCE, _warn_of_slowness))
            is_complete = _run_all(suite, own_maps)
    except UsageError as error:
        raise UsageError(f"cannot test {flags.test}: {error}") from None
    findings = suite.findings()
    if flags.format == "json":
        for note in findings.notes:
            say(note)
        print(json.dumps(as_json(findings)))
    else:
        print(*as_text(findings, style_for(sys.stdout)), sep="\n")
    if not is_complete:
        return 128 + signal.SIGINT
    return 1 if findings.faults else 0


def _find_program(name: str) -> Path:
    """Find the program, in the working folder or else on the PATH."""
    path = Path(name if os.path.exists(name) else shutil.which(name) or name)
    if not path.is_file():
        advice = "name the program that `make` builds, as in `termcast --test ./cub3D`"
        raise UsageError(f"{name} {'is a folder' if path.is_dir() else 'does not exist'}: {advice}")
    if not os.access(path, os.X_OK):
        raise UsageError(f"{name} is not executable: the program comes first, and then any maps")
    return path.parent.resolve() / path.name


def _run_all(suite: Suite, own_maps: list[Path]) -> bool:
    """Run every case and map, and show the progress. Return False if Ctrl-C cuts it short."""
    steps: list[Callable[[], None]] = [partial(suite.run_case, case) for case in CASES.values()]
    steps += [partial(suite.run_own_map, path) for path in own_maps]
    try:
        for done, step in enumerate(steps, 1):
            step()
            show_progress(done, len(steps))
    except KeyboardInterrupt:
        print("\nStopped early, so some cases were not run.", file=sys.stderr)
        return False
    suite.require_unchanged()
    return True


def _warn_of_slowness(seconds: float) -> None:
    minutes = round(len(CASES) * seconds / 60)
    say(f"It took {seconds:.0f} s over one map, so the test may take {minutes} minutes.")
    say("Ctrl-C reports the cases that are done by then.")

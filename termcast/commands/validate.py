"""Checks maps, for `termcast --validate`. It starts no terminal, renderer or audio."""

import json
import sys
import time
from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from termcast.commands.changed_maps import maps_affected_by, uncommitted
from termcast.commands.common import (
    check_suffix,
    expand_folders,
    say,
    status_of,
    style_for,
    writing,
)
from termcast.errors import UsageError
from termcast.files import POLL_SECONDS, FileVersions, FileWatcher
from termcast.level.linked_maps import check_each
from termcast.level.options import ValidationOptions
from termcast.level.validate import Report
from termcast.report.json_and_github import as_github, as_json
from termcast.report.text import as_concise, as_text, summary


def run(flags: Namespace) -> int:
    """Validate the maps that the flags name, once or on every save, and give the exit status."""
    options = _options(flags)
    if flags.changed:
        options = replace(options, uncommitted=uncommitted(flags.maps))
        flags.maps = maps_affected_by(flags.maps, options)
        if not flags.maps:
            print("[]" if flags.format == "json" else "No map is affected.")
            return 0
    if not flags.maps:
        raise UsageError("--validate needs a map or a folder of maps")
    check_suffix("with --validate, --screenshot", flags.screenshot, [".png"])
    if flags.screenshot and len(expand_folders(flags.maps)) != 1:
        raise UsageError("--screenshot draws the plan of one map")
    status, files = _validate_all(flags, options)
    while flags.watch:
        maps = expand_folders(flags.maps)
        watch = FileWatcher(files)
        say("Watching for changes. Ctrl-C stops.")
        try:
            while not watch.saved() and expand_folders(flags.maps) == maps:
                time.sleep(POLL_SECONDS)
        except KeyboardInterrupt:
            break
        if sys.stdout.isatty():
            print("\x1b[H\x1b[2J", end="")
        status, files = _validate_all(flags, options)
    return status


def _options(flags: Namespace) -> ValidationOptions:
    allow = flags.allow or ()
    define = flags.define or ()
    return ValidationOptions.of(
        flags.strict, allow, define, validating=True, deny_warnings=bool(flags.deny)
    )


def _validate_all(flags: Namespace, options: ValidationOptions) -> tuple[int, FileVersions]:
    """Check and report every map, and give the exit status and the files to watch.

    Each report is printed and let go at once, since a large map's is large.
    """
    paths = expand_folders(flags.maps)
    style = style_for(sys.stdout)
    statuses: list[int] = []
    not_strict = 0
    as_data = []
    files: FileVersions = {}
    for report in check_each(paths, options, files):
        if flags.format == "json":
            as_data.append(as_json(report))
        elif flags.format == "github":
            sys.stdout.writelines(f"{line}\n" for line in as_github(report))
        elif flags.format == "concise":
            sys.stdout.writelines(f"{line}\n" for line in as_concise(report, style))
        else:
            print(
                as_text(report, style),
                end="\n\n" if report.diagnostics and len(paths) > 1 else "\n",
            )
        if flags.screenshot and not statuses:
            _draw(report, flags.screenshot)
        statuses.append(status_of(report))
        not_strict += report.valid and report.not_strict is not None
    if flags.format == "json":
        print(json.dumps(as_data))
    elif len(statuses) > 1 or flags.format in ("github", "concise"):
        print(summary(statuses.count(0), len(statuses), not_strict))
    sys.stdout.flush()
    return max(statuses), files


def _draw(report: Report, output: Path) -> None:
    """Write a map's floor plan to a PNG file."""
    from termcast.report.floor_plan import draw_plan  # Pillow's fonts are slow to import

    if report.grid is None:
        say(f"There is no grid to draw, so {output} was not written.")
        return
    with writing(output, report.files):
        draw_plan(report, report.grid).save(output, "PNG")

"""Helpers that several commands share, for their arguments and their output."""

import os
import sys
from argparse import Namespace
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TextIO

from termcast.errors import UsageError
from termcast.files import reason
from termcast.level.episode_folder import maps_under
from termcast.level.validate import Report
from termcast.report.style import Style
from termcast.shipped import find_map
from termcast.terminal.pictures import DEFAULT_PICTURE
from termcast.text import printable

_BAR = 30  # characters


def expand_folders(names: list[str]) -> list[Path]:
    """Replace each folder with the maps under it. A folder with none stays, to be reported."""
    paths = (path for name in names for path in maps_under(name) or [find_map(name)])
    return list(dict.fromkeys(paths))


def say(text: str) -> None:
    """Tell the user something on stderr, apart from the command's own output."""
    print(printable(text), file=sys.stderr, flush=True)


def show_progress(done: int, total: int) -> None:
    """Draw a progress bar: in place on a terminal, and a line for each tenth in a log."""
    steps = 100 if sys.stderr.isatty() else 10
    if done * steps // total > (done - 1) * steps // total:
        full = _BAR * done // total
        end = "\r" if sys.stderr.isatty() and done < total else "\n"
        print(
            f"[{'#' * full:<{_BAR}}] {100 * done // total:3}%", end=end, file=sys.stderr, flush=True
        )


def style_for(stream: TextIO) -> Style:
    """Choose colour for a terminal that wants it, and plain text for anything else."""
    return Style(
        stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    )


def frame_options(flags: Namespace) -> dict[str, Any]:
    """Give the keyword arguments of `Game.frame` that the flags ask for."""
    return {
        "hud": not flags.no_hud,
        "color": "truecolor" if flags.color in (None, "auto") else flags.color,
        "picture": flags.picture or DEFAULT_PICTURE,
    }


def status_of(report: Report) -> int:
    """Give the exit status for a map: 0 if valid, 1 if invalid, and 2 if unreadable."""
    return 0 if report.valid else 1 if report.readable else 2


def check_suffix(flag: str, path: Path | None, suffixes: Collection[str]) -> None:
    """Raise UsageError if a flag's output file has none of `suffixes`."""
    if path and path.suffix.lower() not in suffixes:
        raise UsageError(f"{flag} writes {' or '.join(suffixes)}, not {path}")


@contextmanager
def writing(path: Path, inputs: Iterable[str | Path]) -> Iterator[None]:
    """Guard the writing of a file: never replace one of `inputs`, and explain any failure."""
    if os.path.exists(path):
        if any(os.path.exists(each) and path.samefile(each) for each in inputs):
            raise UsageError(
                f"{path} is in use as a map, a texture or a script; choose another name"
            )
        if not path.is_file():
            raise UsageError(f"cannot write {path}: it is not a regular file")
    try:
        yield
    except OSError as error:
        raise UsageError(f"cannot write {path}: {reason(error)}") from None

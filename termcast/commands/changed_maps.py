"""`--validate --changed`: which maps of a git repository a commit could have broken."""

import os
import subprocess
from pathlib import Path

from termcast.art.sprites import is_view_file
from termcast.errors import UsageError
from termcast.level.diagnostics import Rule
from termcast.level.options import ValidationOptions
from termcast.level.validate import check
from termcast.shipped import ROOT

_FILE_RULES = {Rule.MISSING_FILE, Rule.BAD_FILE, Rule.TOO_LARGE}


def maps_affected_by(names: list[str], options: ValidationOptions) -> list[str]:
    """List the maps among these files, and those that use one, or a file staged for deletion.

    A picture or a sound counts only against a map that now has trouble with its files. So a map
    that is invalid on purpose does not stop a change to a texture.
    """
    named = [name for name in names if name.lower().endswith(".cub")]
    changed = {os.path.realpath(name) for name in names + _staged_deletions()}
    changed |= {os.path.dirname(path) for path in changed}  # a sprite may be a folder
    affected = []
    for name in _git("ls-files", ":(icase)*.cub") if changed else ():
        if name in named:
            continue
        report = check(Path(name), options)
        used = changed.intersection(map(os.path.realpath, report.files))
        has_file_trouble = any(fault.rule in _FILE_RULES for fault in report.diagnostics)
        if used and (has_file_trouble or any(path.lower().endswith(".legend") for path in used)):
            affected.append(name)
    return named + affected


def uncommitted(names: list[str]) -> frozenset[str]:
    """Find the real paths of the files that a commit will lack, and of their sprite folders.

    A file that git ignores is not among them, since it is meant to come from elsewhere.
    """
    untracked = _git("ls-files", "--others", "--exclude-standard")
    paths = {os.path.realpath(name) for name in untracked + _staged_deletions()}
    paths -= {os.path.realpath(name) for name in names}
    paths |= {os.path.dirname(path) for path in paths if is_view_file(Path(path))}
    return frozenset(path for path in paths if not path.startswith(str(ROOT / "assets")))


def _staged_deletions() -> list[str]:
    return _git("diff", "--cached", "--name-only", "--relative", "--no-renames", "--diff-filter=D")


def _git(command: str, *arguments: str) -> list[str]:
    try:
        done = subprocess.run(["git", command, "-z", *arguments], capture_output=True, check=True)
    except (OSError, subprocess.CalledProcessError):
        raise UsageError("--changed needs git, and a repository") from None
    return [os.fsdecode(name) for name in done.stdout.split(b"\0") if name]

"""Where a relative path in a map or a legend may lead."""

import os
from functools import lru_cache
from pathlib import Path

from termcast.level.diagnostics import Source
from termcast.shipped import ROOT

FOLDERS_ABOVE = 4  # maps usually name textures from their project's root, not their own folder

_PROJECT_MARKS = "Makefile", ".git"


def search_folders(source: Source, strict: bool) -> tuple[str, ...]:
    """The folders that a file's paths start from, in order.

    Under `strict`, they are only those from which a student's program would be run.
    """
    here = Path.cwd()
    own = (source.path or source.amends or here).parent.resolve()
    return _as_typed((here, project_folder(own)), here) if strict else _all_folders(own, here)


@lru_cache(maxsize=1024)
def candidates(name: str, folders: tuple[str, ...], strict: bool) -> tuple[str, ...]:
    """List the paths that a map's file name may stand for, taken literally if `strict`."""
    if strict:
        paths = [name if each == "." else os.path.join(each, name) for each in folders]
    else:
        paths = [os.path.normpath(os.path.join(each, name.replace("\\", "/"))) for each in folders]
    return tuple(dict.fromkeys(paths))


def project_folder(own: Path) -> Path:
    """The nearest folder at or above `own` that is a project's root, or else `own`."""
    for folder in (own, *own.parents):
        if any(os.path.exists(folder / mark) for mark in _PROJECT_MARKS):
            return folder
    return own


@lru_cache(maxsize=64)
def _all_folders(own: Path, here: Path) -> tuple[str, ...]:
    return _as_typed((own, *own.parents[:FOLDERS_ABOVE], here, ROOT), here)


def _as_typed(folders: tuple[Path, ...], here: Path) -> tuple[str, ...]:
    """Drop repeats, and make the folders under `here` relative, as users would write them."""
    unique = dict.fromkeys(folders)
    return tuple(str(at.relative_to(here) if at.is_relative_to(here) else at) for at in unique)

"""Judges a student's own maps, and tells a real fault on one from a point that is left open."""

import os
import re
from contextlib import chdir
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from termcast.arrays import Mask
from termcast.cub3d_tester.case_kinds import Case, Kind
from termcast.errors import UsageError
from termcast.files import read_lines
from termcast.level.diagnostics import Rule
from termcast.level.flood_fill import label_regions
from termcast.level.options import ValidationOptions
from termcast.level.validate import Report, check

_AS_THE_SUBJECT = ValidationOptions(strict=True, allow=frozenset({Rule.UNREACHABLE}))
_KINDS = {
    Rule.MISSING_HEADER: Kind.MISSING_KEY,
    Rule.DUPLICATE_HEADER: Kind.REPEATED_KEY,
    Rule.UNKNOWN_HEADER: Kind.UNKNOWN_KEY,
    Rule.BAD_HEADER_VALUE: Kind.TEXTURE,
    Rule.BAD_COLOUR: Kind.COLOUR_FORM,
    Rule.HEADER_AFTER_GRID: Kind.GRID_PLACE,
    Rule.MISSING_GRID: Kind.GRID_PLACE,
    Rule.SPLIT_GRID: Kind.SPLIT_GRID,
    Rule.MISSING_SPAWN: Kind.SPAWN,
    Rule.MULTIPLE_SPAWNS: Kind.SPAWN,
    Rule.UNKNOWN_SYMBOL: Kind.SYMBOL,
    Rule.LEAK: Kind.LEAK,
    Rule.MISSING_FILE: Kind.TEXTURE,
}
_TEXTURE_LINE = re.compile(r"^[ \t]*(NO|SO|WE|EA)([ \t]+)(\S.*)", re.MULTILINE)
_TEXTURES = {"NO": "$north", "SO": "$south", "WE": "$west", "EA": "$east"}
_COLOUR_LINE = re.compile(r"^([FC] *)([-+0-9].*)", re.MULTILINE)


def judge(path: Path, working_folder: Path, text: str | None = None) -> Report:
    """Give the subject's verdict on a map, for a program that runs in `working_folder`."""
    with chdir(working_folder):
        return check(path, _AS_THE_SUBJECT, text)


def require_readable(path: Path) -> None:
    if not (report := judge(path, Path.cwd())).readable:
        raise UsageError(f"{path}: {report.errors[0].message}")


def classify(report: Report) -> tuple[Kind, str]:
    """Find the kind of case that a judged map is, and a few words about it."""
    if report.valid:
        return Kind.GOOD_MAP, "a valid map"
    if not report.path.name.endswith(".cub"):
        return Kind.FILE, "its name does not end in .cub"
    # Any other rule is a limit of termcast's own, such as a size or an encoding.
    fault = next((each for each in report.errors if each.rule in _KINDS), report.errors[0])
    line = f"line {fault.location.line}: " if fault.location else ""
    return _KINDS.get(fault.rule, Kind.OPEN), line + fault.message


def folder_with_textures(path: Path, folders: list[Path]) -> Path:
    """Choose the first of `folders` from which the most of a map's textures can be found."""
    names = [name for _, _, name in _TEXTURE_LINE.findall(_text_of(path))]
    return max(folders, key=lambda at: sum(os.path.exists(at / name) for name in names))


def has_only_open_mistakes(report: Report, working_folder: Path) -> bool:
    """Would an invalid map pass, if every point that the subject leaves open went its way?"""
    text = _tidied(_text_of(report.path))
    if report.grid and any(fault.rule is Rule.LEAK for fault in report.errors):
        rows = _rows(text)
        cells = _cells(rows)
        cells[_holes(cells)] = "1"
        text = text.replace("\n".join(rows), "\n".join("".join(row) for row in cells.tolist()))
    return judge(report.path, working_folder, text).valid


def has_open_shape(report: Report) -> bool:
    """Does a valid map have a sealed room, a hole, or a wall with no corner?"""
    cells = _cells(_rows(_text_of(report.path)))
    around = sliding_window_view(np.pad(cells, 1, constant_values=" ") == " ", (3, 3))
    floor_meets_space = around.any(axis=(2, 3)) & (cells != " ") & (cells != "1")
    return bool(report.totals[Rule.UNREACHABLE] or floor_meets_space.any() or _holes(cells).any())


def as_tidy_case(path: Path) -> Case:
    """Copy a valid map, with regular spacing and with the tester's own name and textures."""
    text = _tidied(_text_of(path))
    text = _TEXTURE_LINE.sub(lambda line: line[1] + line[2] + _TEXTURES[line[1]], text)
    return Case("tidied", Kind.GOOD_MAP, "a copy of a student's map", text)


def _text_of(path: Path) -> str:
    """Read a map as the judge does, which drops a BOM, carriage returns and trailing spaces."""
    try:
        return "\n".join(read_lines(path))
    except (OSError, ValueError):
        return ""


def _tidied(text: str) -> str:
    """Rewrite the spacing and the numbers that the subject leaves open in the usual way."""
    text = re.sub(r"(?m)^ *(NO|SO|WE|EA|[FC](?=[ +0-9]))( ?)", r"\1 ", text.expandtabs(4))
    text = _COLOUR_LINE.sub(lambda line: line[1] + _tidy_colour(line[2]), text)
    return text.strip("\n") + "\n"


def _tidy_colour(colour: str) -> str:
    return ",".join(re.sub(r"^\+?0*(?=[0-9])", "", part.strip()) for part in colour.split(","))


def _rows(text: str) -> list[str]:
    return re.findall(r"(?m)^[01NSEW ]+$", text) or [" "]


def _cells(rows: list[str]) -> NDArray[np.str_]:
    width = max(map(len, rows))
    return np.array([row.ljust(width) for row in rows]).view("U1").reshape(-1, width)


def _holes(cells: NDArray[np.str_]) -> Mask:
    """Find the spaces that are cut off from the outside."""
    is_space = np.pad(cells == " ", 1, constant_values=True)
    regions, _ = label_regions(is_space)
    return np.asarray(is_space & (regions != regions[0, 0]))[1:-1, 1:-1]

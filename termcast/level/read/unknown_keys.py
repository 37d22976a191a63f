"""Reports a header's unknown and missing keys, with one report for each slip."""

import re

from termcast.level.diagnostics import Diagnostic, Diagnostics, Rule
from termcast.level.read.did_you_mean import Meant, for_unknown_key
from termcast.level.read.header import Header
from termcast.level.read.header_keys import REQUIRED_KEYS, ZONE, ZONE_KEYS, is_known, split_key
from termcast.level.read.header_line import HeaderLine
from termcast.text import quoted

_REMOVE_IT = "remove the line"
_EXAMPLES = {"F": "90,84,72", "C": "56,58,70"}
_MEANINGS = {
    "NO": "north wall",
    "SO": "south wall",
    "WE": "west wall",
    "EA": "east wall",
    "F": "floor",
    "C": "ceiling",
}


def report_keys(header: Header, strict: bool, faults: Diagnostics) -> None:
    """Report the header's unknown keys, and the required ones that it lacks.

    What an unknown line was meant to give is noted in the header, so that its lack is no fault.
    """
    missing = [key for key in REQUIRED_KEYS if key not in header.entries]
    for entry in header.unknown[: faults.limit(Rule.UNKNOWN_HEADER, len(header.unknown))]:
        meant = for_unknown_key(entry, missing, strict)
        faults.add(_unknown(entry, meant, header, strict))
        if meant and faults.is_error(Rule.UNKNOWN_HEADER):
            if meant.key in missing:
                missing.remove(meant.key)
            elif meant.key == "INCLUDE":
                header.complete = False
            elif symbol := split_key(meant.key)[0]:
                header.garbled.add(symbol)
    if missing and header.complete:
        faults.add(_missing(missing))


def _missing(keys: list[str]) -> Diagnostic:
    names = ", ".join(f"`{key}` ({_MEANINGS[key]})" for key in keys)
    example = f"{keys[0]} {_EXAMPLES.get(keys[0], 'textures/wall.xpm')}"
    return Diagnostic(
        Rule.MISSING_HEADER,
        f"the header has no {names}",
        f"above the grid, add a line such as `{example}`",
        flags=("--allow", "missing-header"),
    )


def _unknown(entry: HeaderLine, meant: Meant | None, header: Header, strict: bool) -> Diagnostic:
    key = entry.written
    message = f"{quoted(key)} is not a header key"
    help = _REMOVE_IT
    if meant and not meant.value and re.match(rf"{re.escape(meant.key)}[^A-Za-z_]", key):
        help = f"only a space may come between `{meant.key}` and its value"
    elif meant:
        help = meant.question
    elif strict and (is_known(key) or key.startswith("#")):
        what = "a comment" if key.startswith("#") else quoted(key)
        message = f"{what} is not in the mandatory format"
    elif key.upper().startswith(ZONE):
        help = f"write `ZONE_x_KEY`, with one symbol and one of {', '.join(sorted(ZONE_KEYS))}"
    elif key.startswith(("#", "//", ";")):
        help = "a comment starts with `#` and a space"
    notes = []
    if (ours := header.dialect_ended_by) and is_known(key):
        notes.append(f"it is another engine's, but {quoted(ours.key)} makes this a termcast map")
    return Diagnostic(
        Rule.UNKNOWN_HEADER,
        message,
        help,
        entry.key_location,
        flags=() if meant and meant.key in REQUIRED_KEYS else ("--allow", "unknown-header"),
        waiver=", or pass --allow unknown-header to skip it" if help == _REMOVE_IT else "",
        notes=tuple(notes),
    )

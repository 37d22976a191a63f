"""Rewrites other projects' header lines into ours, before anything else reads them."""

from dataclasses import replace

from termcast.level.diagnostics import Diagnostic, Diagnostics, Rule
from termcast.level.read.asset_files import AssetFiles
from termcast.level.read.declarative_dialect import translate_declarative
from termcast.level.read.header import Header
from termcast.level.read.header_keys import FILE_NAME
from termcast.level.read.header_line import HeaderLine
from termcast.level.read.other_projects_keys import BILLBOARD, foreign
from termcast.text import quoted


def translate(header: Header, rows: list[str], files: AssetFiles, faults: Diagnostics) -> None:
    """Replace each line that has another project's key by the lines that mean the same here."""
    is_declarative = translate_declarative(header, rows, files, faults)
    for entry in header.lettered:
        _add_billboard(header, entry.symbol, entry)
    entries = header.entries
    has_plain_two = any("2" in row for row in rows) and not any(
        entry.symbol == "2" or entry.key in ("S", "SP", "2") for entry in entries.values()
    )
    if has_plain_two and "SPRITE" in entries and not is_declarative:
        _add_billboard(header, "2", entries.pop("SPRITE"))
    for entry in sorted(entries.values(), key=_precedence):
        if (meaning := foreign(bool(entry.symbol), entry.name)) and not meaning.needs_dialect:
            del entries[entry.key]
            if meaning.ours == BILLBOARD:
                _add_billboard(header, entry.name if entry.name.isdigit() else "2", entry)
            elif meaning.ours and _is_usable(entry, meaning.ours in entries, files, faults):
                entries[meaning.ours] = replace(entry, name=meaning.ours)


def _precedence(entry: HeaderLine) -> int:
    """Rank a key among those that mean the same. The highest wins."""
    order = ("S", "SP", "2", "DO", "D")
    return order.index(entry.key) if entry.key in order else -1


def _add_billboard(header: Header, symbol: str, entry: HeaderLine) -> None:
    """Make a symbol a billboard that can be walked through, since authors put them in corridors."""
    keys = {"SPRITE": entry.value, "HARD": "FALSE", "CLEAR_BLACK": "TRUE"}
    header.billboards[symbol] = {
        key: replace(entry, symbol="", value=value) for key, value in keys.items()
    }


def _is_usable(entry: HeaderLine, has_ours: bool, files: AssetFiles, faults: Diagnostics) -> bool:
    """Should this line be used? If its picture is missing, the map's own beats a stand-in."""
    is_path = bool(FILE_NAME.search(entry.value))
    if entry.key in ("D", "DO") or (
        files.exists(entry, entry.value) if is_path else "," in entry.value
    ):
        return True
    if not faults.is_error(Rule.UNKNOWN_HEADER) or not is_path:
        message = f"{quoted(entry.key)} is another project's key, but names no picture here"
        faults.add(
            Diagnostic(
                Rule.UNKNOWN_HEADER,
                message,
                "correct it or remove it",
                entry.key_location,
                flags=("--allow", "unknown-header"),
                waiver=", or pass --allow unknown-header to skip it",
            )
        )
        return False
    return not has_ours or bool(files.find(entry, entry.value))

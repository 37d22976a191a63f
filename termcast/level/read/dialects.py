"""Rewrites other projects' header lines into ours, before anything else reads them."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import replace

from termcast.level.diagnostics import Diagnostic, Diagnostics, Rule
from termcast.level.grid import SPAWNS
from termcast.level.read.asset_files import AssetFiles
from termcast.level.read.foreign_keys import BILLBOARD, foreign
from termcast.level.read.header import Header
from termcast.level.read.header_keys import FILE_NAME, WALL_KEYS
from termcast.level.read.header_line import HeaderLine
from termcast.level.read.stand_ins import stand_in_by_name
from termcast.level.read.values import MAX_AMOUNT
from termcast.text import quoted

_COLLECTIBLES = {"FOOD": "HEALTH", "AMMO": "AMMO"}  # their types, and what `AMOUNT` is for each
_VIEWS = 8


def translate(header: Header, rows: list[str], files: AssetFiles, faults: Diagnostics) -> None:
    if mark := next(filter(_is_declarative, header.entries.values()), None):
        _translate_declarative(header, rows, files)
        message = f"{quoted(mark.key)} is another engine's key, so the map is read as that does"
        help = "there, spaces inside the walls are floor, and doors close after milliseconds"
        faults.add(Diagnostic(Rule.DIALECT, message, help, mark.key_location))
    entries = header.entries
    has_plain_two = any("2" in row for row in rows) and not any(
        entry.symbol == "2" or entry.key in ("S", "SP", "2") for entry in entries.values()
    )
    if has_plain_two and "SPRITE" in entries and not mark:
        _add_billboard(header, "2", entries.pop("SPRITE"))
    for entry in sorted(entries.values(), key=_precedence):
        if meaning := foreign(bool(entry.symbol), entry.name):
            del entries[entry.key]
            if meaning.ours == BILLBOARD:
                _add_billboard(header, entry.name if entry.name.isdigit() else "2", entry)
            elif meaning.ours and _is_usable(entry, meaning.ours in entries, files, faults):
                entries[meaning.ours] = replace(entry, name=meaning.ours)


def _precedence(entry: HeaderLine) -> int:
    """Where two keys mean the same, the later in this order wins."""
    order = ("S", "SP", "2", "DO", "D")
    return order.index(entry.key) if entry.key in order else -1


def _add_billboard(header: Header, symbol: str, entry: HeaderLine) -> None:
    """Their authors walk through these, and stand them in corridors."""
    keys = {"SPRITE": entry.value, "HARD": "FALSE", "CLEAR_BLACK": "TRUE"}
    header.billboards[symbol] = {key: replace(entry, value=value) for key, value in keys.items()}


def _is_usable(entry: HeaderLine, has_ours: bool, files: AssetFiles, faults: Diagnostics) -> bool:
    """If its picture is missing, the map's own `F` or `C` is better than a stand-in."""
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


def _is_declarative(entry: HeaderLine) -> bool:
    if entry.name == "TYPE":
        return entry.value.upper() in _COLLECTIBLES
    meaning = foreign(bool(entry.symbol), entry.name)
    return bool(meaning and meaning.is_declarative)


def _translate_declarative(header: Header, rows: list[str], files: AssetFiles) -> None:
    spawn = next((symbol for row in rows for symbol in row if symbol in SPAWNS), "")
    types = {e.symbol: e.value.upper() for e in header.entries.values() if e.name == "TYPE"}
    views: dict[str, dict[int, HeaderLine]] = defaultdict(dict)
    # The spawn's own keys come last, and so override the player's usual ones.
    for entry in sorted(header.entries.values(), key=lambda e: (e.symbol == spawn, len(e.name))):
        meaning = foreign(bool(entry.symbol), entry.name)
        name, view, _ = meaning if meaning and meaning.is_declarative else (entry.name, 0, False)
        line = _converted(replace(entry, name=name), types.get(entry.symbol, ""), files)
        if line and (entry.symbol == spawn or entry.symbol not in tuple(SPAWNS)):
            line = replace(line, symbol="") if entry.symbol == spawn else line
            at_rest = views[line.key].get(0) if entry.name == "SCREEN_USE_SPRITE" else None
            if at_rest and at_rest.value != line.value:
                line = replace(line, value=f"{at_rest.value} {line.value}")
            views[line.key][view] = line
    header.entries = {key: _as_one_line(lines) for key, lines in views.items()}
    header.has_spare_spawns = True
    for line in list(header.entries.values()):
        if line.symbol and line.name in WALL_KEYS:  # for any face that is NULL
            header.entries.setdefault(f"{line.symbol}_SPRITE", replace(line, name="SPRITE"))
    usual = {"SPACES": "FLOOR"}
    if not any("1" in row for row in rows):
        usual |= dict.fromkeys(WALL_KEYS, "assets/walls/stone.png")
    for line in list(header.entries.values())[:1]:
        for key, value in usual.items():
            header.entries.setdefault(key, replace(line, symbol="", name=key, value=value))


def _converted(entry: HeaderLine, their_type: str, files: AssetFiles) -> HeaderLine | None:
    """With our units and our way of listing files. None if it means nothing here."""
    name, value = entry.name, entry.value
    if not name or value == "NULL" or (name == "HARD" and their_type != "BILLBOARD"):
        return None
    if name == "TYPE" and their_type in _COLLECTIBLES:
        value = "COLLECTIBLE"
    elif name == "AMMO" and their_type == "FOOD":
        name = _COLLECTIBLES[their_type]
    elif name == "SECRET" and entry.written.upper().endswith("CLOSEABLE"):
        value = "TRUE" if value.upper() == "FALSE" else "FALSE"
    elif FILE_NAME.search(value) and name not in ("MAP_PATH", "NAME", "TITLE", "HINT", "EPILOGUE"):
        paths = value.split(":")
        if not all(files.find(entry, path) for path in paths):
            paths = stand_in_by_name(paths[0], name, their_type) or paths[:1]
        value = " ".join(paths)
    with suppress(ValueError):
        if name == "AUTO_CLOSE_DELAY":
            value = f"{float(value) / 1000:f}"
        elif name == "AMMO":
            value = str(min(int(value), MAX_AMOUNT))
    return replace(entry, name=name, value=value)


def _as_one_line(views: dict[int, HeaderLine]) -> HeaderLine:
    front = views[min(views)]
    if len({line.value for line in views.values()}) == 1:
        return front
    return replace(front, value=" | ".join(views.get(n, front).value for n in range(_VIEWS)))

"""Recognises and translates the maps of afonsopc/cub3d and its forks."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import replace

from termcast.level.diagnostics import Diagnostic, Diagnostics, Rule
from termcast.level.grid import SPAWNS
from termcast.level.read.asset_files import AssetFiles
from termcast.level.read.header import Header
from termcast.level.read.header_keys import FILE_NAME, WALL_KEYS, is_own_key
from termcast.level.read.header_line import HeaderLine
from termcast.level.read.other_projects_keys import SHARED_KEYS, Foreign, foreign
from termcast.level.read.stand_ins import stand_in_by_name
from termcast.level.read.values import MAX_AMOUNT
from termcast.text import quoted

_COLLECTIBLES = {"FOOD": "HEALTH", "AMMO": "AMMO"}  # their types, and what `AMOUNT` is for each


def translate_declarative(
    header: Header, rows: list[str], files: AssetFiles, faults: Diagnostics
) -> bool:
    """Rewrite the header if the map is for that engine, and say whether it is.

    In any other map, that engine's keys are unknown.
    """
    in_map = [e for e in header.entries.values() if e.key_location.source is header.source]
    signs = [entry for entry in in_map if _is_telltale(entry)]
    signs[1:] = [entry for entry in signs if entry.name != signs[0].name]
    only_ours = [entry for entry in (*header.includes, *in_map) if _is_only_ours(entry)]
    if len(signs) < 2 or only_ours:
        for entry in [entry for entry in header.entries.values() if _meaning(entry)]:
            header.unknown.append(header.entries.pop(entry.key))
        header.unknown.sort(key=lambda entry: entry.key_location.line)
        header.dialect_ended_by = only_ours[0] if len(signs) >= 2 else None
        return False
    _rewrite(header, rows, files)
    keys = f"{quoted(signs[0].key)} and {quoted(signs[1].key)}"
    message = f"{keys} are another engine's keys, so the map is read as that does"
    help = "there, spaces inside the walls are floor, and doors close after milliseconds"
    faults.add(Diagnostic(Rule.DIALECT, message, help, signs[0].key_location))
    return True


def _meaning(entry: HeaderLine) -> Foreign | None:
    """What the line's key means, if only that engine has it."""
    meaning = foreign(bool(entry.symbol), entry.name)
    is_theirs = meaning and meaning.needs_dialect and not is_own_key(entry.symbol, entry.name)
    return meaning if is_theirs else None


def _is_telltale(entry: HeaderLine) -> bool:
    if entry.name == "TYPE":
        return entry.value.upper() in _COLLECTIBLES
    meaning = _meaning(entry)
    return bool(meaning and meaning.is_telltale)


def _is_only_ours(entry: HeaderLine) -> bool:
    """Is this a key that termcast has, and that engine has not?"""
    is_in_a_file = entry.key_location.source.path is not None
    is_theirs = SHARED_KEYS.fullmatch(entry.name) or foreign(bool(entry.symbol), entry.name)
    return is_in_a_file and is_own_key(entry.symbol, entry.name) and not is_theirs


def _rewrite(header: Header, rows: list[str], files: AssetFiles) -> None:
    spawn = next((symbol for row in rows for symbol in row if symbol in SPAWNS), "")
    types = {e.symbol: e.value.upper() for e in header.entries.values() if e.name == "TYPE"}
    views: dict[str, dict[int, HeaderLine]] = defaultdict(dict)
    # The spawn's own keys come last, and so override the player's usual ones.
    for entry in sorted(header.entries.values(), key=lambda e: (e.symbol == spawn, len(e.name))):
        meaning = _meaning(entry)
        name, view = (meaning.ours, meaning.view) if meaning else (entry.name, 0)
        line = _converted(replace(entry, name=name), types.get(entry.symbol, ""), files)
        if line and (entry.symbol == spawn or entry.symbol not in tuple(SPAWNS)):
            line = replace(line, symbol="") if entry.symbol == spawn else line
            at_rest = views[line.key].get(0) if entry.name == "SCREEN_USE_SPRITE" else None
            if at_rest and at_rest.value != line.value:
                line = replace(line, value=f"{at_rest.value} {line.value}")
            views[line.key][view] = line
    header.entries = {key: _as_one_line(lines) for key, lines in views.items()}
    header.has_spare_spawns = True
    _add_defaults(header.entries, has_plain_walls=any("1" in row for row in rows))


def _add_defaults(entries: dict[str, HeaderLine], has_plain_walls: bool) -> None:
    """Write out what that engine assumes, as lines that seem to come from nearby ones."""
    for line in list(entries.values()):
        if line.symbol and line.name in WALL_KEYS:  # for any face that is NULL
            entries.setdefault(f"{line.symbol}_SPRITE", replace(line, name="SPRITE"))
        if line.name == "TYPE" and line.value.upper() == "BILLBOARD":
            entries.setdefault(f"{line.symbol}_FACING", replace(line, name="FACING", value="E"))
    usual = {"SPACES": "FLOOR"}
    if not has_plain_walls:
        usual |= dict.fromkeys(WALL_KEYS, "assets/walls/stone.png")
    for line in list(entries.values())[:1]:
        for key, value in usual.items():
            entries.setdefault(key, replace(line, symbol="", name=key, value=value, views=()))


def _converted(entry: HeaderLine, their_type: str, files: AssetFiles) -> HeaderLine | None:
    """Give a line our units and our way of listing files, or None if it means nothing here."""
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
    """Join a sprite's numbered lines. That engine counts round the other way, to the front."""
    front = views[max(views)]
    if len({line.value for line in views.values()}) == 1:
        return front
    return replace(front, views=tuple(views.get(n, front) for n in range(max(views), 0, -1)))

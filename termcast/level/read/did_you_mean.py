"""Guesses what an author meant by a header line that is wrong."""

import re
from collections.abc import Collection
from difflib import get_close_matches
from typing import NamedTuple

from termcast.art.sounds import SOUND_SUFFIXES
from termcast.level.read.header_keys import (
    FILE_NAME,
    LEVEL_KEYS,
    PLAYER_KEYS,
    REFERENCE_KEY,
    SYMBOL_KEYS,
    WALL_KEYS,
    WORD_SYMBOL,
    ZONE,
    ZONE_KEYS,
    is_known,
    is_own_key,
    split_key,
)
from termcast.level.read.header_line import HeaderLine
from termcast.level.read.other_projects_keys import foreign
from termcast.text import quoted


def _synonyms(**words_by_key: str) -> dict[str, str]:
    return {word: key.lstrip("_") for key, words in words_by_key.items() for word in words.split()}


# Words that authors try, by the key or the type that they mean.
_OF_SYMBOLS = _synonyms(
    _0_INVENTORY="WEAPON WEAPONS GUN ATTACK INVENTORY ITEMS HOLDS CARRIES",
    MAX_HEALTH="HEALTH HP LIFE HITPOINTS HIT_POINTS",
    SPRITE="TEXTURE IMAGE PICTURE IDLE",
    TYPE="KIND CLASS IS",
    LIKE="COPY BASE EXTENDS INHERITS",
    HARD="SOLID BLOCKS COLLIDES",
    SCALE="SIZE HEIGHT",
    DROP="DROPS LOOT",
    KEY="LOCK LOCKED NEEDS REQUIRES",
    SENDS="SIGNAL OPENS TRIGGERS ACTIVATES EMITS",
    AWAITS="WAITS WAITS_FOR OPENED_BY",
    MAP_PATH="NEXT NEXT_MAP MAP LEVEL GOTO LEADS_TO TARGET",
    SCORE="POINTS",
)
_OF_LEVELS = _OF_SYMBOLS | _synonyms(
    NO="NORTH",
    SO="SOUTH",
    WE="WEST",
    EA="EAST",
    F="FLOOR",
    C="CEILING",
    BACKGROUND_SOUND="MUSIC SONG SOUND SOUNDTRACK BGM",
    INCLUDE="IMPORT LEGEND USE",
    HINT="MESSAGE INTRO TEXT",
    AMBIENT="LIGHT BRIGHTNESS",
)
_OF_ZONES = _synonyms(
    CEILING="HEIGHT ROOF TOP",
    FLOOR="ELEVATION LEVEL GROUND FLOOR_HEIGHT",
    FLOOR_TO="LIFT MOVES_TO TO",
    F="TEXTURE FLOOR_TEXTURE",
    C="CEILING_TEXTURE",
    SIDE="WALL WALLS",
    LIGHT="AMBIENT BRIGHTNESS",
    DAMAGE="HURT HURTS",
    SENDS="SIGNAL OPENS TRIGGER TRIGGERS",
)
_TYPES = _synonyms(
    CHARACTER="MONSTER ENEMY NPC BOSS",
    BILLBOARD="PROP SPRITE SCENERY DECORATION",
    ELEVATOR="EXIT",
    COLLECTIBLE="PICKUP HEALTH FOOD AMMO",
    ITEM="KEY",
    SWITCH="BUTTON LEVER",
)
_LONGEST_QUOTE = 120


class Meant(NamedTuple):
    """The line, or only the key, that an author probably meant."""

    key: str
    value: str = ""  # given where the key is another word, and not only misspelt

    @property
    def question(self) -> str:
        return f"did you mean {quoted(f'{self.key} {self.value}'.strip(), _LONGEST_QUOTE)}?"


def for_unknown_key(entry: HeaderLine, missing: list[str], strict: bool) -> Meant | None:
    """Guess what was meant by a line with an unknown key. Keys still `missing` are likeliest."""
    key = entry.written
    if (glued := re.match(r"(.+?)[=:]", key)) and is_known(glued[1]):
        return Meant(glued[1])
    is_glued = re.match(r"(NO|SO|WE|EA|F|C)(?![A-Za-z])", key)  # as in `NO./wall.xpm`
    if not is_glued and (lost := _key_for(key, missing, strict)):
        return Meant(lost, f"{key} {entry.value}".strip())
    words = f"{key} {entry.value}".split(maxsplit=3)
    for count in () if strict else (3, 2):  # spaces in place of underscores
        if len(words) > count and is_own_key(*split_key(joined := "_".join(words[:count]))):
            return Meant(joined, " ".join(words[count:]))
    symbol, name = split_key(key[:40])
    if symbol:
        return None if strict else _for_symbols_key(symbol, name, entry.value)
    if name[1:] == "_INVENTORY" and not strict:
        return Meant(f"{key[0]}_0_INVENTORY", entry.value)
    known = [*missing, *(() if strict else (*LEVEL_KEYS, *PLAYER_KEYS))]
    if _OF_LEVELS.get(name) in known:
        return Meant(_OF_LEVELS[name], entry.value)
    if (theirs := foreign(False, name)) and theirs.needs_dialect and not strict:
        return Meant(theirs.ours) if theirs.ours else None
    close = [wanted for wanted in missing if name.startswith(wanted)]
    close += get_close_matches(name, missing, n=1, cutoff=0.5)
    close += get_close_matches(name, known, n=1, cutoff=0.7)
    if not close and (by_value := _key_for(entry.value, [], strict)):
        return Meant(by_value, entry.value)
    return Meant(close[0]) if close else None


def for_wrong_key(entry: HeaderLine, keys: Collection[str]) -> Meant | None:
    """Guess which of its type's `keys` was meant by a line that has another type's key."""
    synonym = _OF_SYMBOLS.get(entry.name)
    close = [synonym] if synonym in keys else get_close_matches(entry.name, keys, n=1, cutoff=0.8)
    return Meant(f"{entry.symbol}_{close[0]}", entry.value) if close else None


def for_bad_value(entry: HeaderLine) -> Meant | None:
    """Guess what was meant by a line whose value its key cannot have."""
    name, value = entry.name, entry.value
    if entry.symbol.startswith(ZONE):  # heights and looks are easily taken for each other
        is_height = re.fullmatch(r"-?[\d.]+", value)
        is_look = FILE_NAME.search(value) or value.count(",") == 2 or value.upper() == "SKY"
        swaps = {"F": "FLOOR", "C": "CEILING"} if is_height else {"FLOOR": "F", "CEILING": "C"}
        if name in swaps and (is_height or is_look):
            return Meant(f"{entry.symbol}_{swaps[name]}", value)
    if name == "TYPE" and value.upper() in _TYPES:
        return Meant(entry.written, _TYPES[value.upper()])
    suffix = {"INCLUDE": ".legend", "MAP_PATH": ".cub"}.get(name)
    if suffix and re.fullmatch(r"(\S*/)?[\w-]+", value):
        return Meant(entry.written, value + suffix)
    word = f"[{value.strip('[]').lower()}]"
    if (
        REFERENCE_KEY.fullmatch(name)
        and value[1:]
        and word != value
        and WORD_SYMBOL.fullmatch(word)
    ):
        return Meant(entry.written, word)
    return None


def _for_symbols_key(symbol: str, name: str, value: str) -> Meant | None:
    is_zone = symbol.startswith(ZONE)
    if synonym := (_OF_ZONES if is_zone else _OF_SYMBOLS).get(name):
        return Meant(f"{symbol}_{synonym}", value)
    if not is_zone and name in ZONE_KEYS:
        return Meant(f"{ZONE}{symbol}_{name}", value)
    if not is_zone and (theirs := foreign(True, name)):
        return Meant(f"{symbol}_{theirs.ours}") if theirs.ours else None
    close = get_close_matches(name, ZONE_KEYS if is_zone else SYMBOL_KEYS, n=1)
    return Meant(f"{symbol}_{close[0]}") if close else None


def _key_for(value: str, missing: list[str], strict: bool) -> str | None:
    """Find the key that a value belongs to, if its form gives that away."""
    if value.lower().endswith((".legend", *SOUND_SUFFIXES)):
        key = "INCLUDE" if value.lower().endswith(".legend") else "BACKGROUND_SOUND"
        return None if strict else key
    if re.match(r"\d+\s*,", value):
        return next((key for key in missing if key not in WALL_KEYS), None)
    is_path = FILE_NAME.search(value) or re.match(r"\.?\w*/\w", value)
    return missing[0] if is_path and missing else None

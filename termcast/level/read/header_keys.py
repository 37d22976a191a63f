"""The vocabulary of header keys."""

import re
from functools import lru_cache

from termcast.level.read.other_projects_keys import foreign
from termcast.level.symbol_types import TYPE_KEYS, LevelSettings, ZoneType, keys_of

WALL_KEYS = ("NO", "SO", "WE", "EA")
REQUIRED_KEYS = (*WALL_KEYS, "F", "C")
LEVEL_KEYS = ("INCLUDE", "DOORS", *keys_of(LevelSettings))
_MONSTERS_OWN_KEYS = (
    "CONTROLLER",
    "FACING",
    "DIFFICULTY",
    "SENDS",
    "AWAITS",
    "SHIELD",
    "BLAST",
    "BLAST_DAMAGE",
    "BECOMES",
    "BOSS",
)
PLAYER_KEYS = tuple(key for key in TYPE_KEYS["CHARACTER"] if key not in _MONSTERS_OWN_KEYS)
SYMBOL_KEYS = frozenset({"TYPE", "LIKE"}.union(*TYPE_KEYS.values()))
ZONE_KEYS = frozenset({"LIKE", *keys_of(ZoneType)})
ZONE = "ZONE_"  # before a symbol, it keeps the zones' names apart from the others

WORD_SYMBOL = re.compile(r"\[[A-Za-z][A-Za-z0-9-]{0,19}\]")  # such as `[claws]`
SLOT_KEY = re.compile(r"(-?[0-9]{1,9})_INVENTORY")
REFERENCE_KEY = re.compile(r"LIKE|KEY|DROP|ITEM|BECOMES|[0-9]+_INVENTORY")  # its value is a symbol
FILE_NAME = re.compile(r"\w\.[A-Za-z][A-Za-z0-9]{2,6}\b")

_PLAIN_KEYS = (*REQUIRED_KEYS, *LEVEL_KEYS, *PLAYER_KEYS)


def split_key(key: str) -> tuple[str, str]:
    """Split `b_Sprite` into ("b", "SPRITE"). The symbol is empty for a key that has none."""
    if key[:5].upper() == ZONE and key[6:7] == "_":
        return ZONE + key[5], key[7:].upper()
    if (word := WORD_SYMBOL.match(key)) and key[word.end() :].startswith("_"):
        return word[0], key[word.end() + 1 :].upper()
    if key[1:2] == "_" and key[2:].upper() != "INVENTORY":
        return key[0], key[2:].upper()
    return "", key.upper()


@lru_cache(maxsize=4096)
def is_known(key: str) -> bool:
    """Is this a key of termcast's, or a known one of another project's?"""
    symbol, name = split_key(key)
    is_foreign = not symbol.startswith(ZONE) and foreign(bool(symbol), name)
    return bool(is_foreign) or is_own_key(symbol, name)


def is_own_key(symbol: str, name: str) -> bool:
    """Is this one of termcast's own keys?"""
    if symbol.startswith(ZONE):
        return name in ZONE_KEYS
    return bool(SLOT_KEY.fullmatch(name)) or name in (SYMBOL_KEYS if symbol else _PLAIN_KEYS)

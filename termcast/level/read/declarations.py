"""How each declaration key is read, and applied to a type."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from termcast.art.sprites import with_black_clear
from termcast.level.diagnostics import Diagnostic, Diagnostics, Rule
from termcast.level.read.did_you_mean import Meant, for_bad_value, for_wrong_key
from termcast.level.read.header_keys import SLOT_KEY
from termcast.level.read.header_line import HeaderLine
from termcast.level.read.values import MAX_AMOUNT, Values
from termcast.level.relic import CONDITIONS, TRIGGERS
from termcast.level.symbol_types import (
    SLOT_COUNT,
    TYPE_KEYS,
    TYPES,
    BillboardType,
    CharacterType,
    LevelSettings,
    RelicType,
    SymbolType,
    ZoneType,
    keys_of,
)
from termcast.text import quoted

CONTROLLERS = ("ENEMY", "AI_DUMB", "NONE")
MAX_HEIGHT = 256
MAX_SPEED = 8  # cells a second; sprinting at this, a step is still shorter than a body's radius
MAX_RUSH = 12  # the same for a charge, which is never a sprint

Declarations = Mapping[str, Mapping[str, HeaderLine]]  # by symbol, and then by key
_Declared = TypeVar("_Declared", bound=SymbolType)
_Reader = Callable[[Values, HeaderLine], object]


def _each(reader: _Reader, keys: str) -> dict[str, _Reader]:
    return dict.fromkeys(keys.split(), reader)


_READERS: dict[str, _Reader] = {
    **_each(Values.surface, "SPRITE NO SO WE EA ABOVE ON_SPRITE F SIDE"),
    **_each(
        Values.sprite, "WALKING WINDING_UP USING HIT DEATH SCREEN_SPRITE PROJECTILE SKY SKY_TO"
    ),
    **_each(
        Values.sound, "OPEN_SOUND CLOSE_SOUND HIT_SOUND DEATH_SOUND USE_SOUND BACKGROUND_SOUND"
    ),
    **_each(
        Values.boolean,
        "HARD DROP_ITEMS AUTO_USE FRIENDLY_FIRE SECRET HANG CLEAR_BLACK TAKES_KEYS BOSS",
    ),
    **_each(Values.symbol, "KEY DROP ITEM BECOMES"),
    **_each(Values.text, "NAME TITLE HINT EPILOGUE"),
    **_each(
        partial(Values.whole, low=0, high=MAX_AMOUNT),
        "AMMO SCORE DAMAGE BLAST_DAMAGE AMMO_USAGE HEALTH ARMOUR",
    ),
    **_each(partial(Values.whole, low=1, high=MAX_AMOUNT), "MAX_HEALTH RAYS PAR"),
    **_each(partial(Values.number, low=0, high=86_400), "AUTO_CLOSE_DELAY RESPAWN_DELAY USE_DELAY"),
    **_each(partial(Values.number, low=0, high=8), "LIGHT BLAST SLAM KNOCKBACK"),
    **_each(partial(Values.number, low=-MAX_HEIGHT, high=MAX_HEIGHT), "FLOOR CEILING FLOOR_TO"),
    **_each(Values.signal, "SENDS AWAITS SKY_AWAITS"),
    "SPACES": partial(Values.choice, among=("VOID", "FLOOR")),
    "TAB_WIDTH": partial(Values.whole, low=1, high=8),
    "C": Values.ceiling,
    "LIGHT_COLOUR": Values.light_colour,
    "DIFFICULTY": Values.difficulty,
    "AMBIENT": partial(Values.number, low=0.1, high=1),
    "PELLETS": partial(Values.whole, low=1, high=32),
    **_each(partial(Values.number, low=0, high=360), "SPREAD SHIELD"),
    "PROJECTILE_SPEED": partial(Values.number, low=0.5, high=20),
    "RANGE": partial(Values.number, low=0, high=10**6),
    "SCALE": partial(Values.number, low=0.05, high=8),
    "FOV": partial(Values.number, low=1, high=360),
    "SPEED": partial(Values.number, low=0, high=MAX_SPEED),
    "CONTROLLER": partial(Values.choice, among=CONTROLLERS),
    "FACING": partial(Values.choice, among=("N", "E", "S", "W")),
    "MAP_PATH": Values.map_path,
    **_each(partial(Values.number, low=0, high=60), "WINDUP SLOW"),
    **_each(partial(Values.whole, low=0, high=32), "PIERCE RICOCHET"),
    **_each(partial(Values.whole, low=-100, high=1000), "POWER HASTE AMMO_COST FRAILTY"),
    "CHARGE": partial(Values.number, low=0, high=MAX_RUSH),
    "WEIGHT": partial(Values.number, low=0.5, high=1000),
    "SPLIT": partial(Values.whole, low=0, high=4),
    "WINDUP_SOUND": Values.sound,
    "CHOICE": Values.word,
    "CONDITION": partial(Values.choice, among=CONDITIONS),
    "TRIGGER": partial(Values.choice, among=TRIGGERS),
}
_RELIC_READERS = _READERS | _each(  # a relic may take, as well as give
    partial(Values.whole, low=-MAX_AMOUNT, high=MAX_AMOUNT), "HEALTH AMMO ARMOUR"
)


def amended(
    base: _Declared, entries: Mapping[str, HeaderLine], values: Values, faults: Diagnostics
) -> _Declared:
    """Copy `base` with these keys' values. A key that is at fault is reported, and left out."""
    keys = TYPE_KEYS[type_name(base)]
    readers = _RELIC_READERS if isinstance(base, RelicType) else _READERS
    changes: dict[str, Any] = {}
    misfits = []
    for name, entry in entries.items():
        slot = SLOT_KEY.fullmatch(name)
        if slot and isinstance(base, CharacterType) and 0 <= int(slot[1]) < SLOT_COUNT:
            inventory = changes.setdefault("inventory", list(base.inventory))
            inventory[int(slot[1])] = values.symbol(entry)
        elif name in keys:
            changes[name.lower()] = readers[name](values, entry)
        elif name not in ("TYPE", "LIKE"):
            misfits.append(entry)
    if "inventory" in changes:
        changes["inventory"] = tuple(changes["inventory"])
    kind = replace(base, **{name: value for name, value in changes.items() if value is not None})
    for entry in misfits:
        faults.add(_wrong_key(entry, kind))
    if isinstance(kind, BillboardType) and changes.get("clear_black"):
        return replace(kind, sprite=with_black_clear(kind.sprite))
    return kind


def amended_zone(base: ZoneType, entries: Mapping[str, HeaderLine], values: Values) -> ZoneType:
    """Copy a zone with these keys' values. A key that is at fault is reported, and left out."""
    readers = _READERS | {"LIGHT": _READERS["AMBIENT"]}
    read: dict[str, Any] = {
        key.lower(): readers[key](values, entry) for key, entry in entries.items() if key != "LIKE"
    }
    return replace(base, **{name: value for name, value in read.items() if value is not None})


def originals_first(declarations: Declarations, faults: Diagnostics) -> Iterator[str]:
    """List the declared symbols, each after the one that it is `LIKE`, and report any circle."""
    done: set[str] = set()
    for symbol in declarations:
        chain: list[str] = []
        while symbol in declarations and symbol not in done:
            done.add(symbol)
            chain.append(symbol)
            if (like := declarations[symbol].get("LIKE")) and (symbol := like.value) in chain:
                message = f"{quoted(chain[-1])} ends up as a copy of itself"
                faults.add(like.fault(Rule.BAD_DECLARATION, message, "remove this line"))
        yield from reversed(chain)


def report_no_original(like: HeaderLine, faults: Diagnostics) -> None:
    message = f"{quoted(like.value)} is not declared, so there is nothing to copy"
    help = meant.question if (meant := for_bad_value(like)) else "give it one declared symbol"
    faults.add(like.fault(Rule.BAD_DECLARATION, message, help))


def read_settings(entries: Mapping[str, HeaderLine], values: Values) -> LevelSettings:
    """Read the keys that belong to the level itself."""
    read: dict[str, Any] = {
        key.lower(): _READERS[key](values, entries[key])
        for key in keys_of(LevelSettings)
        if key in entries
    }
    return LevelSettings(**{name: value for name, value in read.items() if value is not None})


def type_name(kind: SymbolType) -> str:
    """Give the word that declares this type, such as `DOOR`."""
    return next(name for name, cls in TYPES.items() if type(kind) is cls)


def _help_with_wrong_key(entry: HeaderLine, kind: SymbolType) -> str:
    """Say what to write in place of a key that belongs to another type."""
    if meant := for_wrong_key(entry, TYPE_KEYS[type_name(kind)]):
        return meant.question
    if isinstance(kind, CharacterType) and entry.name in TYPE_KEYS["WEAPON"]:
        if weapon := next(filter(None, kind.inventory), None):
            meant = Meant(f"{weapon}_{entry.name}", entry.value)
            return f"that is a key of its weapon, and of everyone who carries one: {meant.question}"
        return (
            "that is a key of its weapon: add `[bite]_TYPE WEAPON`, "
            f"{quoted(f'[bite]_{entry.name} {entry.value}')} "
            f"and `{entry.symbol}_0_INVENTORY [bite]`"
        )
    owners = [name for name, keys in TYPE_KEYS.items() if entry.name in keys]
    owner = "CHARACTER" if "CHARACTER" in owners or not owners else owners[0]
    return f"remove the line, or declare `{entry.symbol}_TYPE {owner}`"


def _wrong_key(entry: HeaderLine, base: SymbolType) -> Diagnostic:
    if isinstance(base, CharacterType) and (slot := SLOT_KEY.fullmatch(entry.name)):
        message = f"there is no slot {slot[1]}"
        help = f"use a slot from 0 to {SLOT_COUNT - 1}"
    else:
        message = f"the type {type_name(base)} has no key {entry.name}"
        help = _help_with_wrong_key(entry, base)
    return Diagnostic(Rule.BAD_DECLARATION, message, help, entry.key_location)

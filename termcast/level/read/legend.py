"""What each symbol of a map is: as declared, as other projects mean it, or by default."""

from collections import defaultdict
from dataclasses import dataclass, field

from termcast.art.sprites import Sprite
from termcast.level.diagnostics import Diagnostic, Diagnostics, Rule
from termcast.level.grid import SPAWNS
from termcast.level.read.declarations import amended, type_name
from termcast.level.read.default_symbols import blank, stand_in, undeclared
from termcast.level.read.header import Header
from termcast.level.read.header_keys import PLAYER_KEYS, SLOT_KEY
from termcast.level.read.header_line import HeaderLine
from termcast.level.read.values import Values
from termcast.level.symbol_types import (
    TYPE_KEYS,
    TYPES,
    BillboardType,
    CharacterType,
    DropType,
    ItemType,
    SymbolType,
    WallType,
    keys_of,
)
from termcast.text import quoted

RESERVED = f"01 {SPAWNS}"

_FOREIGN_BILLBOARDS = {"S": "2", "SP": "2", **{digit: digit for digit in "23456789"}}
_CHARACTERS_OWN_KEYS = set(TYPE_KEYS["CHARACTER"]) - {"SPRITE", "NAME", "SCALE"}


@dataclass
class Legend:
    types: dict[str, SymbolType] = field(default_factory=dict)
    player: CharacterType = field(default_factory=CharacterType)
    assumed: set[str] = field(default_factory=set)  # walls only for want of a declaration
    broken: set[str] = field(default_factory=set)  # declared, but not as any type


def read_legend(header: Header, in_grid: str, values: Values, faults: Diagnostics) -> Legend:
    """The types of the declared symbols, and of those in use that have a default."""
    legend, plain = Legend(), header.entries
    door = plain.get("D") or plain.get("DO")
    door_sprite = values.surface(door) if door else None
    for key, symbol in _FOREIGN_BILLBOARDS.items():
        if key in plain:  # their authors walk through these, and stand them in corridors
            sprite = values.sprite(plain[key]) or stand_in("BILLBOARD")
            legend.types[symbol] = BillboardType(sprite, hard=False)

    for symbol, entries in _by_symbol(header, faults).items():
        usual = legend.types.pop(symbol, None) or undeclared(symbol, door_sprite)
        if base := _base(entries, usual, door_sprite, values, faults):
            legend.types[symbol] = amended(base, entries, values, faults)
        else:
            legend.broken.add(symbol)
    own = {key: entry for key, entry in plain.items() if key in PLAYER_KEYS or _is_slot(entry)}
    legend.player = amended(legend.player, own, values, faults)

    in_use = set(in_grid) | {entry.value for entry in values.references}
    for symbol in sorted(in_use - set(RESERVED) - legend.types.keys() - legend.broken):
        default = undeclared(symbol, door_sprite)
        if default and (symbol in in_grid or not isinstance(default, WallType)):
            legend.types[symbol] = default
            if isinstance(default, WallType):
                legend.assumed.add(symbol)
    if header.complete:
        _check_references(legend, values.references, faults)
    return legend


def _is_slot(entry: HeaderLine) -> bool:
    return not entry.symbol and bool(SLOT_KEY.fullmatch(entry.name))


def _by_symbol(header: Header, faults: Diagnostics) -> dict[str, dict[str, HeaderLine]]:
    grouped: dict[str, dict[str, HeaderLine]] = defaultdict(dict)
    for entry in header.entries.values():
        if not entry.symbol:
            continue
        if entry.symbol in RESERVED or not "!" <= entry.symbol <= "~":
            message = f"{quoted(entry.symbol)} cannot be declared"
            help = "use a printable ASCII character other than 0, 1, N, S, E and W"
            if entry.symbol in SPAWNS and entry.name in PLAYER_KEYS:
                help = f"to set the player, write `{entry.name}` with no symbol"
            faults.add(Diagnostic(Rule.BAD_DECLARATION, message, help, entry.key_location))
        else:
            grouped[entry.symbol][entry.name] = entry
    return grouped


def _base(
    entries: dict[str, HeaderLine],
    usual: SymbolType | None,
    door_sprite: Sprite | None,
    values: Values,
    faults: Diagnostics,
) -> SymbolType | None:
    """What a symbol's keys amend: its `usual` self, unless they make it another type."""
    first = next(iter(entries.values()))
    if "TYPE" in entries:
        name = values.choice(entries["TYPE"], TYPES)
    elif usual and entries.keys() <= set(keys_of(type(usual))):
        name = type_name(usual)
    elif entries.keys() & _CHARACTERS_OWN_KEYS or (not usual and "SPRITE" in entries):
        name = "CHARACTER"
    else:
        message = f"{quoted(first.symbol)} has no type"
        help = f"add {quoted(first.symbol + '_TYPE')} with one of {', '.join(TYPES)}"
        faults.add(Diagnostic(Rule.BAD_DECLARATION, message, help, first.key_location))
        return None
    if name == "DROP" and "ITEM" not in entries:
        message = f"the drop {quoted(first.symbol)} does not say what it holds"
        help = f"add {quoted(first.symbol + '_ITEM')} with the symbol of an item"
        faults.add(Diagnostic(Rule.BAD_DECLARATION, message, help, entries["TYPE"].key_location))
    if name is None:
        return None
    return usual if usual and type_name(usual) == name else blank(name, door_sprite)


def _check_references(legend: Legend, references: list[HeaderLine], faults: Diagnostics) -> None:
    for entry in references:
        kind = legend.types.get(entry.value)
        wanted = ItemType | DropType if entry.name == "DROP" else ItemType
        if entry.value in legend.broken or isinstance(kind, wanted):
            continue
        what = f"a {type_name(kind)}" if kind else "not declared"
        message = f"{quoted(entry.value)} is {what}, but {quoted(entry.key)} needs an item"
        help = f"declare {quoted(entry.value + '_TYPE')} as ITEM, WEAPON or COLLECTIBLE"
        faults.add(entry.fault(Rule.BAD_DECLARATION, message, help))

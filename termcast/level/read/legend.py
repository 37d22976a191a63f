"""What each symbol of a map is: as declared, by default, or as it seems."""

from collections import defaultdict
from collections.abc import Set
from dataclasses import dataclass, field, replace
from types import UnionType

from termcast.art.sprites import Sprite
from termcast.level.diagnostics import Diagnostic, Diagnostics, Rule
from termcast.level.grid import SPAWNS, Grid
from termcast.level.read.declarations import amended, originals_first, report_no_original, type_name
from termcast.level.read.default_symbols import EXIT, blank, guessed, stand_in, undeclared
from termcast.level.read.did_you_mean import Meant
from termcast.level.read.fight_keys import check_fight_keys
from termcast.level.read.header import Header
from termcast.level.read.header_keys import PLAYER_KEYS, SLOT_KEY, ZONE
from termcast.level.read.header_line import HeaderLine
from termcast.level.read.undeclared_symbols import Placement, count_placements, guess
from termcast.level.read.values import Values
from termcast.level.symbol_types import (
    TYPE_KEYS,
    TYPES,
    BillboardType,
    CharacterType,
    DoorType,
    DropType,
    ItemType,
    RelicType,
    SymbolType,
    WallType,
    keys_of,
    phases_of,
)
from termcast.text import quoted

RESERVED = f"01 {SPAWNS}"

_CHARACTERS_OWN_KEYS = set(TYPE_KEYS["CHARACTER"]) - {
    "SPRITE",
    "NAME",
    "SCALE",
    "DIFFICULTY",
    "SENDS",
    "AWAITS",
    "BLAST",
}
_REFERENCES: dict[str, tuple[type | UnionType, str, str]] = {
    "ITEM": (ItemType, "an item", "ITEM, WEAPON or COLLECTIBLE"),
    "DROP": (ItemType | DropType, "an item", "ITEM, WEAPON or COLLECTIBLE"),
    "BECOMES": (CharacterType, "a character", "CHARACTER"),
}
_BARREL_HEALTH = 20  # of a billboard that is only said to explode


@dataclass
class Legend:
    """What a map's symbols are, and what its player is."""

    types: dict[str, SymbolType] = field(default_factory=dict)
    player: CharacterType = field(default_factory=CharacterType)
    assumed: set[str] = field(default_factory=set)  # their types are guesses
    placements: dict[str, Placement] = field(default_factory=dict)  # of undeclared symbols
    broken: set[str] = field(default_factory=set)  # declared, but not as any type
    floor_exits: set[str] = field(default_factory=set)  # other games walk through these


def read_legend(
    header: Header, grid: Grid | None, wall: WallType, values: Values, faults: Diagnostics
) -> Legend:
    """Find the types of the declared symbols, and of those in use that have a default.

    `wall` is what `1` is.
    """
    legend = Legend()
    plain = header.entries
    door_sprite = values.surface(plain["DOORS"]) or stand_in("DOOR") if "DOORS" in plain else None
    for symbol, lines in header.billboards.items():
        keeps_black = f"{symbol}_CLEAR_BLACK" in plain or f"{symbol}_SPRITE" in plain
        used = {key: line for key, line in lines.items() if key != "CLEAR_BLACK" or not keeps_black}
        legend.types[symbol] = amended(blank("BILLBOARD", None), used, values, faults)

    declarations = _by_symbol(header, faults)
    for symbol in originals_first(declarations, faults):
        entries = declarations[symbol]
        base = legend.types.pop(symbol, None) or undeclared(symbol, door_sprite)
        if like := entries.get("LIKE"):
            base = wall if like.value == "1" else legend.types.get(like.value)
            if not base and like.value not in declarations:
                base = _default_original(like, door_sprite, header.complete, faults)
            if like.value == EXIT:
                legend.floor_exits.add(symbol)
        is_whole = header.complete and symbol not in header.garbled
        if not (is_whole or like or "TYPE" in entries):
            base = None  # the lines that are lost may have given it any type
        elif not like or (base and "TYPE" in entries):
            base = _base(entries, base, door_sprite, values, faults)
        if isinstance(base, BillboardType) and entries.keys() & {"DAMAGE", "BLAST"}:
            base = replace(base, max_health=base.max_health or _BARREL_HEALTH)
        if base and (len(symbol) == 1 or _may_be_a_word(base, entries, faults)):
            faults_before = faults.totals()
            legend.types[symbol] = amended(base, entries, values, faults)
            if is_whole and faults.totals() == faults_before and entries.keys() != {"LIKE"}:
                check_fight_keys(symbol, legend.types[symbol], entries, faults)
        else:
            legend.broken.add(symbol)
    own = {key: entry for key, entry in plain.items() if key in PLAYER_KEYS or _is_slot(entry)}
    legend.player = amended(legend.player, own, values, faults)

    in_grid = set(grid.symbols if grid else "")
    in_use = in_grid | {entry.value for entry in values.references}
    others = sorted(in_use - set(RESERVED) - legend.types.keys() - legend.broken)
    defaults = {symbol: undeclared(symbol, door_sprite) for symbol in others}
    legend.types |= {s: t for s, t in defaults.items() if t and not isinstance(t, WallType)}
    if grid:
        unsure = [s for s in others if s in in_grid and not isinstance(defaults[s], ItemType)]
        legend.placements = count_placements(grid.cells, unsure, legend.types)
        _guess_types(legend, in_grid, defaults, door_sprite)
    _end_phases(legend, declarations, faults)
    _put_on_relics(legend)
    if header.complete:
        _check_references(legend, values.references, faults)
    return legend


def _guess_types(
    legend: Legend,
    in_grid: set[str],
    defaults: dict[str, SymbolType | None],
    door_sprite: Sprite | None,
) -> None:
    """Guess the types of undeclared symbols from where they stand.

    A symbol with no default stays unknown. `D` is always a door, and `A` where it could be.
    """
    for symbol, placements in legend.placements.items():
        if symbol == "d" and door_sprite and placements.in_niches == placements.cells:
            name = "DOOR"
        elif isinstance(defaults[symbol], WallType) or (
            symbol == "A"
            and placements.about_the_floor - placements.on_rim > placements.in_doorways
        ):
            name = guess(symbol, legend.placements)
        elif symbol == "D" and placements.alone == placements.cells:
            name = "DOOR"
        else:
            continue
        legend.types[symbol] = guessed(symbol, name, door_sprite)
        legend.assumed.add(symbol)
    # Where other things are guesses, the map is from a project that may not share our pickups.
    if any(not isinstance(legend.types.get(s), WallType | DoorType) for s in legend.placements):
        legend.assumed |= {s for s in in_grid if isinstance(defaults.get(s), ItemType)}


def _default_original(
    like: HeaderLine, door_sprite: Sprite | None, is_sure: bool, faults: Diagnostics
) -> SymbolType | None:
    original = undeclared(like.value, door_sprite)
    if not original and is_sure:
        report_no_original(like, faults)
    return original


def _may_be_a_word(kind: SymbolType, entries: dict[str, HeaderLine], faults: Diagnostics) -> bool:
    """Is this a type that can do without a place in the grid? If not, report it."""
    if isinstance(kind, CharacterType | ItemType | DropType):
        return True
    first = next(iter(entries.values()))
    message = f"a {type_name(kind)} stands in the grid, so its symbol cannot be a word"
    help = f"use one character in place of {quoted(first.symbol)}"
    faults.add(Diagnostic(Rule.BAD_DECLARATION, message, help, first.key_location))
    return False


def _put_on_relics(legend: Legend) -> None:
    """Move each relic that a character starts with out of its slot."""
    relics = {s: kind.relic for s, kind in legend.types.items() if isinstance(kind, RelicType)}

    def wearing(kind: CharacterType) -> CharacterType:
        worn = tuple(relics[symbol] for symbol in kind.inventory if symbol and symbol in relics)
        slots = tuple(None if symbol in relics else symbol for symbol in kind.inventory)
        return replace(kind, relics=worn, inventory=slots) if worn else kind

    legend.player = wearing(legend.player)
    legend.types |= {s: wearing(t) for s, t in legend.types.items() if isinstance(t, CharacterType)}


def _is_slot(entry: HeaderLine) -> bool:
    return not entry.symbol and bool(SLOT_KEY.fullmatch(entry.name))


def _by_symbol(header: Header, faults: Diagnostics) -> dict[str, dict[str, HeaderLine]]:
    grouped: dict[str, dict[str, HeaderLine]] = defaultdict(dict)
    for entry in header.entries.values():
        if not entry.symbol or entry.symbol.startswith(ZONE):
            continue
        if entry.symbol in RESERVED or not "!" <= entry.symbol[0] <= "~":
            message = f"{quoted(entry.symbol)} cannot be declared"
            help = "use a printable ASCII character other than 0, 1, N, S, E and W"
            if entry.symbol in SPAWNS and entry.name in PLAYER_KEYS:
                help = f"to set the player, write `{entry.name}` with no symbol"
            faults.add(Diagnostic(Rule.BAD_DECLARATION, message, help, entry.key_location))
        else:
            grouped[entry.symbol][entry.name] = entry
    unread = (s for s in sorted(header.garbled) if not s.startswith(ZONE) and s not in RESERVED)
    return {symbol: {} for symbol in unread} | grouped


def _base(
    entries: dict[str, HeaderLine],
    usual: SymbolType | None,
    door_sprite: Sprite | None,
    values: Values,
    faults: Diagnostics,
) -> SymbolType | None:
    """Choose the type that a symbol's keys amend: its `usual` one, unless they imply another."""
    first = next(iter(entries.values()))
    if "TYPE" in entries:
        name = values.choice(entries["TYPE"], TYPES)
    elif usual and _all_amend(entries.keys(), usual):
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


def _all_amend(keys: Set[str], usual: SymbolType) -> bool:
    """Are these all keys of the `usual` type? `MAX_HEALTH` alone marks a character."""
    is_alive = "MAX_HEALTH" in keys and not keys & {"DAMAGE", "BLAST"}
    return keys <= set(keys_of(type(usual))) and not is_alive


def _end_phases(
    legend: Legend, declarations: dict[str, dict[str, HeaderLine]], faults: Diagnostics
) -> None:
    """Break each circle of `BECOMES`, and report it unless it came only by a `LIKE`."""
    types = legend.types
    for symbol in sorted(declarations, key=lambda each: "BECOMES" in declarations[each]):
        kind = types.get(symbol)
        last = types.get(phases_of(symbol, types)[-1])
        if isinstance(kind, CharacterType) and getattr(last, "becomes", None) == symbol:
            types[symbol] = replace(kind, becomes=None)
            if entry := declarations[symbol].get("BECOMES"):
                message = f"{quoted(symbol)} turns back into itself, so it can never die"
                help = "remove `BECOMES` from its last phase"
                faults.add(entry.fault(Rule.BAD_DECLARATION, message, help))


def _check_references(legend: Legend, references: list[HeaderLine], faults: Diagnostics) -> None:
    """Report each line that names a symbol of the wrong type, or one that is not declared."""
    for entry in references:
        kind = legend.types.get(entry.value)
        wanted, needs, names = _REFERENCES.get(entry.name, _REFERENCES["ITEM"])
        is_relic_as_key = entry.name == "KEY" and isinstance(kind, RelicType)
        if entry.value in legend.broken or (isinstance(kind, wanted) and not is_relic_as_key):
            continue
        what = f"a {type_name(kind)}" if kind else "not declared"
        message = f"{quoted(entry.value)} is {what}, but {quoted(entry.key)} needs {needs}"
        help = f"declare {quoted(entry.value + '_TYPE')} as {names}"
        if isinstance(legend.types.get(twin := entry.value.swapcase()), wanted):
            help = Meant(entry.written, twin).question
        faults.add(entry.fault(Rule.BAD_DECLARATION, message, help))

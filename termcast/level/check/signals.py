"""Checks that each signal has both ends: something that sends it, and something that awaits it."""

from collections.abc import Mapping, Set
from dataclasses import replace
from difflib import get_close_matches
from itertools import permutations

from termcast.level.diagnostics import Diagnostic, Diagnostics, Rule
from termcast.level.read.did_you_mean import Meant
from termcast.level.read.header import Header
from termcast.level.read.header_keys import ZONE
from termcast.level.read.header_line import HeaderLine
from termcast.level.read.legend import Legend
from termcast.level.symbol_types import (
    SwitchType,
    SymbolType,
    ZoneType,
    items_from,
    phases_of,
)
from termcast.text import quoted

_PROBLEMS = {
    "AWAITS": ("nothing on this map sends", "SENDS", "a switch, a character, an item or a zone"),
    "SENDS": ("nothing on this map awaits", "AWAITS", "a door, an elevator, a character or a zone"),
}


def check_signals(
    header: Header, in_grid: str, legend: Legend, zones: Mapping[str, ZoneType], faults: Diagnostics
) -> bool:
    """Report each signal that nothing sends, or that nothing awaits.

    `zones` are those in use. What is declared but never placed does not count. Gives False if a
    name seems misspelt, since whatever that signal would have opened is then shut by mistake.
    """
    placed: dict[str, SymbolType | ZoneType] = {ZONE + s: zone for s, zone in zones.items()}
    placed |= {symbol: legend.types[symbol] for symbol in _on_the_map(in_grid, legend)}
    ends = {
        key: {name: s for s, kind in placed.items() if (name := getattr(kind, key.lower(), ""))}
        for key in _PROBLEMS
    }
    if sky_awaits := header.entries.get("SKY_AWAITS"):
        ends["AWAITS"].setdefault(sky_awaits.value.lower(), "SKY")
    for key, partner in permutations(("SKY_TO", "SKY_AWAITS")):
        if key in header.entries and partner not in header.entries:
            message = f"`{key}` does nothing without `{partner}`"
            help = "name the new sky with `SKY_TO`, and the signal that brings it with `SKY_AWAITS`"
            location = header.entries[key].key_location
            faults.add(Diagnostic(Rule.LOOSE_SIGNAL, message, help, location))
    meant: set[str] = set()  # the right spellings, whose own loose ends only follow
    for key, (problem, other_key, others) in _PROBLEMS.items():
        for name in sorted(ends[key].keys() - ends[other_key].keys() - meant):
            entry = _line_of(header, ends[key][name], key)
            help = f"give {others} the key {quoted(f'{other_key} {name}')}"
            related = None
            if unplaced := _declared_with(header, other_key, name):
                help = f"{quoted(unplaced.key)} names it, but that symbol is not on the map"
            elif close := _closest(name, ends[other_key].keys(), ends[key].keys()):
                help = Meant(entry.written, close).question
                meant.add(close)
                other = _line_of(header, ends[other_key][close], other_key)
                related = other.value_location, "unless this one is misspelt"
            fault = entry.fault(Rule.LOOSE_SIGNAL, f"{problem} {quoted(name)}", help)
            faults.add(replace(fault, related=related))
    for symbol, kind in placed.items():
        if isinstance(kind, SwitchType) and not kind.sends:
            message = f"the switch {quoted(symbol)} sends no signal"
            help = f"add {quoted(symbol + '_SENDS gate')}, and let something await `gate`"
            location = _line_of(header, symbol, "TYPE").key_location
            faults.add(Diagnostic(Rule.LOOSE_SIGNAL, message, help, location))
    return not meant


def _closest(name: str, names: Set[str], paired: Set[str]) -> str | None:
    """Find the name that this one may be a misspelling of. One with a loose end is likeliest."""
    for among in (sorted(names - paired), sorted(names)):
        jumbled = [other for other in among if sorted(other) == sorted(name)]
        if close := jumbled or get_close_matches(name, among, n=1):
            return close[0]
    return None


def _on_the_map(in_grid: str, legend: Legend) -> list[str]:
    """List the grid's symbols, what they become, and the items that can be had from them."""
    items = (item for symbol in in_grid for item in sorted(items_from(symbol, legend.types)))
    phases = (phase for symbol in in_grid for phase in phases_of(symbol, legend.types))
    return [symbol for symbol in (*phases, *items) if symbol in legend.types]


def _line_of(header: Header, symbol: str, key: str) -> HeaderLine:
    """Find the line that gives a symbol a key: its own, or that of the symbol which it copies."""
    while f"{symbol}_{key}" not in header.entries:
        prefix = ZONE if symbol.startswith(ZONE) else ""
        symbol = prefix + header.entries[f"{symbol}_LIKE"].value
    return header.entries[f"{symbol}_{key}"]


def _declared_with(header: Header, key: str, name: str) -> HeaderLine | None:
    lines = header.entries.values()
    return next((line for line in lines if (line.name, line.value.lower()) == (key, name)), None)

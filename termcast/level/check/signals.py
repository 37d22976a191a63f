"""Checks that each signal has both ends: something that sends it, and something that awaits it."""

from collections.abc import Mapping
from difflib import get_close_matches
from itertools import permutations

from termcast.level.diagnostics import Diagnostic, Diagnostics, Rule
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
    "SENDS": ("nothing on this map awaits", "AWAITS", "a door, an elevator, a character or a zone"),
    "AWAITS": ("nothing on this map sends", "SENDS", "a switch, a character, an item or a zone"),
}


def check_signals(
    header: Header, in_grid: str, legend: Legend, zones: Mapping[str, ZoneType], faults: Diagnostics
) -> None:
    """Report each signal that nothing sends, or that nothing awaits.

    `zones` are those in use. What is declared but never placed does not count.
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
    for key, (problem, other_key, others) in _PROBLEMS.items():
        for name in sorted(ends[key].keys() - ends[other_key].keys()):
            entry = _line_of(header, ends[key][name], key)
            help = f"give {others} the key {quoted(f'{other_key} {name}')}"
            if close := get_close_matches(name, ends[other_key].keys() - ends[key].keys(), n=1):
                help = f"did you mean {quoted(close[0])}?"
            elif unplaced := _declared_with(header, other_key, name):
                help = f"{quoted(unplaced.key)} names it, but that symbol is not on the map"
            faults.add(entry.fault(Rule.LOOSE_SIGNAL, f"{problem} {quoted(name)}", help))
    for symbol, kind in placed.items():
        if isinstance(kind, SwitchType) and not kind.sends:
            message = f"the switch {quoted(symbol)} sends no signal"
            help = f"add {quoted(symbol + '_SENDS gate')}, and let something await `gate`"
            location = _line_of(header, symbol, "TYPE").key_location
            faults.add(Diagnostic(Rule.LOOSE_SIGNAL, message, help, location))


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

"""Checks the grid's alphabet: one spawn, and nothing unknown."""

import shlex
import unicodedata

import numpy as np

from termcast.files import TooLargeError
from termcast.level.diagnostics import Diagnostic, Diagnostics, Rule
from termcast.level.grid import SPAWNS, Grid, where
from termcast.level.read.declarations import type_name
from termcast.level.read.default_symbols import EXIT
from termcast.level.read.legend import RESERVED, Legend
from termcast.level.read.undeclared_symbols import GUESSES, guess
from termcast.level.symbol_types import BillboardType, CharacterType, DropType, ItemType
from termcast.text import counted, quoted

MAX_THINGS = 10_000

_LOOKALIKES = {"O": "0", "o": "0", "l": "1", "I": "1", "|": "1"} | {s.lower(): s for s in SPAWNS}


def check_spawns(grid: Grid, whole: bool, may_repeat: bool, faults: Diagnostics) -> list[int]:
    """Report a missing or a second spawn, and give the flat indices of those to walk from."""
    spawns = np.flatnonzero(where(grid.cells, SPAWNS))
    if not spawns.size:
        help = "change one floor cell to a capital N, S, E or W: the way the player faces"
        faults.add(Diagnostic(Rule.MISSING_SPAWN, "the grid has no spawn", help, grid.location(0)))
        return []
    spawns = spawns[:1] if may_repeat else spawns
    extra = faults.limit(Rule.MULTIPLE_SPAWNS, len(spawns) - 1)
    kept = spawns[: 1 + extra if whole else 1].tolist()
    for spawn in kept[1:]:
        faults.add(
            Diagnostic(
                Rule.MULTIPLE_SPAWNS,
                f"`{grid.written(spawn)}` is a second spawn",
                "keep one spawn, and change the others to 0",
                grid.location(spawn),
                related=(grid.location(kept[0]), "the first spawn"),
                flags=("--allow", "multiple-spawns"),
            )
        )
    return list(kept if faults.is_error(Rule.MULTIPLE_SPAWNS) else kept[:1])


def unknown_symbols(grid: Grid, legend: Legend) -> set[str]:
    """Find the grid's symbols that have no declaration, no default and no guess."""
    return set(grid.symbols) - set(RESERVED) - legend.types.keys() - legend.broken


def check_symbols(grid: Grid, legend: Legend, strict: bool, faults: Diagnostics) -> None:
    """Report the grid's symbols that are unknown, and those whose type is a guess."""
    if unknown := unknown_symbols(grid, legend):
        starts = where(grid.cells, unknown)
        starts[:, 1:] &= grid.cells[:, 1:] != grid.cells[:, :-1]  # a run is one fault
        found = np.flatnonzero(starts)
        for index in found[: faults.limit(Rule.UNKNOWN_SYMBOL, len(found))].tolist():
            faults.add(_unknown(grid, index, legend, strict))
    firsts = {int((grid.cells == ord(symbol)).argmax()): symbol for symbol in legend.assumed}
    for index, symbol in sorted(firsts.items()):
        name = type_name(legend.types[symbol])
        uses = counted(int(np.count_nonzero(grid.cells == ord(symbol))), "cell")
        message = f"{quoted(symbol)} is not declared, so it is taken for {GUESSES[name]} ({uses})"
        others = " or ".join(other for other in ("WALL", "DOOR", "BILLBOARD") if other != name)
        help = f"{_lookalike(symbol)}declare it: `{symbol}_TYPE {name}`, or {others}"
        help += _shipped_choices(symbol, legend)
        faults.add(Diagnostic(Rule.ASSUMED_SYMBOL, message, help, grid.location(index)))


def flags_to_declare(symbol: str, name: str) -> tuple[str, ...]:
    """Give the flags that declare a symbol as that type. A billboard will not block the way."""
    lines = [f"{symbol}_TYPE {name}", *([f"{symbol}_HARD FALSE"] if name == "BILLBOARD" else [])]
    return tuple(word for line in lines for word in ("--define", line))


def _flags_for(symbol: str, legend: Legend) -> tuple[str, ...]:
    if symbol == "\t":
        return "--define", "TAB_WIDTH 4"
    return (
        flags_to_declare(symbol, guess(symbol, legend.placements)) if "!" <= symbol <= "~" else ()
    )


def check_population(grid: Grid, legend: Legend) -> None:
    """Raise TooLargeError if the grid has too many things that move or explode."""
    types = legend.types.items()
    movable = [s for s, t in types if isinstance(t, CharacterType | ItemType | DropType)]
    movable += [s for s, t in types if isinstance(t, BillboardType) and t.max_health]
    if movable and np.count_nonzero(where(grid.cells, movable)) > MAX_THINGS:
        raise TooLargeError(f"it has over {MAX_THINGS:,} characters, items and things that explode")


def _unknown(grid: Grid, index: int, legend: Legend, strict: bool) -> Diagnostic:
    symbol = grid.written(index)
    flags = () if strict else _flags_for(symbol, legend)
    location = grid.location(index)
    rest = grid.source.lines[location.line - 1][location.column - 1 :]
    location = grid.location(index, width=len(rest) - len(rest.lstrip(symbol)))
    message = f"{quoted(symbol)} is not a map symbol"
    help = f"{_lookalike(symbol)}use 0, 1, a space, N, S, E or W"
    if symbol == "\t":
        message = "a tab has no agreed width in the grid"
        help = "replace it with as many spaces as it stands for"
    elif flags:
        help = f"{_lookalike(symbol)}declare it in the header, or pass {shlex.join(flags)}"
        help += _shipped_choices(symbol, legend)
    elif "\udc80" <= symbol <= "\udcff":
        message = f"the byte {ord(symbol) & 0xFF:#x} is neither UTF-8 nor a map symbol"
    elif not "!" <= symbol <= "~":
        name = unicodedata.name(symbol, "a control character").lower()
        message = f"U+{ord(symbol):04X} ({name}) is not a map symbol"
    return Diagnostic(Rule.UNKNOWN_SYMBOL, message, help, location, flags=flags)


def _shipped_choices(symbol: str, legend: Legend) -> str:
    """End a help line with the flag that makes a symbol each kind of shipped thing."""
    choices = {"a monster": "[zombie]", "a pickup": "[treasure]", "an exit": EXIT}
    if symbol in legend.placements and legend.placements[symbol].on_rim:
        choices = {"an exit": EXIT}  # only a wall can stand there
    offers = (
        f"{what}, pass --define {shlex.quote(f'{symbol}_LIKE {word}')}"
        for what, word in choices.items()
    )
    return f". For {'; for '.join(offers)}"


def _lookalike(symbol: str) -> str:
    """Start a help line with the symbol that this one is often typed for, if there is one."""
    return f"did you mean `{_LOOKALIKES[symbol]}`? If not, " if symbol in _LOOKALIKES else ""

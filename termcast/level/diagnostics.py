"""What is wrong with a map, and where: data for the printers in `termcast.report`."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from enum import StrEnum
from pathlib import Path
from typing import Literal

import numpy as np
from numpy.typing import NDArray

MAX_KEPT_PER_RULE = 1000  # the rest are only counted


class Rule(StrEnum):
    """Every rule, in the order of a report."""

    TOO_LARGE = "too-large"
    NOT_UTF8 = "not-utf8"
    MISSING_HEADER = "missing-header"
    DUPLICATE_HEADER = "duplicate-header"
    UNKNOWN_HEADER = "unknown-header"
    DIALECT = "dialect"
    BAD_HEADER_VALUE = "bad-header-value"
    BAD_COLOUR = "bad-colour"
    HEADER_AFTER_GRID = "header-after-grid"
    MISSING_GRID = "missing-grid"
    SPLIT_GRID = "split-grid"
    MISSING_SPAWN = "missing-spawn"
    MULTIPLE_SPAWNS = "multiple-spawns"
    UNKNOWN_SYMBOL = "unknown-symbol"
    ASSUMED_SYMBOL = "assumed-symbol"
    BAD_ZONES = "bad-zones"
    UNKNOWN_ZONE = "unknown-zone"
    MISALIGNED_ZONES = "misaligned-zones"
    NO_HEADROOM = "no-headroom"
    LEAK = "leak"
    SEALED_DOOR = "sealed-door"
    UNREACHABLE = "unreachable"
    UNREACHABLE_KEY = "unreachable-key"
    LOOSE_SIGNAL = "loose-signal"
    UNWINNABLE = "unwinnable"
    NO_WAY_OUT = "no-way-out"
    UNSEARCHED = "unsearched"
    HARMLESS_MONSTER = "harmless-monster"
    BAD_DECLARATION = "bad-declaration"
    MISSING_FILE = "missing-file"
    BAD_FILE = "bad-file"


_WARNINGS = frozenset(
    {
        Rule.NOT_UTF8,
        Rule.ASSUMED_SYMBOL,
        Rule.MISALIGNED_ZONES,
        Rule.SEALED_DOOR,
        Rule.UNREACHABLE_KEY,
        Rule.LOOSE_SIGNAL,
        Rule.DIALECT,
        Rule.UNWINNABLE,
        Rule.NO_WAY_OUT,
        Rule.UNSEARCHED,
        Rule.HARMLESS_MONSTER,
    }
)
_ORDER = {rule: rank for rank, rule in enumerate(Rule)}


@dataclass(frozen=True, eq=False)
class Source:
    """A map, a legend, or the `--define` flags, which have no path."""

    path: Path | None
    lines: list[str]
    amends: Path | None = None  # the map that the flags are for: paths start in its folder

    @property
    def name(self) -> str:
        return "--define" if self.path is None else str(self.path)


@dataclass(frozen=True)
class Location:
    """Some characters on one line. Lines and columns count from 1."""

    source: Source
    line: int
    column: int = 1
    width: int = 1


@dataclass(frozen=True, eq=False)
class Area:
    """The cells of a grid that carry one label."""

    labels: NDArray[np.int32]
    label: int
    first_line: int

    def columns(self, line: int) -> NDArray[np.intp]:
        """List the area's columns on one line of the file."""
        row = line - self.first_line
        if not 0 <= row < len(self.labels):
            return np.empty(0, np.intp)
        return np.flatnonzero(self.labels[row] == self.label) + 1


@dataclass(frozen=True)
class Diagnostic:
    """One fault of a map: what it is, where it is, and how to mend it."""

    rule: Rule
    message: str
    help: str
    location: Location | None = None
    severity: Literal["error", "warning"] = "error"
    flags: tuple[str, ...] = ()  # command-line words that would get past this fault
    waiver: str = ""  # ends the help with how to allow the fault, unless it is allowed already
    notes: tuple[str, ...] = ()
    related: tuple[Location, str] | None = None  # another that explains it, and its caption
    area: Area | None = None
    trail: Callable[[], Iterator[tuple[int, int]]] | None = None  # (line, column), to the spawn


@dataclass
class Diagnostics:
    """Collects one map's diagnostics."""

    allowed: frozenset[Rule] = frozenset()
    _added: Counter[Rule] = field(default_factory=Counter)
    _unlisted: Counter[Rule] = field(default_factory=Counter)
    _kept: list[Diagnostic] = field(default_factory=list)

    def add(self, diagnostic: Diagnostic) -> None:
        """Count a fault, and keep it unless there are too many of its rule."""
        self._added[diagnostic.rule] += 1
        if self._added[diagnostic.rule] > MAX_KEPT_PER_RULE:
            return
        if diagnostic.rule in self.allowed:
            diagnostic = replace(diagnostic, flags=())
        elif diagnostic.waiver:
            diagnostic = replace(diagnostic, help=diagnostic.help + diagnostic.waiver)
        if not self.is_error(diagnostic.rule):
            diagnostic = replace(diagnostic, severity="warning")
        self._kept.append(diagnostic)

    def limit(self, rule: Rule, total: int) -> int:
        """Say how many of `total` like faults are worth describing, and count the others."""
        self._unlisted[rule] += max(0, total - MAX_KEPT_PER_RULE)
        return min(total, MAX_KEPT_PER_RULE)

    def is_error(self, rule: Rule) -> bool:
        return rule not in _WARNINGS and rule not in self.allowed

    @property
    def has_errors(self) -> bool:
        return any(map(self.is_error, self._added))

    def totals(self) -> Counter[Rule]:
        """Count the faults of each rule, with those that were too many to keep."""
        return self._added + self._unlisted

    def in_order(self) -> list[Diagnostic]:
        return sorted(self._kept, key=lambda diagnostic: _ORDER[diagnostic.rule])

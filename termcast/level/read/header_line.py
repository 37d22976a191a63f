"""One header line, and the faults that can be said of it."""

import re
from dataclasses import dataclass

from termcast.art.sounds import SOUND_SUFFIXES
from termcast.level.diagnostics import Diagnostic, Location, Rule, Source
from termcast.level.read.header_keys import split_key

_LINE = re.compile(r"\s*(\S+)\s*(.*)", re.DOTALL)


@dataclass(frozen=True)
class HeaderLine:
    """One line of a header. `b_SPRITE barrel.png` has the symbol `b` and the name `SPRITE`."""

    written: str  # the key as it was typed
    symbol: str
    name: str
    value: str
    key_location: Location
    value_location: Location
    views: tuple["HeaderLine", ...] = ()  # if each view of its sprite had a line of its own

    @classmethod
    def at(cls, source: Source, line: int) -> "HeaderLine":
        """Read the line of a file that has this number."""
        parts = _LINE.match(source.lines[line - 1])
        assert parts, "header lines are never blank"
        key, value = parts.groups()
        key_location = Location(source, line, parts.start(1) + 1, len(key))
        value_location = Location(source, line, parts.start(2) + 1, max(1, len(value)))
        symbol, name = split_key(key)
        if name in ("HIT", "DEATH") and value.strip('"').lower().endswith(SOUND_SUFFIXES):
            name += "_SOUND"  # so that each may be given twice: a sprite and a sound
        return cls(key, symbol, name, value, key_location, value_location)

    @property
    def key(self) -> str:
        return f"{self.symbol}_{self.name}" if self.symbol else self.name

    def fault(self, rule: Rule, message: str, help: str) -> Diagnostic:
        """Make a diagnostic that points at the line's value."""
        if " #" in self.value:
            help = "a comment needs a line of its own"
        return Diagnostic(rule, message, help, self.value_location)

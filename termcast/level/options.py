"""The choices that change a map's verdict."""

import shlex
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from termcast.level.allowable import ALLOWABLE
from termcast.level.diagnostics import Rule


@dataclass(frozen=True)
class ValidationOptions:
    """The flags that a map is checked under."""

    strict: bool = False
    allow: frozenset[Rule] = frozenset()
    define: tuple[str, ...] = ()
    validating: bool = False  # only so that a suggested command is the user's own
    deny_warnings: bool = False
    uncommitted: frozenset[str] = frozenset()  # real paths that count as missing, for the git hook

    @classmethod
    def of(
        cls,
        strict: bool,
        allow: Iterable[str],
        define: Iterable[str],
        validating: bool = False,
        deny_warnings: bool = False,
    ) -> "ValidationOptions":
        """Make options from the flags' own words. Raises ValueError if a rule cannot be allowed."""
        allowed = frozenset(map(Rule, allow))
        if not allowed <= set(ALLOWABLE):
            raise ValueError(f"only {', '.join(ALLOWABLE)} can be allowed")
        return cls(strict, allowed, tuple(define), validating, deny_warnings)

    def with_flags(self, flags: Sequence[str]) -> "ValidationOptions":
        """Add flags, given as pairs of words: `--allow` or `--define`, and its value."""
        pairs = list(zip(flags[::2], flags[1::2], strict=True))
        allow = {Rule(value) for flag, value in pairs if flag == "--allow"}
        define = (value for flag, value in pairs if flag == "--define")
        return replace(
            self, allow=self.allow | allow, define=tuple(dict.fromkeys((*self.define, *define)))
        )

    def command(self, path: Path, *flags: str) -> str:
        """Write the command line that checks `path` with these options and `flags`."""
        name = f"./{path}" if str(path).startswith("-") else str(path)
        words = ["termcast", "--validate", name] if self.validating else ["termcast", name]
        if self.strict:
            words.append("--strict")
        words += [word for rule in sorted(self.allow) for word in ("--allow", rule)]
        words += [word for line in self.define for word in ("--define", line)]
        return shlex.join([*words, *flags])

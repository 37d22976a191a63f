"""The choices that change a map's verdict."""

import shlex
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from termcast.level.diagnostics import ALLOWABLE, Rule


@dataclass(frozen=True)
class ValidationOptions:
    strict: bool = False
    allow: frozenset[Rule] = frozenset()
    define: tuple[str, ...] = ()
    validating: bool = False  # only so that a suggested command is the user's own

    @classmethod
    def of(
        cls, strict: bool, allow: Iterable[str], define: Iterable[str], validating: bool = False
    ) -> "ValidationOptions":
        allowed = frozenset(map(Rule, allow))
        if not allowed <= set(ALLOWABLE):
            raise ValueError(f"only {', '.join(ALLOWABLE)} can be allowed")
        return cls(strict, allowed, tuple(define), validating)

    def command(self, path: Path, *flags: str) -> str:
        """The command line that checks `path` with these options and `flags`."""
        words = (
            ["termcast", "--validate", str(path)] if self.validating else ["termcast", str(path)]
        )
        if self.strict:
            words.append("--strict")
        words += [word for rule in sorted(self.allow) for word in ("--allow", rule)]
        words += [word for line in self.define for word in ("--define", line)]
        return shlex.join([*words, *flags])

"""Colour for reports, where there is a terminal to show it."""

from dataclasses import dataclass

_CODES = {
    "error": "1;31",
    "warning": "1;33",
    "valid": "1;32",
    "related": "1;36",
    "trail": "1;36",
    "shade": "33",
    "gutter": "2",
    "strong": "1",
}


@dataclass(frozen=True)
class Style:
    """Wraps text in the colour of its role, if `colour` is set."""

    colour: bool

    def __call__(self, role: str, text: str) -> str:
        return f"\x1b[{_CODES[role]}m{text}\x1b[m" if self.colour and role and text else text

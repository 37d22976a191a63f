"""Users' text, made safe to show, and measured in terminal cells."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from types import ModuleType

_LOOKALIKES = dict(zip("─│┌┐└┘·←→↑↓▶█░♥…°", "-|++++.<>^v>#-+~o", strict=True))
# Invisible, but part of how emoji, some flags and Persian are spelt.
_JOINERS = re.compile("[\u200c\u200d\U000e0020-\U000e007f]")


def is_safe(char: str) -> bool:
    """Is this character safe to show, in that no terminal takes it for a command?"""
    return char.isprintable() or bool(_JOINERS.match(char))


def printable(text: str) -> str:
    """Replace whatever a terminal would act on or hide with one visible character."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else _stand_in(char) for char in text)


def _stand_in(char: str) -> str:
    control_pictures = 0x2400  # ␀ to ␟
    return chr(control_pictures + ord(char)) if char < " " else "\N{REPLACEMENT CHARACTER}"


def displayable(text: str) -> str:
    """Make text safe to show to a reader. Unlike `printable`, keep joiners and odd spaces."""
    if text.isprintable():
        return text
    return "".join(
        char if is_safe(char) else " " if unicodedata.category(char) == "Zs" else _stand_in(char)
        for char in text
    )


def quoted(text: str, limit: int = 60) -> str:
    """Put text in backticks for a message, and cut it short if it is long."""
    return f"`{printable(text[:limit])}{'...' if len(text) > limit else ''}`"


def counted(number: int, noun: str) -> str:
    """Write a number with its noun, as in `1 map` or `1,200 maps`."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


@cache
def _wcwidth() -> ModuleType:
    """Import wcwidth on first use, since it takes 20 ms that --validate can mostly save."""
    return import_module("wcwidth")


def width_of(text: str) -> int:
    """Count the terminal cells that displayable text takes."""
    return len(text) if text.isascii() else max(0, int(_wcwidth().wcswidth(text)))


def graphemes(text: str) -> Iterator[str]:
    """Split text into what a reader sees as characters, such as a letter with its marks."""
    return iter(text) if text.isascii() else iter(_wcwidth().iter_graphemes(text))


def fit(text: str, cells: int) -> str:
    """Make text displayable, and cut it to at most `cells` wide, between whole graphemes."""
    text = displayable(text)
    if text.isascii():
        return text[: max(0, cells)]
    kept = ""
    for grapheme in graphemes(text):
        width = width_of(grapheme)
        cells -= width
        if cells < 0:
            break
        kept += grapheme if width else ""  # a mark with no base would join the cell before
    return kept


def fit_end(text: str, cells: int) -> str:
    """Cut the start off displayable text, until it is at most `cells` wide."""
    kept = ""
    for grapheme in reversed(list(graphemes(text))):
        cells -= width_of(grapheme)
        if cells < 0:
            break
        kept = grapheme + kept
    return kept


def fit_words(text: str, cells: int) -> str:
    """Drop words from the end of text, until it is at most `cells` wide."""
    words = displayable(text).split()
    while words and width_of(" ".join(words)) > cells:
        words.pop()
    return " ".join(words)


def wrap(text: str, cells: int) -> list[str]:
    """Wrap text into displayable lines that are at most `cells` wide."""
    return list(_wcwidth().wrap(displayable(text), max(2, cells)))


def widest(text: str) -> int:
    """Count the most cells that text may take, if a terminal draws an emoji's parts apart."""
    return max(width_of(text), sum(map(width_of, text)))


def plain_ascii(text: str, only_ambiguous: bool = False) -> str:
    """Replace each character with the nearest ASCII of the same width.

    With `only_ambiguous`, replace only those that East Asian terminals draw two cells wide, and
    other terminals one.
    """
    return "".join(
        grapheme
        if only_ambiguous and unicodedata.east_asian_width(grapheme[0]) != "A"
        else _nearest_ascii(grapheme[0]).ljust(width_of(grapheme))
        for grapheme in graphemes(text)
    )


def _nearest_ascii(char: str) -> str:
    base = _LOOKALIKES.get(char) or unicodedata.normalize("NFKD", char)[0]
    return base if base.isascii() else "?"


def padded(text: str, cells: int) -> str:
    """Cut text, or pad it with spaces, to exactly `cells` wide."""
    text = fit(text, cells)
    return text + " " * (cells - width_of(text))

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
    """May it stand in the game's words? A terminal acts on no such character."""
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
    """Like `printable`, but for reading and not for finding faults, so joiners stay."""
    if text.isprintable():
        return text
    return "".join(
        char if is_safe(char) else " " if unicodedata.category(char) == "Zs" else _stand_in(char)
        for char in text
    )


def quoted(text: str, limit: int = 60) -> str:
    """`text` in backticks for a message, cut short if it is long."""
    return f"`{printable(text[:limit])}{'...' if len(text) > limit else ''}`"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


@cache
def _wcwidth() -> ModuleType:
    """On first use, since it takes 20 ms that most runs of --validate need not spend."""
    return import_module("wcwidth")


def width_of(text: str) -> int:
    """How many terminal cells displayable text takes."""
    return len(text) if text.isascii() else max(0, int(_wcwidth().wcswidth(text)))


def graphemes(text: str) -> Iterator[str]:
    """What a reader takes for single characters: a letter with its marks, an emoji, a flag."""
    return iter(text) if text.isascii() else iter(_wcwidth().iter_graphemes(text))


def fit(text: str, cells: int) -> str:
    """As much of `text` as fits, made displayable. No grapheme is cut, or lacks its base."""
    text = displayable(text)
    if text.isascii():
        return text[: max(0, cells)]
    kept = ""
    for grapheme in graphemes(text):
        if (cells := cells - (width := width_of(grapheme))) < 0:
            break
        kept += grapheme if width else ""
    return kept


def fit_end(text: str, cells: int) -> str:
    """As much of the end of displayable text as fits."""
    kept = ""
    for grapheme in reversed(list(graphemes(text))):
        if (cells := cells - width_of(grapheme)) < 0:
            break
        kept = grapheme + kept
    return kept


def fit_words(text: str, cells: int) -> str:
    """As many of its words as fit whole."""
    words = displayable(text).split()
    while words and width_of(" ".join(words)) > cells:
        words.pop()
    return " ".join(words)


def wrap(text: str, cells: int) -> list[str]:
    """Displayable lines of at most so many cells."""
    return list(_wcwidth().wrap(displayable(text), max(2, cells)))


def widest(text: str) -> int:
    """The cells that it takes on a terminal that draws each part of an emoji by itself."""
    return max(width_of(text), sum(map(width_of, text)))


def plain_ascii(text: str, only_ambiguous: bool = False) -> str:
    """The nearest ASCII of the same width. `only_ambiguous` spares all but the characters that
    East Asian terminals draw two cells wide and others one.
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
    """Cut or filled out to just that many cells."""
    text = fit(text, cells)
    return text + " " * (cells - width_of(text))

"""Users' text, made safe to show."""

import unicodedata

_LOOKALIKES = dict(zip("─│┌┐└┘·←→↑↓▶█░♥", "-|++++.<>^v>#-+", strict=True))


def printable(text: str) -> str:
    """Replace whatever a terminal would act on or hide with one visible character."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else _stand_in(char) for char in text)


def _stand_in(char: str) -> str:
    control_pictures = 0x2400  # ␀ to ␟
    return chr(control_pictures + ord(char)) if char < " " else "\N{REPLACEMENT CHARACTER}"


def quoted(text: str, limit: int = 60) -> str:
    """`text` in backticks for a message, cut short if it is long."""
    return f"`{printable(text[:limit])}{'...' if len(text) > limit else ''}`"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def width_of(text: str) -> int:
    """How many terminal cells printable text takes."""
    return len(text) if text.isascii() else sum(map(_cells, text))


def fit(text: str, cells: int) -> str:
    """As much of `text` as fits, made printable."""
    text = printable(text[: max(0, cells)])
    while text and width_of(text) > cells:
        text = text[:-1]
    return text


def _cells(char: str) -> int:
    if unicodedata.category(char) in ("Mn", "Me"):
        return 0
    return 2 if unicodedata.east_asian_width(char) in "WF" else 1


def plain_ascii(text: str) -> str:
    """The nearest ASCII of the same width."""
    return "".join(_nearest_ascii(char).ljust(_cells(char))[: _cells(char)] for char in text)


def _nearest_ascii(char: str) -> str:
    base = _LOOKALIKES.get(char) or unicodedata.normalize("NFKD", char)[0]
    return base if base.isascii() else "?"

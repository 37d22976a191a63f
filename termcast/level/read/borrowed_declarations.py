"""Lets a header name a shipped monster or item, such as `[zombie]`, without including a legend."""

from collections import defaultdict
from dataclasses import replace
from functools import cache

from termcast.files import read_lines
from termcast.level.diagnostics import Source
from termcast.level.read.header import Header, header_lines
from termcast.level.read.header_keys import REFERENCE_KEY, SLOT_KEY, WORD_SYMBOL
from termcast.level.read.header_line import HeaderLine
from termcast.shipped import ROOT

_DEFENCE = "[axe]"  # for a player who would have nothing to fight with


def borrow_from_cast(header: Header) -> None:
    """Add the declarations of each shipped word that the header names and gives no type."""
    entries = header.entries
    references = [entry for entry in entries.values() if REFERENCE_KEY.fullmatch(entry.name)]
    declared = {entry.symbol for entry in entries.values() if entry.name in ("TYPE", "LIKE")}
    wanted = [entry.value for entry in references if WORD_SYMBOL.match(entry.value)]
    if not (wanted := [word for word in wanted if word not in declared and word in _cast()]):
        return
    if {_type_of(word) for word in wanted} == {"CHARACTER"} and not _arms_the_player(header):
        first = next(entry for entry in references if entry.value == wanted[0])
        entries["0_INVENTORY"] = replace(first, symbol="", name="0_INVENTORY", value=_DEFENCE)
        wanted.append(_DEFENCE)
    for word in wanted:  # the list grows by what each word names in turn
        if word not in declared and word in _cast():
            declared.add(word)
            for line in _cast()[word]:
                entries.setdefault(line.key, line)
            wanted += (line.value for line in _cast()[word] if REFERENCE_KEY.fullmatch(line.name))


def _arms_the_player(header: Header) -> bool:
    return any(
        SLOT_KEY.fullmatch(entry.key) or (entry.name, entry.value.upper()) == ("TYPE", "WEAPON")
        for entry in header.entries.values()
    )


def _type_of(word: str) -> str:
    return next((line.value for line in _cast()[word] if line.name == "TYPE"), "")


@cache
def _cast() -> dict[str, list[HeaderLine]]:
    """The lines of the first episode's legend, with each symbol turned into a word, by word."""
    path = ROOT / "assets" / "cast.legend"
    source = Source(path, read_lines(path))
    lines = [HeaderLine.at(source, number) for number in header_lines(source)]
    words = {line.symbol: f"[cast-{number}]" for number, line in enumerate(lines)}
    words |= {
        line.symbol: f"[{line.value.lower().replace(' ', '-')}]"
        for line in lines
        if line.name == "NAME"
    }
    cast = defaultdict(list)
    for line in lines:
        is_reference = REFERENCE_KEY.fullmatch(line.name)
        value = words.get(line.value, line.value) if is_reference else line.value
        cast[words[line.symbol]].append(replace(line, symbol=words[line.symbol], value=value))
    return dict(cast)

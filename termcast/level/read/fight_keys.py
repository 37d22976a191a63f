"""Checks that the keys of each weapon and relic make sense together."""

from collections.abc import Iterator, Mapping
from math import inf

from termcast.level.diagnostics import Diagnostic, Diagnostics, Rule
from termcast.level.read.header_line import HeaderLine
from termcast.level.relic import TRIGGERS
from termcast.level.symbol_types import RelicType, SymbolType, WeaponType
from termcast.text import quoted

_Clash = tuple[str, str]  # what is wrong, and how to mend it


def check_fight_keys(
    symbol: str, kind: SymbolType, entries: Mapping[str, HeaderLine], faults: Diagnostics
) -> None:
    """Report keys that would do nothing, or that rule each other out."""
    if isinstance(kind, WeaponType):
        clashes = _weapon_clashes(symbol, kind)
    elif isinstance(kind, RelicType):
        clashes = _relic_clashes(symbol, kind)
    else:
        return
    for problem, help in clashes:
        location = next(iter(entries.values())).key_location
        faults.add(Diagnostic(Rule.BAD_DECLARATION, f"{quoted(symbol)} {problem}", help, location))


def _weapon_clashes(symbol: str, weapon: WeaponType) -> Iterator[_Clash]:
    ways = [key for key in ("PROJECTILE", "CHARGE", "SLAM") if getattr(weapon, key.lower())]
    if len(ways) > 1:
        yield f"has both {ways[0]} and {ways[1]}", "a weapon strikes in one way, so keep one"
    if weapon.charge and weapon.range == inf:
        yield "charges without end", f"say how far, with a line such as `{symbol}_RANGE 8`"


def _relic_clashes(symbol: str, relic: RelicType) -> Iterator[_Clash]:
    if not relic.name:
        yield "is a relic with no name", f"add a line such as `{symbol}_NAME Lucky coin`"
    if relic.reacts and not relic.trigger:
        help = f"add `{symbol}_TRIGGER` with one of {', '.join(TRIGGERS)}"
        yield "does not say when its HEALTH, AMMO, ARMOUR or BLAST comes", help
    elif relic.trigger and not relic.reacts:
        yield "does nothing when it is triggered", "give it HEALTH, AMMO, ARMOUR or BLAST"
    elif not relic.description:
        yield "is a relic that does nothing", f"add a line such as `{symbol}_POWER 25`"

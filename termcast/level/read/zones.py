"""What each symbol of the second grid is: `ZONE_x_KEY value`."""

from collections import defaultdict

from termcast.level.diagnostics import Diagnostic, Diagnostics, Rule
from termcast.level.read.declarations import amended_zone, originals_first, report_no_original
from termcast.level.read.header import Header
from termcast.level.read.header_keys import ZONE
from termcast.level.read.header_line import HeaderLine
from termcast.level.read.values import Values
from termcast.level.sectors import PLAIN_SYMBOLS
from termcast.level.symbol_types import ZoneType
from termcast.text import quoted


def read_zones(header: Header, values: Values, faults: Diagnostics) -> dict[str, ZoneType]:
    """Read the declaration of each zone, by its symbol."""
    declarations: dict[str, dict[str, HeaderLine]] = defaultdict(dict)
    for entry in header.entries.values():
        if not entry.symbol.startswith(ZONE):
            continue
        if (symbol := entry.symbol[-1]) in PLAIN_SYMBOLS or not "!" <= symbol <= "~":
            message = f"{quoted(symbol)} cannot be declared as a zone"
            help = "use a printable ASCII character other than the dot, which is the plain zone"
            faults.add(Diagnostic(Rule.BAD_DECLARATION, message, help, entry.key_location))
        else:
            declarations[symbol][entry.name] = entry

    garbled = {s[-1] for s in header.garbled if s.startswith(ZONE) and s[-1].isascii()}
    declarations |= {symbol: {} for symbol in sorted(garbled - declarations.keys())}

    zones: dict[str, ZoneType] = {}
    for symbol in originals_first(declarations, faults):
        entries = declarations[symbol]
        like = entries.get("LIKE")
        if like and like.value not in declarations and like.value != "." and header.complete:
            report_no_original(like, faults)
        base = zones.get(like.value if like else ".", ZoneType())
        zones[symbol] = amended_zone(base, entries, values)
        if header.complete and symbol not in garbled:
            _check_heights(zones[symbol], entries, faults)
    return zones


def _check_heights(zone: ZoneType, entries: dict[str, HeaderLine], faults: Diagnostics) -> None:
    highest = max(zone.floors)
    floor = entries.get("FLOOR" if highest == zone.floor else "FLOOR_TO")
    if zone.top < highest and (blamed := entries.get("CEILING") or floor):
        faults.add(
            Diagnostic(
                Rule.BAD_DECLARATION,
                f"this zone's ceiling, at {zone.top:g}, is below its floor, at {highest:g}",
                f"both are heights from the map's ground, so `{blamed.symbol}_CEILING "
                f"{highest + 1:g}` makes it one cell tall",
                blamed.value_location,
                related=(floor.value_location, "the floor") if floor and floor != blamed else None,
            )
        )
    if zone.floor_to is None and "FLOOR_TO" not in entries and (awaits := entries.get("AWAITS")):
        message = "this zone awaits a signal, but its floor has nowhere to go"
        help = f"add `{awaits.symbol}_FLOOR_TO` with the height that it moves to"
        faults.add(Diagnostic(Rule.BAD_DECLARATION, message, help, awaits.key_location))

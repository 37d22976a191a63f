"""Gives each zone a symbol, and writes its keys in as few lines as it can."""

from collections.abc import Iterable, Iterator
from string import ascii_letters, digits
from textwrap import wrap

from termcast.generate.draft import DoesNotFitError
from termcast.generate.zones import SKY, STEP, Zone

_SYMBOLS = ascii_letters + digits + "+-=~^*%&$@!?/|<>()[]{}:;,'\"`"

Keys = dict[str, str]


def name_zones(zones: Iterable[Zone]) -> dict[Zone, str]:
    """Give each zone a symbol: its initial, or for a passage its height in steps.

    Raises DoesNotFitError if there are too few symbols.
    """
    wanted = list(dict.fromkeys(zones))
    if len(wanted) > len(_SYMBOLS):
        raise DoesNotFitError
    named: dict[Zone, str] = {}
    free = list(_SYMBOLS)
    for choices in (_initials, _letters, lambda _: _SYMBOLS):
        for zone in wanted:
            if zone not in named and (found := [s for s in choices(zone) if s in free]):
                named[zone] = found[0]
                free.remove(found[0])
    return {zone: named[zone] for zone in wanted}


def write_zones(symbols: dict[Zone, str], plain: Keys) -> Iterator[str]:
    """Yield the zones' header lines, place by place. `plain` holds the default values."""
    for place in dict.fromkeys(zone.place for zone in symbols):
        zones = [zone for zone in symbols if zone.place == place]
        zones.sort(key=lambda zone: (zone.part != "floor", zone.part, zone.floor, zone.ceiling))
        parts = dict.fromkeys(zone.part for zone in zones)
        key = (" ".join([p, *(symbols[z] for z in zones if z.part == p)]) for p in parts)
        yield from wrap(
            f"{place}: {', '.join(key)}", 100, initial_indent="# ", subsequent_indent="# "
        )
        written: dict[str, Keys] = {}
        for zone in zones:
            keys = {k: value for k, value in _keys_of(zone).items() if plain.get(k) != value}
            keys = keys or {"FLOOR": "0"}  # only a key declares a zone
            shortest = min([keys, *_as_copies(keys, written, plain)], key=len)
            yield from (f"ZONE_{symbols[zone]}_{k} {value}" for k, value in shortest.items())
            written[symbols[zone]] = keys
        yield ""


def decimal(hundredths: int) -> str:
    """Write hundredths as a decimal, with no needless zeros."""
    whole, part = divmod(abs(hundredths), 100)
    return f"{'-' * (hundredths < 0)}{whole}.{part:02}".rstrip("0").rstrip(".")


def _initials(zone: Zone) -> str:
    if zone.part == "level":
        return str(zone.floor // STEP)[-1]
    word = zone.place.split()[-1] if zone.part == "floor" else zone.part
    return word[0] + word[0].upper()


def _letters(zone: Zone) -> str:
    words = zone.part + zone.place.split()[-1]
    return words + words.upper()


def _keys_of(zone: Zone) -> Keys:
    keys = {
        "FLOOR": decimal(zone.floor),
        "FLOOR_TO": zone.travel and decimal(zone.floor + zone.travel),
        "CEILING": decimal(zone.ceiling),
        "F": zone.floor_texture and f"assets/floors/{zone.floor_texture}",
        "C": zone.ceiling_texture
        if zone.ceiling_texture in ("", SKY)
        else f"assets/floors/{zone.ceiling_texture}",
        "SIDE": zone.side and f"assets/walls/{zone.side}",
        "LIGHT": zone.light and decimal(zone.light),
        "DAMAGE": zone.damage,
        "SENDS": zone.sends,
        "AWAITS": zone.awaits,
    }
    return {key: str(value) for key, value in keys.items() if value}


def _as_copies(keys: Keys, written: dict[str, Keys], plain: Keys) -> Iterator[Keys]:
    """Yield the keys as changes to each earlier zone that `LIKE` could start from."""
    for symbol, model in written.items():
        whole = {key: plain[key] for key in model if key in plain} | keys
        if model.keys() <= whole.keys():
            yield {"LIKE": symbol} | {k: v for k, v in whole.items() if model.get(k) != v}

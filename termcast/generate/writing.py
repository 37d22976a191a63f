"""The finished level, as the text of a map."""

from collections.abc import Iterator

from termcast.generate.geometry import Cell
from termcast.generate.site import LAMPS, ORNAMENTS, PILLAR, WALLS, Site
from termcast.generate.zone_keys import decimal, name_zones, write_zones
from termcast.generate.zones import SKY, Zone

_TALL_PICTURES = "lava", "gears", "brass.png", "beam.png", "moss.png"  # fit to be stacked
_LONGEST_SHOWN = 10**60  # Python refuses to write a very long number in decimal


def write(site: Site, seed: int) -> str:
    """Raises NoRoomError if it has more zones than there are symbols."""
    theme = site.theme
    zones = {cell: zone for cell, zone in site.hollow.items() if site.things.get(cell) != PILLAR}
    zones |= {
        cell: Zone("Walls under the sky", "wall", 0, top, c=SKY)
        for cell, top in site.wall_tops.items()
    }
    symbols = name_zones(zones.values())
    grid = site.walls | dict.fromkeys(site.hollow, "0") | site.things
    plain = {
        "FLOOR": "0",
        "F": f"assets/floors/{theme.floors[0]}",
        "SIDE": f"assets/walls/{theme.masonry[0].wall}",
    }
    overlay = dict.fromkeys(grid, ".") | {cell: symbols[zone] for cell, zone in zones.items()}
    lines = [
        f"# Generated from seed {_shown(seed)}, at depth {_shown(site.depth.number)}.",
        *_settings(site),
        "",
        *(f"{face} {plain['SIDE']}" for face in ("NO", "SO", "WE", "EA")),
        f"F {plain['F']}",
        f"C assets/floors/{theme.ceiling}",
        "",
        "INCLUDE assets/spire.legend",
        "X_TAKES_KEYS TRUE",
        *_walls(site, "".join(grid.values())),
        *site.declared.values(),
        "",
        "# For whoever starts here, and brings nothing along",
        *(f"{slot}_INVENTORY {weapon}" for slot, weapon in enumerate(site.depth.kit)),
        f"AMMO {site.depth.kit_ammo}",
        "",
        *write_zones(symbols, plain),
        *_rows(grid),
        "ZONES",
        *_rows(overlay),
    ]
    return "\n".join(lines) + "\n"


def _settings(site: Site) -> Iterator[str]:
    theme, dice = site.theme, site.dice
    yield f"TITLE The {dice.pick(theme.epithets.split())} {dice.pick(theme.nouns.split())}"
    yield f"HINT {site.hint}"
    yield f"PAR {(12 * len(site.rooms) + 3 * len(site.monsters)) // 15 * 15 + 30}"
    yield f"SKY assets/skies/{dice.pick(theme.skies)}"
    yield f"AMBIENT {decimal(theme.light)}"
    yield f"BACKGROUND_SOUND assets/sounds/{theme.music}"


def _walls(site: Site, used: str) -> Iterator[str]:
    """Only those that the grid has."""
    if PILLAR in used:
        yield f"{PILLAR}_SPRITE assets/walls/{site.theme.trim}"
    for masonry, *symbols in zip(site.theme.masonry, WALLS, LAMPS, ORNAMENTS, strict=True):
        for symbol, picture in zip(symbols, masonry, strict=True):
            if symbol == "1" or symbol not in used:
                continue
            if not symbol.isdigit():
                yield f"{symbol}_TYPE WALL"
            yield f"{symbol}_SPRITE assets/walls/{picture}"
            if picture != masonry.wall and picture not in _TALL_PICTURES:
                yield f"{symbol}_ABOVE assets/walls/{masonry.wall}"
            if symbol in LAMPS:
                yield f"{symbol}_LIGHT 3.5"


def _rows(symbols: dict[Cell, str]) -> Iterator[str]:
    xs, ys = zip(*symbols, strict=True)
    columns = range(min(xs), max(xs) + 1)
    for y in range(min(ys), max(ys) + 1):
        yield "".join(symbols.get((x, y), " ") for x in columns).rstrip()


def _shown(number: int) -> str:
    return str(number) if abs(number) < _LONGEST_SHOWN else hex(number)

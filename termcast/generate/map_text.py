"""Writes a finished level as the text of a map."""

from collections.abc import Iterator

from termcast.generate.cells import Cell
from termcast.generate.draft import LAMPS, ORNAMENTS, PILLAR, WALLS, LevelDraft
from termcast.generate.zone_text import decimal, name_zones, write_zones
from termcast.generate.zones import SKY, Zone

_TALL_PICTURES = "lava", "gears", "brass.png", "beam.png", "moss.png"  # fit to be stacked
_FIRST_HINT = "Take one relic. The keys {dodge-left} and {dodge-right} dodge"
_LONGEST_SHOWN = 10**60  # Python refuses to write a very long number in decimal


def write_map(draft: LevelDraft, seed: int) -> str:
    """Return the map's text. Raises DoesNotFitError if it has more zones than symbols."""
    theme = draft.theme
    zones = {cell: zone for cell, zone in draft.zones.items() if draft.things.get(cell) != PILLAR}
    zones |= {
        cell: Zone("Walls under the sky", "wall", 0, top, ceiling_texture=SKY)
        for cell, top in draft.wall_tops.items()
    }
    symbols = name_zones(zones.values())
    grid = draft.walls | dict.fromkeys(draft.zones, "0") | draft.things
    plain = {
        "FLOOR": "0",
        "F": f"assets/floors/{theme.floors[0]}",
        "SIDE": f"assets/walls/{theme.wall_sets[0].wall}",
    }
    overlay = dict.fromkeys(grid, ".") | {cell: symbols[zone] for cell, zone in zones.items()}
    kit = draft.run.weapons_before(draft.depth.number)
    lines = [
        f"# Generated from seed {_number_text(seed)}, at depth {_number_text(draft.depth.number)}.",
        *_settings(draft),
        "",
        *(f"{face} {plain['SIDE']}" for face in ("NO", "SO", "WE", "EA")),
        f"F {plain['F']}",
        f"C assets/floors/{theme.ceiling}",
        "",
        "INCLUDE assets/endless.legend",
        "INCLUDE assets/lights.legend",
        "X_TAKES_KEYS TRUE",
        *_walls(draft, "".join(grid.values())),
        *draft.declarations.values(),
        "",
        "# For whoever starts here, and brings nothing along",
        *(f"{slot}_INVENTORY {weapon}" for slot, weapon in enumerate(kit)),
        f"AMMO {draft.depth.kit_ammo}",
        "",
        *write_zones(symbols, plain),
        *_rows(grid),
        "ZONES",
        *_rows(overlay),
    ]
    return "\n".join(lines) + "\n"


def _settings(draft: LevelDraft) -> Iterator[str]:
    theme, dice = draft.theme, draft.dice
    yield f"TITLE The {dice.pick(theme.adjectives.split())} {dice.pick(theme.nouns.split())}"
    yield f"HINT {' '.join(_hints(draft))}"
    yield f"PAR {(12 * len(draft.rooms) + 3 * len(draft.monsters)) // 15 * 15 + 30}"
    yield f"SKY assets/skies/{dice.pick(theme.skies)}"
    yield f"AMBIENT {decimal(theme.light)}"
    yield f"BACKGROUND_SOUND assets/sounds/{theme.music}"


def _hints(draft: LevelDraft) -> list[str]:
    """Choose as many hints as fit on the screen. The last to be added matter most."""
    if draft.depth.number == 1:
        return [_FIRST_HINT]
    return draft.hints[-2:]


def _walls(draft: LevelDraft, used: str) -> Iterator[str]:
    """Yield the declarations of the walls whose symbols are in `used`."""
    if PILLAR in used:
        yield f"{PILLAR}_SPRITE assets/walls/{draft.theme.trim}"
    for wall_set, *symbols in zip(draft.theme.wall_sets, WALLS, LAMPS, ORNAMENTS, strict=True):
        for symbol, picture in zip(symbols, wall_set, strict=True):
            if symbol == "1" or symbol not in used:
                continue
            if not symbol.isdigit():
                yield f"{symbol}_TYPE WALL"
            yield f"{symbol}_SPRITE assets/walls/{picture}"
            if picture != wall_set.wall and picture not in _TALL_PICTURES:
                yield f"{symbol}_ABOVE assets/walls/{wall_set.wall}"
            if symbol in LAMPS:
                yield f"{symbol}_LIGHT 3.5"


def _rows(symbols: dict[Cell, str]) -> Iterator[str]:
    xs, ys = zip(*symbols, strict=True)
    columns = range(min(xs), max(xs) + 1)
    for y in range(min(ys), max(ys) + 1):
        yield "".join(symbols.get((x, y), " ") for x in columns).rstrip()


def _number_text(number: int) -> str:
    return str(number) if abs(number) < _LONGEST_SHOWN else hex(number)

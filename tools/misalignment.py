"""Measures how many slips between a map's two grids `misaligned-zones` catches.

python -m tools.misalignment [GENERATED_MAPS]
"""

import random
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from termcast.generate import generate
from termcast.level.diagnostics import Rule
from termcast.level.options import ValidationOptions
from termcast.level.validate import Report, check
from termcast.shipped import shipped_maps

_OPTIONS = ValidationOptions()


def maps_with_zones(generated: int) -> Iterator[tuple[str, Report]]:
    """Check the shipped maps and some generated ones, and give the text of each that has zones."""
    texts = {path: path.read_text() for path in shipped_maps().values()}
    texts |= {Path(f"{seed}.cub"): generate(seed, 1 + seed % 12) for seed in range(generated)}
    for path, text in texts.items():
        if (report := check(path, _OPTIONS, text)).overlay:
            yield text, report


def slips(text: str, report: Report) -> Iterator[tuple[str, str]]:
    """Make each kind of slip once in a map, and give the kind and the map's new text."""
    assert report.grid and report.overlay
    lines = text.splitlines()
    dice = random.Random(report.path.name)
    top = report.overlay.first_line - 1
    head, zones = lines[:top], lines[top:]
    wall_row = dice.choice([n - 1 for n in report.grid.lines if _can_repeat(lines[n - 1])])
    row = dice.randrange(len(zones))
    edited = {
        "zones a column left": head + [line[1:] for line in zones],
        "zones a column right": head + [line and f".{line}" for line in zones],
        "a blank line after ZONES": [*head, "", *zones],
        "a row added to the walls": lines[: wall_row + 1] + lines[wall_row:],
        "a row added to the zones": head + zones[: row + 1] + zones[row:],
        "a row lost from the zones": head + zones[:row] + zones[row + 1 :],
    }
    # Zones that stick out are `bad-zones` anyway. They are cut to size, to leave the hard case.
    rows, columns = report.grid.cells.shape
    for kind, new in edited.items():
        is_walls = kind.endswith("walls")
        trimmed = new if is_walls else head + [line[:columns] for line in new[top : top + rows]]
        yield kind, "\n".join(trimmed)


def is_caught(report: Report, text: str) -> bool:
    return Rule.MISALIGNED_ZONES in check(report.path, _OPTIONS, text).totals


def _can_repeat(row: str) -> bool:
    """Would the map still have one spawn with this row twice?"""
    return not set(row) & set("NSEW")


def main() -> None:
    made: Counter[str] = Counter()
    caught: Counter[str] = Counter()
    false_alarms = []
    for text, report in maps_with_zones(int(sys.argv[1]) if sys.argv[1:] else 100):
        if Rule.MISALIGNED_ZONES in report.totals:
            false_alarms.append(report.path.name)
        for kind, slipped in slips(text, report):
            made[kind] += 1
            caught[kind] += is_caught(report, slipped)
    for kind, count in made.items():
        print(f"{kind}: {caught[kind]} of {count}")
    print(f"all: {caught.total()} of {made.total()} ({caught.total() / made.total():.1%})")
    print(f"false alarms: {', '.join(false_alarms) or 'none'}")


if __name__ == "__main__":
    main()

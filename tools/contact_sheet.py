"""Draws sheets of the levels as the walkthrough sees them, and of the monsters, to judge art by.

python -m tools.contact_sheet FOLDER [truecolor|256|16]
"""

import sys
from collections import defaultdict
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

import termcast
from termcast.files import read_lines
from termcast.formats.script import parse_script
from termcast.shipped import CAMPAIGN, ROOT

Picture = NDArray[np.uint8]

VIEWS_PER_LEVEL = 6
MONSTERS = "ZHGCBQ"


def level_views(color: str) -> list[list[Picture]]:
    game = termcast.load(CAMPAIGN)
    views = defaultdict(list)
    script = parse_script(read_lines(ROOT / "maps" / "walkthrough.txt"))
    wait = 0
    for command in script.commands():
        wait -= 1
        if any(event.kind == "shot" for event in game.tick(command)) and wait <= 0:
            views[game.state()["level"]].append(game.frame(96, 30, color=color).array())
            wait = 200
    return [
        [own[n * len(own) // VIEWS_PER_LEVEL] for n in range(VIEWS_PER_LEVEL)]
        for own in views.values()
    ]


def monster_views(folder: Path, color: str) -> list[list[Picture]]:
    """Draw all the monsters in a row, near and far, in each level's colours and light."""
    rows = []
    for level in ("gatehouse", "library", "sewers", "forge", "crypt"):
        header = (ROOT / "maps" / f"{level}.cub").read_text().rpartition("\n\n")[0]
        header = "\n".join(line for line in header.splitlines() if "MAP_PATH" not in line)
        grid = ["1" * 8, f"1{MONSTERS}1", *["10000001"] * 10, "1N000001", "1" * 8]
        path = folder / f"{level}-parade.cub"
        path.write_text("\n".join([header, "", *grid]))
        games = [termcast.load(path, at=(4, y, 0)) for y in (6.2, 11.5)]
        rows.append([game.frame(120, 20, hud=False, color=color).array() for game in games])
        path.unlink()
    return rows


def save(rows: list[list[Picture]], path: Path, scale: int) -> None:
    framed = [np.hstack([np.pad(each, ((1, 1), (1, 1), (0, 0))) for each in row]) for row in rows]
    Image.fromarray(np.vstack(framed).repeat(scale, axis=0).repeat(scale, axis=1)).save(path)


if __name__ == "__main__":
    out = Path(sys.argv[1])
    colours = sys.argv[2] if sys.argv[2:] else "truecolor"
    out.mkdir(parents=True, exist_ok=True)
    save(level_views(colours), out / "levels.png", scale=3)
    save(monster_views(out, colours), out / "monsters.png", scale=5)

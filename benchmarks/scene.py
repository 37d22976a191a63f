"""The scenes that every contender draws: a map, its textures and a camera path."""

import os
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from termcast.files import read_lines
from termcast.formats.script import parse_script
from termcast.game.command import Command
from termcast.game.progression import Playthrough
from termcast.game.rules import GameRules
from termcast.game.world import World
from termcast.level.linked_maps import check_linked_maps
from termcast.level.options import ValidationOptions
from termcast.shipped import CAMPAIGN, ROOT

# Maps and tools that belong to others are kept outside the repository.
REFERENCE = Path(os.environ.get("TERMCAST_REFERENCE", ROOT.parent / "shared"))
HALL = REFERENCE / "hall" / "hall.cub"
FRAMES = 300


def playthrough_on(path: Path) -> Playthrough:
    maps = check_linked_maps(path, ValidationOptions())
    return Playthrough(maps.first, maps.levels, GameRules())


def hall() -> Iterator[World]:
    """Constant walking and turning: a loop round the middle of the hall."""
    playthrough = playthrough_on(HALL)
    for _ in range(FRAMES):
        playthrough.tick(Command(forward=1, turn=-150))
        yield playthrough.world


def fight() -> Iterator[World]:
    """The walkthrough's fight in the great hall of the forge, the campaign's busiest place."""
    playthrough = playthrough_on(CAMPAIGN)
    commands = parse_script(read_lines(ROOT / "maps" / "walkthrough.txt")).commands()
    while not (playthrough.world.level.name == "forge" and playthrough.world.player.y < 23):
        playthrough.tick(next(commands))
    for command in islice(commands, FRAMES):
        playthrough.tick(command)
        yield playthrough.world


SCENES = {"hall": hall, "fight": fight}

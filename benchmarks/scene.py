"""The scenes that every contender draws: a map, its textures and a camera path."""

import os
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from termcast.disk import read_lines
from termcast.game.command import Command
from termcast.game.journey import Journey
from termcast.game.rules import Rules
from termcast.game.script import parse_script
from termcast.game.world import World
from termcast.level.chain import check_chain
from termcast.level.options import Options
from termcast.shipped import CAMPAIGN, ROOT

# Maps and tools that belong to others are kept outside the repository.
REFERENCE = Path(os.environ.get("TERMCAST_REFERENCE", ROOT.parent / "shared"))
HALL = REFERENCE / "hall" / "hall.cub"
FRAMES = 300


def journey_on(path: Path) -> Journey:
    chain = check_chain(path, Options())
    return Journey(chain.first, chain.levels, Rules())


def hall() -> Iterator[World]:
    """Constant walking and turning: a loop round the middle of the hall."""
    journey = journey_on(HALL)
    for _ in range(FRAMES):
        journey.tick(Command(forward=1, turn=-150))
        yield journey.world


def fight() -> Iterator[World]:
    """The walkthrough's fight in the great hall of the forge, the campaign's busiest place."""
    journey = journey_on(CAMPAIGN)
    commands = parse_script(read_lines(ROOT / "maps" / "walkthrough.txt")).commands()
    while not (journey.world.level.name == "forge" and journey.world.player.y < 23):
        journey.tick(next(commands))
    for command in islice(commands, FRAMES):
        journey.tick(command)
        yield journey.world


SCENES = {"hall": hall, "fight": fight}

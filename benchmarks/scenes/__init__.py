"""The scenes that every contender draws: a map, its textures and a camera path."""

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

_HERE = Path(__file__).parent
HALL, FIGHT = _HERE / "hall" / "hall.cub", _HERE / "fight.cub"
LIVE_FIGHT = _HERE / "fight-live.txt"
_FIGHT_STARTS = 4558  # the tick
FRAMES = 300


def playthrough_on(path: Path) -> Playthrough:
    maps = check_linked_maps(path, ValidationOptions())
    return Playthrough(maps.first, maps.levels, GameRules())


def hall(path: Path = HALL) -> Iterator[World]:
    """Constant walking and turning: a loop round the middle of the hall."""
    playthrough = playthrough_on(path)
    for _ in range(FRAMES):
        playthrough.tick(Command(forward=1, turn=-150))
        yield playthrough.world


def stairs() -> Iterator[World]:
    """The same walk, over steps and between ledges."""
    return hall(HALL.with_name("stairs.cub"))


def fight() -> Iterator[World]:
    playthrough = playthrough_on(FIGHT)
    commands = parse_script(read_lines(_HERE / "fight.txt")).commands()
    for command in islice(commands, _FIGHT_STARTS):
        playthrough.tick(command)
    for command in islice(commands, FRAMES):
        playthrough.tick(command)
        yield playthrough.world


SCENES = {"hall": hall, "fight": fight, "stairs": stairs}
FLAT_SCENES = ("hall", "fight")  # the peers can draw no other

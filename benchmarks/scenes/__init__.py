"""The scenes that every contender draws. Each is a map, its art and a path for the camera."""

from collections.abc import Iterable, Iterator
from itertools import islice, repeat
from pathlib import Path
from typing import NamedTuple

from termcast.files import read_lines
from termcast.formats.script import parse_script
from termcast.game.command import Command
from termcast.game.progression import Playthrough
from termcast.game.rules import GameRules
from termcast.game.world import World
from termcast.level.linked_maps import check_linked_maps
from termcast.level.options import ValidationOptions
from termcast.render.frame import USUAL_LOOK, Frame, Look, Size
from termcast.render.hud.hud import Hud, bare_frame
from termcast.render.renderer import Renderer
from termcast.terminal.input.bindings import Keymap

_HERE = Path(__file__).parent
HALL = _HERE / "hall" / "hall.cub"
FIGHT = _HERE / "fight.cub"
LIVE_FIGHT = _HERE / "fight-live.txt"
LEVEL = _HERE / "level" / "harbour.cub"
LEVEL_WALKTHROUGH = LEVEL.with_name("walkthrough.txt")

_FRAMES = 300  # in each scene but `level`
_FIGHT_STARTS = 4558  # the tick
_STRETCHES = 20  # of the walkthrough that are drawn, evenly spaced
_STRETCH_TICKS = 30


class Step(NamedTuple):
    """One tick of a scene."""

    command: Command
    is_drawn: bool = True


class Moment(NamedTuple):
    """A scene at one of its frames. The world moves on when the next moment is taken."""

    world: World
    renderer: Renderer
    hud: Hud | None

    def frame(self, size: Size, look: Look = USUAL_LOOK) -> Frame:
        draw = self.hud.frame if self.hud else bare_frame
        return draw(self.renderer, self.world, self.world.player, size, look)


def playthrough_on(path: Path) -> Playthrough:
    maps = check_linked_maps(path, ValidationOptions())
    return Playthrough(maps.first, maps, GameRules())


def moments(path: Path, steps: Iterable[Step], with_hud: bool = False) -> Iterator[Moment]:
    """Play the steps on a map, and yield a moment after each one that is drawn."""
    playthrough = playthrough_on(path)
    world = playthrough.world
    hud = Hud(Keymap({}).name_of)
    moment = Moment(world, Renderer(world.level), hud if with_hud else None)
    for command, is_drawn in steps:
        hud.messages.observe(world, world.player, playthrough.tick(command))
        if playthrough.world is not world:
            raise RuntimeError(f"the player has died, so {path} no longer plays as it was recorded")
        if is_drawn:
            yield moment


def level() -> Iterator[Moment]:
    """Play The Harbour from its start to its exit, with the HUD."""
    return moments(LEVEL, level_steps(), with_hud=True)


def level_steps() -> list[Step]:
    """Return the whole walkthrough, with stretches of it marked to be drawn.

    Drawing it all would take minutes, and single frames would have nothing in common to reuse.
    """
    commands = list(_commands_in(LEVEL_WALKTHROUGH))
    period = -(-len(commands) // _STRETCHES)
    return [Step(command, tick % period < _STRETCH_TICKS) for tick, command in enumerate(commands)]


def hall(path: Path = HALL) -> Iterator[Moment]:
    """Walk in a circle round the middle of a flat hall."""
    return moments(path, repeat(Step(Command(forward=1, turn=-150)), _FRAMES))


def stairs() -> Iterator[Moment]:
    """Walk the hall's circle over steps and between ledges."""
    return hall(HALL.with_name("stairs.cub"))


def fight() -> Iterator[Moment]:
    """Replay a fight in a crowded, flat room."""
    commands = islice(_commands_in(_HERE / "fight.txt"), _FIGHT_STARTS + _FRAMES)
    steps = (Step(command, tick >= _FIGHT_STARTS) for tick, command in enumerate(commands))
    return moments(FIGHT, steps)


def _commands_in(script: Path) -> Iterator[Command]:
    return parse_script(read_lines(script)).commands()


SCENES = {"level": level, "hall": hall, "fight": fight, "stairs": stairs}
FLAT_SCENES = ("hall", "fight")  # the peers can draw no other

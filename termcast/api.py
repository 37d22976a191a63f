"""termcast from Python: load a map, advance the world, render a frame."""

import math
import operator
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Any, SupportsIndex
from weakref import WeakSet

from termcast.errors import UsageError
from termcast.formats.script import Script, parse_script
from termcast.formats.state_dump import state_of
from termcast.game.angles import FULL_TURN
from termcast.game.command import CHEATS, FULL_SPEED, IDLE, SWITCHES, Command
from termcast.game.events import Event
from termcast.game.pose import Pose
from termcast.game.progression import Playthrough
from termcast.game.rules import DIFFICULTIES, GameRules
from termcast.level.linked_maps import check_linked_maps
from termcast.level.options import ValidationOptions
from termcast.level.symbol_types import SLOT_COUNT
from termcast.render.frame import MAX_SIZE, Frame, Look, Size
from termcast.render.hud.hud import Hud, bare_frame
from termcast.render.renderer import Renderer
from termcast.report.style import Style
from termcast.report.text import as_text
from termcast.screenshot import Screenshot
from termcast.shipped import find_map
from termcast.terminal.input.bindings import Keymap
from termcast.terminal.output.palettes import ASCII, PALETTES
from termcast.terminal.pictures import DEFAULT_PICTURE, PICTURES

__all__ = ["Command", "Event", "Game", "MapError", "Screenshot", "load"]

_RANGES = {
    **dict.fromkeys(("forward", "strafe", "scroll"), range(-1, 2)),
    "speed": range(FULL_SPEED + 1),
    "turn": range(-2 * FULL_TURN, 2 * FULL_TURN),
    "slot": range(SLOT_COUNT),
}


class MapError(ValueError):
    """A map did not pass validation. The message is its full report."""

    rules: list[str]  # those of its errors


class Game:
    """A game in progress, with no terminal or clock. Make one with `load`."""

    def __init__(self, playthrough: Playthrough) -> None:
        self._playthrough = playthrough
        self._hud = Hud(playthrough.world, Keymap({}).name_of)
        self._hud.announce_level(playthrough.world.level)
        self._renderer: Renderer | None = None
        self._screenshots: WeakSet[Screenshot] = WeakSet()  # of this tick, and still in use

    def tick(self, command: Command = IDLE) -> list[Event]:
        """Advance by 1/60 s, and give what happened."""
        command = _checked(command)
        while self._screenshots:
            self._screenshots.pop().detach()
        world = self._playthrough.world
        events = self._playthrough.tick(command)
        self._hud.messages.observe(world, world.body_of(world.player), events)
        if world.exit and not world.player.dead and not self._playthrough.finished:
            self._hud.announce_level(self._playthrough.world.level)
        return events

    def run(self, script: str) -> "Game":
        """Play lines such as `30 forward turn-left`. Gives the game itself, so that calls chain."""
        parsed = parse_script(script.splitlines())
        if parsed != Script(parsed.steps):
            raise ValueError("a game has begun, so give settings such as `map` and `at` to load()")
        for command in parsed.commands():
            self.tick(command)
        return self

    def state(self) -> dict[str, Any]:
        """What `--state` prints."""
        return state_of(self._playthrough)

    def frame(
        self,
        columns: int = 120,
        rows: int = 40,
        *,
        hud: bool = True,
        color: str = "truecolor",
        picture: str = DEFAULT_PICTURE,
    ) -> Screenshot:
        """What the player sees now."""
        if not (size := Size(_whole("columns", columns), _whole("rows", rows))).is_drawable:
            raise ValueError(f"the size must be from 1x1 to {MAX_SIZE}")
        if color not in PALETTES:
            raise ValueError(f"color must be one of {', '.join(PALETTES)}")
        if picture not in PICTURES:
            raise ValueError(f"picture must be one of {', '.join(PICTURES)}")
        if color == "ascii" and picture != DEFAULT_PICTURE:
            raise UsageError("ASCII has no finer picture")
        look = PICTURES[picture].technique.still_look(PALETTES[color])
        draw_for_ascii = None if look == ASCII.look else partial(self._draw, size, hud, ASCII.look)
        screenshot = Screenshot(self._draw(size, hud, look), draw_for_ascii, color, picture)
        self._screenshots.add(screenshot)
        return screenshot

    def _draw(self, size: Size, hud: bool, look: Look) -> Frame:
        world = self._playthrough.world
        self._renderer = Renderer.for_level(world.level, self._renderer)
        draw = self._hud.frame if hud else bare_frame
        return draw(self._renderer, world, world.player, size, look)


def load(
    map: str | Path,
    *,
    at: tuple[float, float, float] | None = None,
    seed: int = 0,
    difficulty: str = "normal",
    cheats: bool = False,
    strict: bool = False,
    allow: Iterable[str] = (),
    define: Iterable[str] = (),
) -> Game:
    """Start a game on a map's path, or a shipped map's name. Options are as the flags are.

    Raises MapError if the map is invalid, and ValueError for a bad option.
    """
    if difficulty not in DIFFICULTIES:
        raise ValueError(f"difficulty must be one of {', '.join(DIFFICULTIES)}")
    if at is not None and not (len(at) == 3 and all(math.isfinite(number) for number in at)):
        raise ValueError("at must be three numbers: x, y and degrees")
    allow, define = ([each] if isinstance(each, str) else each for each in (allow, define))
    maps = check_linked_maps(find_map(map), ValidationOptions.of(strict, allow, define))
    if maps.failure:
        error = MapError(as_text(maps.failure, Style(colour=False)))
        error.rules = [str(fault.rule) for fault in maps.failure.errors]
        raise error
    rules = GameRules(_whole("seed", seed), difficulty, bool(cheats))
    pose = None if at is None else Pose(*(float(number) for number in at))
    return Game(Playthrough(maps.first, maps, rules, pose))


def _checked(command: Command) -> Command:
    """The same in plain Python values, which the game needs. Raises ValueError."""
    fields: dict[str, Any] = {switch: bool(getattr(command, switch)) for switch in SWITCHES}
    for field, allowed in _RANGES.items():
        if (value := getattr(command, field)) is not None or field != "slot":
            fields[field] = _whole(f"a command's {field}", value)
            if fields[field] not in allowed:
                raise ValueError(f"a command's {field} cannot be {value!r}")
    if command.cheat and command.cheat not in CHEATS:
        raise ValueError(f"a command's cheat is one of {', '.join(CHEATS)}, not {command.cheat!r}")
    return Command(**fields, cheat=str(command.cheat or ""))


def _whole(name: str, value: SupportsIndex) -> int:
    try:
        return int(operator.index(value))
    except TypeError:
        raise ValueError(f"{name} must be an integer, not {value!r}") from None

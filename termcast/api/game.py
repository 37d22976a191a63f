"""A game that a program advances tick by tick."""

from copy import deepcopy
from functools import partial
from typing import Any
from weakref import WeakSet

from termcast.api.arguments import checked_command, checked_int
from termcast.api.level_info import LevelInfo, describe_level
from termcast.errors import UsageError
from termcast.formats.script import Script, parse_script
from termcast.formats.state_dump import state_of
from termcast.game.command import IDLE, Command
from termcast.game.events import Event
from termcast.game.progression import Outcome, Playthrough
from termcast.render.frame import MAX_SIZE, Frame, Look, Size
from termcast.render.hud.hud import Hud, bare_frame
from termcast.render.renderer import Renderer
from termcast.screenshot import Screenshot
from termcast.terminal.input.bindings import Keymap
from termcast.terminal.output.palettes import ASCII, PALETTES
from termcast.terminal.pictures import DEFAULT_PICTURE, PICTURES


class Game:
    """A game in progress, with no terminal or clock. Make one with `load` or `loads`."""

    def __init__(self, playthrough: Playthrough) -> None:
        self.__setstate__((playthrough, _new_hud(playthrough)))

    def __getstate__(self) -> tuple[Playthrough, Hud]:
        """Return all that a copy or a pickle needs. The other attributes are caches."""
        return self._playthrough, self._hud

    def __setstate__(self, state: tuple[Playthrough, Hud]) -> None:
        self._playthrough, self._hud = state
        self._renderer: Renderer | None = None
        self._level_info: LevelInfo | None = None  # of this tick
        self._screenshots: WeakSet[Screenshot] = WeakSet()  # of this tick, and still in use

    def __copy__(self) -> "Game":
        return self.copy()

    def __deepcopy__(self, memo: dict[int, Any]) -> "Game":
        return self.copy()

    def copy(self) -> "Game":
        """Return an independent game, which goes on from this tick just as this one would."""
        levels = self._playthrough.levels
        constants: list[object] = [levels]  # shared, since they hold the art and never change
        for level in levels:
            constants += level, level.collision, level.sectors, level.player, *level.legend.values()
        twin = Game.__new__(type(self))
        twin.__setstate__(deepcopy(self.__getstate__(), {id(each): each for each in constants}))
        return twin

    def tick(self, command: Command = IDLE) -> list[Event]:
        """Advance by 1/60 s, and return what happened."""
        command = checked_command(command)
        while self._screenshots:
            self._screenshots.pop().detach()
        self._level_info = None
        playthrough = self._playthrough
        world = playthrough.world
        events, outcome = playthrough.step(command)
        self._hud.messages.observe(world, world.body_of(world.player), events)
        match outcome:
            case Outcome.LEVEL_DONE:
                playthrough.advance()
                if not playthrough.finished:
                    self._hud = _new_hud(playthrough)
            case Outcome.DIED:
                playthrough.restart()
        return events

    def run(self, script: str) -> "Game":
        """Play lines such as `30 forward turn-left`, and return the game, so that calls chain."""
        parsed = parse_script(script.splitlines())
        if parsed != Script(parsed.steps):
            raise ValueError("a game has begun, so give settings such as `map` and `at` to load()")
        for command in parsed.commands():
            self.tick(command)
        return self

    def state(self) -> dict[str, Any]:
        """Return the world as plain data, which is what `--state` prints."""
        return state_of(self._playthrough)

    @property
    def level(self) -> LevelInfo:
        """The title, grid and heights of the level that is being played."""
        self._level_info = self._level_info or describe_level(self._playthrough.world)
        return self._level_info

    def frame(
        self,
        columns: int = 120,
        rows: int = 40,
        *,
        hud: bool = True,
        color: str = "truecolor",
        picture: str = DEFAULT_PICTURE,
    ) -> Screenshot:
        """Draw what the player sees now, on a terminal of that size."""
        size = Size(checked_int("columns", columns), checked_int("rows", rows))
        if not size.is_drawable:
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


def _new_hud(playthrough: Playthrough) -> Hud:
    """Make the HUD that a player with the usual keys has at the start of a level."""
    hud = Hud(Keymap({}).name_of)
    hud.announce_level(playthrough.world.level)
    return hud

"""Watching a recorded run, at up to eight times its speed."""

from termcast.formats.runs import RecordedLevel, Recording, RunResult
from termcast.game.command import IDLE
from termcast.game.progression import Outcome, Playthrough
from termcast.game.rules import GameRules
from termcast.game.world import World
from termcast.play.modes.app import App, Scene
from termcast.play.modes.descent import Descent, depth_of
from termcast.play.modes.summary import run_lines
from termcast.play.session.menu import Menu
from termcast.render.frame import Frame
from termcast.render.hud import theme

_SPEEDS = (1, 2, 4, 8)
_SPEED_STEPS = {"turn-left": -1, "back": -1, "turn-right": 1, "forward": 1}


class Replay(Scene):
    """Plays a run's commands again, in the maps that its recording holds."""

    def __init__(self, app: App, result: RunResult, recording: Recording, player: str = "") -> None:
        """Start at the first level. `player` is whose run it is, if not the watcher's own."""
        super().__init__(app)
        self._result = result
        self._heading = f"Replay of {player}" if player else "Replay"
        self._levels = recording.levels()
        self._speed = 1
        descent = Descent(result.seed, maps=lambda _, depth: self._levels[depth - 1].map_text)
        self._playthrough = Playthrough(descent.first, descent, _rules_of(self._levels[0]))
        self._commands = self._levels[0].script.commands()

    @property
    def world(self) -> World:
        return self._playthrough.world

    def play(self) -> None:
        for _ in range(self._speed):
            command = next(self._commands, None)
            events, outcome = self._playthrough.step(command or IDLE)
            self.app.observe(self.world, command or IDLE, events)
            if outcome is Outcome.LEVEL_DONE and depth_of(self.world.level) < len(self._levels):
                self._descend()
            elif outcome or not (command or self.player.dead):
                title = f"Fell at depth {self._result.depth}"
                lines = run_lines(self._result)
                self.session.open_menu(Menu(title, lines, self.app.exit_choices(), closable=False))
                return

    def press(self, action: str | None) -> None:
        place = _SPEEDS.index(self._speed) + _SPEED_STEPS.get(action or "", 0)
        self._speed = _SPEEDS[max(0, min(len(_SPEEDS) - 1, place))]

    def draw(self, frame: Frame) -> None:
        key = self.session.keymap.name_of
        text = f" {self._heading} at {self._speed}×  {key('turn-left')} {key('turn-right')}: speed "
        frame.write(0, frame.view_rows - 1, text, theme.PAPER, theme.BLUE)

    def _descend(self) -> None:
        level = self._levels[depth_of(self.world.level)]
        self._playthrough.rules = _rules_of(level)
        self._playthrough.advance()
        self._commands = level.script.commands()
        self.open()


def _rules_of(level: RecordedLevel) -> GameRules:
    return GameRules(level.script.seed or 0, level.script.difficulty or "normal")

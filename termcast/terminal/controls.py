"""Keys and the mouse to one Command a tick."""

from termcast.game.actions import ACTIONS, command_for
from termcast.game.command import FULL_SPEED, TURN_RATE, Command
from termcast.terminal.bindings import Bindings
from termcast.terminal.events import Key, Stroke
from termcast.terminal.holds import WALKS, EmulatedHolds, RealHolds
from termcast.terminal.mouse import MouseLook


class Controls:
    def __init__(self, bindings: Bindings) -> None:
        self.mouse = MouseLook()
        self._actions = {key: action for action, keys in bindings.items() for key in keys}
        self._real, self._emulated = RealHolds(), EmulatedHolds()
        self._shift = False

    def action_of(self, key: Key) -> str | None:
        return self._actions.get(key.name) or self._actions.get(key.text)

    def feed(self, key: Key, releases: bool) -> None:
        """`releases` says whether this terminal reports them. For mouse buttons, all do."""
        action = self.action_of(key)
        is_mouse = key.name.endswith("click") or key.name.startswith("wheel")
        if (releases or action in WALKS) and not is_mouse:
            self._shift = key.shift
        if key.stroke is Stroke.RELEASE:
            self._real.release(key.name)
        elif action is None or action not in ACTIONS:
            return
        elif releases or is_mouse:
            self._real.press(key.name, action)
            if key.name.startswith("wheel"):
                self._real.release(key.name)
        else:
            self._emulated.press(action)

    def release_all(self) -> None:
        self._real.clear()
        self._emulated.clear()
        self.mouse.clear()
        self._shift = False

    def command(self) -> Command:
        """Call it once a tick."""
        held = self._emulated.tick() | self._real.tick()
        pace = max((strength for action, strength in held.items() if action in WALKS), default=1.0)
        turn = held.get("turn-right", 0) - held.get("turn-left", 0)
        command = command_for([*held, "sprint"] if self._shift and pace == 1 else held)
        return command._replace(
            speed=round(pace * FULL_SPEED), turn=round(turn * TURN_RATE) + self.mouse.tick()
        )

"""Keys and the mouse to one Command a tick."""

from termcast.game.actions import ACTIONS, AXES, command_for
from termcast.game.command import FULL_SPEED, TURN_RATE, Command
from termcast.terminal.events import Key, Stroke
from termcast.terminal.holds import TURNS, WALKS, EmulatedHolds, RealHolds
from termcast.terminal.mouse import MouseLook

QUICK_TURNS = ("snap-left", "snap-right", "turn-about", "face-enemy")


class Controls:
    def __init__(self) -> None:
        self.mouse = MouseLook()
        self.keeps_walking = False
        self._real, self._emulated = RealHolds(), EmulatedHolds()
        self._shift = False

    def feed(self, key: Key, action: str | None, releases: bool) -> None:
        """`releases` says whether this terminal reports them. For mouse buttons, all do."""
        is_real = key.may_release and (releases or key.is_mouse)
        if not key.is_mouse and (is_real or action in (*WALKS, "keep-walking")):
            self._shift = key.shift
        if key.stroke is Stroke.RELEASE:
            self._real.release(key, action)
        elif action == "keep-walking":
            if key.stroke is Stroke.PRESS:
                self.keeps_walking = not self.keeps_walking
                self._emulated.end(AXES["forward"])
        elif action in QUICK_TURNS:
            self._emulated.end(TURNS)
            self._emulated.press(action)  # only so that a walk which it cuts off is carried on
        elif action is not None and action in ACTIONS:
            self._press(key, action, is_real)

    def release_all(self) -> None:
        self._real.clear()
        self._emulated.clear()
        self.mouse.clear()
        self._shift = self.keeps_walking = False

    def command(self) -> Command:
        """Call it once a tick."""
        held = self._emulated.tick() | self._real.tick()
        if self.keeps_walking:  # a command has one speed, so a sidestep cannot creep
            held = {a: strength for a, strength in held.items() if a not in WALKS or strength == 1}
            held["forward"] = 1.0
        pace = max((strength for action, strength in held.items() if action in WALKS), default=1.0)
        turn = held.get("turn-right", 0) - held.get("turn-left", 0)
        command = command_for([*held, "sprint"] if self._shift and pace == 1 else held)
        return command._replace(
            speed=round(pace * FULL_SPEED), turn=round(turn * TURN_RATE) + self.mouse.tick()
        )

    def _press(self, key: Key, action: str, is_real: bool) -> None:
        if action in AXES["forward"] and key.stroke is Stroke.PRESS:
            self.keeps_walking = False
        if not is_real:
            self._emulated.press(action)
            return
        self._real.press(key, action)
        if key.name.startswith("wheel"):
            self._real.release(key, action)

"""Turns keys and the mouse into one Command a tick."""

from termcast.game.command import ACTIONS, AXES, FULL_SPEED, TURN_RATE, Command, command_for
from termcast.game.dodges import DODGE_ACTIONS
from termcast.terminal.input.events import Key, KeyPhase
from termcast.terminal.input.held_keys import TURNS, WALKS, EmulatedHolds, RealHolds
from termcast.terminal.input.mouse_look import MouseLook

QUICK_TURNS = ("snap-left", "snap-right", "turn-about", "face-enemy")


class Controls:
    """The keys that a player is holding, and the mouse's movement."""

    def __init__(self) -> None:
        self.mouse = MouseLook()
        self.keeps_walking = False
        self.turn_rate: float = TURN_RATE
        self._real = RealHolds()
        self._emulated = EmulatedHolds()
        self._shift = False

    def feed(self, key: Key, action: str | None, releases: bool) -> None:
        """Take in a key. `releases` says whether the terminal reports the keyboard's releases."""
        is_real = key.may_release and (releases or key.is_mouse)
        if not key.is_mouse and (is_real or action in (*WALKS, "keep-walking")):
            self._shift = key.shift
        if key.phase is KeyPhase.RELEASE:
            self._real.release(key, action)
        elif action == "keep-walking":
            if key.phase is KeyPhase.PRESS:
                self.keeps_walking = not self.keeps_walking
                self._emulated.end(AXES["forward"])
        elif action in QUICK_TURNS:
            self._emulated.end(TURNS)
            self._emulated.press(action)  # only so that a walk which it cuts off is carried on
        elif action in DODGE_ACTIONS:
            self._emulated.end(WALKS | TURNS)  # or they would creep back into harm's way
        elif action is not None and action in ACTIONS:
            self._press(key, action, is_real)

    def release_all(self) -> None:
        self._real.clear()
        self._emulated.clear()
        self.mouse.clear()
        self._shift = self.keeps_walking = False

    def command(self) -> Command:
        """Return the command for this tick, and move on to the next."""
        held = self._emulated.tick() | self._real.tick()
        if self.keeps_walking:  # a command has one speed, so a sidestep cannot creep
            held = {a: strength for a, strength in held.items() if a not in WALKS or strength == 1}
            held["forward"] = 1.0
        pace = max((strength for action, strength in held.items() if action in WALKS), default=1.0)
        turn = held.get("turn-right", 0) - held.get("turn-left", 0)
        command = command_for(frozenset([*held, "sprint"] if self._shift and pace == 1 else held))
        return command._replace(
            speed=round(pace * FULL_SPEED), turn=round(turn * self.turn_rate) + self.mouse.tick()
        )

    def _press(self, key: Key, action: str, is_real: bool) -> None:
        if action in AXES["forward"] and key.phase is KeyPhase.PRESS:
            self.keeps_walking = False
        if not is_real:
            self._emulated.press(action)
            return
        self._real.press(key, action)
        if key.name.startswith("wheel"):
            self._real.release(key, action)

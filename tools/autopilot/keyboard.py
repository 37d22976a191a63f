"""Presses keys as a person does, and passes them on as a terminal and a slow link do."""

from collections import deque
from random import Random

from termcast.game.command import Command, ticks_in
from termcast.game.world import World
from termcast.play.session.player_input import PlayerInput
from termcast.terminal.input.bindings import Keymap
from termcast.terminal.input.events import Key

LAG = ticks_in(0.15)  # from a key to the screen, a little more than the hotel link takes
KEY_GAP = 10, 14  # the least and the most ticks from one press to the next
SETTLE = LAG + 9  # ticks until a quick turn is seen to be over
WAIT = "wait"  # in place of an action: press nothing, and let go

_REPEAT_DELAY, _REPEAT_GAP = ticks_in(0.5), 2
_LONG_AGO = ticks_in(1800)


class Keyboard:
    """One finger on one key at a time. The terminal repeats a held key, and the link delays it."""

    def __init__(self, dice: Random) -> None:
        self.input = PlayerInput(Keymap({}))
        self._dice = dice
        self._held: str | None = None
        self._now = self._free_at = self._repeat_at = 0
        self._pressed_at: dict[str, int] = {}
        self._in_flight: deque[tuple[int, str]] = deque()

    @property
    def is_free(self) -> bool:
        """Is the finger ready for another key?"""
        return self._now >= self._free_at

    @property
    def is_walking(self) -> bool:
        """Will `keep-walking` be on, once the keys on their way have arrived?"""
        is_changing = self.since("keep-walking") <= LAG
        return self.input.controls.keeps_walking != is_changing

    def since(self, *actions: str) -> int:
        """Count the ticks since any of these actions was pressed."""
        return self._now - max(self._pressed_at.get(action, -_LONG_AGO) for action in actions)

    def press(self, action: str, hold: bool = False) -> None:
        """Press an action's key, unless it is held already."""
        if action == self._held:
            return
        self._held = action if hold else None
        if action != WAIT:
            self._pressed_at[action] = self._now
            self._free_at = self._now + self._dice.randint(*KEY_GAP)
            self._repeat_at = self._now + _REPEAT_DELAY
            self._in_flight.append((self._now + LAG, action))

    def command(self, world: World) -> Command:
        """Deliver the keys that are due, and return this tick's Command."""
        if self._held and self._now >= self._repeat_at:
            self._in_flight.append((self._now + LAG, self._held))
            self._repeat_at = self._now + _REPEAT_GAP
        while self._in_flight and self._in_flight[0][0] <= self._now:
            _, action = self._in_flight.popleft()
            self.input.key(Key(action), action, releases=False)
        self._now += 1
        return self.input.command(world, world.player)

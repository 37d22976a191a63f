"""Key presses as a person makes them, and as a terminal and a slow link pass them on."""

from collections import deque
from random import Random

from termcast.game.command import Command, ticks_in
from termcast.game.world import World
from termcast.play.session.player_input import PlayerInput
from termcast.terminal.input.bindings import Keymap
from termcast.terminal.input.events import Key

LAG = ticks_in(0.15)  # from the finger to the screen
KEY_GAP = 10, 14  # the least and the most ticks from one press to the next
REPEAT_DELAY, REPEAT_GAP = ticks_in(0.5), 2

_LONG_AGO = ticks_in(1800)


class Finger:
    """It holds one key at a time. The terminal repeats that key, and the link delays it."""

    def __init__(self, dice: Random) -> None:
        self.input = PlayerInput(Keymap({}))
        self.held: str | None = None
        self._dice = dice
        self._now = self._free_at = self._repeat_at = 0
        self._pressed_at: dict[str, int] = {}
        self._in_flight: deque[tuple[int, str]] = deque()

    @property
    def is_free(self) -> bool:
        return self._now >= self._free_at

    def since(self, *actions: str) -> int:
        return self._now - max(self._pressed_at.get(action, -_LONG_AGO) for action in actions)

    def press(self, action: str, hold: bool = False) -> None:
        assert self.is_free
        self.held, self._pressed_at[action] = action if hold else None, self._now
        self._free_at = self._now + self._dice.randint(*KEY_GAP)
        self._repeat_at = self._now + REPEAT_DELAY
        self._in_flight.append((self._now + LAG, action))

    def command(self, world: World) -> Command:
        """Call it once a tick."""
        if self.held and self._now >= self._repeat_at:
            self._in_flight.append((self._now + LAG, self.held))
            self._repeat_at = self._now + REPEAT_GAP
        while self._in_flight and self._in_flight[0][0] <= self._now:
            _, action = self._in_flight.popleft()
            self.input.key(Key(action), action, releases=False)
        self._now += 1
        return self.input.command(world, world.player)

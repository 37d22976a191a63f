"""Turns the player with a mouse that the terminal cannot capture."""

from termcast.game.angles import HALF_TURN
from termcast.game.command import TURN_RATE, ticks_in

_EDGE_TICKS = ticks_in(1.5)  # the pointer may have left the window, so this ends by itself
_JUMP = 0.4  # of the window: a pointer that came back in somewhere else


class MouseLook:
    """Turns half round as the pointer crosses the window, and goes on turning at its edge."""

    def __init__(self) -> None:
        self.sensitivity = 1.0
        self.clear()

    def clear(self) -> None:
        self._column: int | None = None
        self._pending_turn = self._edge = self._edge_ticks = 0

    def move(self, column: int, columns: int) -> None:
        if self._column is not None and abs(column - self._column) < _JUMP * columns:
            self._pending_turn += round(
                (column - self._column) * self.sensitivity * HALF_TURN / columns
            )
        self._column = column
        self._edge = (column >= columns - 1) - (column <= 0)
        self._edge_ticks = _EDGE_TICKS

    def tick(self) -> int:
        """Return this tick's turn: half of what is left, since whole cells are coarse steps."""
        turn = max(
            -HALF_TURN // 4, min(HALF_TURN // 4, self._pending_turn - int(self._pending_turn / 2))
        )
        self._pending_turn -= turn
        self._edge_ticks -= 1
        return turn + (self._edge * TURN_RATE if self._edge_ticks > 0 else 0)

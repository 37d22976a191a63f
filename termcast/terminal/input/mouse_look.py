"""Looking with a mouse that a terminal cannot capture."""

from termcast.game.angles import HALF_TURN
from termcast.game.command import TURN_RATE, ticks_in

_EDGE_TICKS = ticks_in(1.5)  # the pointer may have left the window, so this ends by itself
_JUMP = 0.4  # of the window: a pointer that came back in somewhere else


class MouseLook:
    """Crossing the window turns half round, and resting at its edge keeps turning."""

    def __init__(self) -> None:
        self.sensitivity = 1.0
        self.clear()

    def clear(self) -> None:
        self._column: int | None = None
        self._owed = self._edge = self._edge_ticks = 0

    def move(self, column: int, columns: int) -> None:
        if self._column is not None and abs(column - self._column) < _JUMP * columns:
            self._owed += round((column - self._column) * self.sensitivity * HALF_TURN / columns)
        self._column = column
        self._edge, self._edge_ticks = (column >= columns - 1) - (column <= 0), _EDGE_TICKS

    def tick(self) -> int:
        """The turn for this tick. It is paid by halves, as whole cells are coarse steps."""
        turn = max(-HALF_TURN // 4, min(HALF_TURN // 4, self._owed - int(self._owed / 2)))
        self._owed -= turn
        self._edge_ticks -= 1
        return turn + (self._edge * TURN_RATE if self._edge_ticks > 0 else 0)

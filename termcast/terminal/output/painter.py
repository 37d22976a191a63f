"""A way of showing frames on a terminal."""

from typing import Protocol

from termcast.render.frame import Frame, Look


class Painter(Protocol):
    """It remembers what is on the screen, and so paints only what has changed."""

    @property
    def look(self) -> Look:
        """How the next frame should be drawn."""

    @property
    def is_exact(self) -> bool:
        """Does the screen show the last frame as well as it can? If not, paint that again."""

    def paint(self, frame: Frame, budget: float) -> bytes:
        """What brings the screen as near to the frame as about `budget` bytes allow."""

    def forget(self) -> None:
        """The screen has been cleared or disturbed."""

    def erase(self) -> bytes:
        """What removes anything of its own that clearing the screen would leave behind."""

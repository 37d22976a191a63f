"""What the code behind a picture must provide: a painter for play, and still frames for files."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from termcast.render.frame import Frame, Look, Size
from termcast.render.pixels import Pixels
from termcast.terminal.output.palettes import Palette


class Painter(Protocol):
    """Turns frames into bytes. It remembers the screen, and paints only what has changed."""

    @property
    def look(self) -> Look:
        """How the next frame should be drawn."""

    @property
    def is_exact(self) -> bool:
        """Does the screen show the last frame as well as it can? If not, paint that again."""

    def paint(self, frame: Frame, budget: float) -> bytes:
        """Return what brings the screen as near to the frame as about `budget` bytes allow."""

    def forget(self) -> None:
        """Forget what is on the screen, because it has been cleared or disturbed."""

    def erase(self) -> bytes:
        """Return what removes anything painted that clearing the screen would leave behind."""


class SixelLimits(NamedTuple):
    """What a terminal allows a sixel image. Lengths are in pixels."""

    cell_width: float
    cell_height: float
    registers: int  # colours in one image
    widest: int
    tallest: int

    def pixels_in(self, columns: int, rows: int) -> tuple[int, int]:
        """Return the width and height of an image that fills so many cells.

        They are rounded down, because a part of a pixel would take a whole cell from a word.
        """
        return int(columns * self.cell_width), int(rows * self.cell_height)


class Canvas(NamedTuple):
    """All that a painter needs to know about the screen that it paints."""

    palette: Palette
    size: Size
    always_exact: bool = False  # never approximate, even on a slow link
    sixel: SixelLimits | None = None  # if images go as sixel, and not in kitty's protocol
    takes_hints: bool = False  # kitty's protocol, with its usage hints


class Technique(NamedTuple):
    """The functions that draw one kind of picture."""

    painter: Callable[[Canvas], Painter]
    still_look: Callable[[Palette], Look]  # how to draw a still frame
    still_pixels: Callable[[Frame, Palette], Pixels]  # what a terminal shows of it, without words
    still_lines: Callable[[Frame, Palette], str] | None  # the same for `cat`; an image has none

"""What a terminal says about images, and which protocol to send them in."""

import re
from dataclasses import dataclass
from enum import Enum
from math import ceil, dist

from termcast.render.frame import Size
from termcast.terminal.output import kitty_graphics, sixel
from termcast.terminal.output.painter import SixelLimits

# Both change with the window or the font. `CSI ? … S` is XTSMGRAPHICS.
CELL_SIZE_PROBE = b"\x1b[16t"
LARGEST_IMAGE_PROBE = b"\x1b[?2;1;0S"
IMAGE_PROBES = (
    kitty_graphics.QUERY
    + kitty_graphics.HINT_QUERY
    + b"\x1b[c"  # primary device attributes: is there sixel?
    + b"\x1b[?1;1;0S"  # how many colour registers?
    + CELL_SIZE_PROBE
    + LARGEST_IMAGE_PROBE
)
ENOUGH_REGISTERS = 256  # and all that Windows Terminal has, though it cannot be asked

_SIXEL_ATTRIBUTE = "4"
# Answering kitty's query is not enough. The game needs images under text, replaced many times a
# second. xterm.js hides those, iTerm2 removes the wrong ones, and WezTerm and Warp flicker.
_GOOD_AT_KITTY = re.compile("kitty|(lib)?ghostty|konsole", re.IGNORECASE)
_POOR_AT_KITTY = re.compile(r"xterm\.js|iterm2|wezterm|warp", re.IGNORECASE)
# No real terminal is outside these. Believing one that says so would hold up a whole server.
_LARGEST_CELL = 160  # pixels a side
_LEAST_IMAGE = Size(20, 6)
_ITERM2_MOST_CELLS = 255  # that an image may span
_XTERM_LARGEST = 1000  # pixels a side, by default, however large the window
_ROUNDING = 0.75  # pixels, that rounding both of a cell's sides may move its corner
_NEARLY_SQUARE = 0.03  # pixels this near are left square, which keeps art on whole pixels


class ImageProtocol(Enum):
    KITTY = "the kitty graphics protocol"
    SIXEL = "sixel"


def set_registers(count: int) -> bytes:
    """Ask for so many colour registers. The terminal replies with the number that it now has."""
    return b"\x1b[?1;3;%dS" % count


@dataclass
class ImageCapabilities:
    """A terminal's replies to IMAGE_PROBES. Sizes are a width and a height, in pixels."""

    answers_kitty: bool = False
    takes_kitty_hints: bool = False
    has_sixel: bool = False
    registers: int = ENOUGH_REGISTERS
    cell: tuple[float, float] | None = None
    tells_cell: bool = False  # it answers CELL_SIZE_PROBE
    window: tuple[int, int] = 0, 0  # as the pty has it, with any border; 0 is not known
    largest: tuple[int, int] = sixel.LARGEST_SIDE, sixel.LARGEST_SIDE

    def learn(self, reply: str, name: str, size: Size) -> None:
        """Learn from a reply of the terminal of this name, whose window has this size."""
        if reply == kitty_graphics.QUERY_REPLY:
            self.answers_kitty = True
        elif reply == kitty_graphics.HINT_QUERY_REPLY:
            self.takes_kitty_hints = True
        elif attributes := re.fullmatch(r"\[\?\d+;([\d;]*)c", reply):
            self.has_sixel = _SIXEL_ATTRIBUTE in attributes[1].split(";")
        elif cell := re.fullmatch(r"\[6;([1-9]\d{0,2});([1-9]\d{0,2})t", reply):
            told = int(cell[2]), int(cell[1])
            if not self._is_near_cell(told):  # or else the size that is known is as good or better
                self.cell = told
            self.tells_cell = True
        elif registers := re.fullmatch(r"\[\?1;0;([1-9]\d*)S", reply):
            self.registers = int(registers[1])
        elif largest := re.fullmatch(r"\[\?2;0;([1-9]\d{0,8});([1-9]\d{0,8})S", reply):
            self.largest = int(largest[1]), int(largest[2])
            self._measure_cell(name, size)

    def _measure_cell(self, name: str, size: Size) -> None:
        """Work out a cell's size from the largest image, where that is the size of the screen.

        iTerm2 ignores CELL_SIZE_PROBE, and so does xterm as Debian sets it up. xterm.js rounds its
        answer, though a cell may be 8.4 pixels wide.
        """
        width, height = self.largest
        if name.startswith("iTerm2"):
            columns, rows = (min(side, _ITERM2_MOST_CELLS) for side in size)
            self.cell = max(1, round(width / columns)), max(1, round(height / rows))
        elif name.startswith("XTerm") and not self.tells_cell:
            width = self.window[0] if width == _XTERM_LARGEST else width
            height = self.window[1] if height == _XTERM_LARGEST else height
            cell = width // size.columns, height // size.rows
            self.cell = cell if all(cell) else None
        elif name.startswith("xterm.js"):
            exact = _unrounded(width, size.columns), _unrounded(height, size.rows)
            if self._is_near_cell(exact):
                self.cell = exact

    def _is_near_cell(self, size: tuple[float, float]) -> bool:
        return self.cell is not None and dist(size, self.cell) < _ROUNDING

    def protocol(self, name: str, is_insisted: bool) -> ImageProtocol | None:
        """Choose the protocol for the terminal of this name, if one will work."""
        if self.answers_kitty and _GOOD_AT_KITTY.match(name):
            return ImageProtocol.KITTY
        if self.has_sixel and self.cell and 1 <= min(self.cell) <= max(self.cell) <= _LARGEST_CELL:
            return ImageProtocol.SIXEL
        if self.answers_kitty and is_insisted and not _POOR_AT_KITTY.match(name):
            return ImageProtocol.KITTY
        return None

    @property
    def sixel_limits(self) -> SixelLimits:
        assert self.cell
        width, height = self.cell
        widest = max(self.largest[0], ceil(_LEAST_IMAGE.columns * width))
        tallest = max(self.largest[1], ceil(_LEAST_IMAGE.rows * height))
        return SixelLimits(width, height, self.registers, widest, tallest)

    @property
    def stretch(self) -> float:
        """How much taller than 1:2 a cell is."""
        width, height = self.cell or (1, 2)
        stretch = min(1.6, max(0.6, height / width / 2))
        return round(stretch, 2) if abs(stretch - 1) > _NEARLY_SQUARE else 1.0


def _unrounded(pixels: int, cells: int) -> float:
    """Divide a rounded length among cells, erring low so that no image spills into the next."""
    return (pixels - 0.5 if pixels % cells else pixels) / cells

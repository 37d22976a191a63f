"""Gives Ghostty's terminal emulator sixel, decoded by libsixel, for the tests and the benchmarks.

It is as unforgiving as the worst real terminal: an image has no transparency, takes every cell that
it touches from the text, and is a fault if it breaks a limit or would scroll the screen.
"""

import ctypes
import ctypes.util
import re
from collections.abc import Callable
from functools import cache
from math import ceil

import numpy as np
import pyghostty

from termcast.render.frame import CellGeometry, Size
from termcast.render.pixels import Pixels, pack
from tools.emulator import cell_text, screen_pixels

IMAGE_CELL = "¤"  # stands in the text for each cell that shows an image
USUAL_CELL = CellGeometry(8, 16)

_UNSET = 0xFF00FF  # shown for a pixel that an image leaves out
_OURS = re.compile(
    rb"(?P<image>\x1bP[\d;]*q[^\x1b\x18]*(?:\x1b\\|\x18))"
    rb"|\x1b\[(?P<query>c|16t|\?[12];[13];\d+S)"
    rb"|\x1b_G[^\x1b]*\x1b\\"  # kitty's protocol, which it does not have
)
_UNFINISHED = re.compile(rb"\x1b(P[\d;]*(q[^\x1b\x18]*\x1b?)?|_[^\x1b]*\x1b?|\[[?\d;]*)?\Z")


def has_libsixel() -> bool:
    return ctypes.util.find_library("sixel") is not None


@cache
def _libsixel() -> ctypes.CDLL:
    return ctypes.CDLL(ctypes.util.find_library("sixel"))


def decode(image: bytes) -> Pixels:
    """Decode one image of at most 256 colours, with the function that iTerm2 calls."""
    indices, palette = (ctypes.POINTER(ctypes.c_uint8)() for _ in range(2))
    width, height, colours = (ctypes.c_int() for _ in range(3))
    results = map(ctypes.byref, (indices, width, height, palette, colours))
    if _libsixel().sixel_decode_raw(image, len(image), *results, None):
        raise ValueError("libsixel cannot decode the image")
    rgb = np.ctypeslib.as_array(palette, (min(256, colours.value), 3))
    registers = np.pad(pack(rgb), (0, 256 - len(rgb)), constant_values=_UNSET)
    pixels = registers[np.ctypeslib.as_array(indices, (height.value, width.value))]
    for memory in (indices, palette):
        ctypes.CDLL(None).free(memory)
    return np.asarray(pixels)


class SixelTerminal(pyghostty.Terminal):  # type: ignore[misc]
    """A terminal that has sixel, and not kitty's protocol."""

    def __init__(
        self,
        columns: int,
        rows: int,
        cell: CellGeometry = USUAL_CELL,
        registers: int = 256,
        largest: tuple[int, int] = (4096, 4096),
        draws: bool = True,
    ) -> None:
        """Take images of up to `largest`, wide by high. Unless it `draws`, it only answers."""
        super().__init__(columns, rows)
        self.cell = cell
        self.registers = registers
        self.largest = largest
        self.faults: list[str] = []
        self.images = 0  # that have been drawn
        self._draws = draws
        self._canvas: Pixels = np.zeros((0, 0), np.uint32)
        self._unfinished = b""
        self._answer: Callable[[bytes], None] = lambda reply: None

    def on_reply(self, answer: Callable[[bytes], None]) -> None:
        self._answer = answer
        super().on_reply(answer)

    def feed(self, data: bytes | str) -> None:
        data = self._unfinished + (data.encode() if isinstance(data, str) else data)
        done = 0
        for found in _OURS.finditer(data):
            super().feed(data[done : found.start()])
            done = found.end()
            if found["query"]:
                self._answer(self._reply_to(found["query"].decode()).encode())
            elif found["image"] and self._draws:
                self._draw(found["image"])
        unfinished = _UNFINISHED.search(data, done)
        self._unfinished = unfinished[0] if unfinished else b""
        super().feed(data[done : len(data) - len(self._unfinished)])

    def image_cells(self) -> int:
        return int(self.text().count(IMAGE_CELL))

    def pixels(self) -> Pixels:
        """Return the screen at its full size. A letter counts as its background."""
        pixels = screen_pixels(self, self.cell)
        for column, row in np.ndindex(*self.size):
            if cell_text(self, column, row) == IMAGE_CELL:
                under = self.cell.pixels_of(column, row, 1)
                pixels[under] = self._canvas[under]
        return pixels

    def _reply_to(self, query: str) -> str:
        if query == "c":
            return "\x1b[?62;4;22c"
        if query == "16t":
            return f"\x1b[6;{self.cell.down};{self.cell.across}t"
        if query.startswith("?2"):
            return "\x1b[?2;0;{};{}S".format(*self.largest)
        if query.startswith("?1;3;"):
            self.registers = int(query.removeprefix("?1;3;").removesuffix("S"))
        return f"\x1b[?1;0;{self.registers}S"

    def _draw(self, image: bytes) -> None:
        pixels = decode(image)
        height, width = pixels.shape
        column, row = self.cursor
        columns, rows = ceil(width / self.cell.across), ceil(height / self.cell.down)
        size = Size(*self.size)
        self.images += 1
        if max(map(int, re.findall(rb"#(\d+)", image)), default=0) >= self.registers:
            self.faults.append("too many colours")
        if width > self.largest[0] or height > self.largest[1]:
            self.faults.append("too large an image")
        if column + columns > size.columns or row + rows >= size.rows:
            self.faults.append("an image that leaves the screen, or scrolls it")
            return
        grow = np.maximum(0, np.subtract(self.cell.shape_of(size), self._canvas.shape))
        self._canvas = np.pad(self._canvas, ((0, grow[0]), (0, grow[1])))
        under = self._canvas[self.cell.pixels_of(column, row, columns, rows)]
        under[:] = 0
        under[:height, :width] = pixels
        for below in range(row, row + rows):
            super().feed(f"\x1b[{below + 1};{column + 1}H{IMAGE_CELL * columns}")

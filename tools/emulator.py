"""Reads a picture back from Ghostty's terminal emulator, for the tests and the benchmarks."""

import numpy as np
import pyghostty
from pyghostty import ffi, lib

from termcast.render.pixels import Pixels

_VGA = (
    *(0x000000, 0xAA0000, 0x00AA00, 0xAA5500, 0x0000AA, 0xAA00AA, 0x00AAAA, 0xAAAAAA),
    *(0x555555, 0xFF5555, 0x55FF55, 0xFFFF55, 0x5555FF, 0xFF55FF, 0x55FFFF, 0xFFFFFF),
)
_LEVELS = (0, 95, 135, 175, 215, 255)
INDEXED = (
    *_VGA,
    *(r << 16 | g << 8 | b for r in _LEVELS for g in _LEVELS for b in _LEVELS),
    *((8 + 10 * step) * 0x010101 for step in range(24)),
)


def cell_text(screen: pyghostty.Terminal, column: int, row: int) -> str:
    """The first character in a cell."""
    cell, code = ffi.new("GhosttyCell*"), ffi.new("uint32_t*")
    lib.ghostty_grid_ref_cell(screen.ref(column, row), cell)
    lib.ghostty_cell_get(cell[0], lib.GHOSTTY_CELL_DATA_CODEPOINT, code)
    return chr(code[0] or 32)


def screen_pixels(screen: pyghostty.Terminal) -> Pixels:
    """Two to a cell. A letter counts as its background."""
    columns, rows = screen.size
    pixels = np.zeros((2 * rows, columns), np.uint32)
    for row, column in np.ndindex(rows, columns):
        style, glyph = screen.style(column, row), cell_text(screen, column, row)
        ink, paper = _colour(style["fg"]), _colour(style["bg"])
        pixels[2 * row, column] = ink if glyph in "▀█" else paper
        pixels[2 * row + 1, column] = ink if glyph in "▄█" else paper
    return pixels


def _colour(setting: tuple[str, int | tuple[int, int, int]] | None) -> int:
    value = setting[1] if setting else (0, 0, 0)
    return INDEXED[value] if isinstance(value, int) else int.from_bytes(bytes(value))

"""Reads a picture back from Ghostty's terminal emulator, for the tests and the benchmarks."""

import io
from functools import cache
from typing import Any, NamedTuple

import numpy as np
import pyghostty
from PIL import Image
from pyghostty import ffi, lib

from termcast.render.frame import HALF_BLOCKS, CellGeometry, Size
from termcast.render.pixels import Pixels, pack, resampled
from termcast.terminal.output.mosaic import OCTANTS

ANSWERS = {  # the replies that each kind of terminal sends
    "modern": rb"(?s).*",
    "legacy": rb"(?s)(?!\x1b\[\?\d+u).*",  # truecolor, but no key releases
    "basic": rb"\x1b\[(\d+;\d+R|0n|[?>][\d;]*c)",  # only a VT100's, so 256 colours
    "mute": rb"(?!)",
}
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
    """Return the first character in a cell."""
    return chr(_of_cell(screen, column, row, "CODEPOINT", "uint32_t") or 32)


def _of_cell(screen: pyghostty.Terminal, column: int, row: int, name: str, ctype: str) -> Any:
    cell, out = ffi.new("GhosttyCell*"), ffi.new(f"{ctype}*")
    lib.ghostty_grid_ref_cell(screen.ref(column, row), cell)
    lib.ghostty_cell_get(cell[0], getattr(lib, f"GHOSTTY_CELL_DATA_{name}"), out)
    return out[0]


def _erased_to(screen: pyghostty.Terminal, column: int, row: int) -> int | None:
    """Return the colour that a cell was erased to, which it holds in place of a character."""
    if _of_cell(screen, column, row, "CONTENT_TAG", "int") != lib.GHOSTTY_CELL_CONTENT_BG_COLOR_RGB:
        return None
    colour = _of_cell(screen, column, row, "COLOR_RGB", "GhosttyColorRgb")
    return _colour(("rgb", (colour.r, colour.g, colour.b)))


def screen_pixels(screen: pyghostty.Terminal, cell: CellGeometry = HALF_BLOCKS) -> Pixels:
    """Read the screen's pixels, images included. A letter counts as its background."""
    columns, rows = screen.size
    pixels = np.zeros(cell.shape_of(Size(columns, rows)), np.uint32)
    for placed in sorted(placements(screen), key=lambda each: each.depth):
        under = pixels[cell.pixels_of(*placed.corner, *placed.size)]
        under[:] = resampled(placed.pixels, under.shape)
    for row, column in np.ndindex(rows, columns):
        style = screen.style(column, row)
        if style["fg"] or style["bg"]:
            inked = _shape(cell_text(screen, column, row), cell)
            colours = np.where(inked, _colour(style["fg"]), _colour(style["bg"]))
            pixels[cell.pixels_of(column, row, 1)] = colours
        elif (paper := _erased_to(screen, column, row)) is not None:
            pixels[cell.pixels_of(column, row, 1)] = paper
    return pixels


@cache
def _shape(glyph: str, cell: CellGeometry) -> Pixels:
    """Return a cell's pixels as 1 where a block character has ink, and 0 elsewhere."""
    pattern = max(0, OCTANTS.glyphs.find(glyph))
    bits = np.array([pattern >> bit & 1 for bit in range(8)], np.uint32)
    return resampled(bits.reshape(4, 2), (cell.down, cell.across))


class Placement(NamedTuple):
    """An image on the screen, in kitty's protocol."""

    number: int
    corner: tuple[int, int]
    size: Size
    depth: int
    pixels: Pixels


def placements(screen: pyghostty.Terminal) -> list[Placement]:
    """List the images that the screen shows."""
    graphics = screen.get("kitty_graphics", "GhosttyKittyGraphics")
    found = []
    cursor = ffi.new("GhosttyKittyGraphicsPlacementIterator*")
    lib.ghostty_kitty_graphics_placement_iterator_new(ffi.NULL, cursor)
    lib.ghostty_kitty_graphics_get(
        graphics, lib.GHOSTTY_KITTY_GRAPHICS_DATA_PLACEMENT_ITERATOR, cursor
    )
    while lib.ghostty_kitty_graphics_placement_next(cursor[0]):
        number, columns, rows, depth = (
            _get("placement", cursor[0], f"GRAPHICS_PLACEMENT_DATA_{name}", "int32_t")
            for name in ("IMAGE_ID", "COLUMNS", "ROWS", "Z")
        )
        image = lib.ghostty_kitty_graphics_image(graphics, number)
        corner = ffi.new("int32_t[2]")
        lib.ghostty_kitty_graphics_placement_viewport_pos(
            cursor[0], image, screen._t[0], corner, corner + 1
        )
        width, height = (
            _get("image", image, f"IMAGE_DATA_{n}", "uint32_t") for n in ("WIDTH", "HEIGHT")
        )
        data = ffi.buffer(
            _get("image", image, "IMAGE_DATA_DATA_PTR", "uint8_t*"), width * height * 4
        )
        pixels = pack(np.frombuffer(data, np.uint8).reshape(height, width, 4))
        found.append(Placement(number, (corner[0], corner[1]), Size(columns, rows), depth, pixels))
    lib.ghostty_kitty_graphics_placement_iterator_free(cursor[0])
    return found


def stored_images(screen: pyghostty.Terminal) -> list[int]:
    """List the numbers, under 200, of the images in memory, whether or not they are shown."""
    graphics = screen.get("kitty_graphics", "GhosttyKittyGraphics")
    return [n for n in range(1, 200) if lib.ghostty_kitty_graphics_image(graphics, n) != ffi.NULL]


def _get(kind: str, handle: object, name: str, ctype: str) -> Any:
    out = ffi.new(f"{ctype}*")
    getattr(lib, f"ghostty_kitty_graphics_{kind}_get")(
        handle, getattr(lib, f"GHOSTTY_KITTY_{name}"), out
    )
    return out[0]


def _decode_png(_: object, allocator: object, data: object, length: int, out: Any) -> bool:
    """Decode a PNG for the emulator, which leaves that to its host."""
    image = Image.open(io.BytesIO(ffi.buffer(data, length))).convert("RGBA")
    rgba = image.tobytes()
    out.width, out.height = image.size
    out.data, out.data_len = lib.ghostty_alloc(allocator, len(rgba)), len(rgba)
    ffi.memmove(out.data, rgba, len(rgba))
    return True


_DECODER = ffi.callback("GhosttySysDecodePngFn", _decode_png)
lib.ghostty_sys_set(lib.GHOSTTY_SYS_OPT_DECODE_PNG, ffi.cast("void*", _DECODER))


def _colour(setting: tuple[str, int | tuple[int, int, int]] | None) -> int:
    value = setting[1] if setting else (0, 0, 0)
    return INDEXED[value] if isinstance(value, int) else int.from_bytes(bytes(value))

"""A reader for XPM as it is really written, and for MLX42's variant of it.

Errors give positions and never contents: the file may be anything that a map chose to name.
"""

import re
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from termcast.art.rgba import Rgba, check_size

_XPM42_MAGIC = b"!XPM42"
_SIZES = rb"[ \t]*(\d{1,9})[ \t]+(\d{1,9})[ \t]+(\d{1,9})[ \t]+(\d{1,9})(?!\d)"
# Comments and strings are matched in one pass, since each may hold the other's opening mark.
_COMMENT_OR_STRING = re.compile(rb'/\*.*?(?:\*/|\Z)|//[^\n]*|"([^"\n]+)"', re.DOTALL)
_HEX = re.compile(rb"#((?:[0-9a-f]{3}){1,4}|[0-9a-f]{8})")
_X_RGB = re.compile(rb"rgb:([0-9a-f]{1,4})/([0-9a-f]{1,4})/([0-9a-f]{1,4})")
_SPECIAL = {b"none": bytes(4), b"transparent": bytes(4), b"opaque": b"\0\0\0\xff"}
_VISUALS = (b"c", b"g", b"g4", b"m")  # colour, greys, four greys, monochrome: best first
_KEYS = {*_VISUALS, b"s"}
_MAX_CHARS_PER_PIXEL = 8  # a pixel's characters are packed into a uint64


def is_xpm(data: bytes) -> bool:
    """Does this look like the start of an XPM or XPM42 file?"""
    head = data[:65536]
    return b"\0" not in head[:64] and bool(re.search(rb'XPM|"' + _SIZES, head))


def decode_xpm(data: bytes) -> Rgba:
    """Decode an XPM image, with clear pixels as zeros. Raises ValueError if it is malformed."""
    if data.startswith(_XPM42_MAGIC):
        return _decode(data.splitlines()[1:], _xpm42_colour)
    return _decode([found for found in _COMMENT_OR_STRING.findall(data) if found], _xpm_colour)


def _decode(strings: list[bytes], read_colour: Callable[[bytes], bytes | None]) -> Rgba:
    sizes = re.match(_SIZES, strings[0]) if strings else None
    if not sizes:
        raise ValueError('it does not start with "width height colours characters-per-pixel"')
    width, height, count, chars = map(int, sizes.groups())
    check_size(width, height)
    if not (width and height and count and 1 <= chars <= _MAX_CHARS_PER_PIXEL):
        raise ValueError("its width, height, colour count or characters per pixel is impossible")
    definitions = strings[1 : 1 + count]
    rows = strings[1 + count : 1 + count + height]
    if len(rows) < height:
        raise ValueError(f"it is cut short, with {len(rows)} of its {height} rows")

    colours = []
    for number, definition in enumerate(definitions, 1):
        if (colour := read_colour(definition[chars:].lower())) is None:
            raise ValueError(f"its colour number {number} is not a colour name or hex value")
        colours.append(colour)
    for number, row in enumerate(rows, 1):
        if len(row) < width * chars and number == 1 and row[chars:].split()[:1] == [b"c"]:
            raise ValueError(f"it defines more colours than the {count} that it starts by counting")
        if len(row) < width * chars:
            raise ValueError(f"its row {number} is shorter than {width} pixels")

    palette = np.frombuffer(b"".join(colours), np.uint8).reshape(count, 4)
    palette = palette * (palette[:, 3:] > 0)
    names = _pack(b"".join(definition[:chars] for definition in definitions), chars)
    pixels = _pack(b"".join(row[: width * chars] for row in rows), chars)
    order = names.argsort(kind="stable")
    index = order[np.searchsorted(names[order], pixels, side="right") - 1]
    if (undefined := np.flatnonzero(names[index] != pixels)).size:
        raise ValueError(f"its row {undefined[0] // width + 1} uses a colour that it never defines")
    return palette.take(index, axis=0).reshape(height, width, 4)


def _pack(text: bytes, chars: int) -> NDArray[np.uint64]:
    """Turn each group of `chars` characters into one number."""
    groups = np.frombuffer(text, np.uint8).reshape(-1, chars)
    padded = np.zeros((len(groups), _MAX_CHARS_PER_PIXEL), np.uint8)
    padded[:, :chars] = groups
    return padded.view(np.uint64).ravel()


def _xpm_colour(definition: bytes) -> bytes | None:
    """Read a colour such as `s name m white c light blue` as RGBA.

    That is pairs of a key and a value, which may have several words.
    """
    values: dict[bytes, bytes] = {}
    key = b""
    for word in definition.split():
        if word in _KEYS and values.get(key) != b"":
            key, values[word] = word, b""
        elif len(values.get(key, b"")) < 64:
            values[key] = values.get(key, b"") + word
    value = next((values[visual] for visual in _VISUALS if visual in values), b"")
    if value in _SPECIAL:
        return _SPECIAL[value]
    if found := _X_RGB.fullmatch(value):
        return _from_channels(channel.decode() for channel in found.groups())
    if found := _HEX.fullmatch(value):
        return _from_hex(found[1].decode())
    return _x11_colours().get(value)


def _from_hex(digits: str) -> bytes:
    if len(digits) == 8:
        return bytes.fromhex(digits[2:] + digits[:2])  # AARRGGBB
    step = len(digits) // 3
    return _from_channels(digits[start : start + step] for start in range(0, len(digits), step))


def _from_channels(channels: Iterable[str]) -> bytes:
    """Make opaque RGBA from red, green and blue, each of one to four hex digits."""
    return bytes.fromhex("".join((channel * 2)[:2] for channel in channels) + "ff")


def _xpm42_colour(definition: bytes) -> bytes | None:
    found = re.fullmatch(rb"\s*#([0-9a-f]{8})\s*", definition)  # RRGGBBAA
    return bytes.fromhex(found[1].decode()) if found else None


@cache
def _x11_colours() -> dict[bytes, bytes]:
    _credit, *lines = Path(__file__).with_name("x11_colours.txt").read_bytes().splitlines()
    return {name: _from_hex(digits.decode()) for name, digits in map(bytes.split, lines)}

"""Arithmetic on colours. A pixel is one uint32, 0x00RRGGBB, so it moves or compares at once."""

import numpy as np
from numpy.typing import NDArray

from termcast.arrays import Floats, constant

Pixels = NDArray[np.uint32]
Tints = NDArray[np.uint32]  # laid out like pixels: each byte is its channel's gain, in 128ths

FULL_LIGHT = 256
NO_TINT = 0x808080
BYTE = constant(8, np.uint32)

_RED_BLUE, _GREEN = constant(0xFF00FF, np.uint32), constant(0xFF00, np.uint32)
_LIT_RED_BLUE, _LIT_GREEN = constant(0xFF00FF00, np.uint32), constant(0xFF0000, np.uint32)
_GAIN_BITS = constant(7, np.uint16)
_BLACK, _WHITE = constant(0, np.uint16), constant(255, np.uint16)


def pack(rgb: NDArray[np.integer]) -> Pixels:
    """Turn a last axis of red, green and blue into pixels."""
    channels = rgb.astype(np.uint32)
    return np.asarray(channels[..., 0] << 16 | channels[..., 1] << 8 | channels[..., 2], np.uint32)


def unpack(pixels: Pixels) -> NDArray[np.uint8]:
    """Turn pixels into an array with a last axis of red, green and blue."""
    rgb = np.empty((*pixels.shape, 3), np.uint8)
    blue_first = pixels.astype("<u4", copy=False)[..., None].view(np.uint8)
    for channel in range(3):  # four times as quick as one copy, whose innermost loop would be three
        rgb[..., channel] = blue_first[..., 2 - channel]
    return rgb


def lit(pixels: Pixels, light: Pixels | int) -> Pixels:
    """Scale each channel by light / 256. Red and blue are far enough apart to share a multiply."""
    red_blue, green = pixels & _RED_BLUE, pixels & _GREEN
    red_blue *= light
    red_blue &= _LIT_RED_BLUE
    green *= light
    green &= _LIT_GREEN
    red_blue |= green
    red_blue >>= BYTE
    return red_blue


def pack_tints(gains: Floats) -> Tints:
    """Turn a last axis of gains for red, green and blue into tints. A gain stops short of 2."""
    return pack(np.minimum(gains * 128, 255).round().astype(np.uint8))


def tinted(pixels: Pixels, tints: Tints) -> Pixels:
    """Scale each channel by its own gain, stopping at white. The tints may be broadcast."""
    channels = pixels.view(np.uint8).astype(np.uint16)
    channels *= tints.view(np.uint8)
    channels >>= _GAIN_BITS
    channels.clip(_BLACK, _WHITE, out=channels)
    return channels.astype(np.uint8).view(np.uint32)


def brightened(pixels: Pixels, gain: Pixels) -> Pixels:
    """Add up to gain / 256 of each channel to itself, but less near white, so none overflows."""
    channels = pixels.view(np.uint8)
    return np.asarray(pixels + lit(np.minimum(channels, ~channels).view(np.uint32), gain))


def mean_of(one: Pixels, other: Pixels) -> Pixels:
    """Average two pictures, channel by channel, rounding down."""
    return np.asarray((one & other) + (((one ^ other) & 0xFEFEFE) >> 1), np.uint32)


def dyed(pixels: Pixels, dye: int) -> Pixels:
    """Swap the magenta in each pixel for as much of the dye."""
    green = pixels >> 8 & 255
    magenta = np.maximum(np.minimum(pixels >> 16 & 255, pixels & 255), green) - green
    return np.asarray(pixels - magenta * 0x010001 + lit(np.full_like(pixels, dye), magenta))


def resampled(pixels: Pixels, shape: tuple[int, ...]) -> Pixels:
    """Scale pixels to any shape, by taking the nearest one."""
    rows, columns = (
        (2 * np.arange(new) + 1) * old // (2 * new)
        for old, new in zip(pixels.shape, shape, strict=True)
    )
    return np.asarray(pixels.take(rows, axis=0).take(columns, axis=1))

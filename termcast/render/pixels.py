"""A pixel is one uint32, 0x00RRGGBB, so that a whole colour moves or compares at once."""

import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.uint32]
Floats = NDArray[np.float64]
Ints = NDArray[np.int64]

FULL_LIGHT = 256


def pack(rgb: NDArray[np.integer]) -> Pixels:
    channels = rgb.astype(np.uint32)
    return np.asarray(channels[..., 0] << 16 | channels[..., 1] << 8 | channels[..., 2], np.uint32)


def unpack(pixels: Pixels) -> NDArray[np.uint8]:
    """The same pixels with a last axis of red, green and blue."""
    return np.stack([pixels >> 16, pixels >> 8, pixels], axis=-1).astype(np.uint8)


def lit(pixels: Pixels, light: Pixels | int) -> Pixels:
    """Scale each channel by light / 256. Red and blue are far enough apart to share a multiply."""
    red_blue = pixels & 0xFF00FF
    red_blue *= light
    red_blue &= 0xFF00FF00
    green = pixels & 0xFF00
    green *= light
    green &= 0xFF0000
    red_blue |= green
    red_blue >>= 8
    return np.asarray(red_blue, np.uint32)


def dyed(pixels: Pixels, dyes: Pixels) -> Pixels:
    """Swap the magenta in each pixel for as much of its dye, where it has one."""
    green = pixels >> 8 & 255
    magenta = np.maximum(np.minimum(pixels >> 16 & 255, pixels & 255), green) - green
    magenta = np.asarray(magenta * (dyes > 0), np.uint32)
    return np.asarray(pixels - magenta * 0x010001 + lit(dyes, magenta), np.uint32)

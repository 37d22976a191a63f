"""Judges what a sixel terminal shows."""

import numpy as np
import pytest

from termcast.render.pixels import unpack
from tools.sixel_emulator import has_libsixel

needs_libsixel = pytest.mark.skipif(not has_libsixel(), reason="libsixel is not installed")


def scaled(pixels, shape):
    """Scale pixels so that the nth of them starts at n times the scale, rounded down."""
    for axis, new in enumerate(shape):
        old = pixels.shape[axis]
        pixels = pixels.repeat(np.diff(np.arange(old + 1) * new // old), axis)
    return pixels


def shows(screen, pixels):
    """Is this picture on the screen, as nearly as sixel allows, down to its last row of text?"""
    shown = screen.pixels()
    rows = len(shown) - screen.cell.down * (1 if screen.cell.down >= 6 else 2)
    errors = unpack(shown).astype(int) - unpack(scaled(pixels, shown.shape))
    return np.abs(errors[: max(0, rows)]).max(initial=0) <= 1

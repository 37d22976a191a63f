"""A rectangle of pixels, and the few ways of putting paint on it."""

from collections.abc import Iterable

import numpy as np
from PIL import Image

from .palette import INK, Colour, Ramp
from .shapes import Mask, Shape

CELL = 64
"""Pixels along one side of a map cell."""


class Canvas:
    """An RGBA image in which every pixel is either opaque or clear."""

    def __init__(
        self, width: int = CELL, height: int | None = None, *, wraps: bool = False
    ) -> None:
        """Make a clear canvas, square by default. If it wraps, its two sides are joined."""
        height = height or width
        self.pixels = np.zeros((height, width, 4), np.uint8)
        self._y, self._x = np.indices((height, width)) + 0.5
        self._laps = (-width, 0, width) if wraps else (0,)

    def fill(self, shape: Shape, colour: Colour) -> None:
        self.pixels[self._cover(shape)] = (*colour, 255)

    def underlay(self, shape: Shape, colour: Colour) -> None:
        """Paint behind what is already there."""
        self.pixels[self._cover(shape) & (self.pixels[..., 3] == 0)] = (*colour, 255)

    def paste(self, other: "Canvas") -> None:
        """Lay another canvas of the same size over this one."""
        opaque = other.pixels[..., 3] > 0
        self.pixels[opaque] = other.pixels[opaque]

    def emboss(self, shape: Shape, ramp: Ramp, depth: float = 2) -> None:
        """Paint a raised slab, lit from the top left."""
        self.fill(shape, ramp.base)
        self.fill(shape - shape.moved(depth, depth), ramp.light)
        self.fill(shape - shape.moved(-depth, -depth), ramp.shade)

    def ledge(self, shape: Shape, ramp: Ramp, depth: float = 2) -> None:
        """Paint a slab lit from straight above, which leaves each row one cheap run of colour."""
        self.fill(shape, ramp.base)
        self.fill(shape - shape.moved(0, -depth), ramp.shade)
        self.fill(shape - shape.moved(0, depth), ramp.light)

    def turn(self, shape: Shape, ramp: Ramp, band: float = 3) -> None:
        """Paint something round, as if turned on a lathe, lit from the left."""
        self.fill(shape, ramp.base)
        self.fill(shape - shape.moved(band * 1.5, 0), ramp.light)
        self.fill(shape - shape.moved(-band, 0), ramp.shade)

    def relight(self, shape: Shape, ramp: Ramp, steps: int) -> None:
        """Cast light or shadow on whatever is already painted in `ramp`."""
        covered = self._cover(shape)
        before = self.pixels[..., :3].copy()
        for old, new in zip(ramp, ramp.shifted(steps), strict=True):
            self.pixels[covered & (before == old).all(axis=-1)] = (*new, 255)

    def outline(self, colour: Colour = INK) -> None:
        """Ink around everything painted so far, to part it from any background."""
        painted = self.pixels[..., 3] > 0
        padded = np.pad(painted, 1)
        beside = padded[:-2, 1:-1] | padded[2:, 1:-1] | padded[1:-1, :-2] | padded[1:-1, 2:]
        self.pixels[beside & ~painted] = (*colour, 255)

    def _cover(self, shape: Shape) -> Mask:
        laps = [shape.contains(self._x + lap, self._y) for lap in self._laps]
        return np.asarray(np.any(laps, axis=0))


def strip(frames: Iterable[Canvas]) -> Image.Image:
    """Return the frames side by side in one image."""
    return Image.fromarray(np.hstack([frame.pixels for frame in frames]))

"""Decides whether the view is moving or at rest, and how fine its images may be.

While the view moves, each frame has a small palette, and is as fine as the link allows. When it
rests, it is sharpened to full colour and size. From then on only the parts that change are sent,
so a flickering torch blurs nothing and costs little. Both image protocols work this way.
"""

import numpy as np
from numpy.typing import NDArray

from termcast.render.frame import CellGeometry, Frame, Look
from termcast.render.pixels import Pixels, resampled
from termcast.terminal.output.image_quality import Ladder, QualityControl, most_across, square_cell
from termcast.terminal.output.painter import Canvas
from termcast.terminal.output.quantiser import MOST_COLOURS, Quantiser

FINEST_CELL = CellGeometry(4, 8)
SHARPENED_A_FRAME = 100_000  # pixels, so that sharpening a large window holds up no key
SMOOTHING = 8  # frames, in averages of bytes

_MOST_RESTING_PIXELS = 1_000_000
_CALM_FRAMES = 12  # before the view counts as resting
_MOST_CHANGED = 0.5  # of the screen; any more, and the view is moving


class ImagePlanner:
    """Tells an image painter whether the view rests, and how to reduce it while it moves."""

    def __init__(self, canvas: Canvas, ladder: Ladder, most_colours: int = MOST_COLOURS) -> None:
        self._size = canvas.size
        self._always_exact = canvas.always_exact
        self._most_colours = most_colours
        self._resting_cell = square_cell(most_across(canvas.size, _MOST_RESTING_PIXELS))
        self._quality = QualityControl(ladder, canvas.size)
        self._quantisers: dict[int, Quantiser] = {}  # by colour step
        self.forget()

    @property
    def look(self) -> Look:
        if self.rests or self._always_exact:
            return Look(self._resting_cell)
        return Look(self._quality.rung.cell)

    def forget(self) -> None:
        self.rests = False
        self._calm_frames = 0
        self._churn = 0.0  # the bytes that it would take, on average, to keep the view exact

    def note_change(self, share: float, exact_bytes: float, budget: float) -> None:
        """Note the share of the screen that has changed, and its cost if sent exactly."""
        self._churn += (exact_bytes - self._churn) / SMOOTHING
        is_moving = share > _MOST_CHANGED
        if self._always_exact:
            self.rests = not is_moving
        elif self.rests:
            self.rests = not is_moving and self._churn < budget
            self._calm_frames = 0
        else:
            # Half the budget, so that a view on the edge does not go to and fro.
            is_calm = not is_moving and self._churn < budget / 2
            self._calm_frames = self._calm_frames + 1 if is_calm else 0
            self.rests = self._calm_frames >= _CALM_FRAMES

    def sharpens(self, frame: Frame) -> bool:
        """Is the view at rest, and was this frame drawn finely enough for that?"""
        return self.rests and frame.pixels.shape == self._resting_cell.shape_of(self._size)

    def reduce(self, frame: Frame) -> tuple[NDArray[np.uint8], Pixels]:
        """Reduce a frame to a moving image. Return each pixel's index, and the palette."""
        cell, step, *_ = self._quality.rung
        if step not in self._quantisers:
            self._quantisers[step] = Quantiser(step, self._most_colours)
        shape = cell.shape_of(self._size)  # a frame that was drawn for rest has another
        pixels = frame.pixels if shape == frame.pixels.shape else resampled(frame.pixels, shape)
        return self._quantisers[step].reduce(pixels)

    def note_sent(self, size: int, budget: float) -> None:
        """Note the bytes of a whole moving image, so that the next can be made to fit."""
        self._quality.note(size, budget)

"""Paints real pixels as sixel images.

Sixel has no layers, and some terminals have no transparency, so an image would cover the words. The
view is therefore cut into boxes that go round them, and each box is an image. The last row is
painted in half blocks, because an image that touches it scrolls the screen.
"""

from math import ceil

import numpy as np
from numpy.typing import NDArray

from termcast.arrays import Mask
from termcast.render.frame import CellGeometry, Frame, Look, Size
from termcast.render.pixels import Pixels, resampled
from termcast.terminal import mode_sequences
from termcast.terminal.output import sixel
from termcast.terminal.output.boxes import Box, boxes_over
from termcast.terminal.output.cell_encoder import write_cells
from termcast.terminal.output.image_planner import SHARPENED_A_FRAME, SMOOTHING, ImagePlanner
from termcast.terminal.output.image_quality import SIXEL_LADDER
from termcast.terminal.output.labels import blank_cells, move_to, under_labels, write_labels
from termcast.terminal.output.painter import Canvas, SixelLimits
from termcast.terminal.output.quantiser import FINEST_STEP, MOST_COLOURS, Quantiser

# Some builds of xterm.js 6.1 keep an image over plain text, but not over underlined text.
_UNDERLINED = b"\x1b[;4m"
_MOST_OF_VIEW = 0.5  # less than this says little about what a whole moving image would cost


class SixelPainter:
    """Paints the view as sixel images, in boxes that go round the words."""

    def __init__(self, canvas: Canvas, limits: SixelLimits) -> None:
        self._canvas = canvas
        self._limits = limits
        self._registers = min(limits.registers, sixel.MOST_COLOURS)
        self._planner = ImagePlanner(canvas, SIXEL_LADDER, self._registers)
        # An image's last band may hang below it, and must not reach past the screen.
        self._image_rows = max(0, canvas.size.rows - ceil(sixel.BAND / limits.cell_height))
        from_middle = np.abs(np.arange(canvas.size.rows) - self._image_rows / 2)
        self._middle_first = from_middle.argsort(kind="stable")
        self._exact_bytes_a_cell = 25.0  # a guess, until some are sent
        self._has_painted = False
        self.forget()

    @property
    def look(self) -> Look:
        return self._planner.look

    @property
    def is_exact(self) -> bool:
        return not self._blurred.any()

    def forget(self) -> None:
        self._planner.forget()
        self._last: Frame | None = None
        self._blurred: Mask = np.ones(self._canvas.size[::-1], np.bool_)
        self._imaged: Mask = np.zeros_like(self._blurred)  # the cells that show an image

    def erase(self) -> bytes:
        """End any image that was cut short, and clear the screen: text may not cover an image."""
        has_painted, self._has_painted = self._has_painted, False
        return sixel.END_OF_IMAGE + mode_sequences.CLEAR if has_painted else b""

    def paint(self, frame: Frame, budget: float) -> bytes:
        last, self._last = self._last, frame
        self._has_painted = True
        free = ~under_labels(frame)
        uncovered = under_labels(last) & free if last else np.zeros_like(free)
        changed = (self._changed_cells(last, frame) | uncovered) & free
        self._blurred = (self._blurred | changed) & free
        if last and last.cell == frame.cell:
            area = sum(box.area for box in self._boxes(changed, free))
            self._planner.note_change(area / free.size, area * self._exact_bytes_a_cell, budget)

        out = [mode_sequences.USUAL_COLOURS + blank_cells(uncovered)] if uncovered.any() else []
        if self._canvas.always_exact:
            out.append(self._paint_exactly(frame, changed, free))
        elif self._planner.sharpens(frame):
            out.append(self._paint_exactly(frame, self._with_blurred(frame, changed, budget), free))
        else:
            # The bar seldom changes, and its colours must match the paper of its words.
            in_view = np.arange(len(free))[:, None] < min(frame.view_rows, self._image_rows)
            out.append(self._paint_moving(frame, changed & in_view, free, budget))
            out.append(self._paint_exactly(frame, changed & ~in_view, free))
        out += self._remove_images(~free), write_labels(last, frame, self._canvas.palette)
        return b"".join(out)

    def _changed_cells(self, last: Frame | None, frame: Frame) -> Mask:
        columns, rows = frame.size
        if last is None or last.cell != frame.cell:
            # A view that has just come to rest is blurred, but is otherwise the same.
            return np.full((rows, columns), not self._planner.rests)
        differs = (last.pixels != frame.pixels).reshape(rows, frame.cell.down, -1).any(axis=1)
        return np.asarray(differs.reshape(rows, columns, -1).any(axis=2))

    def _with_blurred(self, frame: Frame, changed: Mask, budget: float) -> Mask:
        """Add as many blurred rows as fit to the changed cells, from the middle outward."""
        counts = (self._blurred & ~changed).sum(axis=1)
        rows = self._middle_first[counts[self._middle_first] > 0]
        affordable = budget / self._exact_bytes_a_cell - changed.sum()
        room = min(affordable, SHARPENED_A_FRAME / (frame.cell.across * frame.cell.down))
        chosen = rows[: max(1, int(counts[rows].cumsum().searchsorted(room, side="right")))]
        wanted = changed.copy()
        wanted[chosen] = self._blurred[chosen]
        return wanted

    def _boxes(self, wanted: Mask, free: Mask) -> list[Box]:
        """Cover the wanted cells above the last row, with boxes that the terminal can take."""
        if not (wanted := wanted[: self._image_rows]).any():
            return []
        limits = self._limits
        largest = Size(
            max(1, int(min(limits.widest, sixel.LARGEST_SIDE) / limits.cell_width)),
            max(1, int(min(limits.tallest, sixel.LARGEST_SIDE) / limits.cell_height)),
        )
        boxes = boxes_over(wanted, free[: self._image_rows])
        return [piece for box in boxes for piece in box.cut_to(largest)]

    def _paint_moving(self, frame: Frame, wanted: Mask, free: Mask, budget: float) -> bytes:
        if not (boxes := self._boxes(wanted, free)):
            return b""
        indices, colours = self._planner.reduce(frame)
        cell = CellGeometry(indices.shape[1] // frame.size.columns, len(indices) // len(free))
        images = []
        for box in boxes:
            images.append(self._image(box, indices[cell.pixels_of(*box)], colours))
            self._blurred[box.cells] = True
        painted = b"".join(images)
        share = sum(box.area for box in boxes) / free[: frame.view_rows].sum()
        if share > _MOST_OF_VIEW:
            self._planner.note_sent(round(len(painted) / share), budget)
        return painted

    def _paint_exactly(self, frame: Frame, wanted: Mask, free: Mask) -> bytes:
        as_text = wanted.copy()
        as_text[: self._image_rows] = False
        papers = {label.paper for label in frame.labels}
        images = []
        area = 0
        for box in self._boxes(wanted, free):
            pixels = frame.pixels[frame.cell.pixels_of(*box)]
            self._blurred[box.cells] = False
            if pixels[0, 0] in papers and (pixels == pixels[0, 0]).all():  # a gap between words
                as_text[box.cells] = True
            else:
                images.append(self._exact_images(frame, box))
                area += box.area
        painted = b"".join(images)
        if area >= frame.size.columns:  # a smaller patch is mostly its palette
            self._exact_bytes_a_cell += (len(painted) / area - self._exact_bytes_a_cell) / SMOOTHING
        self._blurred &= ~as_text
        return painted + self._half_blocks(frame, as_text)

    def _exact_images(self, frame: Frame, box: Box) -> bytes:
        """Paint a box in its true colours, halving it until each part fits the registers."""
        pixels = sixel.representable(frame.pixels[frame.cell.pixels_of(*box)])
        colours, indices = np.unique(pixels, return_inverse=True)
        if len(colours) <= self._registers:
            return self._image(box, indices.reshape(pixels.shape), colours)
        if self._registers < MOST_COLOURS:  # it would take hundreds of images
            return self._image(box, *Quantiser(FINEST_STEP, self._registers).reduce(pixels))
        return b"".join(self._exact_images(frame, half) for half in box.halves())

    def _image(self, box: Box, indices: NDArray[np.integer], colours: Pixels) -> bytes:
        self._imaged[box.cells] = True
        width, height = self._limits.pixels_in(box.columns, box.rows)
        return move_to(box.column, box.row) + sixel.encode(indices, colours, width, height)

    def _remove_images(self, cells: Mask) -> bytes:
        """Blank any of these cells that show an image, to make way for text."""
        if not (imaged := cells & self._imaged).any():
            return b""
        self._imaged ^= imaged
        return _UNDERLINED + blank_cells(imaged) + mode_sequences.USUAL_COLOURS

    def _half_blocks(self, frame: Frame, cells: Mask) -> bytes:
        if not (places := np.flatnonzero(cells)).size:
            return b""
        palette = self._canvas.palette
        size = frame.size
        halves = palette.reduce(resampled(frame.pixels, (2 * size.rows, size.columns)))
        top, bottom = halves[0::2].take(places), halves[1::2].take(places)
        return self._remove_images(cells) + write_cells(places, top, bottom, size, palette)

"""Paints with quadrants or octants. While those do not fit the link, it moves in half blocks."""

import numpy as np

from termcast.arrays import Ints
from termcast.render.frame import Frame, Look
from termcast.render.pixels import FULL_LIGHT, Pixels, lit, mean_of
from termcast.terminal.output.ansi_file import as_lines
from termcast.terminal.output.cell_encoder import write_mosaic
from termcast.terminal.output.half_block_painter import HalfBlockPainter
from termcast.terminal.output.labels import under_labels, write_labels
from termcast.terminal.output.lossy import UNKNOWN
from termcast.terminal.output.mosaic import (
    OCTANTS,
    QUADRANTS,
    Cells,
    Mosaic,
    as_pixels,
    fit,
    mosaic_look,
)
from termcast.terminal.output.painter import Technique
from termcast.terminal.output.palettes import Palette

_BYTES_A_CELL = 8  # seldom does a changed one take fewer
_UNKNOWN_CODE = -1


class MosaicPainter:
    """Paints the cells of a mosaic that have changed."""

    def __init__(self, mosaic: Mosaic, palette: Palette) -> None:
        self._mosaic = mosaic
        self._palette = palette
        self._coarse = HalfBlockPainter(palette)
        self.forget()

    @property
    def look(self) -> Look:
        return mosaic_look(self._palette)

    def forget(self) -> None:
        self.is_exact = False
        self._last: Frame | None = None
        self._shown = self._last_wanted = np.empty(0, np.int64)  # a code for each cell

    def erase(self) -> bytes:
        return b""

    def paint(self, frame: Frame, budget: float) -> bytes:
        cells = fit(frame.pixels, self._mosaic, self._palette)
        wanted = _codes_of(cells)
        last, self._last = self._last, frame
        if last is None:
            self._shown, self._last_wanted = np.full((2, len(wanted)), _UNKNOWN_CODE)
        stale = wanted != self._shown
        if frame.labels:
            covered = under_labels(frame).ravel()
            self._shown[covered] = _UNKNOWN_CODE
            stale[covered] = False
        due = stale & (wanted != self._last_wanted)
        self._last_wanted = wanted

        # What has just changed must go. After that come as many of the overdue cells as fit.
        overdue = (stale & ~due).nonzero()[0]
        count = int(np.count_nonzero(due))
        room = budget / _BYTES_A_CELL - count
        while room >= 0:
            stale[overdue[int(min(room, len(overdue))) :]] = False
            places = stale.nonzero()[0]
            picture = write_mosaic(places, cells, self._mosaic, frame.size, self._palette)
            if len(picture) <= budget:
                self._shown[places] = wanted[places]
                self.is_exact = room >= len(overdue)
                return picture + write_labels(last, frame, self._palette)
            room = int(0.95 * len(places) * budget / len(picture)) - count
        return self._paint_coarsely(last, frame, budget)

    def _paint_coarsely(self, last: Frame | None, frame: Frame, budget: float) -> bytes:
        before = self._shown_as_half_blocks(frame.size.columns)
        self._coarse.assume(Frame(before, last.labels if last else []))
        painted = self._coarse.paint(_as_half_blocks(frame), budget)
        after = self._coarse.shown
        assert after is not None
        top, bottom = after[0::2].ravel(), after[1::2].ravel()
        repainted = (top != before[0::2].ravel()) | (bottom != before[1::2].ravel())
        patterns = np.where(top == bottom, 0, self._top_half).astype(np.uint8)
        self._shown[repainted] = _codes_of(Cells(top, bottom, patterns))[repainted]
        self.is_exact = False
        return painted

    @property
    def _top_half(self) -> int:
        """The pattern that marks a cell's upper half."""
        return (1 << self._mosaic.rows) - 1

    def _shown_as_half_blocks(self, columns: int) -> Pixels:
        codes = self._shown
        rows = self._mosaic.rows
        marked, unmarked = (codes >> 32).astype(np.uint32), (codes >> 8).astype(np.uint32)
        marks = np.bitwise_count(np.array((codes, codes >> rows)) & self._top_half)
        share = marks.astype(np.uint32) * (FULL_LIGHT // rows)  # (halves, cells)
        halves = lit(np.tile(marked, (2, 1)), share) + lit(
            np.tile(unmarked, (2, 1)), FULL_LIGHT - share
        )
        halves[:, codes == _UNKNOWN_CODE] = UNKNOWN
        return halves.reshape(2, -1, columns).swapaxes(0, 1).reshape(-1, columns)


def _codes_of(cells: Cells) -> Ints:
    """Pack each cell's colours and pattern into one number, which is never negative."""
    colours = cells.marked.astype(np.int64) << 24 | cells.unmarked
    return np.asarray(colours << 8 | cells.patterns)


def _as_half_blocks(frame: Frame) -> Frame:
    rows = mean_of(frame.pixels[0::2], frame.pixels[1::2])
    salient = None if frame.salient is None else frame.salient[::2, ::2]
    return Frame(mean_of(rows[:, 0::2], rows[:, 1::2]), frame.labels, salient)


def _technique(mosaic: Mosaic) -> Technique:
    return Technique(
        painter=lambda canvas: MosaicPainter(mosaic, canvas.palette),
        still_look=mosaic_look,
        still_pixels=lambda frame, palette: as_pixels(
            fit(frame.pixels, mosaic, palette), mosaic, frame.size.columns
        ),
        still_lines=lambda frame, palette: as_lines(frame, palette, mosaic),
    )


QUADRANT_TECHNIQUE = _technique(QUADRANTS)
OCTANT_TECHNIQUE = _technique(OCTANTS)

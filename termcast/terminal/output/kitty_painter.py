"""Paints real pixels through the kitty graphics protocol.

A moving frame is one PNG, which lies under the words. At rest, exact tiles are laid over it, from
the middle outward.
"""

from math import ceil

import numpy as np

from termcast.arrays import Mask
from termcast.render.frame import Frame, Look, Size
from termcast.terminal.mode_sequences import USUAL_COLOURS
from termcast.terminal.output import kitty_graphics as kitty
from termcast.terminal.output.image_planner import SHARPENED_A_FRAME, SMOOTHING, ImagePlanner
from termcast.terminal.output.image_quality import PNG_LADDER
from termcast.terminal.output.labels import blank_cells, move_to, under_labels, write_labels
from termcast.terminal.output.painter import Canvas

_WHOLE, _FIRST_TILE = 1, 2  # the numbers of the images
_SMALLEST_TILE = Size(16, 6)
_MOST_TILES_A_SIDE = 8
_EFFORT, _QUICK_EFFORT = 6, 3  # zlib's levels
_QUICK_OVER_PIXELS = 100_000


class KittyPainter:
    """Paints a moving view as one PNG, and a resting one as exact tiles."""

    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self._planner = ImagePlanner(canvas, PNG_LADDER)
        size = canvas.size
        self._tile = Size(
            max(_SMALLEST_TILE.columns, ceil(size.columns / _MOST_TILES_A_SIDE)),
            max(_SMALLEST_TILE.rows, ceil(size.rows / _MOST_TILES_A_SIDE)),
        )
        self._grid = ceil(size.rows / self._tile.rows), ceil(size.columns / self._tile.columns)
        rows, columns = np.indices(self._grid) - (np.array(self._grid)[:, None, None] - 1) / 2
        self._middle_first = (rows * rows + columns * columns).ravel().argsort(kind="stable")
        self._numbers_used: set[int] = set()
        self._tile_bytes = self._tile.columns * self._tile.rows * 12.0  # a guess, until one is sent
        self.forget()

    @property
    def look(self) -> Look:
        return self._planner.look

    @property
    def is_exact(self) -> bool:
        return bool(self._sharp.all())

    def forget(self) -> None:
        self._planner.forget()
        self._last: Frame | None = None
        self._sharp: Mask = np.zeros(self._grid, np.bool_)
        self._tiles_shown: set[int] = set()

    def erase(self) -> bytes:
        numbers, self._numbers_used = self._numbers_used, set()
        if not numbers:
            return b""
        # First it ends any command that was cut short.
        return kitty.END_OF_COMMAND + b"".join(map(kitty.delete, sorted(numbers)))

    def paint(self, frame: Frame, budget: float) -> bytes:
        last, self._last = self._last, frame
        words = write_labels(last, frame, self._canvas.palette)
        if last and last.labels != frame.labels:  # the image shows only through plain cells
            words = USUAL_COLOURS + blank_cells(under_labels(last) & ~under_labels(frame)) + words
        was_resting = self._planner.rests
        if last is None or (last.cell != frame.cell and not was_resting):
            return self._paint_whole(frame, budget) + words
        changed = self._changed_tiles(last, frame)
        self._planner.note_change(changed.mean(), changed.sum() * self._tile_bytes, budget)
        if self._planner.sharpens(frame):
            return self._paint_tiles(frame, changed, budget) + words
        if changed.any() or was_resting:
            return self._paint_whole(frame, budget) + words
        return words

    def _changed_tiles(self, last: Frame, frame: Frame) -> Mask:
        if last.cell != frame.cell:  # it has just come to rest, so no tile is sharp yet anyway
            return np.zeros(self._grid, np.bool_)
        tall, wide = frame.cell.shape_of(self._tile)
        differs = last.pixels != frame.pixels
        rows = np.logical_or.reduceat(differs, np.arange(0, differs.shape[1], wide), axis=1)
        return np.asarray(np.logical_or.reduceat(rows, np.arange(0, len(rows), tall), axis=0))

    def _paint_whole(self, frame: Frame, budget: float) -> bytes:
        canvas = self._canvas
        if canvas.always_exact:
            png = kitty.exact_png(frame.pixels, _QUICK_EFFORT)
        else:
            indices, colours = self._planner.reduce(frame)
            effort = _QUICK_EFFORT if indices.size > _QUICK_OVER_PIXELS else _EFFORT
            png = kitty.indexed_png(indices, colours, effort)
        image = move_to(0, 0) + kitty.show(
            png, *canvas.size, _WHOLE, kitty.UNDER_WORDS - 1, transient=canvas.takes_hints
        )
        self._planner.note_sent(len(image), budget)
        self._numbers_used.add(_WHOLE)
        self._sharp.fill(canvas.always_exact)
        tiles, self._tiles_shown = self._tiles_shown, set()
        return image + b"".join(map(kitty.delete, sorted(tiles)))

    def _paint_tiles(self, frame: Frame, changed: Mask, budget: float) -> bytes:
        """Paint every tile that has changed, and then as many of the blurred ones as fit."""
        out = [self._paint_tile(frame, index) for index in np.flatnonzero(changed).tolist()]
        tall, wide = frame.cell.shape_of(self._tile)
        blurred = self._middle_first[~self._sharp.take(self._middle_first)]
        for index in blurred[: max(1, SHARPENED_A_FRAME // (tall * wide))].tolist():
            if out and sum(map(len, out)) + self._tile_bytes > budget:
                break
            out.append(self._paint_tile(frame, index))
        return b"".join(out)

    def _paint_tile(self, frame: Frame, index: int) -> bytes:
        down, across = divmod(index, self._grid[1])
        column, row = across * self._tile.columns, down * self._tile.rows
        columns = min(self._tile.columns, frame.size.columns - column)
        rows = min(self._tile.rows, frame.size.rows - row)
        pixels = frame.pixels[frame.cell.pixels_of(column, row, columns, rows)]
        number = _FIRST_TILE + index
        png = kitty.smallest_exact_png(pixels, _EFFORT)
        tile = move_to(column, row) + kitty.show(png, columns, rows, number, kitty.UNDER_WORDS)
        self._sharp[down, across] = True
        self._tiles_shown.add(number)
        self._numbers_used.add(number)
        self._tile_bytes += (len(tile) - self._tile_bytes) / SMOOTHING
        return tile

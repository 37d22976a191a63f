"""Paints with real pixels, through the kitty graphics protocol.

While the view moves, each frame is one PNG with a small palette, as fine as the link allows. When
it rests, tiles in full colour and size are laid over that image, from the middle outward. From then
on only the tiles that change are sent, so a flickering torch blurs nothing and costs little.
"""

from math import ceil

import numpy as np

from termcast.arrays import Mask
from termcast.render.frame import CellGeometry, Frame, Look, Size
from termcast.render.pixels import Pixels, resampled
from termcast.terminal.modes import USUAL_COLOURS
from termcast.terminal.output import kitty_graphics as kitty
from termcast.terminal.output.image_quality import QualityControl, most_across, square_cell
from termcast.terminal.output.labels import blank_cells, move_to, under_labels, write_labels
from termcast.terminal.output.palettes import Palette
from termcast.terminal.output.quantiser import Quantiser

FINEST_CELL = CellGeometry(4, 8)

_WHOLE, _FIRST_TILE = 1, 2  # the numbers of the images
_SMALLEST_TILE, _MOST_TILES_A_SIDE = Size(16, 6), 8
_MOST_RESTING_PIXELS = 1_000_000
_TILE_PIXELS_A_FRAME = 100_000  # so that sharpening a large window holds up no key
_CALM_FRAMES = 12  # before the view counts as resting
_MOST_CHANGED = 0.5  # of the tiles; any more, and the view is moving
_SMOOTHING = 8  # frames
_EFFORT, _QUICK_EFFORT, _QUICK_OVER_PIXELS = 6, 3, 100_000  # zlib's levels


class ImagePainter:
    def __init__(self, palette: Palette, size: Size, always_exact: bool) -> None:
        """The palette is for words only."""
        self._palette, self._size, self._always_exact = palette, size, always_exact
        self._tile = Size(
            *(
                max(least, ceil(side / _MOST_TILES_A_SIDE))
                for least, side in zip(_SMALLEST_TILE, size, strict=True)
            )
        )
        self._grid = ceil(size.rows / self._tile.rows), ceil(size.columns / self._tile.columns)
        rows, columns = np.indices(self._grid) - (np.array(self._grid)[:, None, None] - 1) / 2
        self._middle_first = (rows * rows + columns * columns).ravel().argsort(kind="stable")
        self._quality, self._quantisers = QualityControl(), dict[int, Quantiser]()
        self._numbers_used: set[int] = set()
        self._tile_bytes = self._tile.columns * self._tile.rows * 12.0  # a guess, until one is sent
        self.forget()

    @property
    def look(self) -> Look:
        if self._rests or self._always_exact:
            return Look(square_cell(most_across(self._size, _MOST_RESTING_PIXELS)))
        return Look(self._quality.rung(self._size).cell)

    @property
    def is_exact(self) -> bool:
        return bool(self._sharp.all())

    def forget(self) -> None:
        self._last: Frame | None = None
        self._rests, self._calm_frames, self._churn = False, 0, 0.0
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
        words = write_labels(last, frame, self._palette)
        if last and last.labels != frame.labels:  # the image shows only through plain cells
            words = USUAL_COLOURS + blank_cells(under_labels(last) & ~under_labels(frame)) + words
        if last is None or (last.cell != frame.cell and not self._rests):
            return self._paint_whole(frame, budget) + words
        changed = self._changed_tiles(last, frame)
        self._churn += (changed.sum() * self._tile_bytes - self._churn) / _SMOOTHING
        is_moving = changed.mean() > _MOST_CHANGED
        if self._always_exact:
            self._rests = not is_moving
        elif self._rests:
            self._rests = not is_moving and self._churn < budget
        else:
            # Half the budget, so that a view on the edge does not go to and fro.
            is_calm = not is_moving and self._churn < budget / 2
            self._calm_frames = self._calm_frames + 1 if is_calm else 0
            image = self._paint_whole(frame, budget) if changed.any() else b""
            self._rests = self._calm_frames >= _CALM_FRAMES
            return image + words
        if self._rests:
            return self._paint_tiles(frame, changed, budget) + words
        self._calm_frames = 0
        return self._paint_whole(frame, budget) + words

    def _changed_tiles(self, last: Frame, frame: Frame) -> Mask:
        if last.cell != frame.cell:  # it has just come to rest, so no tile is sharp yet anyway
            return np.zeros(self._grid, np.bool_)
        tall, wide = frame.cell.shape_of(self._tile)
        differs = last.pixels != frame.pixels
        rows = np.logical_or.reduceat(differs, np.arange(0, differs.shape[1], wide), axis=1)
        return np.asarray(np.logical_or.reduceat(rows, np.arange(0, len(rows), tall), axis=0))

    def _paint_whole(self, frame: Frame, budget: float) -> bytes:
        if self._always_exact:
            png = kitty.exact_png(frame.pixels, _QUICK_EFFORT)
        else:
            cell, step, _ = self._quality.rung(self._size)
            pixels = _resampled(frame, cell)
            if step not in self._quantisers:
                self._quantisers[step] = Quantiser(step)
            effort = _QUICK_EFFORT if pixels.size > _QUICK_OVER_PIXELS else _EFFORT
            png = kitty.indexed_png(*self._quantisers[step].reduce(pixels), effort)
        image = move_to(0, 0) + kitty.show(png, *self._size, _WHOLE, kitty.UNDER_WORDS - 1)
        self._quality.note(len(image), budget, self._size)
        self._numbers_used.add(_WHOLE)
        self._sharp.fill(self._always_exact)
        tiles, self._tiles_shown = self._tiles_shown, set()
        return image + b"".join(map(kitty.delete, sorted(tiles)))

    def _paint_tiles(self, frame: Frame, changed: Mask, budget: float) -> bytes:
        """All those that have changed, and then as many of the blurred as fit."""
        out = [self._paint_tile(frame, index) for index in np.flatnonzero(changed).tolist()]
        tall, wide = frame.cell.shape_of(self._tile)
        blurred = self._middle_first[~self._sharp.take(self._middle_first)]
        for index in blurred[: max(1, _TILE_PIXELS_A_FRAME // (tall * wide))].tolist():
            if out and sum(map(len, out)) + self._tile_bytes > budget:
                break
            out.append(self._paint_tile(frame, index))
        return b"".join(out)

    def _paint_tile(self, frame: Frame, index: int) -> bytes:
        down, across = divmod(index, self._grid[1])
        column, row = across * self._tile.columns, down * self._tile.rows
        columns = min(self._tile.columns, self._size.columns - column)
        rows = min(self._tile.rows, self._size.rows - row)
        pixels = frame.pixels[frame.cell.pixels_of(column, row, columns, rows)]
        number, png = _FIRST_TILE + index, kitty.smallest_exact_png(pixels, _EFFORT)
        tile = move_to(column, row) + kitty.show(png, columns, rows, number, kitty.UNDER_WORDS)
        self._sharp[down, across] = True
        self._tiles_shown.add(number)
        self._numbers_used.add(number)
        self._tile_bytes += (len(tile) - self._tile_bytes) / _SMOOTHING
        return tile


def _resampled(frame: Frame, cell: CellGeometry) -> Pixels:
    """A frame that was drawn for rest may have to go as a moving one."""
    shape = cell.shape_of(frame.size)
    return frame.pixels if shape == frame.pixels.shape else resampled(frame.pixels, shape)

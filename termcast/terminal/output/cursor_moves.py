r"""Finds the shortest ways to move the cursor from cell to cell, for a whole frame at once.

This is curses' cursor-motion optimisation (`mvcur`), done by a lookup table. A cell has one number
for arriving at it and one for leaving it. Rows are numbered far apart, so their difference, the
step, tells how far down and how far across. After painting row 5, column 10 (from 0):

    next cell   step       move
    5, 11       0          none
    5, 14       3          ESC [ 3 C
    6, 10       _ROW − 1   \v \b
    2, 10       negative   ESC [ 3 ; 11 H, since no relative move goes up
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from termcast.arrays import Int32s, Ints
from termcast.render.frame import MAX_SIZE, Size
from termcast.terminal.output.packed_text import Packed, numbers, packed

MOVE_LENGTH = 3  # words
MOST_BACKSPACES = 3  # any more are no shorter than a sequence

_WIDEST = MAX_SIZE.columns + 1
# The first column is reached by a new line, and terminals disagree on where the cursor is after
# the last. So both are numbered far enough out that no step to or from them equals a plain one.
_FIRST_COLUMN, _AFTER_LAST_COLUMN, _ROW = -_WIDEST, 3 * _WIDEST, 8 * _WIDEST
_DOWN, _MOST_DOWN = "\v", 3  # no tty rewrites a vertical tab
_CSI, _TO_ROW, _TO_COLUMN = packed(["\x1b["]), numbers(";"), numbers("H")


class _Chart(NamedTuple):
    """Each cell's numbers for arriving and leaving, and the absolute move to it."""

    arriving: Int32s
    leaving: Int32s  # and then for every cell again, for a cursor that stays on it
    absolute: Packed  # shape (MOVE_LENGTH, cells)


def moves_between(places: Ints, size: Size, widths: Ints | None = None) -> tuple[Ints, Packed]:
    """Find the places that need a move, and the words of those moves: (MOVE_LENGTH, n).

    `widths` says how many cells the cursor passes at each, if not one. Erasing passes none.
    """
    arriving, leaving, absolute = _chart(size)
    steps = arriving.take(places)
    if widths is None:
        left = leaving.take(places)
    else:
        left = leaving.take(places + np.where(widths, widths - 1, len(arriving)))
    steps[1:] -= left[:-1]
    steps[0] = -_ROW  # where the cursor starts is not known
    moved = steps.astype(np.bool_).nonzero()[0]
    # A step off either end of the table is clipped to an entry with no relative move.
    moves = _RELATIVE.take(steps.take(moved) + _WIDEST, axis=1, mode="clip")
    return moved, np.where(moves[0] == _CSI, absolute.take(places.take(moved), axis=1), moves)


@lru_cache(maxsize=64)
def _chart(size: Size) -> _Chart:
    row, column = np.divmod(np.arange(size.rows * size.columns, dtype=np.int32), size.columns)
    beyond = np.where(column == size.columns - 1, _AFTER_LAST_COLUMN, column + 1)
    return _Chart(
        row * _ROW + np.where(column == 0, _FIRST_COLUMN, column),
        np.concatenate((row * _ROW + beyond, row * _ROW + column)),
        np.array([_CSI.repeat(len(row)), _TO_ROW[row + 1], _TO_COLUMN[column + 1]]),
    )


def _sideways(right: int) -> tuple[str, str]:
    if -MOST_BACKSPACES <= right <= 0:
        return "\b" * -right, ""
    return "\x1b[", f"{abs(right) if right != 1 else ''}{'C' if right > 0 else 'D'}"


def _relative_moves() -> Packed:
    """Make the table of moves by step, from −_WIDEST. A step with none starts with _CSI."""
    moves = np.zeros((MOVE_LENGTH, _MOST_DOWN * _ROW + 2 * _WIDEST + 1), np.uint32)
    moves[0] = _CSI
    sideways = packed(piece for right in range(1 - _WIDEST, _WIDEST) for piece in _sideways(right))
    leaving = np.append(np.arange(_WIDEST), _AFTER_LAST_COLUMN)
    for down in range(_MOST_DOWN + 1):
        straight_down = down * _ROW + _WIDEST
        along_row = moves[:, straight_down + 1 - _WIDEST : straight_down + _WIDEST]
        along_row[0], along_row[1:] = packed([_DOWN * down]), sideways.reshape(-1, 2).T
        if down:
            new_line = packed(["\r\n" + _DOWN * (down - 1)])
            moves[0, straight_down + _FIRST_COLUMN - leaving] = new_line
    return moves


_RELATIVE = _relative_moves()

"""Draws the exits and switches that must be found from across a room.

They are brighter than any wall, and plain, since a far cell is only a few pixels wide.
"""

from ..canvas import Canvas
from ..palette import CRIMSON, GOLD, INK, LEAF, STEEL
from ..shapes import EVERYWHERE, box, polygon, rows, union
from .structure import lever

_DOT = 4  # the letters keep to this grid, so that they stay sharp when the texture is shrunk
_EXIT = (
    " #### # # # ### ",
    " #    # # #  #  ",
    " ####  #  #  #  ",
    " #    # # #  #  ",
    " #### # # #  #  ",
)


def exit_sign() -> Canvas:
    canvas = Canvas()
    canvas.fill(EVERYWHERE, STEEL.glint)
    canvas.fill(rows(0, 28), INK)
    dots = ((x, y) for y, row in enumerate(_EXIT, 1) for x, dot in enumerate(row) if dot == "#")
    canvas.fill(union(box(x, y, x + 1, y + 1) for x, y in dots).scaled(_DOT), STEEL.glint)
    canvas.fill(box(8, 32, 56, 64), LEAF.base)
    canvas.fill(polygon((32, 35), (48, 49), (16, 49)) | box(26, 49, 38, 61), STEEL.glint)
    return canvas


def switch_lit() -> Canvas:
    return lever(-14, CRIMSON.shifted(-1), GOLD.shifted(2))


def switch_lit_on() -> Canvas:
    return lever(14, LEAF.shifted(-1), STEEL)


def switch_pointer() -> Canvas:
    """Draw the wall above a switch, with an arrow that points down at it."""
    canvas = Canvas()
    canvas.fill(EVERYWHERE, INK)
    canvas.fill(polygon((4, 28), (60, 28), (32, 60)) | box(20, 4, 44, 28), GOLD.light)
    return canvas


WALLS = (exit_sign, switch_lit, switch_lit_on, switch_pointer)

"""Draws secret doors: a common wall with one flaw, big enough to survive shrinking."""

from ..canvas import Canvas
from ..palette import CRYPT, INK, LAVA, SEWER, STONE, VIOLET, Colour
from ..shapes import box, columns, diamond, polygon, stroke
from .furnished import shelf
from .plain import basalt, crypt, sewer, stone


def _cracked(canvas: Canvas, edge: Colour) -> Canvas:
    trunk = stroke(2.6, (38, 6), (31, 18), (37, 27), (28, 38), (33, 47), (27, 58))
    branches = stroke(2, (37, 27), (46, 32), (49, 40)) | stroke(2, (28, 38), (19, 35))
    crack = trunk | branches | polygon((33, 22), (39, 27), (31, 38), (26, 38), (33, 28))
    # The lit edge is what shows on the dark walls, and the gap on the pale ones.
    canvas.fill(crack.moved(2, 1), edge)
    canvas.fill(crack, INK)
    return canvas


def stone_cracked() -> Canvas:
    return _cracked(stone(), STONE.glint)


def sewer_cracked() -> Canvas:
    return _cracked(sewer(), SEWER.glint)


def basalt_cracked() -> Canvas:
    return _cracked(basalt(), LAVA.base)


def crypt_cracked() -> Canvas:
    return _cracked(crypt(), CRYPT.glint)


def shelf_odd() -> Canvas:
    """Draw a bookshelf on which one pale book juts out, where every other shelf has a gap."""
    canvas = shelf()
    book = box(-5, -18, 5, 0)
    tooling = book & columns(-5, -3) | diamond(1, -10, 2.6, 4)
    for shape, colour in ((book.moved(1, 2), INK), (book, VIOLET.light), (tooling, VIOLET.shade)):
        canvas.fill(shape.turned(14).moved(23, 42), colour)
    return canvas


WALLS = (stone_cracked, sewer_cracked, basalt_cracked, crypt_cracked, shelf_odd)

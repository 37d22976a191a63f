"""Floor and ceiling textures, tiling both ways.

They fill half the view and are seen at a slant, so their shapes are big and their tones close.
"""

from .canvas import CELL, Canvas
from .palette import CLAY, OLD_OAK, PAVING, SOOT
from .shapes import EVERYWHERE, box, columns, diamond, disc, rows, stroke


def flagstones() -> Canvas:
    canvas = Canvas(wraps=True)
    canvas.fill(EVERYWHERE, PAVING.shade)
    canvas.fill(box(2, 2, 38, 34, 4) | box(52, 38, 80, 64, 4), PAVING.light)
    canvas.fill(box(42, 2, 62, 34, 4) | box(20, 38, 48, 64, 4), PAVING.base)
    return canvas


def tiles() -> Canvas:
    canvas = Canvas()
    canvas.fill(EVERYWHERE, CLAY.shade)
    canvas.fill(diamond(32, 32, 32, 32), CLAY.light)
    canvas.fill(diamond(32, 32, 12, 12), CLAY.base)
    return canvas


def planks() -> Canvas:
    canvas = Canvas(wraps=True)
    canvas.fill(EVERYWHERE, OLD_OAK.shade)
    for index, joint in enumerate((8, 40, 24, 56)):
        board = box(joint + 2, 16 * index, joint + CELL, 16 * index + 14)
        canvas.fill(board, OLD_OAK.light if index % 2 else OLD_OAK.base)
    return canvas


def beams() -> Canvas:
    canvas = Canvas()
    canvas.fill(EVERYWHERE, OLD_OAK.shade)
    canvas.fill(rows(20, 44) | columns(26, 38), OLD_OAK.deep)
    canvas.fill(columns(28, 36), OLD_OAK.base)
    canvas.fill(rows(24, 40), OLD_OAK.light)
    return canvas


def vault() -> Canvas:
    canvas = Canvas()
    canvas.fill(EVERYWHERE, SOOT.base)
    canvas.fill(stroke(14, (0, 0), (CELL, CELL)).mirrored(), SOOT.shade)
    canvas.fill(stroke(7, (0, 0), (CELL, CELL)).mirrored() | disc(32, 32, 9), SOOT.light)
    return canvas


FLOORS = (flagstones, tiles, planks, beams, vault)

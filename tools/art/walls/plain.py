"""Walls of one material, to be seen in long runs."""

from collections.abc import Sequence
from itertools import cycle, pairwise

from ..canvas import CELL, Canvas
from ..palette import (
    BASALT,
    BRICK,
    CRYPT,
    MOSS,
    MOSSY_STONE,
    PATINA,
    PAVING,
    SANDSTONE,
    SEWER,
    STONE,
    WOOD,
    Ramp,
)
from ..shapes import EVERYWHERE, box, columns, diamond, disc, oval, rows, stroke, union

Course = tuple[int, Sequence[int]]
"""One row of masonry: its height, and where its upright joints fall."""


def masonry(ramp: Ramp, courses: Sequence[Course], radius: float = 0) -> Canvas:
    canvas = Canvas(wraps=True)
    canvas.fill(EVERYWHERE, ramp.deep)
    weathering = cycle((False, False, True, False, False, False, False))
    top = 0
    for height, joints in courses:
        for left, right in pairwise((*joints, joints[0] + CELL)):
            block = box(left + 2, top, right, top + height - 2, radius)
            tones = ramp.shifted(-1) if next(weathering) else ramp
            canvas.fill(block, tones.base)
            canvas.fill(block - block.moved(0, 2), tones.light)
        top += height
    return canvas


def brick() -> Canvas:
    joints = cycle(((8, 30, 52), (18, 40, 62)))
    return masonry(BRICK, [(height, next(joints)) for height in (10, 12, 10, 10, 12, 10)])


def stone() -> Canvas:
    return masonry(STONE, [(16, (6, 38)), (16, (22, 54)), (16, (10, 42)), (16, (26, 58))], 2)


def sandstone() -> Canvas:
    canvas = masonry(SANDSTONE, [(10, (0,)), (14, (14, 46)), (14, (30, 62)), (16, (14, 46))])
    canvas.ledge(rows(0, 8), SANDSTONE.shifted(1))
    canvas.ledge(rows(54, 64), SANDSTONE.shifted(-1))
    return canvas


def moss() -> Canvas:
    courses = [(18, (4, 32)), (14, (18, 50)), (16, (2, 36)), (16, (22, 52))]
    canvas = masonry(MOSSY_STONE, courses, 4)
    drips = ((0, 10, 14), (8, 16, 28), (14, 26, 12), (34, 44, 10), (42, 50, 20), (48, 58, 10))
    hanging = rows(0, 6) | union(box(left, -8, right, end, 4) for left, right, end in drips)
    canvas.relight(hanging.moved(0, 2), MOSSY_STONE, -1)
    canvas.fill(hanging, MOSS.base)
    canvas.fill(hanging - hanging.moved(0, -2), MOSS.shade)
    canvas.fill(hanging.moved(0, -8), MOSS.light)
    mounds = rows(60, 64) | oval(32, 60, 11, 12) | oval(44, 62, 12, 8) | oval(4, 62, 11, 8)
    canvas.fill(mounds, MOSS.base)
    canvas.fill(mounds - mounds.moved(0, 3), MOSS.light)
    return canvas


def wood() -> Canvas:
    canvas = Canvas(wraps=True)
    canvas.fill(EVERYWHERE, WOOD.base)
    for left in range(0, CELL, 16):
        canvas.fill(columns(left, left + 2), WOOD.shade)
        canvas.fill(columns(left + 2, left + 4), WOOD.light)
    canvas.relight(rows(6, 10), WOOD, -1)
    canvas.fill(rows(40, 64), WOOD.shade)
    for left in (4, 36):
        canvas.emboss(box(left, 46, left + 26, 58), WOOD._replace(shade=WOOD.deep))
    canvas.ledge(rows(0, 6), WOOD.shifted(1))
    canvas.ledge(rows(38, 44), WOOD.shifted(1)._replace(shade=WOOD.deep))
    canvas.fill(rows(62, 64), WOOD.deep)
    return canvas


def _rivet(canvas: Canvas, x: int, y: int, ramp: Ramp) -> None:
    canvas.fill(box(x, y + 2, x + 4, y + 4), ramp.deep)
    canvas.fill(box(x, y, x + 4, y + 2), ramp.glint)


def metal() -> Canvas:
    canvas = Canvas(wraps=True)
    canvas.fill(EVERYWHERE, PATINA.deep)
    for left in (0, 32):
        canvas.emboss(box(left, 8, left + 30, 54), PATINA)
        for y in (14, 44):
            _rivet(canvas, left + 4, y, PATINA)
            _rivet(canvas, left + 22, y, PATINA)
    canvas.ledge(rows(0, 6) | rows(56, 64), PATINA)
    return canvas


def sewer() -> Canvas:
    joints = cycle(((4, 26, 46), (14, 36, 58)))
    canvas = masonry(SEWER, [(height, next(joints)) for height in (12, 10, 12, 10, 10, 10)], 2)
    seeps = box(18, -4, 24, 20, 3) | box(22, -4, 28, 10, 3) | box(48, -4, 54, 30, 3)
    canvas.relight(seeps | rows(44, 64), SEWER, -1)
    canvas.ledge(rows(54, 64) | box(6, 50, 22, 60, 4) | box(38, 52, 50, 60, 3), MOSS.shifted(-1))
    return canvas


def crypt() -> Canvas:
    canvas = masonry(CRYPT, [(12, (0,)), (22, (14, 46)), (22, (30, 62))])
    canvas.fill(rows(0, 10), CRYPT.shade)
    canvas.fill(union(diamond(x, 5, 6, 4) for x in range(8, CELL, 16)), CRYPT.light)
    canvas.ledge(rows(56, 64), CRYPT)
    return canvas


def basalt() -> Canvas:
    """Draw columns of basalt, which stand upright where every other wall lies in courses."""
    canvas = Canvas(wraps=True)
    canvas.fill(EVERYWHERE, BASALT.deep)
    for left, right, joint in ((0, 18, 20), (18, 32, 46), (32, 50, 12), (50, 64, 36)):
        middle = (left + right) / 2 + 1
        crack = stroke(2, (left, joint - 1), (middle, joint + 2), (right, joint - 1))
        canvas.turn(columns(left + 2, right), BASALT, 2)
        canvas.fill(crack & columns(left, right), BASALT.deep)
    return canvas


def hedge() -> Canvas:
    canvas = Canvas(wraps=True)
    canvas.fill(EVERYWHERE, MOSS.deep)
    clump = disc(0, -2, 9) | disc(-7, 3, 7) | disc(7, 3, 7)
    leaves = oval(0, 0, 3.4, 1.8).turned(-35).moved(3, 0).mirrored(0)
    for tier, y in enumerate((4, 20, 36, 52)):
        for index, left in enumerate((0, 21, 43)):
            place = left + 11 * (tier % 2), y + 3 * ((index + tier) % 3 - 1)
            canvas.fill(clump.moved(*place), MOSS.shade)
            canvas.fill((clump - clump.moved(1, 7)).moved(*place), MOSS.base)
            if index == tier % 3:
                canvas.fill(leaves.moved(*place).moved(-2, -6), MOSS.light)
    return canvas


def missing() -> Canvas:
    """Draw the plain panel that stands in for a missing texture, and is not mistaken for one."""
    canvas = Canvas()
    canvas.fill(EVERYWHERE, PAVING.deep)
    canvas.emboss(box(0, 0, 62, 62), PAVING.shifted(1))
    canvas.fill(box(8, 8, 54, 54), PAVING.shade)
    canvas.ledge(diamond(31, 31, 19, 19) - diamond(31, 31, 8, 8), PAVING.shifted(1))
    return canvas


WALLS = (brick, stone, sandstone, moss, wood, metal, sewer, crypt, basalt, hedge, missing)

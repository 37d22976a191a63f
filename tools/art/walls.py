"""Wall textures. Each covers one face of a cell and tiles sideways."""

from collections.abc import Sequence
from itertools import cycle, pairwise

from .canvas import CELL, Canvas
from .motifs import flame, keyhole, lancet
from .palette import (
    AZURE,
    BONE,
    BRICK,
    CRIMSON,
    GOLD,
    INK,
    IRON,
    LEAF,
    MOSS,
    MOSSY_STONE,
    PATINA,
    PAVING,
    SANDSTONE,
    STEEL,
    STONE,
    WOOD,
    Ramp,
)
from .shapes import EVERYWHERE, box, columns, diamond, disc, oval, polygon, rows, stroke, union

Course = tuple[int, Sequence[int]]
"""One row of masonry: its height, and where its upright joints fall."""


def _masonry(ramp: Ramp, courses: Sequence[Course], radius: float = 0) -> Canvas:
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
    return _masonry(BRICK, [(height, next(joints)) for height in (10, 12, 10, 10, 12, 10)])


def stone() -> Canvas:
    return _masonry(STONE, [(16, (6, 38)), (16, (22, 54)), (16, (10, 42)), (16, (26, 58))], 2)


def sandstone() -> Canvas:
    canvas = _masonry(SANDSTONE, [(10, (0,)), (14, (14, 46)), (14, (30, 62)), (16, (14, 46))])
    canvas.ledge(rows(0, 8), SANDSTONE.shifted(1))
    canvas.ledge(rows(54, 64), SANDSTONE.shifted(-1))
    return canvas


def moss() -> Canvas:
    courses = [(18, (4, 32)), (14, (18, 50)), (16, (2, 36)), (16, (22, 52))]
    canvas = _masonry(MOSSY_STONE, courses, 4)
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


def banner() -> Canvas:
    canvas = stone()
    cloth = polygon((16, 6), (48, 6), (48, 58), (32, 48), (16, 58))
    canvas.relight(cloth.moved(4, 2), STONE, -1)
    canvas.fill(cloth, CRIMSON.base)
    canvas.fill(cloth & (columns(44, 48) | rows(8, 12)), CRIMSON.shade)
    canvas.fill(cloth - cloth.moved(0, -4) - rows(0, 12), GOLD.base)
    battlements = box(22, 16, 26, 22).mirrored() | box(30, 16, 34, 22) | box(22, 20, 42, 26)
    tower = battlements | box(24, 24, 40, 40)
    canvas.fill(tower - box(29, 31, 35, 46, 3), GOLD.base)
    canvas.ledge(box(12, 4, 52, 8) | disc(11, 6, 3).mirrored(), GOLD.shifted(-1))
    return canvas


def window() -> Canvas:
    canvas = sandstone()
    canvas.fill(lancet(21, 30, 54), SANDSTONE.deep)
    canvas.emboss(lancet(19, 30, 54), SANDSTONE.shifted(1))
    canvas.fill(lancet(14, 30, 50), IRON.deep)
    glass = lancet(12, 30, 48) - columns(31, 33)
    canvas.fill(glass, AZURE.base)
    canvas.fill(glass & rows(0, 28), AZURE.light)
    canvas.fill(glass & diamond(32, 50, 14, 12), IRON.deep)
    canvas.fill(glass & diamond(32, 50, 11, 9), LEAF.base)
    canvas.fill(diamond(32, 28, 13, 13), IRON.deep)
    canvas.fill(diamond(32, 28, 10, 10), CRIMSON.light)
    canvas.fill(disc(32, 28, 4.5), GOLD.light)
    canvas.ledge(box(10, 50, 54, 56), SANDSTONE.shifted(1))
    return canvas


def shelf() -> Canvas:
    canvas = Canvas()
    canvas.fill(EVERYWHERE, WOOD.deep)
    red, blue, green, tan, pale = (ramp.shifted(-1) for ramp in (CRIMSON, AZURE, LEAF, GOLD, BONE))
    books_by_shelf = {  # left edge, width, height, binding
        20: ((4, 8, 14, red), (12, 6, 12, tan), (18, 8, 14, blue), (26, 6, 10, pale),
             (44, 8, 12, green), (52, 8, 14, red)),
        40: ((4, 6, 12, green), (10, 8, 14, pale), (28, 8, 12, red), (36, 6, 14, tan),
             (42, 8, 14, blue), (50, 6, 10, pale)),
        60: ((8, 8, 14, blue), (16, 8, 12, red), (24, 6, 14, green), (30, 8, 12, tan),
             (52, 8, 14, green)),
    }  # fmt: skip
    canvas.fill(stroke(5, (34, 10), (40, 19)), red.base)
    canvas.fill(box(38, 56, 52, 60), pale.base)
    canvas.fill(box(40, 52, 52, 56), red.base)
    for foot, books in books_by_shelf.items():
        for left, width, height, binding in books:
            spine = box(left, foot - height, left + width, foot)
            canvas.fill(spine, binding.base)
            canvas.fill(spine & columns(left + width - 2, CELL), binding.shade)
            canvas.fill(box(left, foot - 8, left + width - 2, foot - 6), GOLD.base)
    for top in (0, 20, 40, 60):
        canvas.ledge(rows(top, top + 4), WOOD.shifted(1)._replace(base=WOOD.base, shade=WOOD.base))
    canvas.fill(columns(0, 4).mirrored(), WOOD.light)
    return canvas


def torch() -> Canvas:
    canvas = brick()
    canvas.relight(disc(32, 22, 22), BRICK, 1)
    canvas.relight(box(32, 34, 40, 56, 3), BRICK, -1)
    canvas.turn(polygon((27, 30), (37, 30), (34, 54), (30, 54)), IRON.shifted(-1), 2)
    canvas.ledge(box(26, 42, 38, 46), GOLD.shifted(-1))
    canvas.fill(oval(32, 21, 11, 10), BRICK.glint)
    flame(canvas, 32, 30, 18, 26)
    canvas.ledge(polygon((22, 28), (42, 28), (37, 36), (27, 36)), IRON.shifted(-1))
    return canvas


def door() -> Canvas:
    canvas = Canvas()
    oak = WOOD.shifted(1)
    canvas.fill(EVERYWHERE, oak.base)
    for left in (4, 18, 32, 46):
        canvas.fill(columns(left, left + 2), oak.light)
        canvas.fill(columns(left + 12, left + 14), WOOD.shade)
    for top in (10, 46):
        canvas.relight(rows(top + 8, top + 10), WOOD, -1)
        canvas.ledge(rows(top, top + 8), IRON.shifted(-1))
        for x in (8, 22, 38, 52):
            canvas.fill(box(x, top + 2, x + 4, top + 6, 1), IRON.glint)
    canvas.emboss(EVERYWHERE - box(4, 4, 60, 62), IRON.shifted(-1))
    ring = disc(48, 34, 7) - disc(48, 34, 4)
    canvas.relight(ring.moved(1, 2), WOOD, -1)
    canvas.fill(ring, IRON.deep)
    canvas.emboss(box(44, 23, 52, 31, 2), IRON)
    return canvas


def door_locked() -> Canvas:
    canvas = Canvas()
    canvas.fill(EVERYWHERE, IRON.deep)
    canvas.emboss(box(4, 4, 60, 62), IRON)
    braces = stroke(8, (6, 6), (58, 60)).mirrored() & box(4, 4, 60, 62)
    canvas.relight(braces.moved(0, 3), IRON, -1)
    canvas.ledge(braces, IRON.shifted(1))
    canvas.fill(box(2, 2, 62, 64) - box(6, 6, 58, 60), GOLD.shade)
    shackle = box(22, 12, 42, 40, 10) - box(27, 17, 37, 40, 5)
    canvas.fill(box(20, 10, 44, 40, 12) | box(16, 24, 48, 52, 4), IRON.deep)
    canvas.emboss(shackle, GOLD)
    canvas.emboss(box(18, 26, 46, 50, 3), GOLD)
    canvas.fill(keyhole(32, 35, 3.8), INK)
    return canvas


def elevator() -> Canvas:
    canvas = metal()
    canvas.fill(box(4, 2, 60, 25), IRON.deep)
    canvas.fill(box(6, 4, 58, 23), LEAF.deep)
    letters = (
        box(9, 6, 19, 21) - box(13, 9, 19, 12) - box(13, 15, 19, 18),
        stroke(4, (23, 6), (33, 21)).mirrored(28) & rows(6, 21),
        box(37, 6, 41, 21),
        box(44, 6, 56, 10) | box(48, 6, 52, 21),
    )
    canvas.fill(union(letters), LEAF.glint)
    canvas.fill(box(14, 26, 50, 62, 4), IRON.deep)
    canvas.emboss(box(16, 28, 48, 60, 3), STEEL)
    canvas.fill(stroke(5, (30, 54), (38, 38)) | disc(39, 37, 7.5), IRON.deep)
    canvas.ledge(disc(30, 58, 9) & rows(0, 58), IRON)
    canvas.emboss(disc(39, 37, 6), CRIMSON.shifted(1))
    return canvas


def missing() -> Canvas:
    """A plain carved panel, which suits any map and is not mistaken for a real texture."""
    canvas = Canvas()
    canvas.fill(EVERYWHERE, PAVING.deep)
    canvas.emboss(box(0, 0, 62, 62), PAVING.shifted(1))
    canvas.fill(box(8, 8, 54, 54), PAVING.shade)
    canvas.ledge(diamond(31, 31, 19, 19) - diamond(31, 31, 8, 8), PAVING.shifted(1))
    return canvas


WALLS = (
    *(brick, stone, sandstone, moss, wood, metal),
    *(banner, window, shelf, torch),
    *(door, door_locked, elevator, missing),
)

"""Walls with something hung on them or set into them."""

from ..canvas import CELL, Canvas
from ..motifs import flame, lancet, skull
from ..palette import (
    AZURE,
    BONE,
    BRICK,
    CRIMSON,
    CRYPT,
    GOLD,
    INK,
    IRON,
    LEAF,
    SANDSTONE,
    SEWER,
    STONE,
    WATER,
    WOOD,
)
from ..shapes import (
    EVERYWHERE,
    Shape,
    box,
    columns,
    diamond,
    disc,
    oval,
    polygon,
    rows,
    stroke,
    union,
)
from .plain import brick, crypt, sandstone, sewer, stone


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


def torch(stretch: float = 1, lean: float = 0) -> Canvas:
    canvas = brick()
    canvas.relight(disc(32, 22, 22), BRICK, 1)
    canvas.relight(box(32, 34, 40, 56, 3), BRICK, -1)
    canvas.turn(polygon((27, 30), (37, 30), (34, 54), (30, 54)), IRON.shifted(-1), 2)
    canvas.ledge(box(26, 42, 38, 46), GOLD.shifted(-1))
    canvas.fill(oval(32, 21, 11, 10), BRICK.glint)
    flame(canvas, 32, 30, 18, 26 * stretch, lean)
    canvas.ledge(polygon((22, 28), (42, 28), (37, 36), (27, 36)), IRON.shifted(-1))
    return canvas


def drain(canvas: Canvas, mouth: Shape, rim: Shape) -> None:
    canvas.relight(rim.moved(1, 3), SEWER, -1)
    canvas.emboss(rim, SEWER.shifted(1))
    canvas.fill(mouth, INK)


def grate() -> Canvas:
    canvas = sewer()
    mouth = disc(32, 30, 18)
    drain(canvas, mouth, disc(32, 30, 23))
    canvas.ledge(mouth & rows(42, 64) | box(27, 44, 37, 64), WATER.shifted(1))
    bars = union(columns(left, left + 4) for left in (20, 30, 40))
    canvas.fill(mouth & rows(26, 30), IRON.base)
    canvas.turn(mouth & bars, IRON.shifted(1), 1)
    return canvas


def skulls() -> Canvas:
    canvas = crypt()
    canvas.emboss(box(5, 12, 59, 80, 22) & rows(0, 54), CRYPT.shifted(1))
    canvas.fill(box(9, 16, 55, 80, 18) & rows(0, 52), CRYPT.deep)
    # Old bone is kept dull, so that it is not taken for a guard.
    old_bone = BONE.shifted(-1)._replace(light=BONE.shade)
    for x, foot in ((24, 38), (40, 38), (17, 52), (32, 52), (47, 52)):
        skull(canvas, x, foot, old_bone)
    canvas.ledge(box(3, 52, 61, 57), CRYPT.shifted(1))
    return canvas


WALLS = (banner, window, shelf, torch, grate, skulls)

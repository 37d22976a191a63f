"""Draws braziers, lamps and candles."""

from ..canvas import Canvas
from ..motifs import FLICKERS, flame
from ..palette import BONE, FIRE, GOLD, IRON
from ..shapes import box, diamond, disc, oval, polygon, rows, stroke


def brazier(stretch: float = 1, lean: float = 0) -> Canvas:
    canvas = Canvas()
    bronze = GOLD.shifted(-1)
    canvas.fill(stroke(3, (27, 46), (26, 54), (21, 61), (19, 62)).mirrored(), IRON.light)
    canvas.turn(box(30, 46, 34, 63) | box(25, 52, 39, 55), IRON.shifted(1), 2)
    canvas.turn(oval(32, 38, 14, 10) & rows(38, 48), bronze, 4)
    canvas.ledge(box(16, 36, 48, 40, 1), GOLD)
    canvas.outline()
    canvas.fill(oval(32, 36, 14, 5) & rows(0, 36), FIRE.shade)
    flame(canvas, 32, 36, 24, 28 * stretch, lean)
    return canvas


def fire() -> list[Canvas]:
    return [brazier(*flicker) for flicker in FLICKERS]


def lamp() -> Canvas:
    canvas = Canvas()
    canvas.fill(box(31, 0, 33, 8) | box(28, 0, 36, 2), IRON.light)
    canvas.fill(polygon((24, 10), (40, 10), (38, 21), (26, 21)), FIRE.light)
    canvas.fill(oval(32, 15, 4, 5), FIRE.glint)
    canvas.turn(polygon((30, 5), (34, 5), (43, 11), (21, 11)), GOLD.shifted(-1))
    canvas.turn(box(25, 21, 39, 23) | diamond(32, 22, 4, 4) & rows(22, 26), GOLD.shifted(-1), 2)
    canvas.outline()
    return canvas


def candles() -> Canvas:
    canvas = Canvas()
    arms = disc(32, 32, 13.5) - disc(32, 32, 10.5) & rows(33, 64)
    stand = arms | box(30, 28, 34, 60) | disc(32, 51, 3.5) | oval(32, 63, 9, 5) & rows(0, 63)
    canvas.turn(stand, GOLD.shifted(-1), 1)
    wicks = ((20, 23), (32, 17), (44, 23))
    for x, top in wicks:
        canvas.turn(box(x - 2, top, x + 2, top + 9), BONE.shifted(1), 1)
        canvas.fill(box(x - 4, top + 9, x + 4, top + 11), GOLD.base)
    canvas.outline()
    for x, top in wicks:
        canvas.fill(disc(x, top - 3, 3) | diamond(x, top - 5, 2.6, 6), FIRE.base)
        canvas.fill(oval(x, top - 3, 1.6, 2.6), FIRE.glint)
    return canvas


def chandelier() -> Canvas:
    canvas = Canvas()
    bronze = GOLD.shifted(-1)
    canvas.fill(box(27, 0, 37, 2) | box(30, 0, 34, 22), bronze.base)
    arms = oval(32, 17, 25, 9) - oval(32, 16, 21, 6) & rows(18, 64)
    canvas.ledge(arms | box(5, 17, 59, 20, 1) | diamond(32, 25, 5, 6), GOLD, 1)
    wicks = (9, 21, 43, 55)
    for x in wicks:
        canvas.fill(box(x - 2, 11, x + 2, 17), BONE.light)
    canvas.outline()
    for x in wicks:
        canvas.fill(disc(x, 8, 3.4) | diamond(x, 6, 3, 6), FIRE.base)
        canvas.fill(oval(x, 8, 1.8, 2.8), FIRE.glint)
    return canvas


PROPS = (brazier, lamp, candles, chandelier)

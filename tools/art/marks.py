"""Draws what blows leave behind: the dust of a slam, the arc of a ricochet, and ice."""

from .canvas import Canvas
from .palette import FIRE, FROST, SAND
from .shapes import disc, polygon, stroke

_SIZE = 16


def dust() -> list[Canvas]:
    frames = [Canvas(2 * _SIZE) for _ in range(3)]
    for canvas, (rise, size) in zip(frames, ((0, 6), (5, 8), (10, 4)), strict=True):
        for x, y in ((9, 25), (23, 25), (16, 21)):
            canvas.emboss(disc(x, y - rise, size), SAND.shifted(-1))
    return frames


def arc() -> list[Canvas]:
    frames = [Canvas(_SIZE) for _ in range(3)]
    for canvas, lean in zip(frames, (0, 50, -30), strict=True):
        zigzag = stroke(3, (1, 8), (6, 4), (10, 12), (15, 8))
        canvas.fill(zigzag.turned(lean, (8, 8)), FIRE.glint if lean else FIRE.light)
    return frames


def ice() -> list[Canvas]:
    """Draw the crust of ice that stands round the feet of whoever is slowed."""
    canvas = Canvas()
    for x, height in ((16, 12), (48, 13), (24, 19), (41, 18), (32, 11)):
        canvas.turn(polygon((x - 6, 64), (x, 64 - height), (x + 6, 64)), FROST.shifted(1), 2)
    return [canvas]


MARKS = (dust, arc, ice)

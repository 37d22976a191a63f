"""Draws the weapons that only Endless has, in the hand and on the floor."""

from ..canvas import Canvas
from ..motifs import star
from ..palette import BONE, COPPER, FROST, IRON, LEAF, STEEL
from ..shapes import box, diamond, polygon, stroke
from .arm import SIZE, Grip, fist, forearm


def _crossbow_frame(grip: Grip, draw: float, is_loaded: bool = False) -> Canvas:
    """Draw the crossbow with its string pulled back by `draw`, from 0 to 1."""
    canvas = Canvas(SIZE)
    forearm(canvas, Grip(grip.place(-4, -2)), (6, 60))
    tip = -20 + 3 * draw, -24 + 6 * draw
    canvas.fill(grip(stroke(1.6, tip, (0, tip[1] + 9 * draw)).mirrored(0)), BONE.glint)
    canvas.ledge(grip(stroke(4.4, (0, -27), (-10, -26), tip).mirrored(0)), LEAF, 1)
    canvas.turn(grip(polygon((-7, 4), (-2.5, -29), (2.5, -29), (7, 4))), COPPER, 1.6)
    canvas.turn(grip(box(-5, -9, 5, -5, 1)), IRON.shifted(1), 1)
    if is_loaded:
        canvas.fill(grip(box(-1, -30, 1, -9) | diamond(0, -31, 3, 4)), STEEL.glint)
    canvas.outline()
    return canvas


def crossbow() -> list[Canvas]:
    return [
        _crossbow_frame(Grip((24, 50)), 1, is_loaded=True),
        _crossbow_frame(Grip((24, 48), nearness=1.1), 0),
        _crossbow_frame(Grip((25, 54), lean=6, nearness=1.1), 0.1),
        _crossbow_frame(Grip((25, 55), lean=3), 0.7),
    ]


def _wand_frame(grip: Grip, burst: float = 0) -> Canvas:
    canvas = Canvas(SIZE)
    forearm(canvas, grip, (41, 62))
    canvas.turn(grip(polygon((-1.5, -16), (1.5, -16), (3, 9), (-3, 9))), STEEL, 1)
    shards = diamond(0, -22, 5, 9) | diamond(0, -8, 2.4, 6).turned(-42).moved(0, -12).mirrored(0)
    canvas.turn(grip(shards), FROST, 1.4)
    fist(canvas, grip)
    canvas.outline()
    if burst:
        star(canvas, *grip.place(0, -24), burst, FROST)
    return canvas


def wand() -> list[Canvas]:
    return [
        _wand_frame(Grip((31, 45), lean=-16)),
        _wand_frame(Grip((30, 40), lean=-20, nearness=0.9), burst=12),
        _wand_frame(Grip((32, 45), lean=-11), burst=5),
    ]


def _lying_crossbow() -> Canvas:
    canvas = Canvas()
    canvas.fill(stroke(1.8, (39, 39), (28, 51), (39, 62)), BONE.glint)
    canvas.ledge(polygon((12, 49), (47, 48), (47, 54), (22, 55), (12, 60)), COPPER)
    canvas.ledge(stroke(4.6, (39, 40), (44, 46), (44, 56), (39, 61)), LEAF.shifted(1), 1)
    canvas.fill(diamond(51, 51, 5, 3), STEEL.glint)
    canvas.outline()
    return canvas


def _lying_wand() -> Canvas:
    canvas = Canvas()
    canvas.ledge(stroke(4, (18, 61), (36, 50)), STEEL, 1)
    shards = diamond(0, 0, 6, 12) | diamond(0, -5, 3, 7).turned(-50).moved(0, 6).mirrored(0)
    canvas.emboss(shards.turned(58).moved(41, 47), FROST)
    canvas.outline()
    return canvas


ON_THE_FLOOR = {"crossbow": _lying_crossbow, "wand": _lying_wand}

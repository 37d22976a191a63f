"""Draws plants, trees and mushrooms."""

from ..canvas import Canvas
from ..palette import BONE, COPPER, LEAF, MOSS, VIOLET, WOOD
from ..shapes import Point, Shape, box, disc, oval, polygon, rows, stroke


def _leaf(root: Point, length: float, lean: float) -> Shape:
    """Return the lens where two discs overlap, standing on `root`."""
    radius, offset = length * 0.8, length * 0.625
    lens = disc(-offset, -length / 2, radius) & disc(offset, -length / 2, radius)
    return lens.turned(lean).moved(*root)


def plant() -> Canvas:
    canvas = Canvas()
    leaves = (  # root, length, lean, light
        ((32, 46), 27, -24, -1),
        ((32, 46), 28, 26, -1),
        ((32, 42), 27, 0, 0),
        ((30, 44), 20, -88, 0),
        ((34, 44), 20, 84, 0),
        ((32, 48), 26, -48, 0),
        ((32, 48), 26, 50, 0),
        ((32, 50), 20, 4, 1),
    )
    for root, length, lean, light in leaves:
        canvas.turn(_leaf(root, length, lean), LEAF.shifted(light), 2)
    canvas.turn(polygon((23, 50), (41, 50), (38, 63), (26, 63)), COPPER)
    canvas.relight(rows(52, 54), COPPER, -1)
    canvas.turn(box(21, 48, 43, 52), COPPER)
    canvas.outline()
    return canvas


def tree() -> Canvas:
    canvas = Canvas()
    trunk = polygon((28, 30), (36, 30), (36, 56), (42, 63), (22, 63), (28, 56))
    limbs = stroke(4, (31, 46), (20, 34)) | stroke(4, (33, 43), (44, 33))
    canvas.turn(trunk | limbs, WOOD.shifted(1), 2)
    boughs = ((17, 27, -1), (47, 26, -1), (32, 12, 0), (42, 18, 0), (21, 17, 0), (31, 26, 0))
    for x, y, light in boughs:
        leaves = disc(0, -1, 9.5) | disc(-7, 3, 6.5) | disc(7, 3, 6.5) | disc(0, 6, 6)
        canvas.ledge(leaves.moved(x, y), MOSS.shifted(light + 1), 3)
    canvas.outline()
    return canvas


def mushrooms() -> Canvas:
    canvas = Canvas()
    for x, rim, radius in ((31, 47, 11), (18, 56, 7), (45, 54, 8)):
        canvas.turn(box(x - radius / 4, rim, x + radius / 4, 63), BONE, 1)
        canvas.ledge(oval(x, rim, radius, radius * 0.9) & rows(0, rim + 1), VIOLET.shifted(1))
        spots = disc(-0.35, -0.45, 0.2) | disc(0.4, -0.35, 0.16)
        canvas.fill(spots.scaled(radius).moved(x, rim), BONE.glint)
    canvas.outline()
    return canvas


PROPS = (plant, tree, mushrooms)

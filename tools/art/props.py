"""Furniture. The canvas is one cell tall and wide, and its bottom edge is the floor."""

from .canvas import Canvas
from .motifs import flame
from .palette import (
    BONE,
    COPPER,
    CRIMSON,
    FIRE,
    GOLD,
    INK,
    IRON,
    LEAF,
    MARBLE,
    STONE,
)
from .shapes import Point, Shape, box, columns, diamond, disc, oval, polygon, rows, stroke


def barrel() -> Canvas:
    canvas = Canvas()
    body = oval(32, 48, 14, 26) & rows(33, 63)
    canvas.turn(body, COPPER, 4)
    seams = oval(32, 48, 6, 30) - oval(32, 48, 4, 30)
    canvas.relight(body & seams, COPPER, -1)
    for top in (38, 54):
        canvas.turn(oval(32, 48, 15, 27) & rows(top, top + 4), IRON, 4)
    canvas.turn(box(20, 32, 44, 34), COPPER.shifted(1), 4)
    canvas.outline()
    return canvas


def pillar() -> Canvas:
    canvas = Canvas()
    canvas.turn(columns(23, 41), MARBLE, 4)
    canvas.relight(columns(29, 31) | columns(34, 36) | rows(10, 13), MARBLE, -1)
    canvas.turn(box(20, 4, 44, 10, 3) | box(20, 53, 44, 59, 3), MARBLE, 4)
    canvas.ledge(box(17, 0, 47, 5) | box(17, 58, 47, 64), MARBLE)
    canvas.outline()
    return canvas


def brazier() -> Canvas:
    canvas = Canvas()
    bronze = GOLD.shifted(-1)
    canvas.fill(stroke(3, (27, 46), (26, 54), (21, 61), (19, 62)).mirrored(), IRON.light)
    canvas.turn(box(30, 46, 34, 63) | box(25, 52, 39, 55), IRON.shifted(1), 2)
    canvas.turn(oval(32, 38, 14, 10) & rows(38, 48), bronze, 4)
    canvas.ledge(box(16, 36, 48, 40, 1), GOLD)
    canvas.outline()
    canvas.fill(oval(32, 36, 14, 5) & rows(0, 36), FIRE.shade)
    flame(canvas, 32, 36, 24, 28)
    return canvas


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


def statue() -> Canvas:
    """A knight at rest behind his shield, spear in hand."""
    canvas = Canvas()
    canvas.fill(polygon((23, 22), (41, 22), (44, 54), (20, 54)), MARBLE.deep)
    canvas.turn(box(25, 38, 31, 54).mirrored(), MARBLE, 2)
    canvas.turn(polygon((24, 19), (40, 19), (38, 32), (40, 42), (24, 42), (26, 32)), MARBLE)
    canvas.fill(box(26, 31, 38, 33), MARBLE.deep)
    canvas.turn(stroke(5, (23, 23), (21, 30), (17, 30)), MARBLE, 2)
    canvas.ledge(oval(23, 22, 5, 4).mirrored(), MARBLE)
    canvas.fill(box(30, 3, 34, 8, 1), GOLD.base)
    canvas.turn(box(26, 6, 38, 24, 5) & rows(0, 19), MARBLE)
    canvas.fill(box(28, 11, 36, 13) | box(31, 11, 33, 18), INK)
    canvas.fill(box(14, 10, 16, 54), MARBLE.base)
    canvas.turn(diamond(15, 9, 4, 8), GOLD, 2)
    canvas.emboss(disc(16, 30, 3.2), MARBLE.shifted(1), 1)
    shield = oval(41, 30, 8, 17) & rows(27, 64)
    canvas.relight(shield.moved(-2, 1), MARBLE, -2)
    canvas.emboss(shield, MARBLE.shifted(1))
    canvas.fill(diamond(41, 35, 4, 6), GOLD.shade)
    canvas.turn(box(15, 56, 49, 63), STONE.shifted(1), 4)
    canvas.ledge(box(12, 53, 52, 57), MARBLE)
    canvas.outline()
    return canvas


def lamp() -> Canvas:
    canvas = Canvas()
    canvas.fill(box(31, 0, 33, 8) | box(28, 0, 36, 2), IRON.light)
    canvas.fill(polygon((24, 10), (40, 10), (38, 21), (26, 21)), FIRE.light)
    canvas.fill(oval(32, 15, 4, 5), FIRE.glint)
    canvas.turn(polygon((30, 5), (34, 5), (43, 11), (21, 11)), GOLD.shifted(-1))
    canvas.turn(box(25, 21, 39, 23) | diamond(32, 22, 4, 4) & rows(22, 26), GOLD.shifted(-1), 2)
    canvas.outline()
    return canvas


def _long_bone(length: float) -> Shape:
    knuckles = disc(length / 2, -1.5, 2) | disc(length / 2, 1.5, 2)
    return box(-length / 2, -1.3, length / 2, 1.3) | knuckles.mirrored(0)


def bones() -> Canvas:
    canvas = Canvas()
    old_bone = BONE.shifted(-1)
    canvas.fill(oval(32, 63, 20, 2), CRIMSON.deep)
    for x, height in ((38, 12), (43, 11), (48, 8)):
        canvas.fill(stroke(2.4, (x, 62), (x + 2, 65 - height), (x - 1, 62 - height)), BONE.base)
    canvas.fill(_long_bone(14).turned(24).moved(17, 57), old_bone.light)
    canvas.fill(box(34, 60, 53, 63, 1), old_bone.base)
    canvas.emboss(oval(28, 54, 7, 6) | box(24, 56, 32, 63), BONE.shifted(1), 1)
    canvas.fill(box(23, 53, 27, 57, 1.5).mirrored(28) | box(27, 58, 29, 60), INK)
    canvas.outline()
    return canvas


def missing() -> Canvas:
    """A plain crate."""
    canvas = Canvas()
    canvas.emboss(box(19, 37, 45, 63), BONE.shifted(-1))
    canvas.fill(box(23, 41, 41, 59), BONE.deep)
    canvas.fill(stroke(4, (23, 41), (41, 59)).mirrored(), BONE.shade)
    for top in (37, 59):
        canvas.fill(box(19, top, 23, top + 4).mirrored(), IRON.base)
    canvas.outline()
    return canvas


PROPS = (barrel, pillar, brazier, plant, statue, lamp, bones, missing)

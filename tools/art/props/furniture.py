"""Draws the keep's furniture: barrels, pillars, statues and tables."""

from ..canvas import Canvas
from ..motifs import chain, star
from ..palette import (
    AZURE,
    BONE,
    COPPER,
    CRIMSON,
    FIRE,
    GOLD,
    INK,
    IRON,
    MARBLE,
    STEEL,
    STONE,
    WOOD,
)
from ..shapes import box, columns, diamond, disc, oval, polygon, rows, stroke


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


def barrel_explosive() -> Canvas:
    """Draw a powder barrel, taller and squarer than the plain one, with a lit fuse."""
    canvas = Canvas()
    canvas.fill(stroke(2.4, (32, 28), (33, 22), (37, 19)), BONE.base)
    canvas.turn(box(18, 28, 46, 63, 2), CRIMSON.shifted(1)._replace(light=CRIMSON.light), 3)
    canvas.ledge(box(17, 27, 47, 32, 1) | box(17, 58, 47, 63, 1), GOLD)
    canvas.fill(diamond(32, 45, 10, 11), GOLD.light)
    canvas.fill(box(30, 38, 34, 47, 1) | box(30, 49, 34, 52), INK)
    canvas.outline()
    star(canvas, 39, 17, 7, FIRE)
    return canvas


def chains() -> Canvas:
    canvas = Canvas()
    hook = disc(0, 7, 7) - disc(0, 7, 3.6) - box(-8, 0, -2, 7)
    for x, length, end in ((21, 22, disc(0, 6, 6.5) - disc(0, 6, 3)), (41, 33, hook)):
        links = chain(0, 7).scaled(0.5).moved(x, 0) & rows(0, length + 1)
        canvas.turn(links | end.moved(x, length), STEEL, 1)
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


def statue() -> Canvas:
    """Draw a stone knight at rest behind his shield, spear in hand."""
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


def anvil() -> Canvas:
    canvas = Canvas()
    canvas.turn(box(21, 53, 45, 63, 1), WOOD.shifted(1))
    waist = box(22, 42, 44, 53) - oval(21, 46, 7, 4).mirrored(33)
    canvas.turn(waist, STEEL.shifted(-1), 2)
    canvas.ledge(polygon((9, 36), (52, 35), (52, 40), (44, 43), (21, 43), (14, 40)), STEEL)
    canvas.ledge(box(28, 31, 44, 35, 1), FIRE, 1)
    canvas.outline()
    return canvas


def table() -> Canvas:
    canvas = Canvas()
    oak = WOOD.shifted(1)
    canvas.fill(box(14, 54, 50, 57), WOOD.base)
    canvas.turn(box(12, 44, 18, 63).mirrored(), oak, 1.4)
    canvas.ledge(box(7, 40, 57, 46, 1), COPPER)
    for book, binding in ((box(12, 36, 30, 40), CRIMSON), (box(15, 32, 29, 36), AZURE)):
        canvas.fill(book, binding.base)
        canvas.fill(book & book.moved(3, 1) & book.moved(3, -1), BONE.light)
    canvas.fill(disc(48, 34, 4) - disc(48, 34, 2), STEEL.shade)
    canvas.turn(box(39, 30, 47, 40, 1), STEEL, 1.4)
    canvas.outline()
    return canvas


def missing() -> Canvas:
    """Draw the plain crate that stands in for a sprite that cannot be found."""
    canvas = Canvas()
    canvas.emboss(box(19, 37, 45, 63), BONE.shifted(-1))
    canvas.fill(box(23, 41, 41, 59), BONE.deep)
    canvas.fill(stroke(4, (23, 41), (41, 59)).mirrored(), BONE.shade)
    for top in (37, 59):
        canvas.fill(box(19, top, 23, top + 4).mirrored(), IRON.base)
    canvas.outline()
    return canvas


PROPS = (barrel, barrel_explosive, chains, pillar, statue, anvil, table, missing)

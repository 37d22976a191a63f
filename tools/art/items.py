"""Pickups, lying at the bottom centre of a cell.

Each doubles as an inventory icon of about 8x6 pixels, so no two share both colour and outline.
"""

from .canvas import Canvas
from .motifs import flame, square_bow, triangle_bow
from .palette import (
    AZURE,
    BONE,
    COPPER,
    CRIMSON,
    FROST,
    GOLD,
    IRON,
    LEAF,
    SPECTRE,
    STEEL,
    VIOLET,
    Ramp,
)
from .shapes import Shape, box, columns, disc, oval, polygon, rows, stroke


def medkit() -> Canvas:
    canvas = Canvas()
    canvas.fill(box(26, 40, 38, 48, 2) - box(29, 43, 35, 48), BONE.shade)
    canvas.ledge(box(19, 44, 45, 63, 2), BONE.shifted(1))
    canvas.fill(box(29, 46, 35, 61) | box(24, 51, 40, 56), CRIMSON.base)
    canvas.outline()
    return canvas


def ammo() -> Canvas:
    canvas = Canvas()
    for x in (24, 32, 40):
        canvas.turn(oval(x, 47, 3.2, 7), STEEL, 1)
        canvas.turn(box(x - 3, 46, x + 3, 63), GOLD.shifted(1), 1)
    canvas.ledge(box(18, 51, 46, 60), LEAF.shifted(1))
    canvas.fill(box(27, 51, 29, 60).mirrored(), LEAF.base)
    canvas.outline()
    return canvas


def armour() -> Canvas:
    canvas = Canvas()
    half = polygon((33, 41), (22, 41), (23, 51), (25, 57), (22, 63), (33, 63))
    plate = half.mirrored() - oval(32, 40, 5, 5)
    canvas.fill(plate, AZURE.light)
    canvas.fill(plate & columns(32, 64), AZURE.base)
    canvas.fill(oval(28, 50, 2, 3), AZURE.glint)
    canvas.fill(plate & rows(57, 59), AZURE.shade)
    canvas.ledge((oval(21, 47, 5, 7) & rows(0, 49)).mirrored(), AZURE.shifted(1))
    canvas.outline()
    return canvas


def treasure() -> Canvas:
    """Draw a cut amethyst, since gold would be taken for the key."""
    canvas = Canvas()
    canvas.fill(polygon((25, 42), (39, 42), (46, 50), (32, 64), (18, 50)), VIOLET.light)
    canvas.fill(polygon((25, 42), (31, 42), (26, 50), (18, 50)), VIOLET.glint)
    canvas.fill(polygon((26, 50), (38, 50), (32, 64)), VIOLET.glint)
    canvas.fill(polygon((38, 50), (46, 50), (32, 64)), VIOLET.base)
    canvas.fill(polygon((33, 42), (39, 42), (46, 50), (38, 50)), VIOLET.glint)
    canvas.fill(box(25, 44, 28, 47), STEEL.glint)
    canvas.outline()
    return canvas


def _key(bow: Shape, metal: Ramp) -> Canvas:
    canvas = Canvas()
    blade = box(32, 50, 48, 56) | box(37, 54, 41, 61) | box(44, 54, 48, 63)
    canvas.ledge(bow | blade, metal)
    canvas.outline()
    return canvas


def key() -> Canvas:
    return _key(disc(25, 54, 9) - disc(25, 54, 3.6), GOLD.shifted(1))


def key_silver() -> Canvas:
    return _key(square_bow(9).moved(24, 54), STEEL.shifted(1))


def key_red() -> Canvas:
    return _key(
        triangle_bow(9.5).turned(90).moved(23, 52.5) | box(28, 50, 33, 56), CRIMSON.shifted(1)
    )


def potion() -> Canvas:
    canvas = Canvas()
    canvas.turn(box(29, 40, 35, 44), COPPER, 1)
    canvas.fill(
        disc(32, 55.5, 8) & rows(0, 63) | box(29, 44, 35, 50) | box(27, 43, 37, 45), FROST.light
    )
    canvas.turn(disc(32, 55.5, 7) & rows(51, 62), CRIMSON.shifted(1), 2)
    canvas.fill(box(28, 53, 30, 56), FROST.glint)
    canvas.outline()
    return canvas


def pistol() -> Canvas:
    canvas = Canvas()
    canvas.fill(box(26, 50, 36, 58, 3) - box(28, 51, 34, 56, 1), STEEL.shade)
    canvas.turn(polygon((21, 51), (29, 51), (26, 63), (17, 63)), COPPER, 2)
    canvas.fill(box(43, 43, 46, 46) | box(18, 43, 22, 47), STEEL.base)
    canvas.ledge(box(20, 45, 36, 53, 1) | box(30, 45, 47, 51), STEEL.shifted(1))
    canvas.fill(box(26, 47, 34, 50), STEEL.shade)
    canvas.outline()
    return canvas


def axe() -> Canvas:
    canvas = Canvas()
    head = polygon((-6, -9), (2, -9), (10, -13), (14, -5), (12, 5), (2, -1), (-6, -1))
    edge = head - head.moved(-5, 0) & columns(5, 20)
    canvas.ledge(box(-2.4, -11, 2.4, 17, 1).turned(40).moved(30, 49), COPPER.shifted(1), 1)
    canvas.ledge(head.turned(40).moved(30, 49), CRIMSON.shifted(1))
    canvas.fill(edge.turned(40).moved(30, 49), STEEL.glint)
    canvas.outline()
    return canvas


def shotgun() -> Canvas:
    canvas = Canvas()
    canvas.fill(disc(29, 56, 4.5) - disc(29, 56, 2.4), GOLD.shade)
    stock = polygon((11, 54), (22, 49), (41, 49), (41, 55), (25, 56), (14, 63), (11, 63))
    canvas.ledge(stock, COPPER)
    canvas.fill(stroke(2.6, (25, 49), (22, 44)), STEEL.light)
    bell = polygon((40, 46), (47, 44), (52, 40), (52, 58), (47, 54), (40, 52))
    canvas.ledge(box(26, 46, 42, 52) | bell, GOLD)
    canvas.fill(box(51, 40, 54, 58, 1), GOLD.glint)
    canvas.outline()
    return canvas


def repeater() -> Canvas:
    canvas = Canvas()
    canvas.turn(polygon((20, 54), (28, 54), (25, 63), (18, 63)), COPPER, 2)
    canvas.fill(box(30, 45, 50, 56), IRON.deep)
    for top in (44, 49, 54):
        canvas.ledge(box(30, top, 53, top + 3), STEEL.shifted(1), 1)
    canvas.fill(box(45, 43, 48, 58), GOLD.base)
    canvas.ledge(box(22, 36, 29, 44), GOLD)
    canvas.ledge(box(17, 42, 34, 58, 3), SPECTRE.shifted(-1))
    canvas.fill(stroke(2.6, (25, 50), (13, 50), (12, 44)), GOLD.light)
    canvas.outline()
    return canvas


def staff() -> Canvas:
    canvas = Canvas()
    canvas.ledge(stroke(4.5, (17, 61), (37, 48)), COPPER, 1)
    canvas.emboss(disc(41, 44, 8.5) - disc(43, 41, 7), GOLD, 1)
    flame(canvas, 42, 49, 14, 19)
    canvas.outline()
    return canvas


ITEMS = (
    *(medkit, potion, ammo, armour, treasure),
    *(key, key_silver, key_red),
    *(axe, pistol, shotgun, repeater, staff),
)

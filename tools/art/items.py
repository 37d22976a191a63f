"""Pickups, lying at the bottom centre of a cell.

Each doubles as an inventory icon of about 8x6 pixels, so no two share a main colour or outline.
"""

from .canvas import Canvas
from .palette import AZURE, BONE, COPPER, CRIMSON, GOLD, LEAF, STEEL, VIOLET
from .shapes import box, columns, disc, oval, polygon, rows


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
    """A cut amethyst, since gold is taken by the key."""
    canvas = Canvas()
    canvas.fill(polygon((25, 42), (39, 42), (46, 50), (32, 64), (18, 50)), VIOLET.light)
    canvas.fill(polygon((25, 42), (31, 42), (26, 50), (18, 50)), VIOLET.glint)
    canvas.fill(polygon((26, 50), (38, 50), (32, 64)), VIOLET.glint)
    canvas.fill(polygon((38, 50), (46, 50), (32, 64)), VIOLET.base)
    canvas.fill(polygon((33, 42), (39, 42), (46, 50), (38, 50)), VIOLET.glint)
    canvas.fill(box(25, 44, 28, 47), STEEL.glint)
    canvas.outline()
    return canvas


def key() -> Canvas:
    canvas = Canvas()
    bow = disc(25, 54, 9) - disc(25, 54, 3.6)
    blade = box(32, 50, 48, 56) | box(37, 54, 41, 61) | box(44, 54, 48, 63)
    canvas.ledge(bow | blade, GOLD.shifted(1))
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


ITEMS = (medkit, ammo, armour, treasure, key, pistol, axe)

"""Draws the doors, and the elevator that ends a level."""

from ..canvas import Canvas
from ..motifs import keyhole
from ..palette import CRIMSON, GOLD, INK, IRON, LEAF, STEEL, WOOD, Colour, Ramp
from ..shapes import EVERYWHERE, Shape, box, columns, disc, polygon, rows, stroke, union
from .plain import metal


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


def _vault_door(trim: Colour) -> Canvas:
    canvas = Canvas()
    canvas.fill(EVERYWHERE, IRON.deep)
    canvas.emboss(box(4, 4, 60, 62), IRON)
    braces = stroke(8, (6, 6), (58, 60)).mirrored() & box(4, 4, 60, 62)
    canvas.relight(braces.moved(0, 3), IRON, -1)
    canvas.ledge(braces, IRON.shifted(1))
    canvas.fill(box(2, 2, 62, 64) - box(6, 6, 58, 60), trim)
    return canvas


def door_locked() -> Canvas:
    canvas = _vault_door(GOLD.shade)
    shackle = box(22, 12, 42, 40, 10) - box(27, 17, 37, 40, 5)
    canvas.fill(box(20, 10, 44, 40, 12) | box(16, 24, 48, 52, 4), IRON.deep)
    canvas.emboss(shackle, GOLD)
    canvas.emboss(box(18, 26, 46, 50, 3), GOLD)
    canvas.fill(keyhole(32, 35, 3.8), INK)
    return canvas


def _door_with_lock(plate: Shape, metal: Ramp) -> Canvas:
    """Return a door whose lock has the shape and colour of the bow of its key."""
    canvas = _vault_door(metal.base)
    canvas.fill(plate.scaled(1.16).moved(32, 34), IRON.deep)
    canvas.emboss(plate.moved(32, 34), metal)
    canvas.fill(keyhole(32, 30, 4.2), INK)
    return canvas


def door_silver() -> Canvas:
    return _door_with_lock(box(-16, -16, 16, 16), STEEL)


def door_red() -> Canvas:
    return _door_with_lock(polygon((0, -24), (22, 15), (-22, 15)), CRIMSON.shifted(1))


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


WALLS = (door, door_locked, door_silver, door_red, elevator)

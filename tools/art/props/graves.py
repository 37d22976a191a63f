"""Draws bones and tombs."""

from ..canvas import Canvas
from ..motifs import long_bone, skull
from ..palette import BONE, CRIMSON, CRYPT, MARBLE
from ..shapes import box, diamond, disc, oval, rows, stroke


def bones() -> Canvas:
    canvas = Canvas()
    old_bone = BONE.shifted(-1)
    canvas.fill(oval(32, 63, 20, 2), CRIMSON.deep)
    for x, height in ((38, 12), (43, 11), (48, 8)):
        canvas.fill(stroke(2.4, (x, 62), (x + 2, 65 - height), (x - 1, 62 - height)), BONE.base)
    canvas.fill(long_bone(14).turned(24).moved(17, 57), old_bone.light)
    canvas.fill(box(34, 60, 53, 63, 1), old_bone.base)
    skull(canvas, 28, 63, BONE.shifted(1))
    canvas.outline()
    return canvas


def tomb() -> Canvas:
    """Draw a stone coffin, with its owner carved on the lid."""
    canvas = Canvas()
    weathered = MARBLE.shifted(-1)
    effigy = (
        disc(15, 32, 4.5) | box(19, 31, 50, 40, 3) | box(47, 27, 52, 38, 2) | diamond(29, 32, 4, 6)
    )
    canvas.ledge(effigy, MARBLE)
    canvas.turn(box(9, 42, 55, 60), weathered)
    for left in (15, 28, 41):
        canvas.fill(box(left, 46, left + 8, 64, 4) & rows(0, 56), CRYPT.base)
    canvas.ledge(box(6, 37, 58, 43, 1) | box(6, 58, 58, 63), MARBLE)
    canvas.outline()
    return canvas


PROPS = (bones, tomb)

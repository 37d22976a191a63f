"""Draws the relics, each floating over a stand, so that none is taken for a common pickup."""

from collections.abc import Iterator

from .canvas import Canvas
from .palette import (
    AZURE,
    BONE,
    COPPER,
    CORAL,
    CRIMSON,
    FIRE,
    FROST,
    GOLD,
    INK,
    IRON,
    LEAF,
    MARBLE,
    SEA_GLASS,
    STEEL,
    VIOLET,
    Ramp,
)
from .shapes import Shape, around, box, diamond, disc, oval, polygon, rows, stroke, union

_BOBS = (0, -1, -2, -1)  # pixels, frame by frame
_HOLE = IRON._replace(base=INK, light=INK, shade=INK)

_HEART = disc(-6, -4, 7.5).mirrored(0) | polygon((-12.5, 0), (12.5, 0), (0, 14))
_SKULL = disc(0, -1, 11) | box(-6, 5, 6, 14, 2)
_CUP = oval(0, -10, 12, 13) & rows(-10, 9)
_GLASS = polygon((-9, -11), (9, -11), (2, 0), (9, 11), (-9, 11), (-2, 0))
_ZIGZAG = polygon((8, -15), (-11, 3), (-2, 3), (-7, 15), (11, -4), (2, -4))


# Each icon's layers, back to front, drawn within 15 pixels of (0, 0).
ICONS: dict[str, tuple[tuple[Shape, Ramp], ...]] = {
    "needle": (
        ((polygon((-4, -12), (4, -12), (0, 19)) | oval(0, -12, 5, 7)).turned(40), BONE.shifted(1)),
        (oval(0, -12, 2, 4).turned(40), _HOLE),
    ),
    "fang": (
        (
            disc(-6, -8, 18) - disc(-20, -4, 17) & rows(-12, 15) & box(-9, -20, 20, 20),
            BONE.shifted(1),
        ),
        (disc(-7, 11, 4) | polygon((-10, 9), (-4, 9), (-7, 2)), CRIMSON.shifted(1)),
    ),
    "skull": (
        (stroke(4, (0, -10), (4, -14), (9, -13)), FIRE.shifted(1)),
        (_SKULL, FIRE),
        (disc(-4.6, 0, 3.4).mirrored(0) | box(-3, 9, -1, 14).mirrored(0), _HOLE),
    ),
    "heart": ((_HEART, FROST.shifted(1)), (_HEART.scaled(0.5), CORAL)),
    "boots": (
        (box(-10, -14, 2, 12, 2) | box(-10, 3, 14, 13, 4), AZURE),
        (_ZIGZAG.scaled(0.6).moved(-3, -1), GOLD.shifted(1)),
    ),
    "ring": ((disc(0, 4, 11) - disc(0, 4, 6), GOLD), (diamond(0, -8, 8, 7), CRIMSON.shifted(1))),
    "thorns": (
        (around(polygon((-4, -7), (4, -7), (1, -16)), 8) | disc(0, 0, 10) - disc(0, 0, 5), LEAF),
    ),
    "horn": (
        (
            polygon((-15, -12), (-9, 2), (0, 9), (13, 10), (13, -9), (2, -1), (-6, -3)),
            COPPER.shifted(1),
        ),
        (oval(12, 0.5, 3.5, 11), GOLD.shifted(1)),
    ),
    "coil": ((disc(0, 0, 13) - disc(0, 0, 9.5), COPPER), (_ZIGZAG, GOLD.shifted(1))),
    "mask": (
        (polygon((-12, -4), (-14, -15), (-4, -9)).mirrored(0), BONE.shifted(1)),
        (oval(0, 2, 11, 13), CRIMSON.shifted(1)),
        (stroke(3.6, (-7, -3), (-3, 0)).mirrored(0) | box(-5, 6, 5, 10, 1), _HOLE),
    ),
    "snowflake": ((around(box(-2, -14, 2, 0) | diamond(0, -10, 5, 4), 6), FROST.shifted(1)),),
    "hook": (
        (stroke(5, (4, -9), (4, 7), (0, 12), (-7, 11), (-10, 5), (-8, 0)), STEEL),
        (box(-6, -15, 14, -9, 2), COPPER),
    ),
    "trident": (
        (
            stroke(4, (0, 14), (0, -9)) | stroke(4, (0, 5), (-10, 2), (-10, -8)).mirrored(0),
            SEA_GLASS,
        ),
        (
            union(polygon((x - 4, -7), (x + 4, -7), (x, -16)) for x in (-10, 0, 10)),
            SEA_GLASS.shifted(1),
        ),
    ),
    "cape": (
        (polygon((-6, -13), (6, -13), (15, 12), (6, 9), (0, 14), (-6, 9), (-15, 12)), VIOLET),
        (box(-8, -14, 8, -9, 2) | disc(0, -8, 3.4), GOLD.shifted(1)),
    ),
    "hourglass": (
        (_GLASS, FROST.shifted(1)),
        (_GLASS & (rows(-5, 1) | rows(6, 12)), FIRE),
        (box(-12, -15, 12, -11) | box(-12, 11, 12, 15), COPPER),
    ),
    "chalice": (
        (_CUP | box(-2.5, 0, 2.5, 12) | box(-9, 10, 9, 14, 2), GOLD),
        (oval(0, -10, 11, 4) | box(3, -10, 7, -1, 2), CRIMSON.shifted(1)),
    ),
}


def relic_frames(name: str) -> Iterator[Canvas]:
    """Yield the frames of one relic, which bobs up and down."""
    for bob in _BOBS:
        canvas = Canvas()
        canvas.turn(box(27, 48, 37, 62), MARBLE, 2)
        canvas.ledge(box(22, 59, 42, 63) | box(21, 45, 43, 49), GOLD, 1)
        for shape, ramp in ICONS[name]:
            canvas.emboss(shape.moved(32, 26 + bob), ramp, 1.5)
        canvas.outline()
        yield canvas

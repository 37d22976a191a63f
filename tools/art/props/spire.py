"""Draws the props of The Drowned Spire: a harbour's gear, coral, a telescope and a beacon."""

from ..canvas import Canvas
from ..motifs import hazard_stripes
from ..palette import (
    BONE,
    COPPER,
    CORAL,
    FIRE,
    GOLD,
    INK,
    LEAF,
    SAND,
    SEA_GLASS,
    STEEL,
    VERDIGRIS,
    WOOD,
)
from ..shapes import Shape, box, diamond, disc, oval, polygon, rows, stroke


def anchor() -> Canvas:
    canvas = Canvas()
    arms = disc(32, 43, 20) - disc(32, 39, 18) & rows(46, 64)
    flukes = polygon((10, 39), (22, 49), (10, 53)).mirrored()
    ring = disc(32, 18, 6.5) - disc(32, 18, 3)
    canvas.turn(arms | flukes | ring | box(29, 23, 35, 60), STEEL.shifted(-1), 1.4)
    canvas.ledge(box(18, 27, 46, 33, 2), COPPER)
    canvas.fill(stroke(3, (41, 27), (42, 34), (40, 40)), LEAF.shade)
    canvas.outline()
    return canvas


def crate() -> Canvas:
    canvas = Canvas()
    canvas.emboss(box(15, 31, 49, 63), SAND.shifted(-1))
    canvas.fill(box(20, 36, 44, 58), WOOD.light)
    canvas.fill(box(20, 36, 44, 38) | box(20, 46, 44, 48), WOOD.base)
    canvas.fill(stroke(6, (21, 57), (43, 37)), SAND.shade)
    for top in (31, 58):
        canvas.fill(box(15, top, 20, top + 5).mirrored(), VERDIGRIS.base)
    canvas.outline()
    return canvas


def coral() -> Canvas:
    canvas = Canvas()
    for x, top in ((44, 48), (50, 53)):
        canvas.turn(box(x - 3, top, x + 3, 63, 2), SEA_GLASS, 1.4)
    branches = (
        stroke(6, (30, 59), (30, 48), (26, 39), (27, 30))
        | stroke(5, (29, 54), (18, 48), (15, 38))
        | stroke(5, (30, 48), (39, 41), (39, 32))
        | stroke(4, (39, 41), (47, 37))
        | stroke(4, (18, 48), (10, 49))
    )
    canvas.turn(branches, CORAL.shifted(-1), 1.4)
    canvas.ledge(oval(32, 64, 18, 6) & rows(0, 63), BONE.shifted(-1))
    canvas.outline()
    return canvas


def telescope() -> Canvas:
    canvas = Canvas()
    legs = stroke(3.4, (31, 38), (20, 62)).mirrored() | box(30, 36, 34, 63)
    canvas.turn(legs & rows(0, 63), WOOD.shifted(1), 1)
    canvas.fill(disc(32, 36, 4.5), GOLD.shade)
    for part, ramp in (
        (box(-25, -2.5, -12, 2.5), GOLD.shifted(-1)),
        (box(-15, -4.5, 4, 4.5), GOLD),
        (box(2, -6, 20, 6), VERDIGRIS.shifted(1)),
        (box(21, -5, 26, 5, 2), SEA_GLASS.shifted(1)),
        (box(18, -7.5, 23, 7.5), GOLD),
    ):
        canvas.ledge(part.turned(-26).moved(32, 28), ramp)
    canvas.outline()
    return canvas


def _beacon_frame(reach: float) -> Canvas:
    """Return a squat lamp whose light is green, so that it is not taken for the keeper."""
    canvas = Canvas()
    canvas.turn(polygon((27, 44), (37, 44), (42, 63), (22, 63)), VERDIGRIS.shifted(1))
    canvas.fill(disc(32, 32, 12), SEA_GLASS.base)
    canvas.ledge(box(21, 41, 43, 46, 1) | box(19, 59, 45, 63) | box(26, 18, 38, 22, 1), GOLD)
    canvas.outline()
    canvas.fill(disc(32, 31.5, 8.5), SEA_GLASS.light)
    rays = diamond(32, 31.5, reach, 4) | diamond(32, 31.5, 4, 9)
    canvas.fill(rays | disc(32, 31.5, 5), FIRE.glint)
    return canvas


def beacon() -> list[Canvas]:
    return [_beacon_frame(reach) for reach in (14, 17, 20, 23, 23, 20, 17, 14)]


def bell() -> Canvas:
    canvas = Canvas()
    canvas.ledge(box(20, 0, 44, 4), WOOD.shifted(1), 1)
    canvas.fill(box(29, 4, 35, 8) | disc(32, 29, 3.6), GOLD.deep)
    body = disc(32, 15, 9) | polygon((23, 15), (41, 15), (43, 22), (47, 27), (17, 27), (21, 22))
    canvas.turn(body, GOLD)
    canvas.turn(box(16, 25, 48, 28, 1), GOLD.shifted(-1))
    canvas.outline()
    return canvas


def nets() -> Canvas:
    canvas = Canvas()
    drape = oval(22, 0, 18, 32) | oval(45, 0, 15, 23)
    mesh = Shape(lambda x, y: ((x + y) % 12 < 3) | ((x - y) % 12 < 3))
    canvas.fill(drape & mesh | drape - drape.moved(0, -3) | box(4, 0, 60, 3), COPPER.base)
    for x, y, ramp in ((10, 25, CORAL), (26, 32, SEA_GLASS), (48, 24, CORAL)):
        canvas.emboss(disc(x, y, 4.9), ramp, 1)
    return canvas


def lamp_post() -> Canvas:
    canvas = Canvas()
    canvas.turn(box(29, 22, 35, 63) | box(25, 58, 39, 63), VERDIGRIS, 1.4)
    canvas.fill(polygon((22, 8), (42, 8), (39, 24), (25, 24)), FIRE.light)
    canvas.fill(oval(32, 16, 5, 6), FIRE.glint)
    canvas.fill(polygon((32, 1), (45, 9), (19, 9)) | box(24, 23, 40, 26), VERDIGRIS.shade)
    canvas.outline()
    return canvas


def lift_post() -> Canvas:
    """Draw a striped post with an arrow, since a lift's own floor hardly shows from afar."""
    canvas = Canvas()
    post = box(27, 20, 37, 63)
    canvas.fill(post | polygon((32, 1), (47, 20), (17, 20)), GOLD.light)
    canvas.fill(post & hazard_stripes(20), INK)
    canvas.outline()
    return canvas


PROPS = (anchor, crate, coral, telescope, bell, nets, lamp_post, lift_post)

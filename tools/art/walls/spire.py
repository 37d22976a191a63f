"""The walls of the spire. Its halls are tall, so these tile upwards as well as sideways."""

from ..canvas import CELL, Canvas
from ..palette import BRASS, CHALK, CLIFF, FIRE, GOLD, KELP, SEA_GLASS, SLATE, VERDIGRIS, Ramp
from ..shapes import (
    EVERYWHERE,
    Shape,
    box,
    columns,
    diamond,
    disc,
    oval,
    polygon,
    rows,
    stroke,
    union,
)
from .plain import masonry

_GEAR_FRAMES = 8


def chalk() -> Canvas:
    soft_joints = CHALK._replace(deep=CHALK.shade, shade=CHALK.base)
    return masonry(soft_joints, [(22, (6, 42)), (20, (24, 56)), (22, (14, 46))], 3)


def with_crack(canvas: Canvas, ramp: Ramp) -> Canvas:
    """Add the crack that marks a secret door to a wall of that material."""
    crack = stroke(3, (39, 8), (31, 20), (37, 30), (28, 42), (32, 55))
    crack |= stroke(2.4, (37, 30), (48, 36))
    canvas.fill(crack.moved(2, 1), ramp.glint)
    canvas.fill(crack, ramp.deep)
    return canvas


def chalk_cracked() -> Canvas:
    return with_crack(chalk(), CHALK)


def cliff() -> Canvas:
    canvas = Canvas()
    canvas.fill(EVERYWHERE, CLIFF.deep)
    slabs = (
        polygon((2, 4), (24, 0), (41, 5), (37, 22), (16, 27), (-1, 21)),
        polygon((44, 5), (63, 3), (60, 22), (53, 33), (40, 23)),
        polygon((-1, 24), (15, 30), (18, 46), (-2, 48), (-9, 35)),
        polygon((18, 29), (38, 25), (52, 36), (58, 48), (40, 51), (21, 45)),
        polygon((-1, 51), (20, 48), (24, 61), (1, 65)),
        polygon((23, 48), (40, 54), (60, 51), (62, 64), (42, 66), (27, 61)),
    )
    for slab in slabs:
        canvas.ledge(slab.tiled(), CLIFF, 4)
    return canvas


def slate() -> Canvas:
    """Draw slates hung in scales, as on a wall that takes the weather."""
    canvas = Canvas(wraps=True)
    canvas.fill(EVERYWHERE, SLATE.base)
    for tier in range(4, -2, -1):
        for index in range(4):
            left, top = 16 * index + 8 * (tier % 2), 16 * tier
            scale = box(left, top - 12, left + 16, top + 18, 8)
            canvas.fill(scale.moved(0, 3), SLATE.shade)
            weathered = (index + tier // 2 * 2) % 4 == tier % 2
            canvas.fill(scale, SLATE.light if weathered else SLATE.base)
    return canvas


def barnacles() -> Canvas:
    canvas = masonry(KELP, [(22, (6, 42)), (20, (24, 56)), (22, (14, 46))], 5)
    weed = stroke(6, (50, 2), (47, 12), (51, 24)) | stroke(5, (57, 2), (58, 14))
    canvas.fill(weed | stroke(6, (12, 44), (9, 52), (12, 59)), VERDIGRIS.base)
    for x, y, radius in ((13, 15, 6), (24, 20, 7), (14, 27, 5), (43, 48, 7), (54, 43, 5)):
        canvas.fill(disc(x, y + 2, radius), KELP.deep)
        canvas.ledge(disc(x, y, radius), CHALK.shifted(-1))
        canvas.fill(oval(x, y - 1, radius * 0.42, radius * 0.34), KELP.deep)
    return canvas


def brass() -> Canvas:
    canvas = Canvas()
    canvas.fill(EVERYWHERE, VERDIGRIS.shade)
    canvas.fill(rows(36, 39) | columns(24, 27) | columns(54, 57), VERDIGRIS.deep)
    canvas.ledge(rows(26, 36), VERDIGRIS.shifted(1))
    for left, right, flange in ((6, 24, 8), (42, 54, 46)):
        canvas.turn(columns(left, right), BRASS)
        canvas.relight(box(left, flange, right, flange + 10), BRASS, -1)
        canvas.ledge(box(left - 3, flange, right + 3, flange + 7, 1), BRASS.shifted(1))
    return canvas


def _gear(radius: float, teeth: int) -> Shape:
    tooth = polygon((-5, 2 - radius), (-3, -6 - radius), (3, -6 - radius), (5, 2 - radius))
    return disc(0, 0, radius) | union(tooth.turned(360 * index / teeth) for index in range(teeth))


def _gears_frame(progress: float) -> Canvas:
    """Return the wheels, `progress` of one tooth round. Only their teeth are seen to move."""
    canvas = Canvas()
    canvas.fill(EVERYWHERE, SLATE.shade)
    pinion = _gear(16, 8).turned(45 * (0.5 - progress)).tiled()
    canvas.fill(pinion, VERDIGRIS.base)
    canvas.fill(disc(0, 0, 6).tiled(), VERDIGRIS.deep)
    canvas.fill(_gear(21, 8).turned(45 * progress).moved(32, 32), BRASS.base)
    canvas.fill(disc(32, 32, 15), BRASS.shade)
    canvas.emboss(disc(32, 32, 7), BRASS.shifted(1))
    return canvas


def gears() -> list[Canvas]:
    return [_gears_frame(frame / _GEAR_FRAMES) for frame in range(_GEAR_FRAMES)]


def with_porthole(canvas: Canvas, ramp: Ramp) -> Canvas:
    """Set a round window of sea glass into a wall of that material."""
    canvas.fill(disc(32, 33, 27), ramp.deep)
    canvas.emboss(disc(32, 32, 26), BRASS)
    pane = disc(32, 32, 21)
    canvas.fill(pane, SEA_GLASS.light)
    canvas.fill(pane & disc(40, 24, 8), SEA_GLASS.glint)
    for top, shift, colour in ((30, 0, SEA_GLASS.base), (41, 8, SEA_GLASS.shade)):
        troughs = union(disc(x + shift, top - 3, 8.6) for x in range(0, CELL, 16))
        canvas.fill(pane & rows(top, CELL) - troughs, colour)
    return canvas


def sea_glass() -> Canvas:
    return with_porthole(chalk(), CHALK)


def with_lantern(canvas: Canvas, ramp: Ramp) -> Canvas:
    """Hang a lantern on a wall of that material."""
    canvas.relight(disc(32, 30, 26), ramp, 1)
    frame = VERDIGRIS.shifted(-1)
    canvas.fill(box(30, 4, 34, 58) | polygon((18, 20), (46, 20), (42, 47), (22, 47)), frame.shade)
    canvas.fill(polygon((21, 22), (43, 22), (40, 44), (24, 44)), FIRE.light)
    canvas.fill(oval(32, 33, 6, 8), FIRE.glint)
    canvas.turn(polygon((28, 10), (36, 10), (50, 22), (14, 22)) | box(20, 44, 44, 50, 2), frame)
    return canvas


def lantern() -> Canvas:
    return with_lantern(chalk(), CHALK)


def mosaic() -> Canvas:
    """Draw a tiled band of waves over a band of lozenges."""
    canvas = Canvas(wraps=True)
    canvas.fill(EVERYWHERE, SLATE.base)
    for x in (16, 48):
        crest = disc(x, 26, 16) - disc(x + 10, 25, 9.5)
        canvas.fill(crest, VERDIGRIS.light)
        canvas.fill(crest - disc(x + 1, 29, 16) & rows(0, 24), CHALK.light)
    canvas.fill(rows(34, 44), VERDIGRIS.light)
    canvas.fill(rows(44, 64), CHALK.base)
    canvas.fill(rows(47, 61), SLATE.shade)
    canvas.fill(union(diamond(x, 54, 7, 6) for x in range(8, CELL, 16)), BRASS.light)
    return canvas


def door_brass() -> Canvas:
    """Draw a ship's hatch, with a wheel and no keyhole."""
    canvas = Canvas()
    canvas.emboss(EVERYWHERE, VERDIGRIS.shifted(-1))
    canvas.fill(box(4, 2, 60, 64, 12), BRASS.deep)
    canvas.emboss(box(6, 4, 58, 62, 10), BRASS.shifted(1))
    for top in (14, 46):
        canvas.ledge(box(2, top, 14, top + 6, 1), VERDIGRIS.shifted(-1))
    spokes = union(box(-20, -2, 20, 2, 2).turned(angle) for angle in (0, 45, 90, 135))
    wheel = (disc(0, 0, 15) - disc(0, 0, 10) | spokes).moved(34, 33)
    canvas.relight(wheel.moved(1, 2), BRASS, -2)
    canvas.fill(wheel, VERDIGRIS.deep)
    canvas.fill(disc(34, 33, 4), GOLD.light)
    return canvas


WALLS = (
    *(chalk, chalk_cracked, cliff, slate, barnacles, brass),
    *(sea_glass, lantern, mosaic, door_brass),
)

"""Draws a material for each level of the spire, so that one frame tells which level it is.

Each comes plain, with a lantern, and cracked for secret doors. Their tones are close and their
lines mostly level, since a row of one colour is what a terminal is sent most cheaply.
"""

from ..canvas import CELL, Canvas
from ..palette import (
    AZURE,
    BRASS,
    DRIFTWOOD,
    GLAZE,
    GOLD,
    INK,
    LAPIS,
    LIMEWASH,
    MARBLE,
    OLD_COPPER,
    RED_PAINT,
    SLATE,
    SOOT,
    WHITE_PAINT,
    WOOD,
)
from ..shapes import EVERYWHERE, box, columns, diamond, disc, rows, stroke, union
from .plain import masonry
from .spire import with_crack, with_lantern, with_porthole
from .structure import step

# The Harbour


def limewash() -> Canvas:
    soft_joints = LIMEWASH._replace(deep=LIMEWASH.shade, shade=LIMEWASH.base)
    return masonry(soft_joints, [(22, (6,)), (20, (40,)), (22, (22,))], 3)


def limewash_lantern() -> Canvas:
    return with_lantern(limewash(), LIMEWASH)


def limewash_cracked() -> Canvas:
    return with_crack(limewash(), LIMEWASH)


def hull() -> Canvas:
    """Draw a ship's side: tarred strakes under a white rail."""
    canvas = Canvas()
    for top in range(0, CELL, 8):
        canvas.ledge(rows(top, top + 8), SLATE._replace(light=SLATE.base))
    canvas.fill(rows(0, 8), WHITE_PAINT.light)
    canvas.fill(rows(8, 16), RED_PAINT.light)
    return canvas


def trestle() -> Canvas:
    """Draw the side of a boardwalk: a pale deck on braced piles."""
    canvas = Canvas()
    canvas.fill(EVERYWHERE, DRIFTWOOD.deep)
    canvas.fill(stroke(6, (0, 8), (CELL, 48)) | columns(0, 8), WOOD.light)
    canvas.ledge(rows(0, 10), WOOD.shifted(2))
    return canvas


def door_painted() -> Canvas:
    """Draw a blue door in a white frame, to stand out from timber and limewash."""
    canvas = Canvas()
    canvas.fill(EVERYWHERE, WHITE_PAINT.glint)
    canvas.fill(box(8, 8, 56, CELL), AZURE.base)
    canvas.fill(box(16, 16, 48, 32) | box(16, 44, 48, 60), AZURE.shade)
    canvas.fill(disc(49, 38, 4), GOLD.light)
    return canvas


# The Cistern


def glaze() -> Canvas:
    canvas = Canvas()
    canvas.fill(EVERYWHERE, GLAZE.base)
    canvas.fill(box(0, 0, 32, 32) | box(32, 32, 64, 64), GLAZE.light)
    canvas.fill(rows(30, 32) | rows(62, 64), GLAZE.shade)
    return canvas


def glaze_lantern() -> Canvas:
    return with_lantern(glaze(), GLAZE)


def glaze_cracked() -> Canvas:
    return with_crack(glaze(), GLAZE)


# The Clockwork


def copper() -> Canvas:
    canvas = Canvas()
    canvas.fill(EVERYWHERE, OLD_COPPER.base)
    canvas.fill(columns(0, 2) | rows(60, 64), OLD_COPPER.shade)
    canvas.fill(rows(0, 12), OLD_COPPER.light)
    canvas.fill(disc(16, 6, 2.5).mirrored(), OLD_COPPER.glint)
    return canvas


def copper_lantern() -> Canvas:
    return with_lantern(copper(), OLD_COPPER)


def copper_cracked() -> Canvas:
    return with_crack(copper(), OLD_COPPER)


def copper_porthole() -> Canvas:
    return with_porthole(copper(), OLD_COPPER)


def copper_window() -> Canvas:
    canvas = copper()
    canvas.fill(box(12, 12, 52, 52), INK)
    canvas.fill(box(16, 16, 48, 48) - columns(30, 34) - rows(30, 34), AZURE.light)
    return canvas


def girder() -> Canvas:
    """Draw the side of a gallery. It has no yellow, which is kept for lifts."""
    canvas = Canvas()
    canvas.fill(EVERYWHERE, SLATE.base)
    canvas.ledge(rows(0, 12), SLATE.shifted(1))
    return canvas


def boiler() -> Canvas:
    """Draw black iron, bound with a hoop of brass."""
    canvas = Canvas()
    canvas.fill(EVERYWHERE, SOOT.light)
    canvas.fill(columns(0, 2) | rows(16, 20), SOOT.base)
    canvas.ledge(rows(4, 16), BRASS)
    canvas.fill(union(disc(x, 10, 2) for x in range(16, CELL, 32)), BRASS.glint)
    return canvas


# The Observatory


def lapis() -> Canvas:
    """Draw a wall painted as the night sky."""
    canvas = Canvas()
    canvas.fill(EVERYWHERE, LAPIS.base)
    canvas.fill(rows(0, 4), LAPIS.light)
    canvas.fill(rows(60, 64), LAPIS.shade)
    canvas.fill(diamond(20, 22, 7, 2.5) | diamond(20, 22, 2.5, 7), GOLD.base)
    canvas.fill(diamond(50, 44, 3, 3), LAPIS.glint)
    return canvas


def lapis_lantern() -> Canvas:
    return with_lantern(lapis(), LAPIS)


def lapis_cracked() -> Canvas:
    return with_crack(lapis(), LAPIS)


def lapis_porthole() -> Canvas:
    return with_porthole(lapis(), LAPIS)


def marble_step() -> Canvas:
    return step(MARBLE)


# The Lantern


def bands() -> Canvas:
    """Draw the red and white of a lighthouse."""
    canvas = Canvas()
    for top, joint, paint in ((0, 14, WHITE_PAINT), (32, 46, RED_PAINT)):
        canvas.fill(rows(top, top + 32), paint.base)
        canvas.fill(box(joint, top, joint + 2, top + 32), paint.shade)
    return canvas


def bands_lantern() -> Canvas:
    return with_lantern(bands(), WHITE_PAINT)


def bands_cracked() -> Canvas:
    return with_crack(bands(), WHITE_PAINT._replace(deep=SOOT.deep))


def bands_porthole() -> Canvas:
    return with_porthole(bands(), WHITE_PAINT)


WALLS = (
    *(limewash, limewash_lantern, limewash_cracked, hull, trestle, door_painted),
    *(glaze, glaze_lantern, glaze_cracked),
    *(copper, copper_lantern, copper_cracked, copper_porthole, copper_window, girder, boiler),
    *(lapis, lapis_lantern, lapis_cracked, lapis_porthole, marble_step),
    *(bands, bands_lantern, bands_cracked, bands_porthole),
)

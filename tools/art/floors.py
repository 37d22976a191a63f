"""Floor and ceiling textures, tiling both ways.

They fill half the view and are seen at a slant, so their shapes are big and their tones close.
"""

from .canvas import CELL, Canvas
from .motifs import hazard_stripes, long_bone
from .palette import (
    BASALT,
    BRASS,
    CHALK,
    CLAY,
    COPPER,
    CRYPT,
    DRIFTWOOD,
    FIRE,
    GOLD,
    IRON,
    LAVA,
    OLD_OAK,
    PALE_MARBLE,
    PAVING,
    RED_TIDE,
    SEA,
    SHORE,
    SLATE,
    SLIME,
    SOOT,
    TURF,
    VERDIGRIS,
    WATER,
    WINE,
    WORN_SLATE,
    Colour,
    Ramp,
)
from .shapes import EVERYWHERE, box, columns, diamond, disc, oval, polygon, rows, stroke, union


def flagstones() -> Canvas:
    canvas = Canvas(wraps=True)
    canvas.fill(EVERYWHERE, PAVING.shade)
    canvas.fill(box(2, 2, 38, 34, 4) | box(52, 38, 80, 64, 4), PAVING.light)
    canvas.fill(box(42, 2, 62, 34, 4) | box(20, 38, 48, 64, 4), PAVING.base)
    return canvas


def tiles() -> Canvas:
    canvas = Canvas()
    canvas.fill(EVERYWHERE, CLAY.shade)
    canvas.fill(diamond(32, 32, 32, 32), CLAY.light)
    canvas.fill(diamond(32, 32, 12, 12), CLAY.base)
    return canvas


def _boards(joints: tuple[int, ...], width: int, gap: Colour, woods: tuple[Colour, ...]) -> Canvas:
    canvas = Canvas(wraps=True)
    canvas.fill(EVERYWHERE, gap)
    for index, joint in enumerate(joints):
        canvas.fill(box(joint + 2, 16 * index, joint + CELL, 16 * index + width), woods[index % 2])
    return canvas


def planks() -> Canvas:
    return _boards((8, 40, 24, 56), 14, OLD_OAK.shade, (OLD_OAK.base, OLD_OAK.light))


def beams() -> Canvas:
    canvas = Canvas()
    canvas.fill(EVERYWHERE, OLD_OAK.shade)
    canvas.fill(rows(20, 44) | columns(26, 38), OLD_OAK.deep)
    canvas.fill(columns(28, 36), OLD_OAK.base)
    canvas.fill(rows(24, 40), OLD_OAK.light)
    return canvas


def vault() -> Canvas:
    canvas = Canvas()
    canvas.fill(EVERYWHERE, SOOT.base)
    canvas.fill(stroke(14, (0, 0), (CELL, CELL)).mirrored(), SOOT.shade)
    canvas.fill(stroke(7, (0, 0), (CELL, CELL)).mirrored() | disc(32, 32, 9), SOOT.light)
    return canvas


def grass() -> Canvas:
    canvas = Canvas(wraps=True)
    canvas.fill(EVERYWHERE, TURF.base)
    canvas.fill(oval(16, 16, 16, 9) | oval(26, 23, 12, 7) | oval(56, 50, 15, 9), TURF.light)
    tuft = polygon((-5, 0), (-6, -6), (-2, -3), (0, -8), (2, -3), (6, -6), (5, 0))
    canvas.fill(tuft.moved(50, 22) | tuft.moved(22, 52), TURF.shade)
    return canvas


def water() -> Canvas:
    canvas = Canvas(wraps=True)
    canvas.fill(EVERYWHERE, WATER.shade)
    canvas.fill(oval(20, 16, 24, 10) | oval(52, 47, 22, 11), WATER.base)
    canvas.fill(box(8, 12, 28, 15, 1.5) | box(44, 46, 62, 49, 1.5), WATER.light)
    return canvas


def embers() -> Canvas:
    canvas = Canvas(wraps=True)
    canvas.fill(EVERYWHERE, SOOT.shade)
    canvas.fill(box(22, 29, 54, 35) | box(36, 12, 42, 32) | box(8, 44, 14, 62), COPPER.shade)
    canvas.fill(box(1, 1, 37, 30, 4) | box(49, 34, 73, 63, 4), BASALT.deep)
    canvas.fill(box(41, 1, 63, 30, 4) | box(13, 34, 47, 63, 4), BASALT.deep)
    return canvas


def bone_tiles() -> Canvas:
    canvas = Canvas()
    canvas.fill(EVERYWHERE, CRYPT.deep)
    canvas.fill(box(1, 1, 63, 63), CRYPT.shade)
    canvas.fill(diamond(32, 32, 31, 31), SOOT.light)
    crossed = long_bone(20).scaled(1.6).turned(45).moved(32, 32).mirrored()
    canvas.fill(crossed, PAVING.glint)
    return canvas


def carpet() -> Canvas:
    """Draw a carpet with no border, so that it can cover a room of any shape."""
    canvas = Canvas()
    canvas.fill(EVERYWHERE, WINE.base)
    canvas.fill(EVERYWHERE - diamond(32, 32, 48, 48) | diamond(32, 32, 24, 24), WINE.shade)
    canvas.fill(diamond(32, 32, 14, 14) - diamond(32, 32, 8, 8), WINE.glint)
    return canvas


def cobbles() -> Canvas:
    canvas = Canvas(wraps=True)
    canvas.fill(EVERYWHERE, PAVING.shade)
    for tier, (top, bottom) in enumerate(((0, 21), (21, 43), (43, 64))):
        for index, left in enumerate((0, 21, 43)):
            cobble = box(left + 1, top + 1, left + 20, bottom - 1, 7).moved((0, 11, 5)[tier], 0)
            canvas.fill(cobble, PAVING.glint if (index + tier) % 3 else PAVING.light)
    return canvas


def marble() -> Canvas:
    canvas = Canvas()
    canvas.fill(EVERYWHERE, PALE_MARBLE.shade)
    canvas.fill(box(0, 0, 32, 32) | box(32, 32, 64, 64), PALE_MARBLE.base)
    canvas.fill(diamond(32, 32, 9, 9), PALE_MARBLE.deep)
    return canvas


def iron() -> Canvas:
    canvas = Canvas()
    canvas.fill(EVERYWHERE, IRON.shade)
    canvas.fill(box(2, 2, 62, 62), IRON.base)
    canvas.fill((disc(11, 11, 4) | disc(11, 53, 4)).mirrored(), IRON.light)
    return canvas


def lift() -> Canvas:
    canvas = Canvas()
    canvas.fill(EVERYWHERE, IRON.deep)
    canvas.fill(hazard_stripes(32), GOLD.base)
    canvas.fill(box(10, 10, 54, 54), IRON.light)
    canvas.fill(diamond(32, 32, 16, 16) - diamond(32, 32, 8, 8), GOLD.base)
    return canvas


def stripes() -> Canvas:
    """Draw a floor that moves, in stripes so broad that they show at a slant."""
    canvas = Canvas()
    canvas.fill(EVERYWHERE, GOLD.light)
    canvas.fill(hazard_stripes(CELL) & hazard_stripes(CELL).moved(8, 0), IRON.deep)
    return canvas


def lava() -> Canvas:
    """Draw lava, brighter than any safe floor as a warning."""
    canvas = Canvas()
    canvas.fill(EVERYWHERE, FIRE.shade)
    canvas.fill((oval(46, 14, 20, 11) | oval(14, 46, 18, 10)).tiled(), FIRE.base)
    canvas.fill(oval(46, 14, 10, 4) | oval(14, 46, 8, 4), FIRE.light)
    crust = oval(10, 16, 11, 8) | oval(14, 22, 8, 6) | oval(48, 46, 12, 9) | oval(42, 54, 8, 6)
    canvas.fill(crust.tiled(), LAVA.shade)
    return canvas


def slime() -> Canvas:
    canvas = Canvas()
    canvas.fill(EVERYWHERE, SLIME.base)
    canvas.fill((oval(48, 14, 20, 11) | oval(14, 48, 18, 10)).tiled(), SLIME.light)
    bubbles = ((16, 18, 9), (48, 46, 10), (48, 13, 5))
    canvas.fill(union(disc(x, y, radius) for x, y, radius in bubbles), SLIME.glint)
    canvas.fill(union(disc(x, y, radius - 4) for x, y, radius in bubbles[:2]), SLIME.shade)
    return canvas


def sand() -> Canvas:
    canvas = Canvas(wraps=True)
    canvas.fill(EVERYWHERE, SHORE.base)
    for x, y in ((20, 14), (52, 44)):
        canvas.fill(oval(x, y + 4, 24, 9), SHORE.shade)
        canvas.fill(oval(x, y + 8, 26, 9), SHORE.base)
        canvas.fill(oval(x, y, 22, 8) - oval(x, y + 4, 24, 9), SHORE.light)
    canvas.fill(oval(16, 46, 4, 3), SHORE.glint)
    return canvas


def deck() -> Canvas:
    return _boards((12, 44, 28, 60), 13, DRIFTWOOD.shade, (DRIFTWOOD.light, DRIFTWOOD.glint))


def _waves(water: Ramp) -> Canvas:
    canvas = Canvas()
    canvas.fill(EVERYWHERE, water.shade)
    for x, y in ((16, 4), (48, 36)):
        wave = box(x - 32, y, x + 32, y + 28) - oval(x + 32, y, 32, 17).mirrored(x)
        canvas.fill((wave - wave.moved(0, 14)).tiled(), water.base)
        canvas.fill((wave & rows(y, y + 18)).tiled(), water.light)
        canvas.fill((wave & rows(y, y + 14)).tiled(), water.glint)
    return canvas


def sea() -> Canvas:
    return _waves(SEA)


def red_tide() -> Canvas:
    """Draw water that hurts. Like lava and slime, it is brighter than any safe floor."""
    return _waves(RED_TIDE)


def mosaic() -> Canvas:
    """Draw a compass rose in tiles."""
    canvas = Canvas()
    canvas.fill(EVERYWHERE, VERDIGRIS.shade)
    canvas.fill(disc(32, 32, 28), SLATE.base)
    canvas.fill(diamond(0, 0, 10, 10).tiled(), CHALK.shade)
    canvas.fill(diamond(32, 32, 27, 9) | diamond(32, 32, 9, 27), BRASS.base)
    return canvas


def slate() -> Canvas:
    """Draw slate paving, greyer than the wall so that it is not taken for the sea."""
    canvas = Canvas(wraps=True)
    canvas.fill(EVERYWHERE, WORN_SLATE.deep)
    canvas.fill(box(1, 1, 41, 31) | box(55, 33, 79, 63), WORN_SLATE.light)
    canvas.fill(box(43, 1, 63, 31) | box(17, 33, 53, 63), WORN_SLATE.base)
    return canvas


FLOORS = (
    *(flagstones, tiles, planks, grass, water, embers, bone_tiles, carpet),
    *(cobbles, marble, iron, lift, stripes, lava, slime),
    *(sand, deck, sea, red_tide, mosaic, slate),
    *(beams, vault),
)

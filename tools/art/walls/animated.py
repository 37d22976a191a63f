"""Walls that loop. Only small details move, so nothing flashes and little is resent."""

from collections.abc import Sequence

from ..canvas import CELL, Canvas
from ..motifs import FLICKERS
from ..palette import CRYPT, LAVA, PATINA, RUNE_GLOW, SEWER, WATER, Colour
from ..shapes import Shape, box, diamond, disc, oval, polygon, rows, stroke, union
from .furnished import drain, torch
from .plain import basalt, crypt, sewer

_FRAMES = 4
_STREAK_SPACING = 32


def _streaks(frame: int, lanes: Sequence[tuple[int, int]], width: int, length: int) -> Shape:
    """Return dashes falling down each (left, head start) lane, by one spacing in each loop."""
    fallen = frame * _STREAK_SPACING // _FRAMES
    return union(
        box(left, top, left + width, top + length, width / 2).moved(0, head_start + fallen)
        for left, head_start in lanes
        for top in range(-2 * _STREAK_SPACING, CELL, _STREAK_SPACING)
    )


def _waterfall_frame(frame: int) -> Canvas:
    canvas = sewer()
    drain(canvas, box(17, 6, 47, 40, 12) & rows(0, 20), box(12, 2, 52, 44, 16) & rows(0, 24))
    sheet = polygon((18, 15), (46, 15), (48, 64), (16, 64))
    canvas.relight(sheet.moved(3, 8), SEWER, -1)
    canvas.fill(sheet, WATER.light)
    lanes = ((20, 0), (27, 18), (34, 6), (41, 22))
    canvas.fill(sheet & (_streaks(frame, lanes, 3, 18) | rows(15, 17)), WATER.glint)
    swell = (0, 1, 2, 1)
    foam = union(
        disc(16 + 8 * index, 62, 5 + swell[(frame + 2 * index) % _FRAMES]) for index in range(5)
    )
    canvas.fill(foam, PATINA.glint)
    return canvas


def waterfall() -> list[Canvas]:
    return [_waterfall_frame(frame) for frame in range(_FRAMES)]


def _lava_frame(frame: int) -> Canvas:
    canvas = basalt()
    course = ((30, -4), (34, 16), (30, 36), (33, 64))
    flow = stroke(22, *course) | oval(32, 64, 22, 8)
    canvas.fill(stroke(30, *course) | oval(32, 64, 26, 11), LAVA.deep)
    canvas.fill(flow, LAVA.base)
    core = stroke(14, *course) | oval(32, 64, 16, 4)
    canvas.fill(core, LAVA.light)
    canvas.fill(core & _streaks(frame, ((27, 0), (33, 14)), 4, 20), LAVA.glint)
    return canvas


def lava() -> list[Canvas]:
    return [_lava_frame(frame) for frame in range(_FRAMES)]


def sconce() -> list[Canvas]:
    return [torch(*flicker) for flicker in FLICKERS]


def _rune_frame(glow: Colour) -> Canvas:
    canvas = crypt()
    canvas.emboss(disc(32, 33, 22), CRYPT.shifted(1))
    canvas.fill(disc(32, 33, 19), CRYPT.deep)
    lids = disc(32, 23, 18.5) & disc(32, 43, 18.5)
    rays = diamond(32, 21, 3, 5) | diamond(32, 45, 3, 5)
    canvas.fill(lids - disc(32, 33, 6) | diamond(32, 33, 2.6, 6) | rays, glow)
    return canvas


def rune() -> list[Canvas]:
    return [_rune_frame(RUNE_GLOW[step]) for step in (0, 1, 2, 1)]


WALLS = (waterfall, lava, sconce, rune)

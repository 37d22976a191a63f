"""Skies. The width is half a turn and tiles, and the bottom edge is the horizon.

Walls hide the lowest part, so the moon and the towers stand well above it.
"""

from collections.abc import Sequence

from .canvas import Canvas
from .palette import (
    BONE,
    DUSK_HAZE,
    DUSK_SKY,
    FIRE,
    FROST,
    GOLD,
    NIGHT_HAZE,
    NIGHT_SKY,
    Colour,
    Ramp,
)
from .shapes import Point, Shape, box, diamond, disc, oval, polygon, rows, union

_WIDTH, _HEIGHT = 256, 64
_BAND_TOPS = (0, 16, 31, 44)


def _bands(colours: Sequence[Colour]) -> Canvas:
    canvas = Canvas(_WIDTH, _HEIGHT, wraps=True)
    for top, colour in zip(_BAND_TOPS, colours, strict=True):
        canvas.fill(rows(top, _HEIGHT), colour)
    return canvas


def _clouds(canvas: Canvas, haze: Ramp, *places: Point) -> None:
    heaps = oval(-2, -2, 11, 7) | oval(11, 0, 10, 5) | oval(-15, 0, 9, 4)
    cloud = heaps & rows(-16, 0) | box(-30, -1, 28, 3, 2)
    for x, y in places:
        canvas.fill(cloud.moved(x, y), haze.glint)
        canvas.fill((cloud & cloud.moved(0, 2)).moved(x, y), haze.light)


def _spire(x: int, eaves: int) -> Shape:
    roof = polygon((x - 6, eaves), (x, eaves - 12), (x + 6, eaves))
    return roof | box(x - 4, eaves, x + 4, _HEIGHT)


def _battlements(left: int, right: int, top: int) -> Shape:
    merlons = union(box(x, top - 2, x + 3, top) for x in range(left, right, 5))
    return merlons | box(left, top, right, _HEIGHT)


def _land(canvas: Canvas, haze: Ramp) -> None:
    peaks = ((10, 40), (48, 46), (96, 38), (124, 45), (214, 42))
    canvas.fill(union(diamond(x, _HEIGHT, 44, _HEIGHT - top) for x, top in peaks), haze.base)
    castle = (
        _battlements(150, 193, 46) | _battlements(160, 173, 35) | _spire(148, 38) | _spire(182, 31)
    )
    canvas.fill(castle | _battlements(30, 43, 38), haze.shade)
    windows = ((181, 34), (165, 39), (147, 42), (35, 42))
    canvas.fill(union(box(x, y, x + 2, y + 3) for x, y in windows), FIRE.light)
    canvas.fill(oval(36, 66, 46, 12) | oval(168, 66, 60, 12) | rows(61, _HEIGHT), haze.deep)


def night() -> Canvas:
    canvas = _bands(NIGHT_SKY)
    stars = ((8, 6), (34, 22), (52, 8), (110, 5), (132, 24), (158, 9), (204, 4), (246, 26))
    canvas.fill(union(box(x, y, x + 1, y + 1) for x, y in stars), FROST.light)
    canvas.fill(disc(80, 20, 13), NIGHT_SKY[2])
    canvas.fill(disc(80, 20, 10), BONE.light)
    canvas.fill(disc(77, 17, 2.6) | disc(84, 22, 2) | disc(78, 25, 1.6), BONE.base)
    _clouds(canvas, NIGHT_HAZE, (102, 31), (218, 20), (6, 30))
    _land(canvas, NIGHT_HAZE)
    return canvas


def dusk() -> Canvas:
    canvas = _bands(DUSK_SKY)
    canvas.fill(disc(68, 40, 18), DUSK_SKY[3])
    canvas.fill(disc(68, 40, 12), GOLD.light)
    _clouds(canvas, DUSK_HAZE, (40, 22), (124, 15), (226, 29))
    _land(canvas, DUSK_HAZE)
    return canvas


SKIES = (night, dusk)

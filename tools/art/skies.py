"""Draws the skies. Their width is half a turn and tiles, and the bottom edge is the horizon.

Walls hide the lowest part, so the moon and the towers stand well above it.
"""

from collections.abc import Callable, Sequence

import numpy as np

from .canvas import Canvas
from .palette import (
    AURORA,
    BONE,
    DAWN_HAZE,
    DAWN_SKY,
    DUSK_HAZE,
    DUSK_SKY,
    FIRE,
    FROST,
    GOLD,
    NIGHT_HAZE,
    NIGHT_SKY,
    STARLIT_SKY,
    STORM_HAZE,
    STORM_SKY,
    TEMPEST_HAZE,
    TEMPEST_SKY,
    Colour,
    Ramp,
)
from .shapes import Point, Shape, box, diamond, disc, oval, polygon, rows, stroke, union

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


def starlight() -> Canvas:
    """Draw stars and an aurora. It has no moon, since a sky shows everything twice in a turn."""
    canvas = _bands(STARLIT_SKY)
    hem = Shape(lambda x, y: y < 37 + 6 * np.sin(x * 4 * np.pi / _WIDTH))
    for height, colour in zip((18, 9, 4), AURORA, strict=True):
        canvas.fill(hem - hem.moved(0, -height), colour)
    stars = ((x * 37 % _WIDTH, 3 + x * x % 37) for x in range(1, 21))
    canvas.fill(union(box(x, y, x + 1, y + 1) for x, y in stars), FROST.glint)
    return canvas


def dusk() -> Canvas:
    canvas = _bands(DUSK_SKY)
    canvas.fill(disc(68, 40, 18), DUSK_SKY[3])
    canvas.fill(disc(68, 40, 12), GOLD.light)
    _clouds(canvas, DUSK_HAZE, (40, 22), (124, 15), (226, 29))
    _land(canvas, DUSK_HAZE)
    return canvas


def _open_sea(canvas: Canvas, haze: Ramp) -> None:
    canvas.fill(rows(50, _HEIGHT), haze.base)
    swell = ((14, 54), (70, 57), (98, 53), (132, 58), (226, 55))
    canvas.fill(union(box(x, y, x + 14, y + 1) for x, y in swell), haze.glint)


def _coast(canvas: Canvas, haze: Ramp) -> None:
    _open_sea(canvas, haze)
    headland = polygon((150, 56), (158, 42), (176, 38), (198, 41), (212, 56))
    stacks = polygon((26, 55), (30, 36), (37, 34), (42, 55)) | diamond(48, 55, 5, 12) & rows(0, 55)
    tower = polygon((174, 42), (177, 18), (183, 18), (186, 42)) | box(175, 18, 185, 20)
    canvas.fill(headland | stacks | tower | polygon((175, 14), (180, 9), (185, 14)), haze.shade)
    canvas.fill(box(177, 14, 183, 18), FIRE.light)
    canvas.fill(rows(61, _HEIGHT), haze.deep)


def _thunderclouds(sky: Sequence[Colour], haze: Ramp) -> Canvas:
    canvas = _bands(sky)
    fork = stroke(2, (92, 14), (85, 27), (93, 29), (84, 49)) | stroke(1.4, (93, 29), (102, 38))
    canvas.fill(fork, FROST.light)
    bank = union(
        oval(x, 4, 26, depth) for x, depth in ((10, 14), (52, 9), (92, 15), (134, 10), (224, 12))
    )
    canvas.fill(bank.moved(0, 2), haze.light)
    canvas.fill(bank | rows(0, 5), sky[0])
    _clouds(canvas, haze, (128, 29), (232, 31), (52, 25))
    return canvas


def storm() -> Canvas:
    canvas = _thunderclouds(STORM_SKY, STORM_HAZE)
    canvas.fill(
        disc(180, 16, 9) | polygon((180, 16), (146, 11), (146, 21)).mirrored(180), STORM_SKY[2]
    )
    _coast(canvas, STORM_HAZE)
    return canvas


def tempest() -> Canvas:
    """Draw a violet sky with two forks of lightning, over open sea with no land in sight."""
    canvas = _thunderclouds(TEMPEST_SKY, TEMPEST_HAZE)
    fork = stroke(2, (186, 2), (192, 18), (184, 22), (191, 49)) | stroke(1.4, (184, 22), (174, 34))
    canvas.fill(fork, FROST.light)
    _open_sea(canvas, TEMPEST_HAZE)
    return canvas


def _rising_sun(ground: Callable[[Canvas, Ramp], None]) -> Canvas:
    canvas = _bands(DAWN_SKY)
    canvas.fill(disc(96, 42, 21), DAWN_SKY[3])
    canvas.fill(disc(96, 42, 13), GOLD.glint)
    _clouds(canvas, DAWN_HAZE, (56, 19), (136, 14), (230, 26))
    ground(canvas, DAWN_HAZE)
    canvas.fill(box(84, 51, 108, 53) | box(89, 55, 103, 57), GOLD.light)
    return canvas


def dawn() -> Canvas:
    return _rising_sun(_coast)


def sunrise() -> Canvas:
    """Draw a morning sky over open sea, with one sail."""
    canvas = _rising_sun(_open_sea)
    canvas.fill(polygon((170, 52), (186, 52), (183, 55), (173, 55)), DAWN_HAZE.deep)
    canvas.fill(polygon((179, 36), (179, 51), (170, 51)), BONE.glint)
    canvas.fill(polygon((180, 40), (186, 51), (180, 51)), BONE.glint)
    return canvas


SKIES = (night, starlight, dusk, storm, tempest, dawn, sunrise)

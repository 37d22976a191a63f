"""Draws the crosshair, and the cross that tells of a hit or a kill."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from termcast.arrays import Ints, constant
from termcast.game.character import Character
from termcast.game.command import ticks_in
from termcast.game.world import World
from termcast.render.frame import CellGeometry, Frame
from termcast.render.hud import theme

# Long enough for a slow link to show it, and to stay steady under a repeater's fire.
_HIT_TICKS = ticks_in(0.3)
_ONE, _HALVES = constant(1, np.uint32), constant(0x7F7F7F, np.uint32)  # to halve each channel
_GAP = 3  # columns from the middle to each arm, so that a far target shows between them

_UPRIGHT = (0, 0), (-1, 0), (1, 0), (0, 1)  # with a dot; an arm above would cover the target's face
_DIAGONAL = (-1, -1), (1, -1), (-1, 1), (1, 1)


class _Shape(NamedTuple):
    """Arms round the middle of the view."""

    text: str  # for a terminal whose pixels are too large to draw it
    colour: int
    ways: tuple[tuple[int, int], ...] = _UPRIGHT  # right and down, for each arm
    length: int = 2  # of each arm, in columns


_AT_REST = _Shape("[o]", 0xFFFFFF)
_ON_TARGET = _Shape("[X]", theme.GOLD)
_HIT = _Shape(">X<", 0xFFFFFF, _DIAGONAL, length=3)
_KILL = _Shape(">#<", theme.RED, _DIAGONAL, length=4)


def draw_crosshair(
    frame: Frame, world: World, who: Character, on_target: bool, as_text: bool
) -> None:
    shape = _shape_for(world, who, on_target)
    if as_text:
        columns, rows = frame.size
        frame.write(columns // 2 - 1, rows // 2, shape.text, shape.colour, theme.PAPER)
        return
    pixels = frame.pixels
    arms, shadow = _indices(*pixels.shape, frame.cell, shape)
    pixels.put(shadow, pixels.take(shadow, mode="clip") >> _ONE & _HALVES, mode="clip")
    pixels.put(arms, shape.colour, mode="clip")
    if frame.salient is not None:
        frame.salient.put(shadow, True, mode="clip")


def _shape_for(world: World, who: Character, on_target: bool) -> _Shape:
    since = world.ticks - _HIT_TICKS
    victims = [
        other
        for other in world.characters
        if other.last_hit > since and other.last_hit_by == who.number and other is not who
    ]
    if victims:
        return _KILL if any(victim.dead for victim in victims) else _HIT
    return _ON_TARGET if on_target else _AT_REST


@lru_cache(maxsize=64)
def _indices(height: int, width: int, cell: CellGeometry, shape: _Shape) -> tuple[Ints, Ints]:
    """Give the flat indices of a shape's pixels, and of those together with their shadow."""
    unit = cell.across
    thickness = min(2, unit)
    gap = _GAP * unit
    length = shape.length * max(1, unit - 1)
    centres = [
        (height // 2 + round(down * out / cell.stretch)) * width + width // 2 + right * out
        for right, down in shape.ways
        for out in range(gap, gap + length)
    ]
    dot = np.add.outer(np.arange(round(thickness / cell.stretch)) * width, np.arange(thickness))
    arms = np.add.outer(centres, dot)
    shadows = [0, width] if unit < 3 else [0, -1, 1, -width, width]
    return arms.ravel(), np.add.outer(arms, shadows).ravel()

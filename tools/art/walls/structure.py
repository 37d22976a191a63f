"""Switches, and the sides of whatever stands above or below the floor."""

from ..canvas import CELL, Canvas
from ..motifs import chain, hazard_stripes
from ..palette import CRIMSON, GOLD, INK, IRON, LEAF, PALE_MARBLE, STEEL, STONE, WOOD, Ramp
from ..shapes import EVERYWHERE, box, columns, disc, oval, rows, stroke, union


def lever(lean: float, lamp: Ramp, plate: Ramp = IRON) -> Canvas:
    """Return a plate that fills the face, so that it suits any wall beside it."""
    canvas = Canvas()
    canvas.emboss(EVERYWHERE, plate.shifted(1))
    canvas.fill(box(5, 5, 59, 59, 2), plate.shade)
    foot, knob = (32 - lean / 3, 50), (32 + lean, 18)
    canvas.fill(stroke(12, foot, knob) | disc(*knob, 13), INK)
    canvas.turn(stroke(8, foot, knob), STEEL.shifted(1), 2)
    canvas.emboss(disc(*knob, 11), lamp.shifted(1))
    canvas.ledge(disc(32, 56, 14) & rows(0, 52), IRON.shifted(1))
    canvas.ledge(box(5, 51, 59, 59), lamp.shifted(1))
    return canvas


def switch() -> Canvas:
    return lever(-14, CRIMSON)


def switch_on() -> Canvas:
    return lever(14, LEAF)


def step(ramp: Ramp = STONE) -> Canvas:
    """Draw the side of a stair: four risers, each a quarter of a cell high."""
    canvas = Canvas()
    canvas.fill(EVERYWHERE, ramp.base)
    for top, joint in zip(range(0, CELL, 16), (14, 46, 22, 54), strict=True):
        canvas.fill(rows(top + 4, top + 7) | box(joint, top, joint + 2, top + 16), ramp.shade)
        canvas.fill(rows(top, top + 4), ramp.glint)
        canvas.fill(rows(top + 14, top + 16), ramp.deep)
    return canvas


def lift() -> Canvas:
    """Draw the side of a lift, striped at the top, since only that shows when it is low."""
    canvas = Canvas()
    canvas.fill(EVERYWHERE, IRON.deep)
    canvas.emboss(box(21, 18, 43, 62), IRON)
    canvas.fill(chain(10, 7).mirrored(), IRON.glint)
    canvas.fill(rows(0, 16), IRON.deep)
    canvas.fill(rows(2, 14) & hazard_stripes(32), GOLD.base)
    canvas.fill(rows(0, 2) | rows(14, 16), IRON.light)
    return canvas


def beam() -> Canvas:
    """Draw four timbers, so that a beam of any thickness ends on an edge."""
    canvas = Canvas(wraps=True)
    for top, knot in zip(range(0, CELL, 16), (14, 52, 4, 58), strict=True):
        canvas.ledge(rows(top, top + 16), WOOD._replace(shade=WOOD.deep))
        grain = oval(knot, top + 8, 5, 2.5) | box(knot - 14, top + 7, knot + 12, top + 9)
        canvas.fill(grain, WOOD.shade)
    canvas.turn(columns(28, 38), IRON, 1.4)
    canvas.fill(union(disc(33, y, 2) for y in range(8, CELL, 16)), IRON.glint)
    return canvas


def marble() -> Canvas:
    """Draw a fluted marble column, with one thin joint between drums."""
    canvas = Canvas()
    canvas.fill(EVERYWHERE, PALE_MARBLE.base)
    for left in range(0, CELL, 16):
        canvas.fill(columns(left + 4, left + 8), PALE_MARBLE.shade)
        canvas.fill(columns(left + 12, left + 16) | columns(left, left + 4), PALE_MARBLE.light)
    canvas.relight(rows(62, 64), PALE_MARBLE, -1)
    return canvas


WALLS = (switch, switch_on, step, lift, beam, marble)

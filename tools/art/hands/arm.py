"""The player's own arm."""

import cmath
import math
from dataclasses import dataclass

from ..canvas import Canvas
from ..palette import AZURE, SKIN
from ..shapes import Point, Shape, box, columns, disc, stroke

SIZE = 48


@dataclass(frozen=True)
class Grip:
    """Where the fist is. Held things are drawn upright, with the fist at (0, 0)."""

    at: Point
    lean: float = 0
    nearness: float = 1
    """The scale of what is held, since recoil throws a gun towards the eye."""

    def __call__(self, shape: Shape) -> Shape:
        return shape.scaled(self.nearness).turned(self.lean).moved(*self.at)

    def place(self, x: float, y: float) -> Point:
        """Return where a point of the held thing lands on the canvas."""
        offset = complex(x, y) * cmath.rect(self.nearness, math.radians(self.lean))
        return self.at[0] + offset.real, self.at[1] + offset.imag


def forearm(canvas: Canvas, grip: Grip, elbow: Point) -> None:
    arm = stroke(11, grip.at, elbow)
    sleeve = stroke(14, grip.at, elbow) - disc(*grip.at, 9)
    canvas.turn(arm, SKIN, 2)
    canvas.turn(sleeve, AZURE.shifted(-1), 2)
    canvas.fill(sleeve & disc(*grip.at, 11.5), AZURE.light)


def fist(canvas: Canvas, grip: Grip) -> None:
    canvas.emboss(grip(box(-6, -5, 7, 6, 3.5)), SKIN)
    thumb = stroke(4.5, (4, -2), (-3, -4))
    canvas.fill(grip(thumb.moved(0, 2) & columns(-6, 3)), SKIN.shade)
    canvas.fill(grip(thumb), SKIN.light)

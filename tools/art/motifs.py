"""Details that turn up in more than one picture."""

from typing import NamedTuple

from .canvas import Canvas
from .palette import FIRE, INK, Ramp
from .shapes import Shape, box, diamond, disc, oval, polygon, rows, union


def flame(
    canvas: Canvas, x: float, foot: float, width: float, height: float, lean: float = 0
) -> None:
    """Paint three nested tongues of fire standing on (x, foot), the tip blown `lean` pixels."""
    outline = (
        *((-0.25, 0), (-0.48, 0.18), (-0.5, 0.38), (-0.36, 0.72), (-0.2, 0.54), (-0.12, 0.78)),
        *((0.1, 1), (0.14, 0.76), (0.26, 0.56), (0.42, 0.7), (0.52, 0.34), (0.46, 0.16), (0.25, 0)),
    )
    for scale, colour in ((1, FIRE.base), (0.74, FIRE.light), (0.44, FIRE.glint)):
        corners = (
            (x + dx * width * scale + lean * up**2, foot - up * height * scale)
            for dx, up in outline
        )
        canvas.fill(polygon(*corners), colour)


class Flicker(NamedTuple):
    """How one frame of a flame differs from the flame at rest."""

    stretch: float = 1
    lean: float = 0


FLICKERS = (Flicker(), Flicker(0.9, 2), Flicker(1.04, -1), Flicker(0.93, -4))


def skull(canvas: Canvas, x: float, foot: float, ramp: Ramp) -> None:
    """Paint a skull 14 pixels wide, resting on (x, foot)."""
    canvas.emboss((oval(0, -9, 7, 6) | box(-4, -7, 4, 0)).moved(x, foot), ramp, 1)
    holes = box(-5, -10, -1, -6, 1.5).mirrored(0) | box(-1, -5, 1, -3)
    canvas.fill(holes.moved(x, foot), INK)


def keyhole(x: float, y: float, radius: float) -> Shape:
    foot = y + 3 * radius
    return disc(x, y, radius) | polygon((x, y - radius), (x + radius, foot), (x - radius, foot))


def lancet(half_width: float, spring: float, sill: float) -> Shape:
    """Return a centred pointed arch, whose curve starts at the height `spring`."""
    offset = half_width / 2
    radius = half_width + offset
    head = disc(32 - offset, spring, radius) & disc(32 + offset, spring, radius)
    left, right = 32 - half_width, 32 + half_width
    jambs = polygon((left, spring), (right, spring), (right, sill), (left, sill))
    return head & rows(0, spring) | jambs


def star(canvas: Canvas, x: float, y: float, radius: float, ramp: Ramp) -> None:
    """Paint a burst with eight points, hottest in the middle."""
    ray = diamond(0, 0, 1, 0.45)
    rays = union(ray.turned(angle) for angle in (0, 45, 90, 135))
    for scale, colour in ((1, ramp.base), (0.78, ramp.light), (0.5, ramp.glint)):
        canvas.fill(rays.scaled(radius * scale).moved(x, y), colour)


def square_bow(radius: float) -> Shape:
    """Return the mark of the silver key and its door, centred on (0, 0)."""
    return (box(-1, -1, 1, 1) - box(-0.45, -0.45, 0.45, 0.45)).scaled(radius)


def triangle_bow(radius: float) -> Shape:
    """Return the mark of the red key and its door, centred on (0, 0) and pointing up."""
    triangle = polygon((0, -1.3), (1.15, 0.7), (-1.15, 0.7))
    return (triangle - triangle.scaled(0.42)).scaled(radius)


def long_bone(length: float) -> Shape:
    knuckles = disc(length / 2, -1.5, 2) | disc(length / 2, 1.5, 2)
    return box(-length / 2, -1.3, length / 2, 1.3) | knuckles.mirrored(0)


def chain(x: float, half_width: float) -> Shape:
    """Give the shape of a chain that hangs from the picture's top, every other link edge on."""
    wire = half_width / 2
    ring = box(-half_width, 0, half_width, 22, half_width) - box(-wire, wire, wire, 22 - wire, wire)
    pair = ring | box(-wire / 1.5, 16, wire / 1.5, 38, wire / 1.5)
    return union(pair.moved(x, top) for top in (-32, 0, 32))


def hazard_stripes(period: float) -> Shape:
    return Shape(lambda x, y: (x + y) % period < period / 2)

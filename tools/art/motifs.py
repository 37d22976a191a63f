"""Details that turn up in more than one picture."""

from .canvas import Canvas
from .palette import FIRE, Ramp
from .shapes import Shape, box, diamond, disc, polygon, rows, union


def flame(canvas: Canvas, x: float, foot: float, width: float, height: float) -> None:
    """Paint three nested tongues of fire standing on (x, foot)."""
    outline = (
        *((-0.25, 0), (-0.48, 0.18), (-0.5, 0.38), (-0.36, 0.72), (-0.2, 0.54), (-0.12, 0.78)),
        *((0.1, 1), (0.14, 0.76), (0.26, 0.56), (0.42, 0.7), (0.52, 0.34), (0.46, 0.16), (0.25, 0)),
    )
    for scale, colour in ((1, FIRE.base), (0.74, FIRE.light), (0.44, FIRE.glint)):
        corners = ((x + dx * width * scale, foot - up * height * scale) for dx, up in outline)
        canvas.fill(polygon(*corners), colour)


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

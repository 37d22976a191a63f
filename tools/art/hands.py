"""What the player holds. Frame 0 is at rest, and any others play when the thing is used."""

from dataclasses import dataclass

from .canvas import Canvas
from .palette import AZURE, BONE, COPPER, CRIMSON, FIRE, GOLD, INK, IRON, SKIN, STEEL
from .shapes import Point, Shape, box, columns, diamond, disc, oval, polygon, rows, stroke, union

_SIZE = 48


@dataclass(frozen=True)
class _Grip:
    """Where the fist is. Held things are drawn upright, with the fist at (0, 0)."""

    at: Point
    lean: float = 0

    def __call__(self, shape: Shape) -> Shape:
        return shape.turned(self.lean).moved(*self.at)


def _forearm(canvas: Canvas, grip: _Grip, elbow: Point) -> None:
    arm = stroke(11, grip.at, elbow)
    sleeve = stroke(14, grip.at, elbow) - disc(*grip.at, 9)
    canvas.turn(arm, SKIN, 2)
    canvas.turn(sleeve, AZURE.shifted(-1), 2)
    canvas.fill(sleeve & disc(*grip.at, 11.5), AZURE.light)


def _fist(canvas: Canvas, grip: _Grip) -> None:
    canvas.emboss(grip(box(-6, -5, 7, 6, 3.5)), SKIN)
    thumb = stroke(4.5, (4, -2), (-3, -4))
    canvas.fill(grip(thumb.moved(0, 2) & columns(-6, 3)), SKIN.shade)
    canvas.fill(grip(thumb), SKIN.light)


def _muzzle_flash(canvas: Canvas, x: float, y: float, radius: float) -> None:
    for scale, colour in ((0.5, FIRE.glint), (0.78, FIRE.light), (1, FIRE.base)):
        ray = diamond(0, 0, radius * scale, radius * scale * 0.45)
        star = union(ray.turned(angle) for angle in (0, 45, 90, 135))
        canvas.underlay(star.moved(x, y), colour)


def _pistol_frame(grip: _Grip, kick: float = 0, flash: float = 0) -> Canvas:
    """Draw the pistol from behind and to its left, the slide thrown back by `kick` pixels."""

    def slide(shape: Shape) -> Shape:
        return grip(shape.moved(kick, kick))

    canvas = Canvas(_SIZE)
    _forearm(canvas, grip, (40, 60))
    canvas.fill(grip(disc(-8, -7, 5) - disc(-8, -7, 2.6)), STEEL.shade)
    canvas.emboss(grip(box(-9, -5, 0, 5, 3)), SKIN.shifted(-1), 1)
    canvas.fill(grip(polygon((-13, -21), (-9, -22), (5, -8), (-3, -4), (-13, -15))), IRON.base)
    canvas.turn(grip(box(-3, -8, 5, 2)), COPPER.shifted(-1), 2)
    canvas.fill(slide(polygon((-14, -22), (-2, -14), (-2, -7), (-14, -17))), STEEL.base)
    canvas.fill(slide(polygon((-14, -22), (-8, -22), (6, -14), (-2, -14))), STEEL.glint)
    canvas.fill(slide(box(-2, -14, 6, -7)), STEEL.shade)
    canvas.fill(slide(box(-12, -24, -10, -21) | box(1, -12, 4, -6)), STEEL.deep)
    palm = box(-3, -3, 9, 8, 4) | stroke(5, (4, -1), (-2, -1), (-6, -4))
    canvas.fill(grip(palm.moved(-1, 1) & columns(-9, 0) & rows(-3, 5)), SKIN.deep)
    canvas.emboss(grip(palm), SKIN)
    canvas.outline()
    if flash:
        _muzzle_flash(canvas, grip.at[0] - 12, grip.at[1] - 24, flash)
    return canvas


def pistol() -> list[Canvas]:
    return [
        _pistol_frame(_Grip((34, 42))),
        _pistol_frame(_Grip((35, 39)), kick=2, flash=14),
        _pistol_frame(_Grip((34, 35), lean=22), kick=2),
        _pistol_frame(_Grip((34, 39), lean=8)),
    ]


def _axe_frame(grip: _Grip, elbow: Point, trail: Shape | None = None) -> Canvas:
    canvas = Canvas(_SIZE)
    _forearm(canvas, grip, elbow)
    canvas.turn(grip(box(-2, -24, 2, 0, 1)), COPPER, 1)
    head = polygon((5, -22), (-4, -22), (-13, -25), (-16, -17), (-13, -8), (-4, -14), (5, -14))
    canvas.ledge(grip(head), CRIMSON.shifted(1))
    canvas.fill(grip(head - head.moved(4, 0) & columns(-20, -8)), STEEL.glint)
    _fist(canvas, grip)
    canvas.outline()
    if trail:
        canvas.underlay(trail, STEEL.light)
    return canvas


def axe() -> list[Canvas]:
    sweep = oval(26, 24, 20, 22) - oval(27, 30, 20, 21) & rows(0, 22) & columns(12, 48)
    return [
        _axe_frame(_Grip((32, 43)), (40, 60)),
        _axe_frame(_Grip((33, 30), lean=-26), (39, 60), sweep),
        _axe_frame(_Grip((29, 35), lean=-76), (40, 60)),
        _axe_frame(_Grip((32, 44), lean=-26), (40, 62)),
    ]


def medkit() -> list[Canvas]:
    canvas = Canvas(_SIZE)
    grip = _Grip((34, 41))
    _forearm(canvas, grip, (39, 60))
    canvas.fill(box(16, 18, 30, 28, 3) - box(19, 21, 27, 28), BONE.shade)
    canvas.emboss(box(9, 23, 37, 44, 2), BONE.shifted(1))
    canvas.fill(box(20, 26, 26, 41) | box(15, 31, 31, 36), CRIMSON.base)
    thumb = stroke(5, (37, 41), (33, 35)) | disc(36, 42, 5)
    canvas.fill(thumb.moved(-1, 0), INK)
    canvas.emboss(thumb, SKIN, 1)
    canvas.outline()
    return [canvas]


def key() -> list[Canvas]:
    canvas = Canvas(_SIZE)
    grip = _Grip((27, 45))
    _forearm(canvas, grip, (36, 62))
    bow = disc(0, -8, 7) - disc(0, -8, 3)
    blade = box(-2, -27, 2, -13) | box(-8, -27, 0, -24) | box(-8, -21, 0, -18)
    canvas.emboss(grip(bow | blade), GOLD.shifted(1), 1)
    _fist(canvas, grip)
    canvas.outline()
    return [canvas]


HANDS = (pistol, axe, medkit, key)

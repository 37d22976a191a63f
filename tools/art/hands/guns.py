"""Guns, seen from behind and a little above, each narrowing towards the crosshair."""

from collections.abc import Sequence

from ..canvas import Canvas
from ..motifs import star
from ..palette import COPPER, FIRE, GOLD, IRON, MARBLE, SKIN, SPECTRE, STEEL
from ..shapes import Point, Shape, box, columns, disc, oval, polygon, stroke
from .arm import SIZE, Grip, fist, forearm

_MIDDLE = SIZE / 2


def _receding(near: Point, far: Point) -> Shape:
    """Return a centred trapezium, given the half-width and height of each end."""
    return polygon((-near[0], near[1]), (-far[0], far[1]), far, near)


def _finish(gun: Canvas, grip: Grip, muzzle: float, flash: float) -> Canvas:
    """Ink the gun and put any muzzle flash behind it."""
    gun.outline()
    frame = Canvas(SIZE)
    if flash:
        star(frame, *grip.place(0, muzzle), flash, FIRE)
    frame.paste(gun)
    return frame


def _pistol_frame(grip: Grip, kick: float = 0, flash: float = 0) -> Canvas:
    """Draw the pistol in both hands, its slide thrown back by `kick` pixels."""

    def slide(shape: Shape) -> Shape:
        return grip(shape.moved(0, kick))

    canvas = Canvas(SIZE)
    for side in (-1, 1):
        forearm(canvas, Grip(grip.place(side * 3, 2)), (_MIDDLE + side * 20, 62))
    canvas.emboss(grip(box(-10, -6, 2, 7, 4.5)), SKIN.shifted(-1), 1)
    canvas.emboss(grip(box(-2, -7, 10, 7, 4.5)), SKIN)
    canvas.turn(grip(_receding((3, -16), (2, -24))), IRON.shifted(1), 1)
    canvas.turn(grip(box(-3, -8, 3, 2)), COPPER.shifted(-1), 1)
    canvas.fill(slide(box(-1, -26, 1, -22)), IRON.light)
    canvas.turn(slide(_receding((6, -13), (4, -23))), STEEL, 1.4)
    canvas.fill(slide(_receding((3, -13), (2, -23))), STEEL.glint)
    canvas.fill(slide(box(-6, -13, 6, -5, 1)), STEEL.shade)
    canvas.fill(slide(box(-5, -15, -2, -12).mirrored(0) | box(-2, -11, 2, -5, 1)), IRON.shade)
    thumb = stroke(4.5, (6, 2), (0, 0), (-5, -2))
    canvas.fill(grip(thumb.moved(-1, 1.5) & columns(-7, 4)), SKIN.deep)
    canvas.fill(grip(thumb), SKIN.light)
    return _finish(canvas, grip, -25, flash)


def pistol() -> list[Canvas]:
    return [
        _pistol_frame(Grip((_MIDDLE, 42))),
        _pistol_frame(Grip((_MIDDLE, 40)), kick=2, flash=13),
        _pistol_frame(Grip((_MIDDLE, 37), lean=5, nearness=1.15), kick=2),
        _pistol_frame(Grip((_MIDDLE, 40), lean=2, nearness=1.05)),
    ]


def _shotgun_frame(grip: Grip, flash: float = 0, smoke: float = 0) -> Canvas:
    canvas = Canvas(SIZE)
    forearm(canvas, Grip(grip.place(-8, -8)), (2, 58))
    canvas.turn(grip(_receding((14, 6), (5.5, -21))), COPPER, 2)
    canvas.fill(grip(oval(0, -28, 7.5, 5.5)), GOLD.light)
    canvas.fill(grip(oval(0, -27, 6, 4.5)), GOLD.deep)
    canvas.turn(grip(_receding((7.5, -2), (3, -26)) | disc(0, -26, 3)), STEEL, 1.6)
    canvas.turn(grip(box(-5, -19, 5, -17) | box(-7, -10, 7, -7)), GOLD, 1.6)
    canvas.turn(grip(box(-7, -4, 7, 8, 4)), IRON.shifted(1), 1.6)
    canvas.emboss(grip(stroke(3.4, (8, -1), (11, -8), (9, -11))), IRON.shifted(2), 1)
    canvas.emboss(grip(stroke(5, (-12, -6), (-8.5, -14))), SKIN, 1)
    frame = _finish(canvas, grip, -29, flash)
    if smoke:
        cloud = disc(-0.8, 0.2, 0.7) | disc(0, -0.3, 0.9) | disc(1, 0.1, 0.7)
        frame.underlay(cloud.scaled(smoke).moved(*grip.place(0, -35)), MARBLE.light)
    return frame


def shotgun() -> list[Canvas]:
    return [
        _shotgun_frame(Grip((_MIDDLE, 48))),
        _shotgun_frame(Grip((_MIDDLE, 50), nearness=1.1), flash=18),
        _shotgun_frame(Grip((_MIDDLE + 1, 53), lean=7, nearness=1.4)),
        _shotgun_frame(Grip((_MIDDLE + 1, 53), lean=4, nearness=1.2), smoke=6),
        _shotgun_frame(Grip((_MIDDLE, 51), lean=1, nearness=1.05)),
    ]


def _repeater_frame(grip: Grip, barrels: Sequence[float], crank: float, flash: float = 0) -> Canvas:
    """Draw the barrels at `barrels`, from -1 to 1 across the gun, and the crank at a height."""
    canvas = Canvas(SIZE)
    canvas.fill(grip(_receding((9, -10), (4.5, -30))), IRON.shade)
    for across in barrels:
        barrel = polygon(
            (across * 8 - 2.2, -10),
            (across * 4 - 1.1, -32),
            (across * 4 + 1.1, -32),
            (across * 8 + 2.2, -10),
        )
        canvas.fill(grip(barrel), STEEL.glint if abs(across) < 0.5 else STEEL.base)
    canvas.turn(grip(box(-6.5, -28, 6.5, -25, 1)), GOLD, 1.4)
    canvas.turn(grip(box(-11, -16, 11, 12, 7)), GOLD, 2)
    canvas.emboss(grip(disc(0, -1, 11.5)), SPECTRE.shifted(-1))
    canvas.emboss(grip(disc(0, -2, 3.5)), GOLD, 1)
    canvas.fill(grip(stroke(3, (11, -6), (14, -6), (14, crank))), STEEL.light)
    hand = Grip(grip.place(17, crank), nearness=0.75)
    forearm(canvas, Grip(grip.place(17, crank + 1)), (42, 62))
    fist(canvas, hand)
    return _finish(canvas, grip, -33, flash)


def repeater() -> list[Canvas]:
    three, four = (-0.9, 0, 0.9), (-1, -0.36, 0.36, 1)
    return [
        _repeater_frame(Grip((_MIDDLE, 48)), three, crank=-9),
        _repeater_frame(Grip((_MIDDLE, 50)), four, crank=-14, flash=13),
        _repeater_frame(Grip((_MIDDLE, 49)), three, crank=-4, flash=7),
    ]

"""What is carried in one hand."""

from ..canvas import Canvas
from ..motifs import flame, square_bow, star, triangle_bow
from ..palette import BONE, COPPER, CRIMSON, FIRE, GOLD, INK, SKIN, STEEL, Ramp
from ..shapes import Point, Shape, box, columns, disc, oval, polygon, rows, stroke
from .arm import SIZE, Grip, fist, forearm


def _axe_frame(grip: Grip, elbow: Point, trail: Shape | None = None) -> Canvas:
    canvas = Canvas(SIZE)
    forearm(canvas, grip, elbow)
    canvas.turn(grip(box(-2, -24, 2, 0, 1)), COPPER, 1)
    head = polygon((5, -22), (-4, -22), (-13, -25), (-16, -17), (-13, -8), (-4, -14), (5, -14))
    canvas.ledge(grip(head), CRIMSON.shifted(1))
    canvas.fill(grip(head - head.moved(4, 0) & columns(-20, -8)), STEEL.glint)
    fist(canvas, grip)
    canvas.outline()
    if trail:
        canvas.underlay(trail, STEEL.light)
    return canvas


def axe() -> list[Canvas]:
    sweep = oval(26, 24, 20, 22) - oval(27, 30, 20, 21) & rows(0, 22) & columns(12, 48)
    return [
        _axe_frame(Grip((32, 43)), (40, 60)),
        _axe_frame(Grip((33, 30), lean=-26), (39, 60), sweep),
        _axe_frame(Grip((29, 35), lean=-76), (40, 60)),
        _axe_frame(Grip((32, 44), lean=-26), (40, 62)),
    ]


def medkit() -> list[Canvas]:
    canvas = Canvas(SIZE)
    grip = Grip((34, 41))
    forearm(canvas, grip, (39, 60))
    canvas.fill(box(16, 18, 30, 28, 3) - box(19, 21, 27, 28), BONE.shade)
    canvas.emboss(box(9, 23, 37, 44, 2), BONE.shifted(1))
    canvas.fill(box(20, 26, 26, 41) | box(15, 31, 31, 36), CRIMSON.base)
    thumb = stroke(5, (37, 41), (33, 35)) | disc(36, 42, 5)
    canvas.fill(thumb.moved(-1, 0), INK)
    canvas.emboss(thumb, SKIN, 1)
    canvas.outline()
    return [canvas]


def _key(bow: Shape, metal: Ramp) -> list[Canvas]:
    canvas = Canvas(SIZE)
    grip = Grip((27, 45))
    forearm(canvas, grip, (36, 62))
    blade = box(-2, -27, 2, -13) | box(-8, -27, 0, -24) | box(-8, -21, 0, -18)
    canvas.emboss(grip(bow | blade), metal, 1)
    fist(canvas, grip)
    canvas.outline()
    return [canvas]


def key() -> list[Canvas]:
    return _key(disc(0, -8, 7) - disc(0, -8, 3), GOLD.shifted(1))


def key_silver() -> list[Canvas]:
    return _key(square_bow(7).moved(0, -10), STEEL.shifted(1))


def key_red() -> list[Canvas]:
    return _key(triangle_bow(9).moved(0, -11), CRIMSON.shifted(1))


def _staff_frame(grip: Grip, fire: float, burst: float = 0) -> Canvas:
    canvas = Canvas(SIZE)
    forearm(canvas, grip, (42, 62))
    canvas.turn(grip(polygon((-2, -16), (2, -16), (3.5, 20), (-3.5, 20))), COPPER.shifted(-1), 1.4)
    canvas.fill(grip(disc(0, -21, 5.5)), FIRE.shade if fire else CRIMSON.shade)
    horns = stroke(3, (0, -13), (-6, -16), (-8, -22), (-6, -27)).mirrored(0)
    canvas.emboss(grip(horns | box(-4, -14, 4, -9, 1)), GOLD, 1)
    fist(canvas, grip)
    canvas.outline()
    x, y = grip.place(0, -21)
    if fire:
        flame(canvas, x, y + 5, 10, fire)
    if burst:
        star(canvas, x, y - 3, burst, FIRE)
    return canvas


def staff() -> list[Canvas]:
    return [
        _staff_frame(Grip((31, 43), lean=-16), fire=17),
        _staff_frame(Grip((30, 37), lean=-18, nearness=0.9), fire=17, burst=14),
        _staff_frame(Grip((33, 44), lean=-6, nearness=1.1), fire=0),
        _staff_frame(Grip((32, 44), lean=-13), fire=10),
    ]

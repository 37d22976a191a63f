"""Draws projectiles and impacts, each centred in its frame."""

from .canvas import Canvas
from .palette import AZURE, CRIMSON, FIRE, FROST, MARBLE, Colour
from .shapes import Shape, around, diamond, disc, oval, polygon, union

_SIZE = 32


def _frame(*layers: tuple[Shape, Colour]) -> Canvas:
    """Paint shapes that were drawn around (0, 0), back to front."""
    canvas = Canvas(_SIZE)
    for shape, colour in layers:
        canvas.fill(shape.moved(_SIZE / 2, _SIZE / 2), colour)
    return canvas


def _cloud(radius: float, start: float = 0) -> Shape:
    return (disc(0, 0, 0.7) | around(disc(0, -0.62, 0.38), 7, start)).scaled(radius)


def fireball() -> list[Canvas]:
    tongue = polygon((-5, -5), (3, -11), (4, -5))
    return [
        _frame(
            (disc(0, 0, 8.5) | around(tongue, 6, spin), FIRE.shade),
            (disc(0, 0, 7), FIRE.base),
            (_cloud(6, spin), FIRE.light),
            (disc(0, 0, core), FIRE.glint),
        )
        for spin, core in ((0, 3.5), (30, 4.2))
    ]


def orb() -> list[Canvas]:
    """Draw a ball of frost, whose four points tell it from a fireball in any colours."""
    return [
        _frame(
            (disc(0, 0, 8) | around(diamond(0, 0, 4.5, 13), 4, spin), FROST.shade),
            (disc(0, 0, 6.5), FROST.base),
            (around(diamond(0, 0, 3, 11), 4, spin), FROST.light),
            (disc(0, 0, 4), FROST.glint),
        )
        for spin in (0, 45)
    ]


def bolt() -> list[Canvas]:
    """Draw a bolt of lightning, as a zigzag through a spark."""
    zigzag = polygon((6, -15), (-9, 3), (-2, 3), (-6, 15), (9, -3), (2, -3))
    return [
        _frame(
            (around(diamond(0, 0, 5, 11), 3, spin), AZURE.base),
            (_cloud(7, spin), AZURE.light),
            (zigzag.turned(spin), FROST.light),
            (zigzag.turned(spin).scaled(0.7) | disc(0, 0, 4), FROST.glint),
        )
        for spin in (0, 50, -10, -70)
    ]


def blast() -> list[Canvas]:
    ring = _cloud(15.5, 10) - _cloud(7.5, 35)
    return [
        _frame((around(diamond(0, 0, 4, 10), 8), FIRE.light), (disc(0, 0, 5.5), FIRE.glint)),
        _frame((_cloud(13.5), FIRE.base), (_cloud(11, 25), FIRE.light), (_cloud(7), FIRE.glint)),
        _frame(
            (ring, FIRE.shade),
            (ring & _cloud(13, 10), FIRE.base),
            (ring & _cloud(10, 35), FIRE.light),
        ),
        _frame(
            (around(oval(0, -13, 4, 2.8), 7, 10), MARBLE.shade),
            (around(disc(0, -11.5, 1.6), 7, 14), FIRE.shade),
        ),
    ]


def puff() -> list[Canvas]:
    return [
        _frame(
            (_cloud(5), MARBLE.base),
            (around(diamond(0, 0, 2, 7.5), 4), FIRE.light),
            (disc(0, 0, 2.5), FIRE.glint),
        ),
        _frame(
            (_cloud(7), MARBLE.base),
            (_cloud(4.5).moved(-1, -1), MARBLE.light),
            (disc(0, 0, 1.5), FIRE.base),
        ),
        _frame((around(disc(0, -5, 2.3), 5, 15), MARBLE.base)),
    ]


def _drops(spread: float, size: float, fall: float) -> Shape:
    """Return uneven drops, since an even ring of them looks like a flower."""
    flung = ((-1, -0.5, 1), (-0.2, -1, 0.7), (0.9, -0.7, 0.85), (1, 0.5, 0.65), (-0.5, 0.8, 0.8))
    return union(disc(x * spread, y * spread + fall, size * share) for x, y, share in flung)


def blood() -> list[Canvas]:
    return [
        _frame(
            (_drops(3.4, 3, 0) | disc(0, 0, 4), CRIMSON.base), (_drops(1.5, 2.4, 0), CRIMSON.light)
        ),
        _frame((oval(0, 3, 2, 4), CRIMSON.base), (_drops(5.4, 2.4, 0), CRIMSON.light)),
        _frame((_drops(6, 2, 1) | oval(1, 4, 1.5, 3), CRIMSON.base)),
    ]


EFFECTS = (fireball, orb, bolt, blast, puff, blood)

"""The outlines of rooms. Each is centred on 0,0 and reaches `a` cells across and `b` down."""

from collections.abc import Callable

from termcast.generate.cells import Cell, around
from termcast.generate.dice import Dice

Shape = Callable[[int, int, Dice], list[Cell]]


def box(a: int, b: int, _dice: Dice) -> list[Cell]:
    return [(x, y) for y in range(-b, b + 1) for x in range(-a, a + 1)]


def octagon(a: int, b: int, dice: Dice) -> list[Cell]:
    cut = (min(a, b) + 1) // 2
    return [(x, y) for x, y in box(a, b, dice) if abs(x) + abs(y) <= a + b - cut]


def oval(a: int, b: int, dice: Dice) -> list[Cell]:
    return [(x, y) for x, y in box(a, b, dice) if _in_ellipse(x, y, a, b)]


def cross(a: int, b: int, dice: Dice) -> list[Cell]:
    cut = 2 if min(a, b) < 6 else 3
    return [(x, y) for x, y in box(a, b, dice) if abs(x) <= a - cut or abs(y) <= b - cut]


def ell(a: int, b: int, dice: Dice) -> list[Cell]:
    return [(x, y) for x, y in box(a, b, dice) if x <= 1 or y <= 1]


def tee(a: int, b: int, dice: Dice) -> list[Cell]:
    return [(x, y) for x, y in box(a, b, dice) if y <= 1 or abs(x) <= max(1, a - 2)]


def apse(a: int, b: int, dice: Dice) -> list[Cell]:
    """Return a box whose north end is round."""
    return [(x, y) for x, y in box(a, b, dice) if y > a - b or _in_ellipse(x, y + b - a, a, a)]


def cavern(a: int, b: int, dice: Dice) -> list[Cell]:
    """Return round hollows that run together, smoothed by one step of a cellular automaton."""
    hollows = [(0, 0, 3)] + [
        (across * dice.between(1, a - 2), down * dice.between(1, b - 2), dice.between(2, 3))
        for across, down in dice.shuffled([(-1, -1), (1, -1), (-1, 1), (1, 1)])[:3]
    ]
    cells = box(a + 1, b + 1, dice)
    rough = {(x, y) for x, y in cells for u, v, r in hollows if _in_ellipse(x - u, y - v, r, r)}
    return [cell for cell in cells if sum(near in rough for near in (cell, *around(cell))) >= 5]


def _in_ellipse(x: int, y: int, a: int, b: int) -> bool:
    """Is the cell in the ellipse? The radii get half a cell more, so that its ends are flat."""
    wide, long = 2 * a + 1, 2 * b + 1
    return (2 * x * long) ** 2 + (2 * y * wide) ** 2 <= (wide * long) ** 2

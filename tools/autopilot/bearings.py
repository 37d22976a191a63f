"""How far off things are, and how to turn to them."""

from math import sqrt
from typing import Protocol

from termcast.game.angles import bearing, turn_between
from termcast.game.character import Character
from termcast.game.collision.terrain import gap_squared
from termcast.game.command import TURN_RATE

HOLD = 6  # ticks for each decision, which keeps a script short


class Thing(Protocol):
    @property
    def x(self) -> float: ...
    @property
    def y(self) -> float: ...


def gap(one: Thing, other: Thing) -> float:
    return sqrt(gap_squared(one.x, one.y, other.x, other.y))


def angle_off(me: Character, x: float, y: float) -> int:
    return turn_between(me.angle, bearing(x - me.x, y - me.y))


def turn_by(angle: int) -> int:
    """For each tick of a decision, and no faster than the keys turn."""
    return max(-TURN_RATE, min(TURN_RATE, round(angle / HOLD / 10) * 10))

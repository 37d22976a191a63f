"""Whole-number angles, so that the game turns alike on every machine.

An angle is in hundredths of a degree, clockwise from north. x grows east and y south.
"""

import math
from bisect import bisect_left

DEGREE = 100
QUARTER_TURN = 90 * DEGREE
HALF_TURN = 2 * QUARTER_TURN
FULL_TURN = 4 * QUARTER_TURN

# Maths libraries disagree on a sine's last bit; rounding away 23 more bits hides that.
_SINE_STEPS = 2**30


def sine_table() -> list[float]:
    """List the sine of every angle, rounded so as to be the same on every machine."""
    rising = [
        round(math.sin(math.pi * angle / HALF_TURN) * _SINE_STEPS) / _SINE_STEPS
        for angle in range(QUARTER_TURN + 1)
    ]
    half = rising + rising[-2:0:-1]
    return half + [0.0 - sine for sine in half]  # `-sine` would give a −0.0


_SINES = sine_table()


def from_degrees(degrees: float) -> int:
    return round(degrees * DEGREE)


def direction(angle: int) -> tuple[float, float]:
    """Give the unit vector of an angle."""
    return _SINES[angle % FULL_TURN], _SINES[(angle - QUARTER_TURN) % FULL_TURN]


def tangent(angle: int) -> float:
    return _SINES[angle % FULL_TURN] / _SINES[(angle + QUARTER_TURN) % FULL_TURN]


_TANGENTS = [tangent(angle) for angle in range(QUARTER_TURN)]


def bearing(dx: float, dy: float) -> int:
    """Give the angle of a vector, as atan2 would, but from the table."""
    acute = bisect_left(_TANGENTS, abs(dx / dy)) if dy else QUARTER_TURN
    angle = acute if dy < 0 else HALF_TURN - acute
    return angle if dx >= 0 else -angle % FULL_TURN


def turn_between(start: int, end: int) -> int:
    """Give the shortest turn from one angle to another, which is clockwise if positive."""
    return (end - start + HALF_TURN) % FULL_TURN - HALF_TURN


def compass_point(angle: int, points: int) -> int:
    """Give the nearest of so many evenly spaced directions, counted clockwise from north."""
    return (angle * points + HALF_TURN) // FULL_TURN % points

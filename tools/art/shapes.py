"""Flat shapes that combine like sets: `a | b`, `a & b` and `a - b`.

A shape is only a test of whether a point lies inside it, so it can be moved, turned and
mirrored without loss before it meets a pixel. x runs right and y runs down.
"""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

Grid = NDArray[np.float64]
Mask = NDArray[np.bool_]
Point = tuple[float, float]


@dataclass(frozen=True)
class Shape:
    contains: Callable[[Grid, Grid], Mask]

    def __or__(self, other: "Shape") -> "Shape":
        return union((self, other))

    def __and__(self, other: "Shape") -> "Shape":
        return Shape(lambda x, y: self.contains(x, y) & other.contains(x, y))

    def __sub__(self, other: "Shape") -> "Shape":
        return Shape(lambda x, y: self.contains(x, y) & ~other.contains(x, y))

    def moved(self, right: float, down: float) -> "Shape":
        return Shape(lambda x, y: self.contains(x - right, y - down))

    def turned(self, degrees: float, pivot: Point = (0, 0)) -> "Shape":
        """Return this shape turned clockwise."""
        cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))

        def contains(x: Grid, y: Grid) -> Mask:
            x, y = x - pivot[0], y - pivot[1]
            return self.contains(pivot[0] + x * cos + y * sin, pivot[1] - x * sin + y * cos)

        return Shape(contains)

    def scaled(self, factor: float) -> "Shape":
        """Return this shape grown about (0, 0)."""
        return Shape(lambda x, y: self.contains(x / factor, y / factor))

    def tiled(self, period: float = 64) -> "Shape":
        """Return this shape with a copy one period away on every side, so that it wraps."""
        laps = (-period, 0, period)
        return union(self.moved(right, down) for right in laps for down in laps)

    def mirrored(self, axis: float = 32) -> "Shape":
        """Return this shape together with its reflection in the vertical line at `axis`."""
        return self | Shape(lambda x, y: self.contains(2 * axis - x, y))


def union(shapes: Iterable[Shape]) -> Shape:
    parts = tuple(shapes)
    return Shape(lambda x, y: np.logical_or.reduce([part.contains(x, y) for part in parts]))


def around(shape: Shape, count: int, start: float = 0) -> Shape:
    """Return copies of a shape, turned evenly round (0, 0) from `start` degrees."""
    return union(shape.turned(start + 360 * index / count) for index in range(count))


def rows(top: float, bottom: float) -> Shape:
    return Shape(lambda _, y: (top <= y) & (y < bottom))


def columns(left: float, right: float) -> Shape:
    return Shape(lambda x, _: (left <= x) & (x < right))


def box(left: float, top: float, right: float, bottom: float, radius: float = 0) -> Shape:
    def contains(x: Grid, y: Grid) -> Mask:
        across = x - np.clip(x, left + radius, right - radius)
        down = y - np.clip(y, top + radius, bottom - radius)
        inside: Mask = across**2 + down**2 <= radius**2
        return inside

    return Shape(contains)


def oval(centre_x: float, centre_y: float, radius_x: float, radius_y: float) -> Shape:
    return Shape(
        lambda x, y: ((x - centre_x) / radius_x) ** 2 + ((y - centre_y) / radius_y) ** 2 <= 1
    )


def disc(centre_x: float, centre_y: float, radius: float) -> Shape:
    return oval(centre_x, centre_y, radius, radius)


def diamond(centre_x: float, centre_y: float, radius_x: float, radius_y: float) -> Shape:
    return Shape(lambda x, y: abs(x - centre_x) / radius_x + abs(y - centre_y) / radius_y <= 1)


def polygon(*corners: Point) -> Shape:
    def contains(x: Grid, y: Grid) -> Mask:
        inside = np.zeros(x.shape, np.bool_)
        for (x0, y0), (x1, y1) in pairwise((*corners, corners[0])):
            if y0 != y1:
                inside ^= ((y0 > y) != (y1 > y)) & (x < x0 + (y - y0) * (x1 - x0) / (y1 - y0))
        return inside

    return Shape(contains)


def stroke(width: float, *points: Point) -> Shape:
    """Return a line through `points`, with round ends and corners."""

    def segment(start: Point, end: Point) -> Shape:
        run, rise = end[0] - start[0], end[1] - start[1]

        def contains(x: Grid, y: Grid) -> Mask:
            x, y = x - start[0], y - start[1]
            along = np.clip((x * run + y * rise) / (run**2 + rise**2), 0, 1)
            return (x - along * run) ** 2 + (y - along * rise) ** 2 <= (width / 2) ** 2

        return Shape(contains)

    return union(segment(start, end) for start, end in pairwise(points))


EVERYWHERE = rows(-math.inf, math.inf)

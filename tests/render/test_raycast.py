import math
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from termcast.level.collision_grid import CollisionGrid
from termcast.render.raycast import EAST, NORTH, SOUTH, WEST, cast

ANGLES = st.floats(0, math.tau).map(lambda angle: (math.sin(angle), -math.cos(angle)))
SPECIAL = st.sampled_from(
    [(x, y) for x in (-1, -0.5, 0, 0.5, 1) for y in (-1, -0.5, 0, 0.5, 1) if x or y]
)
WITHIN_CELL = st.sampled_from([0.25, 0.5, 0.75]) | st.floats(0.01, 0.99)


def scalar_dda(walls, x, y, dx, dy):
    """The textbook algorithm in exact arithmetic. At a corner, the faster axis goes first."""
    x, y, dx, dy = map(Fraction, (x, y, dx, dy))
    column, row = math.floor(x), math.floor(y)
    while True:
        to_x = (column + (dx > 0) - x) / dx if dx else math.inf
        to_y = (row + (dy > 0) - y) / dy if dy else math.inf
        if to_x < to_y or (to_x == to_y and abs(dx) >= abs(dy)):
            column, depth, face = column + (1 if dx > 0 else -1), to_x, EAST if dx > 0 else WEST
        else:
            row, depth, face = row + (1 if dy > 0 else -1), to_y, SOUTH if dy > 0 else NORTH
        if not (0 <= row < len(walls) and 0 <= column < len(walls[0])) or walls[row][column]:
            return float(depth), (column + 0.5, row + 0.5), face


def hits_in(walls, x, y, rays, doors=None, opened=None):
    none = np.zeros_like(walls)
    shape = CollisionGrid.of(walls, none if doors is None else doors, none)
    return shape, cast(shape, x, y, np.array(rays, float).T, 1e6, opened or {})


@settings(max_examples=300)
@given(
    st.integers(0, 9999),
    st.sampled_from([0, 0.03, 0.3]),
    WITHIN_CELL,
    WITHIN_CELL,
    st.lists(SPECIAL | ANGLES, min_size=1, max_size=8),
)
def test_rays_equal_a_scalar_dda(seed, density, within_x, within_y, rays):
    walls = np.random.default_rng(seed).random((41, 61)) < density
    walls[20, 30] = False
    x, y = 30 + within_x, 20 + within_y
    shape, hits = hits_in(walls, x, y, rays)
    for number, (dx, dy) in enumerate(rays):
        found = (
            pytest.approx(hits.depth[number], abs=1e-6),
            shape.centre(hits.cell[number]),
            hits.face[number],
        )
        exact = (dx * 2, dy * 2) == (round(dx * 2), round(dy * 2)) and (x * 4, y * 4) == (
            round(x * 4),
            round(y * 4),
        )
        # A ray that misses a corner by less than rounding may go either side of it.
        nudges = [(0, 0)] if exact else [(0, 0), (1e-9, 0), (-1e-9, 0), (0, 1e-9), (0, -1e-9)]
        assert found in [scalar_dda(walls, x + nx, y + ny, dx, dy) for nx, ny in nudges]


@pytest.mark.parametrize("dy", [0, 1e-4, -3e-4, 0.001])
def test_a_very_long_hall(dy):
    walls = np.zeros((3, 4096), bool)
    shape, hits = hits_in(walls, 0.5, 1.5, [(1, dy)])
    assert (pytest.approx(hits.depth[0]), shape.centre(hits.cell[0]), hits.face[0]) == scalar_dda(
        walls, 0.5, 1.5, 1, dy
    )


def test_no_ray_slips_through_a_diagonal_seam():
    walls = np.eye(9, dtype=bool)[::-1].copy()
    _, hits = hits_in(walls, 2.5, 3.5, [(1, 1), (1, 1 + 1e-15), (1 + 1e-15, 1)])
    assert hits.depth == pytest.approx([1.5] * 3)


@pytest.mark.parametrize(("slid", "depths"), [(0, [1, 1]), (0.5, [2.5, 1]), (1, [2.5, 2.5])])
def test_a_door_is_mid_cell_and_shows_what_is_behind_it(slid, depths):
    walls, doors = np.zeros((3, 3), bool), np.zeros((3, 3), bool)
    walls[1, ::2] = doors[1, 1] = True
    _, hits = hits_in(walls, 1.5, 2.5, [(-0.1, -1), (0.1, -1)], doors, {12: slid})
    assert hits.depth == pytest.approx(depths)

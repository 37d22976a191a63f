import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from termcast.game import angles
from termcast.game.rng import Rng
from tests.support.play import play

HALL = "\n".join(
    [
        "1" * 21,
        *["1" + "0" * 19 + "1"] * 9,
        "1000000000N0000000001",
        *["1" + "0" * 19 + "1"] * 9,
        "1" * 21,
    ]
)


@pytest.mark.parametrize(
    ("spawn", "dir", "plane"),
    [
        ("N", [0, -1], [0.66, 0]),
        ("S", [0, 1], [-0.66, 0]),
        ("W", [-1, 0], [0, -0.66]),
        ("E", [1, 0], [0, 0.66]),
    ],
)
def test_spawn(shop, spawn, dir, plane):
    player = shop.game(f"1111\n10{spawn}1\n1111").state()["characters"][0]
    assert [player[name] for name in ("symbol", "x", "y", "dir", "plane")] == [
        spawn,
        2.5,
        1.5,
        dir,
        plane,
    ]


def test_the_camera_basis_survives_any_amount_of_turning(shop):
    world = shop.world(HALL, "FOV 90")
    play(world, "20000 turn=7.77")
    (dx, dy), (px, py) = world.player.dir, world.player.plane
    assert (math.hypot(dx, dy), math.hypot(px, py), dx * px + dy * py) == pytest.approx(
        (1, 1, 0), abs=1e-8
    )


def test_a_view_is_at_most_160_degrees_wide(shop):
    plane = shop.world(HALL, "FOV 360").player.plane
    assert plane == pytest.approx((math.tan(math.radians(80)), 0))


def test_what_comes_into_view_is_explored(shop):
    world = shop.world(HALL)
    seen, behind = world.explored[world.player], world.level.collision.index(10.5, 15.5)
    play(world, "10")
    assert not seen[behind]
    play(world, "10 turn=18;10")
    assert seen[behind]


@pytest.mark.parametrize(
    ("script", "distance"),
    [
        ("60 forward", 4),
        ("60 back", 4),
        ("60 strafe-left", 4),
        ("60 forward strafe-right", 4),
        ("60 forward sprint", 6),
        ("60 sprint", 6),
        ("60 forward speed=0.25", 1),
        ("60 forward back", 0),
    ],
)
def test_speeds(shop, script, distance):
    world = shop.world(HALL)
    play(world, script)
    assert math.dist((world.player.x, world.player.y), (10.5, 10.5)) == pytest.approx(distance)


def test_a_second_turns_half_round_and_right_is_clockwise(shop):
    world = shop.world(HALL)
    play(world, "30 turn-right")
    assert world.player.dir == (1, 0)
    play(world, "30 turn-right")
    assert world.player.dir == (0, 1)


def test_a_body_slides_along_a_wall(shop):
    world = shop.world("1111111\n1N00001\n1111111")
    play(world, "1 turn=45;60 forward")
    assert (world.player.x, world.player.y) == pytest.approx((1.5 + 4 * math.sqrt(0.5), 1.25))


def test_a_diagonal_seam_cannot_be_crossed(shop):
    world = shop.world("1111\n1101\n1N11\n1111")
    play(world, "1 turn=45;200 sprint")
    assert (world.player.x, world.player.y) == (1.75, 2.25)


@pytest.mark.parametrize(("hard", "y"), [("TRUE", 3), ("FALSE", 1.25)])
def test_billboards_block_if_hard(shop, hard, y):
    world = shop.world("111\n101\n1b1\n1N1\n111", "b_TYPE BILLBOARD", f"b_HARD {hard}")
    play(world, "90 forward")
    assert world.player.y == pytest.approx(y)


@pytest.mark.parametrize("towards", [-2, 2])
def test_no_last_bit_of_a_sine_can_change_the_table(monkeypatch, towards):
    table, sin = angles.sine_table(), math.sin
    monkeypatch.setattr(
        math, "sin", lambda x: math.nextafter(math.nextafter(sin(x), towards), towards)
    )
    assert angles.sine_table() == table


@given(st.integers(0, angles.FULL_TURN - 1))
def test_bearing_undoes_direction(angle):
    assert abs(angles.turn_between(angle, angles.bearing(*angles.direction(angle)))) <= 1


def test_the_dice_never_change():
    rng = Rng(0)
    assert [rng.below(1000) for _ in range(4)] == [78, 101, 605, 401]

"""The autopilot, on maps that each ask one thing of it."""

import textwrap
from pathlib import Path
from random import Random

import pytest

from termcast.game.rules import GameRules
from termcast.game.tick import tick
from termcast.game.world import World
from termcast.level.options import ValidationOptions
from termcast.level.validate import check
from tests.support.maps import HEADER
from tools.autopilot import Autopilot

KIT = "INCLUDE assets/spire.legend", "0_INVENTORY p", "AMMO 30"


def flown(grid, *lines, dodges=True):
    text = "\n".join([HEADER, *KIT, *lines, textwrap.dedent(grid)])
    world = World(check(Path("map.cub"), ValidationOptions(), text).level, GameRules())
    pilot = Autopilot(world, Random(0), dodges)
    while not (world.exit or world.player.dead) and world.ticks < 2400:
        pilot.observe(tick(world, {world.player: pilot.command()}))
    return world


def test_it_calls_a_lift_down_and_rides_it_both_ways():
    grid = """
        111111111
        XKE000001
        1111111k1
        111111111
        ZONES
        .........
        .....Luu.
        .......u."""
    lift = "ZONE_L_FLOOR 1", "ZONE_L_FLOOR_TO 0", "ZONE_u_FLOOR 1"
    assert flown(grid, *lift).exit


def test_it_presses_the_far_switch_before_it_drops_to_the_near_key():
    grid = """
        11111111111
        !00000E0kKX
        11111111111
        ZONES
        ...........
        ........pp."""
    assert flown(grid, "!_SENDS go", "X_AWAITS go", "ZONE_p_FLOOR -1", "ZONE_p_CEILING 1").exit


def test_it_goes_round_a_floor_that_hurts_unless_it_must_cross():
    grid = """
        1111111
        1E0000X
        10{}0001
        1111111
        ZONES
        .......
        ..v...."""
    around, across = (flown(grid.format(cell), "ZONE_v_DAMAGE 30") for cell in "01")
    assert around.exit and around.player.health == 100
    assert across.exit and across.player.health < 100


def test_it_knows_no_secret_door():
    assert not flown("111111\n1E0D0X\n111111", "D_SECRET TRUE").exit


def test_it_shoots_a_barrel_and_a_bloat_from_afar():
    world = flown("11111111111111\n100E%000000O0X\n11111111111111")
    assert world.exit and world.player.health == 100


def test_it_kills_a_knight_after_one_blow():
    world = flown("11111111\n1E000J0X\n11111111", "J_FACING W", "J_MAX_HEALTH 60")
    assert world.exit and world.player.health == 90


def test_it_finds_a_line_on_a_marksman_that_it_cannot_reach():
    grid = """
        11111111
        XE000001
        11111001
        1G000001
        11111111
        ZONES
        ........
        ........
        ........
        .u......"""
    assert flown(grid, "G_SENDS go", "X_AWAITS go", "ZONE_u_FLOOR 0.3").exit


def test_it_makes_room_for_a_key():
    medkits = (f"{slot}_INVENTORY h" for slot in range(1, 9))
    assert flown("11111111\n1E00k0KX\n11111111", *medkits).exit


@pytest.mark.parametrize("monster", "GLB")
def test_it_dodges_a_windup_that_hits_one_who_stands(monster):
    grid = "\n".join(["1" * 11, *["1" + "0" * 9 + "1"] * 7, "1" * 11])
    grid = grid[:48] + f"X000E0{monster}0001" + grid[59:]
    lines = "INCLUDE assets/endless.legend", f"{monster}_FACING W", f"{monster}_MAX_HEALTH 200"
    dodger, stander = (flown(grid, *lines, dodges=each).player for each in (True, False))
    assert stander.health < dodger.health == 100

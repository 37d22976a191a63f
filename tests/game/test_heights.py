"""Steps, ledges, lifts and floors that hurt."""

import random

import pytest

from termcast.game.command import Command
from termcast.game.tick import tick
from tests.support.maps import CAST
from tests.support.play import kinds, play


def zones(**heights):
    """Floors, all under one high ceiling."""
    return [
        f"ZONE_{symbol}_{key}"
        for symbol, floor in {"h": 0, **heights}.items()
        for key in (f"FLOOR {floor}", "CEILING 5")
    ]


def corridor(cells, overlay):
    wall = "1" * (len(cells) + 2)
    return f"{wall}\n1{cells}1\n{wall}\nZONES\n\n.{overlay}"


@pytest.mark.parametrize(
    ("lines", "passes"),
    [
        (["ZONE_a_FLOOR 0.25"], True),
        (["ZONE_a_FLOOR 0.26", "ZONE_a_CEILING 3"], False),
        (["ZONE_a_CEILING 0.75"], True),
        (["ZONE_a_CEILING 0.74"], False),
        (["ZONE_a_FLOOR -3", "ZONE_a_CEILING 1"], True),
        (["ZONE_a_FLOOR -0.5"], False),  # its ceiling is then 0.5 above our feet
        (["ZONE_a_FLOOR -0.5", "ZONE_a_C SKY"], True),
    ],
)
def test_a_body_climbs_a_quarter_and_needs_three_quarters(shop, lines, passes):
    world = shop.world(corridor("E000", "..aa"), *lines)
    play(world, "60 forward")
    assert world.player.x == (4.75 if passes else 2.75)
    assert world.player.health == 100


def test_heights_that_floats_cannot_hold_still_make_a_step(shop):
    world = shop.world(corridor("E00", "abc"), *zones(a=0.3, b=0.55, c=0.8))
    play(world, "60 forward")
    assert world.player.z == 0.8


def test_the_eye_eases_over_a_step_and_state_gives_the_feet(shop):
    game = shop.game(corridor("E00", "haa"), *zones(a=0.25))
    me, eyes = game._playthrough.world.player, []
    for _ in range(40):
        game.run("1 forward")
        eyes.append(me.z + me.z_lag)
    assert game.state()["characters"][0]["z"] == eyes[-1] == 0.25
    assert eyes == sorted(eyes) and len(set(eyes)) > 6


def test_nobody_crosses_the_corner_between_two_pits(shop):
    grid = "1111\n1N01\n1001\n1111\nZONES\n\n.hp\n.ph"
    world = shop.world(grid, *zones(p=-1))
    world.player.angle = 13500
    play(world, "60 forward")
    assert world.player.z == -1


@pytest.mark.parametrize("seed", range(12))
def test_no_body_is_ever_inside_a_step_or_under_too_low_a_ceiling(shop, seed):
    dice = random.Random(seed)
    lines = [*zones(a=0.25, b=0.5, p=-0.5, l=0), "ZONE_l_FLOOR_TO 1", "ZONE_w_CEILING 0.8"]
    lines += ["ZONE_c_CEILING 1", "ZONE_c_FLOOR_TO 0.9"]  # it would crush
    overlay = ["".join(dice.choice("hhhaabplwc") for _ in range(7)) for _ in range(7)]
    grid = ["1111111", "1Z000Z1", "1000001", "100N001", "10b0001", "1H000Z1", "1111111"]
    world = shop.world("\n".join([*grid, "ZONES", *overlay]), CAST, "MAX_HEALTH 99999", *lines)
    for step in range(900):
        if step % 15 == 0:
            command = Command(1, dice.randint(-1, 1), turn=dice.randint(-500, 500), sprint=True)
        before = [who.z for who in world.characters]
        tick(world, {world.player: command._replace(interact=step % 40 == 0)})
        for who, z in zip(world.characters, before, strict=True):
            assert world.terrain.is_floor(who.x, who.y)
            assert who.z == world.terrain.floor_at(who.x, who.y) <= z + 0.27
            settled = world.terrain.settle(who.x, who.y)
            assert settled == pytest.approx((who.x, who.y)) or world.terrain.in_prop(*settled)


LIFT = *zones(l=0, t=2), "ZONE_l_FLOOR_TO 2"


def test_a_lift_carries_its_rider_waits_and_goes_home_two_seconds_after(shop):
    world = shop.world(corridor("E000", "hltt"), *LIFT)
    (lift,) = world.floors.values()
    play(world, "8 forward; 59")
    assert world.player.z == lift.height == 1
    play(world, "600")
    assert world.player.z == 2
    play(world, "15 forward; 115")
    assert lift.height == 2
    play(world, "130")
    assert (lift.height, world.player.z) == (0, 2)


def test_a_lift_comes_when_it_is_called_and_takes_the_caller_to_its_other_end(shop):
    world = shop.world(corridor("000W", "hltt"), *LIFT)
    play(world, "15 forward; 1 interact; 125; 15 forward")
    assert world.player.z > 1.8
    play(world, "200")
    assert world.player.z == 0
    play(world, "1 interact; 125")
    assert world.player.z == 2


def test_two_lifts_of_one_zone_move_apart(shop):
    world = shop.world(corridor("E000", "hltl"), *LIFT)
    play(world, "10 forward; 130")
    assert sorted(lift.height for lift in world.floors.values()) == [0, 2]


def test_a_floor_does_not_rise_into_the_ceiling_while_someone_is_on_it(shop):
    lines = "ZONE_a_CEILING 1", "ZONE_a_FLOOR_TO 1", "ZONE_a_SENDS shut", "ZONE_a_AWAITS shut"
    world = shop.world(corridor("E000", ".a.."), *lines)
    play(world, "15 forward; 300")
    assert world.player.z == 0
    play(world, "25 forward; 70; 60 back")
    assert world.player.x == 3.25


def test_a_floor_takes_its_damage_each_second_whatever_the_armour(shop):
    world = shop.world(corridor("E0", "aa"), "ZONE_a_DAMAGE 7", difficulty="hard")
    world.player.armour = 50
    play(world, "180")
    assert (world.player.health, world.player.armour) == (79, 50)
    assert kinds(play(world, "900"), "death") == ["death"]


def hunt(shop, grid, *lines, seconds=15):
    world = shop.world(
        grid, CAST, "MAX_HEALTH 9999", "Z_FOV 360", "0_INVENTORY p", "AMMO 9", *lines
    )
    play(world, f"1 use; {60 * seconds}")
    return world.monsters[0], world.player.health < 9999


@pytest.mark.parametrize(
    ("overlay", "arrives"),
    [("cbahhh", True), ("hhhttt", True), ("tthhhh", False), ("ttlhhh", True), ("hhdhhh", False)],
    ids=["up stairs", "down a ledge", "not up a ledge", "up a lift", "not through harm"],
)
def test_a_monster_takes_any_way_that_is_safe(shop, overlay, arrives):
    lines = *LIFT, *zones(a=0.25, b=0.5, c=0.75, d=0)[2:], "ZONE_d_DAMAGE 5"
    monster, has_struck = hunt(shop, corridor("W0000Z", overlay), *lines)
    assert (has_struck, monster.health) == (arrives, 60)


def test_a_monster_calls_a_lift_that_is_away(shop):
    lines = *zones(l=2, t=2), "ZONE_l_FLOOR_TO 0"
    assert hunt(shop, corridor("W0000Z", "ttlhhh"), *lines)[1]


def test_a_monster_goes_round_harm_and_leaves_it_if_it_starts_there(shop):
    grid = "111111\n1W00Z1\n100001\n111111\nZONES\n\n..d.d"
    monster, has_struck = hunt(shop, grid, "ZONE_d_DAMAGE 4")
    assert has_struck and monster.health > 54


@pytest.mark.parametrize("symbol", "GC")
def test_a_marksman_shoots_from_above_and_stays_there(shop, symbol):
    grid = (
        f"1111111111\n1W0000000{symbol}1\n10000000001\n11111111111\nZONES\n\n.hhhhhhhtt\n.hhhhhhhtt"
    )
    monster, has_struck = hunt(shop, "1" + grid, *zones(t=2), f"{symbol}_FOV 360")
    assert has_struck and monster.z == 2


@pytest.mark.parametrize("weapon", "pu")
@pytest.mark.parametrize(
    ("overlay", "is_hit"),
    [("hhhhht", True), ("hhhhpp", True), ("hhlhhh", True), ("hhthhh", False), ("hhbhhh", False)],
    ids=["up", "down", "over a low wall", "not through a high one", "nor through a lintel"],
)
def test_aim_finds_the_height_by_itself(shop, weapon, overlay, is_hit):
    lines = *zones(t=1.5, p=-0.5, l=0.55), "ZONE_b_CEILING 0.2", "Z_CONTROLLER NONE", "AMMO 9"
    world = shop.world(corridor("E0000Z", overlay), CAST, f"0_INVENTORY {weapon}", *lines)
    play(world, "1 use; 60")
    assert (world.monsters[0].health < 60) == is_hit


@pytest.mark.parametrize(("ceiling", "is_hit"), [("SKY", True), ("9,9,9", False)])
def test_out_of_doors_a_shot_clears_a_wall(shop, ceiling, is_hit):
    lines = "ZONE_t_FLOOR 2", f"ZONE_t_C {ceiling}", "Z_CONTROLLER NONE", "AMMO 9", "0_INVENTORY p"
    world = shop.world(corridor("E010Z", "tt.tt"), CAST, *lines)
    play(world, "1 use")
    assert (world.monsters[0].health < 60) == is_hit


def test_an_axe_does_not_reach_up_a_ledge(shop):
    lines = *zones(t=1.5), "Z_CONTROLLER NONE", "0_INVENTORY w"
    world = shop.world(corridor("EZ", "ht"), CAST, *lines)
    play(world, "1 use")
    assert world.monsters[0].health == 60


def test_what_the_dead_drop_stays_on_their_ledge_and_cannot_be_taken_from_below(shop):
    lines = *zones(t=0.6), "Z_CONTROLLER NONE", "Z_DROP k", "Z_FACING W", "0_INVENTORY w"
    world = shop.world(corridor("EZ", "ht"), CAST, *lines)
    world.bodies.put(world.monsters[0], 2.05, 1.5)
    play(world, "40 use; 30 forward")
    assert [drop.x for drop in world.drops] == [2.05]

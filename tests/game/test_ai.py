import math
import random
from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from termcast.game.ai.senses import notice
from termcast.game.aiming import target_of
from termcast.game.command import Command
from termcast.game.tick import tick
from tests.support.maps import CAST, Workshop
from tests.support.play import kinds, play

LANE = "111\n1Z1\n" + "101\n" * 5 + "1N1\n111"
TOUGH = "MAX_HEALTH 9999"


def lane(cells):
    """A zombie so many cells north of the player."""
    return "111\n1Z1\n" + "101\n" * (cells - 1) + "1N1\n111"


def gap(one, other):
    return math.dist((one.x, one.y), (other.x, other.y))


@pytest.mark.parametrize(
    ("grid", "facing", "notices"),
    [(LANE, "S", True), (LANE, "N", False), (LANE.replace("101", "1D1", 1), "S", False)],
)
def test_it_notices_a_player_in_its_view_with_a_clear_line(shop, grid, facing, notices):
    world = shop.world(grid, CAST, f"Z_FACING {facing}")
    play(world, "60")
    assert (world.monsters[0].ai.prey == 0) == notices


@pytest.mark.parametrize(("cells", "notices"), [(24, True), (25, False)])
def test_it_sees_24_cells(shop, cells, notices):
    world = shop.world(lane(cells), CAST)
    play(world, "10")
    assert (world.monsters[0].ai.prey == 0) == notices


@pytest.mark.parametrize(("fov", "notices"), [(92, True), (88, False)])
def test_its_fov_is_the_whole_width_of_its_view(shop, fov, notices):
    world = shop.world("1111\n1Z01\n10N1\n1111", CAST, f"Z_FOV {fov}")
    play(world, "10")
    assert (world.monsters[0].ai.prey == 0) == notices


@pytest.mark.parametrize(
    ("weapon", "steps", "hears"),
    [("p", 10, True), ("p", 11, False), ("w", 4, True), ("w", 5, False)],
)
def test_it_hears_a_nearby_shot(shop, weapon, steps, hears):
    world = shop.world(lane(steps), CAST, "Z_FACING N", f"0_INVENTORY {weapon}", "AMMO 1")
    play(world, "1 turn=180;10 use")
    assert (world.monsters[0].ai.prey == 0) == hears


@pytest.mark.parametrize(
    ("between", "seconds", "hunts"), [("1", 29, True), ("1", 31, False), ("0", 31, True)]
)
def test_it_gives_up_after_30_seconds_with_no_sign(shop, between, seconds, hunts):
    world = shop.world(f"111\n1Z1\n1{between}1\n1N1\n111", CAST, "Z_SPEED 0", "Z_FACING N")
    zombie = world.monsters[0]
    notice(world, zombie, world.player)
    play(world, f"{60 * seconds}")
    assert (zombie.ai.prey == 0) == hunts


def test_it_turns_on_whoever_last_hit_it(shop):
    lines = ("J_CONTROLLER NONE", "J_0_INVENTORY w", "FRIENDLY_FIRE TRUE")
    world = shop.world(LANE.replace("1Z1", "1J1\n1Z1"), CAST, *lines)
    culprit, zombie = world.monsters
    play(world, "9")
    assert target_of(world, zombie).entity is world.player
    play(world, "1 use", who=culprit)
    play(world, "120")
    assert (target_of(world, zombie).entity, culprit.last_hit_by) == (culprit, zombie.number)


@pytest.mark.parametrize(("difficulty", "ticks"), [("easy", 66), ("normal", 45), ("hard", 30)])
def test_it_gives_the_player_a_moment(shop, difficulty, ticks):
    world = shop.world(LANE.replace("Z", "G"), CAST, difficulty=difficulty)
    notice(world, world.monsters[0], world.player)
    assert kinds(play(world, f"{ticks - 1}")) == []
    assert kinds(play(world, "10")) == ["shot", "hit"]


@pytest.mark.parametrize(("door", "arrives"), [("D", True), ("K", False)])
def test_it_finds_a_way_round_walls_and_through_unlocked_doors(shop, door, arrives):
    world = shop.world(f"1111111\n1Z1N001\n1011101\n10b1b01\n100{door}001\n1111111", CAST)
    notice(world, world.monsters[0], world.player)
    play(world, "720")
    assert (world.player.health < 100) == arrives


@pytest.mark.parametrize(("symbol", "low", "high"), [("Z", 0.5, 1.2), ("G", 3, 6.5)])
@pytest.mark.parametrize("row", [1, 10])
def test_it_keeps_the_distance_that_suits_its_weapon(shop, symbol, low, high, row):
    rows = ["1" + "0" * 13 + "1"] * 11 + ["1000000N0000001"]
    rows[row] = f"1000000{symbol}0000001"
    world = shop.world("\n".join(["1" * 15, *rows, "1" * 15]), CAST, TOUGH)
    play(world, "600")
    assert low <= gap(world.player, world.monsters[0]) <= high


def test_it_shoots_while_it_can_then_closes_in_and_heals_when_hurt(shop):
    world = shop.world(LANE, CAST, TOUGH, "Z_1_INVENTORY p", "Z_2_INVENTORY h", "Z_AMMO 2")
    world.monsters[0].health = 10
    used = [event.item for event in play(world, "420") if event.kind in ("shot", "use")]
    assert used[:4] == ["h", "p", "p", "z"]


def test_it_reloads_from_its_inventory(shop):
    world = shop.world(LANE, CAST, "Z_1_INVENTORY p", "Z_2_INVENTORY @")
    used = [event.item for event in play(world, "90") if event.kind in ("shot", "use")]
    assert used[:2] == ["@", "p"]


def test_it_follows_through_a_door_that_the_player_has_unlocked(shop):
    lines = "0_INVENTORY k", "K_AUTO_CLOSE_DELAY 0.1"
    world = shop.world("11111\n1Z001\n111K1\n111N1\n11111", CAST, *lines)
    assert kinds(play(world, "1 interact;90")) == ["door_open", "door_close"]
    notice(world, world.monsters[0], world.player)
    assert "hit" in kinds(play(world, "300"))


@pytest.mark.parametrize(("drop_items", "left"), [("FALSE", ["k", "/"]), ("TRUE", ["/"])])
def test_it_picks_up_only_what_it_will_leave_again(shop, drop_items, left):
    grid = "111\n1Z1\n1k1\n1/1\n101\n101\n1N1\n111"
    world = shop.world(grid, CAST, f"Z_DROP_ITEMS {drop_items}")
    play(world, "180")
    assert [drop.item for drop in world.drops] == left


def test_the_dumb_follow_and_never_attack_and_none_stand_still(shop):
    world = shop.world(
        LANE.replace("1Z1", "1H1\n1Z1"),
        CAST,
        "Z_CONTROLLER AI_DUMB",
        "Z_FACING N",
        "H_CONTROLLER NONE",
    )
    assert play(world, "400") == []
    hound, zombie = world.monsters
    assert (hound.y, gap(zombie, world.player) < 0.8) == (1.5, True)


def test_a_crowd_gets_through_one_doorway(shop):
    grid = (
        "111111111\n1ZHZHZHZ1\n100000001\n1111D1111\n"
        + "100000001\n" * 4
        + "1000N0001\n100000001\n111111111"
    )
    world = shop.world(grid, CAST, TOUGH)
    for monster in world.monsters:
        notice(world, monster, world.player)
    play(world, "1200")
    assert max(gap(monster, world.player) for monster in world.monsters) < 2.5


def random_room(chance, symbols, side=9):
    rows = [[chance.choice(symbols) for _ in range(side)] for _ in range(side)]
    rows[side // 2][side // 2] = "N"
    return rows


def walled(rows):
    return "\n".join(
        ["1" * (len(rows) + 2), *(f"1{''.join(row)}1" for row in rows), "1" * (len(rows) + 2)]
    )


@settings(max_examples=40)
@given(st.integers(0, 10**6), st.sampled_from([1.0, 4.2, 8.0]))
def test_a_hunter_never_sticks_on_a_corner(tmp_path_factory, seed, speed):
    rows = random_room(random.Random(seed), "000000011bD")
    rows[0][0] = "Z"
    world = Workshop(tmp_path_factory.getbasetemp()).world(walled(rows), CAST, f"Z_SPEED {speed}")
    zombie, index = world.monsters[0], world.level.collision.index
    steps = world.pathfinder.to(index(world.player.x, world.player.y)).steps_from(
        index(zombie.x, zombie.y)
    )
    for _ in range(200 + 80 * (steps or 0)):
        notice(world, zombie, world.player)
        tick(world, {})
    assert steps is None or world.player.health < 100


@settings(max_examples=15)
@given(st.integers(0, 10**6))
def test_a_brawl_keeps_its_invariants(tmp_path_factory, seed):
    chance = random.Random(seed)
    lines = (
        CAST,
        TOUGH,
        "FRIENDLY_FIRE TRUE",
        "0_INVENTORY s",
        "AMMO 500",
        "Z_1_INVENTORY k",
        "Z_DROP_ITEMS TRUE",
    )
    world = Workshop(tmp_path_factory.getbasetemp()).world(
        walled(random_room(chance, "0" * 16 + "11bDZZHCkv")), *lines, seed=seed
    )

    def keys():
        carried = [item for who in world.characters for item in who.inventory]
        return Counter(
            item for item in [*carried, *(drop.item for drop in world.drops)] if item in ("k", "v")
        )

    keys_at_start, score_at_start, bounties = keys(), sum(who.score for who in world.characters), 0
    for now in range(1200):
        if now % 15 == 0:
            buttons = {
                name: chance.random() < odds
                for name, odds in (("use", 0.5), ("interact", 0.3), ("drop", 0.05))
            }
            command = Command(
                1,
                chance.randint(-1, 1),
                turn=chance.randint(-400, 400),
                slot=chance.choice([0, 0, 1, 2]),
                **buttons,
            )
        deaths = [event for event in tick(world, {world.player: command}) if event.kind == "death"]
        bounties += sum(world.characters[death.who].kind.score for death in deaths)
        living = [who for who in world.characters if not who.dead]
        assert all(world.terrain.is_floor(each.x, each.y) for each in [*living, *world.drops])
        assert all(gap(*pair) > 0.499 for pair in combinations(living, 2))
    assert keys() == keys_at_start
    assert sum(who.score for who in world.characters) == score_at_start + bounties
    assert bounties == sum(who.kind.score for who in world.characters if who.dead)

"""Signals, barrels, and things that appear only at some difficulties."""

import json

import pytest

from termcast.formats import save
from termcast.formats.script import parse_script
from termcast.formats.state_dump import state_of
from termcast.game.coop import Coop
from termcast.game.match import Seat
from termcast.game.rules import GameRules
from termcast.level.linked_maps import LinkedMaps
from termcast.level.options import ValidationOptions
from tests.game.test_heights import corridor, zones
from tests.support.maps import CAST
from tests.support.play import kinds, play

SWITCH = "!_TYPE SWITCH", "!_SENDS Go"
PISTOL = CAST, "0_INVENTORY p", "AMMO 50"


def test_a_door_is_shut_until_its_signal_and_then_stays_open(shop):
    world = shop.world("111111\n!ED001\n111111", *SWITCH, "D_AWAITS go", "D_AUTO_CLOSE_DELAY 1")
    assert kinds(play(world, "1 interact; 40 forward")) == ["locked"]
    assert kinds(play(world, "60 turn-left; 1 interact")) == ["switch", "signal", "door_open"]
    assert kinds(play(world, "1; 1 interact; 60 turn-left; 1 interact; 300; 60 forward")) == []
    assert world.player.x == 4.75


def test_an_exit_waits_for_the_last_of_a_symbol_to_die(shop):
    lines = "Z_SENDS won", "X_AWAITS won", "Z_CONTROLLER NONE", "Z_MAX_HEALTH 1"
    world = shop.world("111111\nXE0ZZ1\n111111", *PISTOL, *lines)
    play(world, "1 use; 60 turn-left; 1 interact")
    assert not world.exit and not world.signals
    play(world, "60 turn-left; 1 use; 60 turn-left; 1 interact")
    assert world.exit


@pytest.mark.parametrize("sender", ["k_SENDS go", "ZONE_a_SENDS go"])
def test_a_monster_lies_in_wait_for_an_item_or_a_zone(shop, sender):
    lines = *PISTOL, "ZONE_a_LIGHT 1", sender, "Z_AWAITS go"
    world = shop.world(corridor("kW00Z", "a"), *lines, "Z_FACING W")
    play(world, "1 use; 300")
    assert world.monsters[0].x == 5.5
    play(world, "30 forward; 300")
    assert world.signals == ["go"] and world.player.health < 100


def test_one_that_is_shot_waits_no_longer(shop):
    world = shop.world("111111\n1E00Z1\n111111", *PISTOL, "Z_AWAITS go")
    play(world, "1 use; 300")
    assert world.player.health < 100


def test_a_signal_lowers_a_wall_and_monsters_come_through(shop):
    lines = "ZONE_a_FLOOR 1", "ZONE_a_CEILING 1", "ZONE_a_FLOOR_TO 0", "ZONE_a_AWAITS go"
    world = shop.world(
        "111111\n!W00Z1\n111111\nZONES\n\n...a", CAST, *SWITCH, *lines, "Z_AWAITS go"
    )
    play(world, "1 interact; 29")
    assert world.terrain.floor_at(3.5, 1.5) == 0.5
    play(world, "400")
    assert world.terrain.floor_at(3.5, 1.5) == 0 and world.player.health < 100


BARREL = "b_MAX_HEALTH 30", "b_DAMAGE 40", "b_BLAST 2"


def test_barrels_set_each_other_off_hurt_anyone_near_and_leave_the_way_clear(shop):
    world = shop.world("1" * 8 + "\n1E0bbZ01\n" + "1" * 8, *PISTOL, *BARREL, "Z_CONTROLLER NONE")
    assert kinds(play(world, "1 use; 30"), "blast") == []
    assert kinds(play(world, "1 use; 30"), "blast") == ["blast", "blast"]
    assert (world.player.health, world.monsters[0].health, world.player.score) == (80, 0, 100)
    play(world, "90 forward")
    assert world.player.x == 6.75


def test_a_ledge_shelters_from_a_blast(shop):
    lines = *PISTOL, *BARREL, *zones(t=1.2), "Z_CONTROLLER NONE"
    world = shop.world(corridor("E00b0Z", "hhhhth"), *lines)
    play(world, "60 use")
    assert not world.barrels and world.monsters[0].health == 60


@pytest.mark.parametrize(("difficulty", "count"), [("easy", 0), ("normal", 1), ("hard", 2)])
def test_a_thing_appears_from_its_difficulty_up(shop, difficulty, count):
    lines = "Z_DIFFICULTY normal", "Y_LIKE Z", "Y_DIFFICULTY HARD", "b_DIFFICULTY hard"
    world = shop.world("1111111\n1EbZY01\n1111111", CAST, *lines, difficulty=difficulty)
    assert [who.name for who in world.monsters] == ["Zombie"] * count
    assert world.terrain.in_prop(2.5, 1.5) == (difficulty == "hard")


def test_a_signal_whose_sender_is_left_out_is_sent_at_the_start(shop):
    lines = CAST, "Z_DIFFICULTY hard", "Z_SENDS won", "X_AWAITS won"
    world = shop.world("11111\nXW0Z1\n11111", *lines)
    play(world, "1; 1 interact")
    assert world.exit


BUSY = "11111111111\n!W00000bbC1\n10000000ZG1\n11111111111\nZONES\n\n.hhlltttttt\n.ddhhhhaahh"
BUSY_LINES = (
    *PISTOL, *SWITCH, *BARREL, *zones(l=0, t=1, d=0, a=1), "ZONE_l_FLOOR_TO 1", "ZONE_d_DAMAGE 3",
    "ZONE_a_FLOOR_TO 0", "ZONE_a_AWAITS go", "Z_AWAITS go", "C_FOV 360", "MAX_HEALTH 999",
)  # fmt: skip


def test_a_game_saved_at_any_tick_goes_on_as_if_it_had_not_been(shop):
    script = "1 interact; 12 strafe-left; 30; 12 strafe-right; 60 turn-left; 30 forward; 200 use"
    commands = list(parse_script(script.split(";")).commands())
    unbroken, broken = (shop.game(BUSY, *BUSY_LINES)._playthrough for _ in range(2))
    levels = broken.levels
    for number, command in enumerate(commands):
        unbroken.tick(command)
        broken.tick(command)
        if number % 7 == 0:
            broken, is_exact = save.restore(json.loads(json.dumps(save.store(broken))), levels)
            assert is_exact
        assert json.dumps(state_of(broken)) == json.dumps(state_of(unbroken))
    assert unbroken.world.player.z == 1 and not unbroken.world.barrels


def test_players_join_only_where_they_can_walk_back_from_unhurt(shop):
    level = shop.world(corridor("0E0000", "phhdhh"), *zones(p=-1, d=0), "ZONE_d_DAMAGE 9").level
    match = Coop(lambda: LinkedMaps(level.path, ValidationOptions()), GameRules())
    for name in "abcd":
        match.join(Seat(name))
    assert {seat.who.x for seat in match.seats} == {2.5, 3.5}


@pytest.mark.parametrize(
    ("weapon", "facing", "is_hurt"), [("p", "W", False), ("p", "E", True), ("u", "W", True)]
)
def test_a_shield_turns_shots_from_the_front_but_not_blasts(shop, weapon, facing, is_hurt):
    lines = (
        f"0_INVENTORY {weapon}",
        "AMMO 9",
        "Z_SHIELD 120",
        f"Z_FACING {facing}",
        "Z_CONTROLLER NONE",
    )
    world = shop.world(corridor("E000Z", ""), CAST, *lines)
    events = play(world, "1 use; 40")
    assert (world.monsters[0].health < 60, kinds(events, "block") == []) == (is_hurt, is_hurt)


def test_a_shield_is_down_after_its_bearer_strikes(shop):
    world = shop.world(corridor("EZ", ""), *PISTOL, "Z_SHIELD 120", "Z_FACING W")
    while "hit" not in kinds(play(world, "1")):
        pass
    play(world, "30; 1 use")
    assert world.monsters[0].health == 40


@pytest.mark.parametrize(
    ("script", "health"), [("300", 70), ("95; 60 back; 100", 100), ("1 use; 60", 100)]
)
def test_a_bomb_bursts_beside_its_prey_or_where_it_is_shot(shop, script, health):
    lines = "Y_MAX_HEALTH 5", "Y_BLAST 2.4", "Y_BLAST_DAMAGE 30", "Y_FACING W"
    world = shop.world(corridor("0000E000Y", ""), *PISTOL, *lines)
    assert kinds(play(world, script), "blast") == ["blast"]
    assert world.monsters[0].dead and world.player.health == health


def test_a_boss_changes_sends_at_each_phase_and_is_saved_as_it_now_is(shop):
    lines = "Z_BECOMES Y", "Z_SENDS wrath", "Y_LIKE G", "Y_SENDS won", "Y_DROP k", "X_AWAITS won"
    game = shop.game("11111111\nXE000ZD1\n11111111", *PISTOL, *lines, "D_AWAITS wrath")
    playthrough = game.run("45 use")._playthrough
    restored, _ = save.restore(json.loads(json.dumps(save.store(playthrough))), playthrough.levels)
    (boss,) = restored.world.monsters
    assert (boss.name, boss.health, restored.world.signals) == ("Guard", 50, ["wrath"])
    play(restored.world, "120 use")
    assert boss.dead and restored.world.signals == ["wrath", "won"]


def test_a_phase_that_is_like_an_earlier_one_is_the_last_unless_it_says_otherwise(shop):
    grid, lines = "11111111\n1E000Z01\n11111111", (*PISTOL, "Z_BECOMES Y", "Y_LIKE Z")
    assert shop.game(grid, *lines).run("300 use").state()["characters"][1]["dead"]
    assert shop.rules(grid, *lines, "Y_BECOMES Z") == ["bad-declaration"]


def test_a_monster_may_change_while_it_is_being_played(shop):
    lines = "Y_MAX_HEALTH 1", "Y_CONTROLLER NONE", "Y_BECOMES G", "ZONE_a_DAMAGE 20"
    game = shop.game("11111\n1E0Y1\n11111\nZONES\n\n...a", CAST, *lines, cheats=True)
    assert game.run("2 take-over\n60").state()["characters"][1]["symbol"] == "G"

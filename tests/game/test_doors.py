import pytest

import termcast
from tests.support.maps import CAST
from tests.support.play import kinds, play

DOORWAY = "111\n101\n1D1\n1N1\n101\n111"


def test_a_door_blocks_until_it_has_slid_open(shop):
    world = shop.world(DOORWAY)
    assert kinds(play(world, "30 forward;25 interact forward")) == ["door_open"]
    assert world.player.y == 3.25
    play(world, "60 forward")
    assert world.player.y == 1.25


@pytest.mark.parametrize(
    ("at", "opens"),
    [
        ((1.5, 3.99, 0), True),
        ((1.5, 4.01, 0), False),
        ((1.5, 3.5, 40), True),
        ((1.5, 3.5, 90), False),
    ],
)
def test_a_door_must_be_near_and_ahead(shop, at, opens):
    assert bool(shop.game(DOORWAY, at=at).run("1 interact").state()["doors"]) == opens


def test_a_door_never_closes_on_a_body(shop):
    world = shop.world(DOORWAY, "D_AUTO_CLOSE_DELAY 1")
    assert kinds(play(world, "30 interact;5 forward;1 interact;300")) == ["door_open"]
    assert kinds(play(world, "5 back")) == ["door_close"]


def test_a_door_stays_open_for_its_delay_every_time_and_has_two_sounds(shop):
    sounds = (
        "D_OPEN_SOUND assets/sounds/zombie_hit.wav",
        "D_CLOSE_SOUND assets/sounds/zombie_death.wav",
    )
    world = shop.world(DOORWAY, "D_AUTO_CLOSE_DELAY 1", *sounds)
    door = world.level.legend["D"]
    for _ in range(2):
        assert [event.sound for event in play(world, "1 interact;80")] == [door.open_sound]
        assert [event.sound for event in play(world, "40")] == [door.close_sound]


def test_interacting_again_closes_it(shop):
    assert kinds(play(shop.world(DOORWAY), "600 interact;1;1 interact")) == [
        "door_open",
        "door_close",
    ]


def test_a_locked_door_wants_its_key(shop):
    world = shop.world("111\n101\n1K1\n1N1\n1k1\n111", CAST)
    assert kinds(play(world, "1 interact;15 back;20 forward;1 interact")) == [
        "locked",
        "pickup",
        "door_open",
    ]
    assert world.player.held == "k"


def test_a_door_stays_unlocked_without_its_key(shop):
    world = shop.world(DOORWAY.replace("D", "K"), CAST, "0_INVENTORY k")
    play(world, "30 interact;1 drop;30 interact;1")
    assert kinds(play(world, "1 interact")) == ["door_open"]


def test_a_monster_neither_shuts_a_door_nor_takes_an_elevator(shop):
    world = shop.world("1111\n1101\n11D1\n1EZ1\n11X1\n1111", CAST, cheats=True)
    script = "1 take-over;1 interact;1 turn=180;30 interact;1;1 interact"
    assert kinds(play(world, script)) == ["door_open"]


def test_a_sealed_door_never_opens(shop):
    assert play(shop.world("1D1\n1N1\n111"), "1 interact") == []


def two_levels(shop, *second_lines):
    shop.map("1X1\n101\n1N1\n111", "X_TYPE ELEVATOR", *second_lines, name="second.cub")
    return shop.game("1X1\n1N1\n1/1\n111", CAST, "X_MAP_PATH second.cub", "3_INVENTORY p", "AMMO 7")


def test_an_elevator_leads_on_with_everything_and_the_last_one_wins(shop):
    game = two_levels(shop).run("15 back\n15 forward\n1 slot-4 interact\n1 use")
    state = game.state()
    player = state["characters"][0]
    assert (state["level"], state["finished"], state["tick"]) == ("second", False, 32)
    assert (player["inventory"][3], player["slot"], player["ammo"], player["score"]) == (
        "p",
        3,
        6,
        100,
    )
    assert game.run("15 forward\n1 interact").state()["finished"]


def test_wounds_armour_and_cheating_go_along_but_an_item_becomes_the_next_maps(shop):
    shop.map("111\n1Y1\n1N1\n111", CAST, "Y_CONTROLLER NONE", "w_DAMAGE 3", name="second.cub")
    lines = CAST, "X_MAP_PATH second.cub", "0_INVENTORY w", "MAX_HEALTH 40"
    game = shop.game("1X1\n1)1\n1N1\n111", *lines, cheats=True)
    player, dummy = game.run("15 forward\n1 invulnerable interact\n1 use").state()["characters"]
    assert (player["health"], player["armour"], player["cheating"]) == (40, 25, True)
    assert dummy["health"] == 97


def test_a_lone_player_who_dies_restarts_with_what_they_came_with(shop):
    shop.map("111\n1Z1\n1/1\n1N1\n111", CAST, "z_DAMAGE 500", name="second.cub")
    game = shop.game("1X1\n1N1\n111", CAST, "X_MAP_PATH second.cub", "0_INVENTORY p", "AMMO 7").run(
        "1 interact\n20 forward use"
    )
    assert any(event.kind == "death" for _ in range(600) for event in game.tick())
    player, zombie = game.run("120").state()["characters"]
    assert (player["health"], player["ammo"], player["score"], player["y"], zombie["health"]) == (
        100,
        7,
        0,
        3.5,
        60,
    )


def test_a_broken_later_level_stops_the_game_before_it_starts(shop):
    with pytest.raises(termcast.MapError, match=r"second\.cub"):
        two_levels(shop, "F 1,1,1")

import pytest

from tests.support.maps import CAST, ROOM
from tests.support.play import kinds, play


def corridor(things):
    return "\n".join(["111", *(f"1{thing}1" for thing in reversed(things)), "1N1", "111"])


def lying(world):
    return [drop.item for drop in world.drops]


def test_scrolling_moves_once_in_half_a_second_but_a_number_is_immediate(shop):
    world = shop.world()
    slots = []
    for script in (
        "30 next-item",
        "1 next-item",
        "1 slot-1",
        "28 previous-item",
        "1 previous-item",
    ):
        play(world, script)
        slots.append(world.player.slot)
    assert slots == [1, 2, 0, 0, 8]


def test_a_drop_goes_into_the_first_free_slot(shop):
    world = shop.world(corridor("kh"), CAST, "0_INVENTORY w", "2_INVENTORY p")
    assert kinds(play(world, "40 forward")) == ["pickup", "pickup"]
    assert (world.player.inventory[:5], world.player.slot) == (["w", "k", "p", "h", None], 0)


def test_a_full_inventory_leaves_it_on_the_floor(shop):
    world = shop.world(corridor("k"), CAST, *(f"{slot}_INVENTORY h" for slot in range(9)))
    assert set(kinds(play(world, "20 forward"))) == {"no_room"}
    play(world, "1 drop;1")
    assert (lying(world), world.player.inventory[0]) == (["h"], "k")


def test_the_built_in_pickups(shop):
    world = shop.world(corridor("*@)/"))
    player = world.player
    player.health = 80
    play(world, "90 forward")
    assert (player.health, player.ammo, player.armour, player.score, lying(world)) == (
        100,
        12,
        25,
        100,
        [],
    )


def test_what_would_do_nothing_stays_on_the_floor(shop):
    world = shop.world(corridor("*w"), CAST, "0_INVENTORY w")
    play(world, "60 forward")
    assert sorted(lying(world)) == ["*", "w"]


@pytest.mark.parametrize(("line", "ammo"), [("", 6), ("p_AMMO_USAGE 2", 12), ("p_AMMO 5", 5)])
def test_a_second_copy_of_a_weapon_gives_ammo(shop, line, ammo):
    world = shop.world(corridor("pp"), CAST, line)
    play(world, "60 forward")
    assert (world.player.inventory.count("p"), world.player.ammo, lying(world)) == (1, ammo, [])


def test_pickups_stop_at_999_ammo_and_200_armour(shop):
    world = shop.world(corridor("@@))"), "AMMO 990")
    world.player.armour = 190
    play(world, "90 forward")
    assert (world.player.ammo, world.player.armour, lying(world)) == (999, 200, [")", "@"])


@pytest.mark.parametrize(("auto_use", "health", "held"), [("TRUE", 60, None), ("FALSE", 10, "h")])
def test_a_drop_may_apply_its_item_at_once(shop, auto_use, health, held):
    world = shop.world(corridor("d"), CAST, "d_ITEM h", f"d_AUTO_USE {auto_use}")
    world.player.health = 10
    play(world, "20 forward")
    assert (world.player.health, world.player.held) == (health, held)


def test_an_empty_hand_takes_up_what_is_found(shop):
    world = shop.world(corridor("k"), CAST)
    play(world, "1 slot-5;20 forward")
    assert world.player.held == "k"


@pytest.mark.parametrize(("health", "after", "held"), [(30, 80, None), (100, 100, "h")])
def test_a_collectible_is_spent_only_if_it_helps(shop, health, after, held):
    world = shop.world(ROOM, CAST, "0_INVENTORY h")
    world.player.health = health
    play(world, "1 use")
    assert (world.player.health, world.player.held) == (after, held)


def test_a_carried_auto_use_item_applies_itself_when_needed(shop):
    world = shop.world(ROOM, "0_INVENTORY *", "1_INVENTORY *")
    play(world, "60")
    world.player.health = 10
    play(world, "30")
    assert (world.player.health, world.player.inventory[:2]) == (35, [None, "*"])


def test_a_dropped_item_is_taken_again_only_after_stepping_off_it(shop):
    world = shop.world(corridor("00"), CAST, "0_INVENTORY k")
    play(world, "1 drop;60")
    assert lying(world) == ["k"]
    play(world, "20 forward;20 back")
    assert (lying(world), world.player.held) == ([], "k")


def test_nothing_is_taken_through_a_diagonal_seam(shop):
    world = shop.world("1111\n11k1\n1N11\n1111", CAST)
    next(iter(world.drops)).x, next(iter(world.drops)).y = 2.05, 1.9
    play(world, "1 turn=45;30 forward")
    assert lying(world) == ["k"]

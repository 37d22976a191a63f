"""A lone player who dies, on a map with RESPAWN_DELAY or without."""

import pytest

from termcast.game.damage import hurt
from tests.support.maps import CAST
from tests.support.play import kinds, play

CORRIDOR = "111\n101\n1N1\n101\n101\n1Z1\n111"


def test_a_player_comes_back_with_their_keys_and_otherwise_as_declared(shop):
    lines = CAST, "RESPAWN_DELAY 1", "0_INVENTORY w", "Z_CONTROLLER NONE", "%_TYPE ITEM"
    world = shop.world(CORRIDOR, *lines)
    world.player.inventory[:4] = "k", "p", "%", "h"
    hurt(world, world.player, 999, world.monsters[0])
    assert kinds(play(world, "60")) == ["respawn"]
    assert world.player.inventory[:4] == ["w", "k", "%", None]


def test_a_key_that_no_longer_fits_is_dropped(shop):
    full = (f"{slot}_INVENTORY h" for slot in range(9))
    world = shop.world(CORRIDOR, CAST, "RESPAWN_DELAY 0", "Z_CONTROLLER NONE", *full)
    world.player.inventory[0] = "k"
    hurt(world, world.player, 999, world.monsters[0])
    play(world, "1")
    assert [drop.item for drop in world.drops] == ["k"]


def test_a_player_whose_spawn_is_taken_comes_back_beside_it(shop):
    world = shop.world(CORRIDOR, CAST, "RESPAWN_DELAY 1", "Z_CONTROLLER NONE")
    hurt(world, world.player, 999, world.monsters[0])
    world.bodies.put(world.monsters[0], 1.5, 2.5)
    play(world, "60")
    assert (world.player.dead, world.player.y) == (False, pytest.approx(2.5, abs=1))


@pytest.mark.parametrize("apart", [0, 0.1, 0.3])
def test_bodies_that_overlap_can_part(shop, apart):
    world = shop.world(CORRIDOR, CAST, "Z_CONTROLLER NONE")
    world.bodies.put(world.monsters[0], 1.5, 2.5 + apart)
    play(world, "15 forward")
    assert world.player.y == pytest.approx(1.5)


def test_without_a_delay_the_level_starts_again_from_where_it_began(shop):
    game = shop.game(CORRIDOR, CAST, "Z_FACING N", "z_DAMAGE 500", at=(1.5, 4.5, 90))
    assert any(event.kind == "death" for _ in range(600) for event in game.tick())
    player = game.run("120").state()["characters"][0]
    assert (player["dead"], player["y"], player["dir"]) == (False, 4.5, [1, 0])


def test_a_long_delay_is_waited_out(shop):
    game = shop.game(CORRIDOR, CAST, "Z_FACING N", "z_DAMAGE 500", "RESPAWN_DELAY 5")
    assert any(event.kind == "death" for _ in range(600) for event in game.tick())
    assert [game.run(ticks).state()["characters"][0]["dead"] for ticks in ("299", "1")] == [
        True,
        False,
    ]

"""The map's keys, at a terminal."""

from tests.support.maps import CAST, TERMCAST
from tests.support.terminal import RIGHT

LONG_HALL = "\n".join(["1" * 24, "1E" + "0" * 21 + "X", "1" * 24])


def test_the_map_pauses_a_game_for_one(terminal, shop):
    path = shop.map("111\n1Z1\n101\n101\n1N1\n111", CAST, "z_DAMAGE 1", "HINT Press {use}.")
    game = terminal(*TERMCAST, path).until("Health")
    game.send("w")
    game.until("Health 9").send("m")
    game.until("You, facing north").until("Press Space.").pump(2)
    assert "Paused" in game.screen.text()  # a hit would have closed it
    game.send("m")
    game.until("Health")


def test_arrows_pan_it_and_do_not_turn_the_player(terminal, shop):
    game = terminal(*TERMCAST, shop.map(LONG_HALL, CAST)).until("Health")
    game.send("m")
    game.until(lambda: game.screen.text().count("X") == 2).send("++")
    game.until(lambda: game.screen.text().count("X") == 1).send(RIGHT * 9)
    game.until(lambda: game.screen.text().count("X") == 2)
    assert "facing east" in game.screen.text()

"""`termcast MAP --watch` tells an author what a save has done."""

from tests.support.maps import CAST, TERMCAST

CORRIDOR = "1111111\n1E0000X\n1111111"


def test_a_save_that_makes_the_map_unwinnable_shows_the_warning_until_it_is_mended(terminal, shop):
    game = terminal(*TERMCAST, shop.map(CORRIDOR, CAST), "--watch").until("Health")
    shop.map(CORRIDOR.replace("000X", "0b0X"), CAST)
    game.until("warning[unwinnable]")
    shop.map(CORRIDOR, CAST)
    game.until(lambda: "unwinnable" not in game.screen.text())


def test_a_warning_that_was_there_from_the_start_is_only_named(terminal, shop):
    blocked = CORRIDOR.replace("000X", "0b0X")
    game = terminal(*TERMCAST, shop.map(blocked, CAST), "--watch").until("Health")
    shop.map(blocked, CAST, "TITLE Still blocked")
    game.until("Reloaded, still with: unwinnable")

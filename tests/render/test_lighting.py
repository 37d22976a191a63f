"""Coloured light, in both renderers, and a sky that changes."""

import numpy as np
import pytest
from PIL import Image

import termcast
from tests.support.maps import CAST

GREY = [f"{key} 120,120,120" for key in ("NO", "SO", "WE", "EA", "F", "C")]
HALL = "11111\n10l01\n10001\n10001\n10001\n10001\n10001\n10001\n10N01\n11111"
FAR_END_IS_A_ZONE = "\nZONES\n.....\n.aaa.\n.aaa.\n.aaa."
NEAR_FLOOR, FAR_FLOOR, FAR_WALL, OVERHEAD = (47, 40), (28, 40), (25, 34), (0, 40)

renderers = pytest.mark.parametrize("zones", ["", FAR_END_IS_A_ZONE], ids=["flat", "heights"])


def view(shop, grid, *lines, script="1"):
    zone = ["ZONE_a_CEILING 1"] if "ZONES" in grid else []
    game = shop.game(grid, CAST, *zone, define=[*GREY, *lines])
    return game.run(script).frame(80, 24, hud=False).array().astype(int)


def warmth(pixel):
    return pixel[0] - pixel[2]


@renderers
@pytest.mark.parametrize("ambient", [0.6, 1])
def test_a_lamp_tints_its_pool_and_nothing_else(shop, zones, ambient):
    plain = view(shop, HALL + zones, f"AMBIENT {ambient}")
    warm = view(shop, HALL + zones, f"AMBIENT {ambient}", "l_LIGHT_COLOUR 255,170,90")
    assert warmth(warm[FAR_FLOOR]) > 30
    assert warmth(warm[FAR_WALL]) > 30
    assert (warm[NEAR_FLOOR] == plain[NEAR_FLOOR]).all()
    assert warm[FAR_FLOOR].sum() == pytest.approx(plain[FAR_FLOOR].sum(), abs=4)


@pytest.mark.parametrize("light", [[], ["ZONE_a_LIGHT 0.7"]])
def test_a_zone_is_tinted_with_or_without_a_light(shop, light):
    picture = view(shop, HALL + FAR_END_IS_A_ZONE, "ZONE_a_LIGHT_COLOUR 90,170,255", *light)
    assert warmth(picture[FAR_FLOOR]) < -30
    assert warmth(picture[NEAR_FLOOR]) == 0


@renderers
@pytest.mark.parametrize("grey", ["255,255,255", "0,0,0"])
def test_grey_light_changes_nothing(shop, zones, grey):
    tinted = view(shop, HALL + zones, f"LIGHT_COLOUR {grey}", f"l_LIGHT_COLOUR {grey}")
    assert np.array_equal(tinted, view(shop, HALL + zones))


@renderers
def test_the_sky_and_keys_keep_their_colours_but_props_do_not(shop, zones):
    grid = "11111\n10001\n10001\n1v0b1\n10001\n10001\n10N01\n11111" + zones
    sky = "SKY assets/skies/dusk.png"
    plain, green = view(shop, grid, sky), view(shop, grid, sky, "LIGHT_COLOUR 0,255,0")
    is_same = (plain == green).all(axis=2)
    assert is_same[OVERHEAD]
    assert is_same[25:, :40].any()
    assert not is_same[25:, 40:].any()


@renderers
def test_a_lock_keeps_its_colour(shop, zones):
    grid = "11111\n10001\n11V11\n1v0l1\n10N01\n11111" + zones
    plain, warm = view(shop, grid), view(shop, grid, "l_LIGHT_COLOUR 255,170,90")
    assert np.array_equal(plain[20:28, 36:44], warm[20:28, 36:44])
    assert warmth(warm[24, 70]) > 30


@pytest.mark.parametrize("color", ["truecolor", "256", "16"])
def test_the_sea_that_hurts_is_red_in_any_colours(color):
    beside_the_pier = termcast.load("harbour", at=(20.5, 33.5, 90))
    red, green, blue = beside_the_pier.frame(80, 24, hud=False, color=color).array()[32:40].T
    assert red.mean() > 2 * max(green.mean(), blue.mean(), 60)


def test_a_bright_surface_stops_at_white(shop):
    picture = view(shop, HALL, "F 250,250,250", "LIGHT_COLOUR 255,0,0")
    assert picture[NEAR_FLOOR].tolist() == [255, 1, 1]


@pytest.mark.parametrize("value", ["orange", "255,170", "255,170,300", "lamp.png", ""])
def test_a_colour_that_is_not_three_numbers_is_an_error(shop, value):
    (error,) = shop.check(HALL, CAST, f"l_LIGHT_COLOUR {value}").errors
    assert "from 0 to 255" in error.help


@renderers
def test_an_animated_sky_moves_though_the_player_stands_still(shop, zones):
    red, blue = (Image.new("RGB", (4, 4), colour) for colour in ("red", "blue"))
    red.save(shop.folder / "sky.gif", save_all=True, append_images=[blue])
    game = shop.game(HALL + zones, CAST, "SKY sky.gif", *["ZONE_a_CEILING 1"] * bool(zones))
    seen = [game.run("8").frame(80, 24, hud=False).array()[OVERHEAD].tolist() for _ in range(3)]
    assert seen == [[0, 0, 255], [255, 0, 0], [0, 0, 255]]


@renderers
def test_the_sky_changes_on_its_signal(shop, zones):
    grid = "11111\n10001\n10001\n10001\n10k01\n10N01\n11111" + zones
    storm, dawn = "SKY assets/skies/storm.png", "SKY assets/skies/dawn.png"
    changing = storm, "SKY_TO assets/skies/dawn.png", "SKY_AWAITS Calm", "k_SENDS calm"
    for script, sky in (("1", storm), ("30 forward", dawn)):
        shown = view(shop, grid, *changing, script=script)
        assert np.array_equal(shown, view(shop, grid, sky, script=script))


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        (["SKY_TO assets/skies/dawn.png"], "without `SKY_AWAITS`"),
        (["SKY_AWAITS calm", "k_SENDS calm"], "without `SKY_TO`"),
        (["SKY_TO assets/skies/dawn.png", "SKY_AWAITS calm"], "nothing on this map sends"),
    ],
)
def test_a_sky_that_could_never_change_is_reported(shop, lines, words):
    (fault,) = shop.check("111\n1k1\n1N1\n111", CAST, *lines).diagnostics
    assert words in fault.message

"""What the screen shows of a fight: health bars, the crosshair, arrows, and the fall on dying."""

import numpy as np
import pytest

from termcast.render.camera_placement import camera_of
from termcast.render.hud import theme
from termcast.render.pixels import pack
from tests.support.maps import CAST

RANGE = "1111111\n100Z001\n1000001\n1000001\n1000001\n100N001\n1111111"
ARMED = CAST, "0_INVENTORY p", "AMMO 9", "Z_CONTROLLER NONE"
AMBUSH = "1111111\n1000001\n100N001\n1000001\n10000G1\n1111111"
DEADLY = CAST, "G_FOV 360", "G_SPEED 0", "m_DAMAGE 500"


def view(game, hud=True):
    return pack(game.frame(80, 24 if hud else 22, hud=hud).array()[:44])


def until(game, kind):
    assert any(event.kind == kind for _ in range(600) for event in game.tick())
    return game


def test_a_monster_has_no_caption_and_gets_a_bar_over_its_head_once_hurt(shop):
    game = shop.game(RANGE, *ARMED)
    assert "Zombie" not in game.frame(80, 24).text()
    assert not (view(game) == theme.GREEN).any()

    rows, columns = np.nonzero(view(game.run("1 use\n40")) == theme.GREEN)
    empty_room = view(shop.game(RANGE.replace("Z", "0"), CAST), hud=False)
    figure_rows = np.nonzero(view(game, hud=False) != empty_room)[0]
    assert (len(set(rows)), len(columns)) == (1, 6)  # two thirds of 8
    assert figure_rows.min() - 5 <= rows[0] < figure_rows.min()
    assert "======.." in game.frame(80, 24).text()


def test_a_bar_does_not_show_through_a_wall(shop):
    game = shop.game("11111\n10Z01\n10001\n11D11\n10N01\n11111", *ARMED)
    game.run("1 interact\n40\n1 use\n40")
    assert (view(game) == theme.GREEN).any()
    assert not (view(game.run("1 interact\n40")) == theme.GREEN).any()


def test_a_boss_has_a_named_bar_from_the_fight_s_start_to_its_end(shop):
    game = shop.game(RANGE, *ARMED, "Z_BOSS TRUE", "TITLE Lair")

    def top_rows():
        return game.frame(80, 24).text().splitlines()[:2]

    assert "Zombie" not in top_rows()[0]
    game.run("1 use\n40")
    assert top_rows()[0][10:70] == f" Zombie {'#' * 34}{'-' * 17} "
    assert "Lair" in top_rows()[1]
    game.run("60 use")
    assert "Zombie" not in top_rows()[0]


def test_the_crosshair_has_a_dot_and_three_arms(shop):
    is_white = view(shop.game()) == 0xFFFFFF
    assert (is_white[22].sum(), is_white[:, 40].sum()) == (5, 3)
    assert not is_white[:22].any()


@pytest.mark.parametrize(
    ("health", "text", "colour"), [(60, ">X<", 0xFFFFFF), (20, ">#<", theme.RED)]
)
def test_a_hit_or_a_kill_crosses_the_crosshair_for_a_moment(shop, health, text, colour):
    game = shop.game(RANGE, *ARMED, f"Z_MAX_HEALTH {health}").run("1 use\n12")
    assert (view(game)[18:27:8, 36:45:8] == colour).all()
    assert text in game.frame(80, 24).text()
    assert text not in game.run("10").frame(80, 24).text()


def test_a_diagonal_arrow_has_a_square_head_and_a_shaft(shop):
    game = until(shop.game(AMBUSH, CAST, "G_FOV 360", "G_SPEED 0"), "hit")
    rows, columns = np.nonzero(view(game) == theme.BLOOD)
    arrow = view(game)[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]
    assert ["".join(row) for row in np.where(arrow == theme.BLOOD, "#", " ")] == [
        "#     ",
        " #   #",
        "  # ##",
        "   ###",
        "  ####",
        " #####",
    ]
    assert "vv>" in game.frame(80, 24).text()


@pytest.mark.parametrize("zones", ["", "\nZONES\n.\n.a"], ids=["flat", "heights"])
def test_the_view_falls_and_turns_to_the_killer(shop, zones):
    blue_floor = "F 0,0,200", *(["ZONE_a_CEILING 2"] if zones else [])
    hall = AMBUSH.replace("1000001", "1000001\n" * 3 + "1000001")
    game = until(shop.game(hall + zones, *DEADLY, define=blue_floor), "death")

    def share_of_floor():
        return (view(game, hud=False) < 256).mean()

    def killer_in_view():
        world = game._playthrough.world
        with_killer = view(game, hud=False)
        world.monsters[0].present = False
        differs = with_killer != view(game, hud=False)
        world.monsters[0].present = True
        return np.nonzero(differs)[1]

    upright, facing = share_of_floor(), game.state()["characters"][0]["dir"]
    assert not killer_in_view().size
    game.run("60")
    assert killer_in_view().mean() == pytest.approx(40, abs=3)
    assert share_of_floor() < upright / 2
    assert game.state()["characters"][0]["dir"] == facing  # only the view has turned


@pytest.mark.parametrize(("behind", "nearest"), [("101\n101\n", 1.6), ("", 0.5)])
def test_it_falls_back_from_a_killer_at_arm_s_length_but_not_through_a_wall(shop, behind, nearest):
    game = shop.game(f"111\n1Z1\n1N1\n{behind}111", CAST, "z_DAMAGE 500")
    world = until(game, "death").run("60")._playthrough.world
    camera = camera_of(world, world.player, 80, 44, 1)
    assert camera.y - world.monsters[0].y > nearest
    assert world.terrain.is_floor(camera.x, camera.y)


@pytest.mark.parametrize("picture", ["blocks", "quadrants", "octants", "pixels"])
@pytest.mark.parametrize("size", [(20, 8), (81, 25)])
def test_every_moment_of_a_death_can_be_drawn(shop, picture, size):
    game = until(shop.game(AMBUSH, *DEADLY, "SKY assets/skies/dusk.png"), "death")
    shapes = {game.run("9").frame(*size, picture=picture).array().shape for _ in range(6)}
    assert len(shapes) == 1

import re

import numpy as np
import pytest

from termcast.render.frame import Look, Size
from termcast.render.hud import theme
from termcast.render.hud.hud import Hud
from termcast.render.pixels import pack
from termcast.render.renderer import Renderer
from tests.support.maps import CAST, ROOM


def words(game):
    return game.frame(80, 24).text()


def test_the_status_bar_is_whole_at_80x24(shop):
    game = shop.game(
        "111\n1)1\n1/1\n1N1\n111", CAST, "0_INVENTORY w", "4_INVENTORY p", "AMMO 31"
    ).run("40 forward")
    slots, numbers = (" ".join(line.split()) for line in words(game).splitlines()[-2:])
    assert slots == "[1 Axe] 2 3 4 5 Pistol 6 7 8 9"
    assert numbers == "Health 100 ########## Armour 25 Ammo 31 Score 100 h help"
    assert "+25 armour" in words(game)
    assert "+25 armour" not in words(game.run("200"))


@pytest.mark.parametrize(
    ("ahead", "told"),
    [("D", "e: open"), ("K", "needs the Gold key"), ("X", "e: leave")],
)
def test_the_prompt(shop, ahead, told):
    assert told in words(shop.game(f"11111\n10{ahead}01\n10N01\n11111", CAST))


def test_cheating_is_marked(shop):
    assert "CHEATING" in words(shop.game(cheats=True).run("1 invulnerable"))


@pytest.mark.parametrize(
    ("grid", "side"), [("11111\n1ZN01\n11111", -1), ("11111\n10NZ1\n11111", 1)]
)
def test_damage_shows_its_direction_and_changes_few_cells(shop, grid, side):
    game = shop.game(grid, CAST, "Z_FOV 360")
    before = game.frame(80, 24).array()[:44]
    assert any(event.kind == "hit" for _ in range(300) for event in game.tick())
    changed = (game.frame(80, 24).array()[:44] != before).any(axis=2)
    assert 0 < changed.mean() < 0.03
    assert np.sign(np.nonzero(changed)[1].mean() - 40) == side


@pytest.mark.parametrize("color", ["truecolor", "ascii"])
@pytest.mark.parametrize("columns", [40, 60, 80])
def test_a_full_bar_cuts_no_word(shop, columns, color):
    kit = (f"{slot}_INVENTORY {symbol}" for slot, symbol in enumerate("wgsukvrhp"))
    shot = shop.game(ROOM, CAST, *kit).run("1 slot-2").frame(columns, 24, color=color)
    bar = re.sub(r"\x1b\[[\d;]*m", "", shot.ansi()).splitlines()[-2]
    names = re.findall("[A-Za-z]+", bar)
    whole = [
        "Axe",
        "Repeater",
        "Shotgun",
        "Staff",
        "Gold",
        "Silver",
        "Red",
        "key",
        "Medkit",
        "Pistol",
    ]
    assert (re.findall(r"\d", bar), set(names) <= set(whole)) == (list("123456789"), True)
    assert len(names) >= 9 or columns < 80


@pytest.mark.parametrize("size", [(80, 24), (120, 40), (60, 16)])
def test_no_words_hide_the_arrow_of_a_hit_from_ahead(shop, size):
    game = shop.game("111\n1Z1\n1N1\n111", CAST)
    assert any(event.kind == "hit" for _ in range(300) for event in game.tick())
    shot = game.frame(*size)
    arrow = (shot.array() == (255, 40, 24)).all(axis=2)
    assert ("^^^" in shot.text(), arrow.sum() >= 16) == (True, True)


def test_in_ascii_the_crosshair_is_no_shading(shop):
    assert words(shop.game()).splitlines()[11][39:42] == "[o]"
    assert words(shop.game("111\n1Z1\n1N1\n111", CAST)).splitlines()[11][39:42] == "[X]"


def test_health_is_hard_to_miss_in_a_large_window(shop):
    game = shop.game("111\n1Z1\n1N1\n111", CAST, "z_DAMAGE 35")
    shares = []
    for _ in range(3):
        pixels = pack(game.frame(240, 67).array())
        shares.append(
            [round((pixels == ink).mean(), 2) for ink in (theme.GREEN, theme.GOLD, theme.BLOOD)]
        )
        assert any(event.kind in ("hit", "death") for _ in range(200) for event in game.tick())
    assert (np.argmax(shares, axis=1).tolist(), np.max(shares, axis=1).min() >= 0.02) == (
        [0, 1, 2],
        True,
    )


@pytest.mark.parametrize("script", ["9 forward", "1 use"])
def test_a_slow_link_is_spared_the_sway_and_the_flash(shop, script):
    world = shop.game(ROOM, CAST, "0_INVENTORY p", "AMMO 9").run(script)._playthrough.world
    scene = Renderer(world.level), world, world.player, Size(80, 24)
    lively, calm = (Hud(str).frame(*scene, Look(is_lively=each)) for each in (True, False))
    assert (lively.pixels != calm.pixels).sum() > 50

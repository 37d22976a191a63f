"""What other projects' maps get wrong by termcast's rules, and the way past it."""

import re
import shlex

import pytest

import termcast
from termcast.level.options import ValidationOptions
from termcast.level.remedy import remedy
from termcast.level.validate import check
from termcast.report.text import assumptions
from tests.support.maps import CAST, HEADER, ROOM

STONE, MOSS = "assets/walls/stone.png", "assets/walls/moss.png"
LEAKY_WITH_TWO_SPAWNS = "1111111\n1ED0 01\n111S111\n1111111"


@pytest.mark.parametrize(
    "lines",
    [
        ["MUSIC_VOLUME 50"],
        ["MUSIC_VOLUME 50", "SFX_VOLUME 50", "HUD FALSE"],
        [f"D_DOOR_SPRITE {STONE}"],
        [CAST, f"G_DEATH_SPRITE {STONE}"],
        [f"G_DEATH_SPRITE {STONE}", f"G_HIT_SPRITE {STONE}"],
        [CAST, f"D_DOOR_SPRITE {STONE}", "D_DIRECTION NORTH"],
        ["HINT Run", f"D_DOOR_SPRITE {STONE}", "D_DIRECTION NORTH"],
    ],
)
def test_stray_keys_do_not_change_how_a_map_is_read(shop, lines):
    rules = shop.rules(LEAKY_WITH_TWO_SPAWNS, *lines)
    assert {"unknown-header", "multiple-spawns", "leak"} <= set(rules) and "dialect" not in rules
    lines = *lines, "D_AUTO_CLOSE_DELAY 3"
    level = shop.check("11111\n1ED01\n11111", *lines, allow=["unknown-header"]).level
    assert level.legend["D"].auto_close_delay == 3


def test_a_stray_key_of_the_other_engine_is_given_in_termcasts_words(shop):
    (fault,) = shop.check(ROOM, CAST, f"G_DEATH_SPRITE {STONE}").diagnostics
    assert "`G_DEATH`" in fault.help


def test_defining_a_key_of_termcasts_does_not_end_the_dialect(shop):
    lines = f"D_DOOR_SPRITE {STONE}", "D_DIRECTION NORTH"
    assert shop.rules("111111\n1ED 01\n111111", *lines, define=["HINT Run"]) == ["dialect"]


@pytest.mark.parametrize("rest", [" 3 2", " 1", ""])
def test_sp_with_a_letter_makes_that_letter_a_billboard(shop, rest):
    lines = f"SP G {STONE}{rest}", f"SP h {MOSS}{rest}"
    report = shop.check("1111111\n1E0h0G1\n1000001\n1000001\n1111111", *lines)
    ghost, moss = report.level.legend["G"], report.level.legend["h"]
    assert (report.diagnostics, report.level.placed, ghost.hard) == ([], (), False)
    assert (ghost.sprite.frames[0].pixels != moss.sprite.frames[0].pixels).any()


@pytest.mark.parametrize(
    "prose",
    ["> Mind The Step\n> Good luck\n", "> Mind The Step\n> Good luck", "=====\n-=-=-\n"],
)
def test_prose_above_the_grid_is_not_the_grid(shop, prose):
    report = shop.check(f"{prose}\n{ROOM}")
    assert [(f.rule, f.location.line) for f in report.diagnostics] == [
        ("unknown-header", 8),
        ("unknown-header", 9),
    ]


@pytest.mark.parametrize(
    "header",
    [
        f"NO {MOSS}\n{HEADER}",
        HEADER.replace(".png", ".png 8,8 10"),
        HEADER + f"DO {MOSS} 4\nBACKGROUND_SOUND assets/sounds/music.wav 50\n",
        HEADER + "SKY junk.xpm\n",
    ],
    ids=["a repeated key", "numbers after a path", "numbers after other paths", "a bad texture"],
)
def test_there_is_a_closing_command_that_plays_it(shop, header):
    shop.file("junk.xpm", '/* XPM */ "2 1 1 1", "a c red", "a"')
    report = shop.check(header=header)
    north = check(report.path, remedy(report)).level.legend["1"].no
    assert not report.valid and north is shop.check().level.legend["1"].no


def test_an_xpm_with_a_wrong_count_of_colours_says_so(shop):
    shop.file("a.xpm", '/* XPM */ "9 1 1 1", "a c red", "b c blue", "aaaabbbbb"')
    assert "more colours than the 1" in shop.check(ROOM, "SKY a.xpm").errors[0].message


def test_a_player_hears_only_of_what_was_let_through_in_that_map(shop):
    report = shop.check("11111\n1N101\n11111", allow=["unreachable", "bad-file"])
    assert assumptions(report, ValidationOptions()) == "sealed rooms are meant"


def test_allowing_bad_files_does_not_excuse_the_map_itself(shop):
    path = shop.file("a.cub", f"{HEADER}{ROOM}".encode("utf-16"))
    assert check(path, ValidationOptions.of(False, ["bad-file"], [])).errors


@pytest.mark.parametrize(
    "grid", ["1111111\n1E00X01\n1000001\n1111111", "1111111\n1E00z01\n1111101\n10z0001\n1111111"]
)
def test_one_define_makes_a_symbol_a_monster_a_pickup_or_an_exit(shop, grid):
    (fault,) = shop.check(grid).diagnostics
    offers = re.findall(r"(monster|pickup|exit), (?:pass )?(--define '.*?')", fault.help)
    games = {}
    for what, flag in offers:
        define = shlex.split(flag)[1:]
        assert shop.rules(grid, define=define) == []
        games[what] = termcast.load(shop.map(grid), define=define)
    assert games["monster"].run("1 use\n300").state()["characters"][0]["health"] < 100
    assert games["monster"].run("200 use").state()["characters"][0]["score"] > 0
    assert games["pickup"].run("60 forward").state()["characters"][0]["score"] > 0
    assert games["exit"].run("60 forward\n1 interact\n5").state()["finished"]


def test_the_shipped_cast_can_be_named_with_no_legend(shop):
    lines = "0_INVENTORY [pistol]", "Y_LIKE [guard]", "Y_MAX_HEALTH 5"
    level = shop.check("11111\n1E0Y1\n11111", *lines).level
    guard = level.legend["Y"]
    assert level.player.inventory[:2] == ("[pistol]", None)
    assert (guard.max_health, level.legend[guard.inventory[0]].name) == (5, "Musket")


@pytest.mark.parametrize(
    "line", ["X_MAP_PATH map.cub", "b_HARD FALSE", "w_DAMAGE 5\nw_AMMO 3", "ZONE_a_AWAITS go"]
)
def test_nothing_is_said_of_what_a_missing_legend_would_have_declared(shop, line):
    assert shop.rules("1111\n1E0X\n1111", "INCLUDE Nope.legend", line) == ["missing-file"]

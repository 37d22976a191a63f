"""Maps as other projects write them."""

import json
import shlex
import signal

import numpy as np
import pytest
from PIL import Image

from termcast.level.read.declarations import type_name
from tests.support.maps import CAST, HEADER, ROOM, TERMCAST, run

SEALED = "1111111\n1N01001\n1111111"


@pytest.mark.parametrize(
    ("grid", "guesses"),
    [
        ("11111\n10001\n10k01\n10N01\n11111", {"k": "BILLBOARD"}),
        ("11111\n1eee1\n1eNe1\n1eee1\n11111", {"e": "BILLBOARD"}),
        ("11111\n10001\n10A01\n10N01\n11111", {"A": "BILLBOARD"}),
        ("11111\n1k111\n10N01\n11111", {"k": "BILLBOARD"}),
        ("11111\n12111\n10N01\n11111", {"2": "WALL"}),
        ("11111\n10001\n11211\n10N01\n11111", {"2": "DOOR"}),
        ("111111\n100001\n11dd11\n10N001\n111111", {"d": "DOOR"}),
        ("11111\n10001\n11A11\n10N01\n11111", {}),
        ("1111111\n1000001\n1033301\n100N001\n1111111", {"3": "WALL"}),
        ("12311\n10001\n10401\n10N01\n11111", dict.fromkeys("234", "WALL")),
    ],
)
def test_an_undeclared_symbol_is_guessed_from_where_it_stands(shop, grid, guesses):
    report = shop.check(grid)
    assert {s: type_name(report.level.legend[s]) for s in report.legend.assumed} == guesses
    assert shop.rules(grid) == ["assumed-symbol"] * len(guesses)


@pytest.mark.parametrize(
    ("grid", "header", "flags"),
    [
        ("11111\n1Z101\n10N01\n11111", HEADER, ["Z_TYPE BILLBOARD", "Z_HARD FALSE"]),
        ("11111\n1G111\n1h111\n1E001\n11111", HEADER, ["G_TYPE BILLBOARD"]),
        ("11111\n1E0M1\n111Q1\n11101\n11111", HEADER, ["M_HARD FALSE", "Q_TYPE DOOR"]),
        ("11111111\n11111N01\n\t1001\n\t1111", HEADER, ["TAB_WIDTH"]),
        ("111111\n1    1\n1 N  1\n111111", HEADER, ["SPACES FLOOR"]),
        (ROOM + "\n\n111\n111", HEADER, ["split-grid"]),
        ("11111\n1N0G1\n11111", "", ["missing-header", "G_TYPE"]),
        (
            "11111\n1N0S1\n11111",
            HEADER.replace("90,84", "300,84"),
            ["multiple-spawns", "bad-colour"],
        ),
        ("MAP\n" + ROOM, HEADER, ["unknown-header"]),
        (SEALED, HEADER + "GUN gun.xpm\n", ["unreachable", "unknown-header"]),
        ("1111111\n1N X 01\n1111111", HEADER, ["SPACES FLOOR", "X_TYPE DOOR"]),
    ],
)
def test_the_closing_command_passes(shop, grid, header, flags):
    report = run("--validate", shop.map(grid, header=header)).stdout
    command = shlex.split(report.splitlines()[-1].partition("run: termcast")[2])
    assert all(any(flag in word for word in command) for flag in flags)
    assert run(*command).returncode == 0


@pytest.mark.parametrize("grid", ["11111\n1N000\n11111", "11 11\n1N 01\n11111", "111\n1N1\n\n111"])
def test_no_command_is_given_where_none_would_pass(shop, grid):
    result = run("--validate", shop.map(grid))
    assert result.returncode == 1 and "as it is" not in result.stdout


def test_other_projects_keys_are_used(shop):
    lines = "FT assets/floors/lava.png", "SKYBOX assets/skies/dusk.png", "DR assets/walls/moss.png"
    level = shop.check("11111\n1ED21\n11111", *lines, "SPRITE assets/props/tree.png").level
    ours = "F assets/floors/lava.png", "SKY assets/skies/dusk.png", "D_SPRITE assets/walls/moss.png"
    twin = shop.check("11111\n1ED01\n11111", define=ours).level
    assert (level.floor, level.settings.sky) == (twin.floor, twin.settings.sky)
    assert level.legend["D"].sprite is twin.legend["D"].sprite
    assert not level.legend["2"].hard and level.player.sprite is None
    assert shop.rules(ROOM, *lines, strict=True) == ["unknown-header"] * 3


def test_sprite_is_still_the_players_where_the_grid_has_no_two(shop):
    assert shop.check(ROOM, "SPRITE assets/props/tree.png").level.player.sprite


def test_a_foreign_key_with_no_picture_leaves_the_maps_own(shop):
    plain = shop.check().level.floor.frames[0].pixels
    for allow in ("unknown-header", "missing-file"):
        level = shop.check(ROOM, "FLOOR gone.xpm", allow=[allow]).level
        assert (level.floor.frames[0].pixels == plain).all()


@pytest.mark.parametrize(("line", "clear"), [("S", 3), ("2_TYPE BILLBOARD\n2_SPRITE", 0)])
def test_black_is_clear_only_in_another_projects_sprite(shop, line, clear):
    Image.fromarray(np.uint8([[[0] * 3] * 2, [[0] * 3, [9] * 3]])).save(shop.folder / "s.png")
    sprite = shop.check("11111\n1E021\n11111", f"{line} s.png").level.legend["2"].sprite
    assert (sprite.frames[0].pixels[..., 3] == 0).sum() == clear


DECLARATIVE = """\
F 1,2,3
C 4,5,6
BACKGROUND_SOUND_LOOP TRUE
e_TYPE CHARACTER
e_CONTROLLER AI_DUMB
e_WALKING_8_SPRITE assets/props/tree.png:assets/props/plant.png
e_WALKING_4_SPRITE assets/props/tomb.png
U_TYPE FOOD
U_AMOUNT 10
U_ICON_SPRITE assets/items/potion.png
:_TYPE DROP
:_ITEM U
:_HARD FALSE
v_TYPE DOOR
v_AUTO_CLOSE_DELAY 8000.0
a_TYPE WALL
a_NO NULL
a_SO assets/walls/moss.png
E_HIT_SPRITE assets/props/bones.png
"""


def test_the_declarative_engines_maps(shop):
    report = shop.check("  aaaaaa\naaaE:v a\na a  aea\naaaWaaaa\n  aaa", header=DECLARATIVE)
    legend = report.level.legend
    assert [fault.rule for fault in report.diagnostics] == ["dialect"]
    assert [len(frames) for frames in legend["e"].walking.views] == [2, 2, 2, 2, 1, 2, 2, 2]
    assert (legend["U"].health, legend["v"].auto_close_delay) == (10, 8)
    assert legend["a"].sprite is legend["a"].so and report.level.player.hit


def test_strict_is_the_42_subject(shop):
    as_the_subject = {"strict": True, "allow": ["unreachable"]}
    assert shop.check(SEALED, **as_the_subject).valid
    assert shop.rules("111111\n1N1000\n111111", **as_the_subject) == ["leak"]
    assert shop.check("111111\n1N1000\n111111", allow=["unreachable"]).not_strict.rule == "leak"
    assert "42 subject allows" in run("--validate", "--strict", shop.map(SEALED)).stdout
    assert "42 subject allows" not in run("--validate", shop.map("11111\n1N100\n11111")).stdout


def test_deny_warnings(shop):
    shop.map("11111\n1N0k1\n11111", name="next.cub")
    first = shop.map("11111\n1E00X\n11111", CAST, "X_MAP_PATH next.cub", "k_TYPE ITEM")
    assert run("--validate", first).returncode == 0
    result = run("--validate", first, "--deny", "warnings", "--format", "json")
    assert result.returncode == 1
    assert [each["valid"] for each in json.loads(result.stdout)] == [True, False]


@pytest.mark.parametrize(("line", "remarks"), [(CAST, False), ("# a comment", True)])
def test_github_remarks_on_strict_only_where_it_may_have_been_meant(shop, line, remarks):
    result = run("--validate", "--format", "github", shop.map(ROOM, line))
    assert ("--strict::" in result.stdout) == remarks


def test_on_a_terminal_one_key_plays_it_so_and_play_says_what_was_assumed(shop, terminal):
    player = terminal(*TERMCAST, shop.map("111111\n1N0G01\n10k001\n111111")).until("Play it so?")
    assert b"unknown-symbol" in player.output
    player.send("y")
    player.until("G k are scenery")
    assert player.quit() == [] and player.process.returncode == 0


@pytest.mark.parametrize("answer", ["n", "\x03", "\x1b[A", signal.SIGTERM])
def test_any_other_answer_leaves_the_terminal_as_it_was(shop, terminal, answer):
    player = terminal(*TERMCAST, shop.map(SEALED)).until("Play it so?")
    (player.send if isinstance(answer, str) else player.process.send_signal)(answer)
    assert player.finish() == [] and player.process.returncode in (1, 143)


def test_nothing_is_offered_for_a_leak(shop, terminal):
    player = terminal(*TERMCAST, shop.map("111\n1N0\n111"))
    assert player.finish() == [] and "Play it so?" not in player.screen.text()

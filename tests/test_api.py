import copy
import json
import math
import pickle
import re
from dataclasses import asdict

import numpy as np
import pytest

import termcast
from benchmarks.scenes import LEVEL, LEVEL_WALKTHROUGH
from termcast.files import read_lines
from termcast.formats.script import parse_script
from termcast.render.renderer import Renderer
from tests.support.maps import HEADER, ROOM, run


@pytest.mark.parametrize(
    "fields",
    [
        {"slot": 9},
        {"slot": -1},
        {"turn": 2.5},
        {"forward": 50},
        {"speed": 5000},
        {"turn": np.float32(1)},
        {"speed": None},
        {"cheat": "typo"},
    ],
)
def test_an_impossible_command_is_refused(shop, fields):
    with pytest.raises(ValueError, match=next(iter(fields))):
        shop.game().tick(termcast.Command(**fields))


def test_settings_in_a_script_are_refused_not_ignored(shop):
    with pytest.raises(ValueError, match=r"load\(\)"):
        shop.game().run("at 1.5,1.5,90\n1")


def test_options(shop):
    assert (
        shop.game("11111\n1N101\n11111", allow="unreachable", define="AMMO 3").state()[
            "characters"
        ][0]["ammo"]
        == 3
    )
    with pytest.raises(ValueError, match="three numbers"):
        shop.game(at=(1.5, 1.5, math.inf))


def test_a_map_error_names_its_rules_and_crosses_processes(shop):
    with pytest.raises(termcast.MapError) as raised:
        shop.game("1N0")
    assert pickle.loads(pickle.dumps(raised.value)).rules == ["leak"]


def test_numpy_numbers_work_as_plain_ones(shop):
    plain = shop.game(seed=3, at=(1.5, 1.5, 0))
    fancy = shop.game(seed=np.int64(3), at=np.array([1.5, 1.5, 0], np.float32), cheats=np.True_)
    plain.tick(termcast.Command(turn=5, slot=2, strafe=1, sprint=True))
    fancy.tick(termcast.Command(turn=np.int8(5), slot=np.int64(2), strafe=1, sprint=np.True_))
    assert json.dumps(fancy.state()) == json.dumps(plain.state())


def test_validate_gives_the_fields_of_the_json_report(shop):
    path = shop.map("11111\n1N0D0\n11111", "TITEL x", "a_TYPE SWITCH", "a_SENDS nothing")
    (report,) = json.loads(run("--validate", "--format=json", path).stdout)
    found = termcast.validate(path)
    assert [asdict(each) for each in found] == report["diagnostics"] != []
    with pytest.raises(termcast.MapError) as raised:
        termcast.load(path)
    assert pickle.loads(pickle.dumps(raised.value)).diagnostics == found


def test_validate_gives_warnings_and_takes_the_flags(shop):
    path = shop.map("11111\n1N1X1\n11111", "X_TYPE ELEVATOR")
    assert {each.severity for each in termcast.validate(path, allow="unreachable")} == {"warning"}
    assert "error" in {each.severity for each in termcast.validate(path, strict=True)}
    assert termcast.validate("gatehouse") == []
    assert [each.rule for each in termcast.validate(shop.folder / "no.cub")] == ["missing-file"]


def test_validate_reports_a_broken_map_beyond_an_elevator(shop):
    broken = shop.map("1N0", name="next.cub")
    found = termcast.validate(shop.map("1X1\n1N1\n111", "X_TYPE ELEVATOR", "X_MAP_PATH next.cub"))
    assert {(each.rule, each.path) for each in found} == {("leak", str(broken.resolve()))}


def test_a_folder_is_loaded_as_an_episode_and_validated_whole(shop):
    shop.map(name="a.cub")
    shop.map("1X1\n1N1\n111", "X_TYPE ELEVATOR", "X_MAP_PATH a.cub", name="b.cub")
    assert termcast.load(shop.folder).level.title == "b"
    stray = shop.map("1N0", name="drafts/c.cub")
    assert {each.path for each in termcast.validate(shop.folder)} == {str(stray)}


def test_a_map_in_a_string_plays_as_its_file_would(shop, monkeypatch):
    monkeypatch.chdir(shop.folder)
    shop.map(name="next.cub")
    text = shop.map("1X1\n1N1\n111", "X_TYPE ELEVATOR", "X_MAP_PATH next.cub").read_text()
    assert termcast.loads(text, seed=3).run("1 interact").state()["level"] == "next"
    as_notepad_saves_it = "\ufeff" + f"{HEADER}\n{ROOM} ".replace("\n", "\r\n")
    assert termcast.loads(as_notepad_saves_it).level.grid == tuple(ROOM.split())
    assert termcast.loads(HEADER + "\n" + ROOM).level.title == "unnamed"
    with pytest.raises(termcast.MapError) as raised:
        termcast.loads(HEADER + "\n1N0")
    assert {(each.rule, each.line) for each in raised.value.diagnostics} == {("leak", 8)}


def test_generate_map_gives_what_the_command_writes(tmp_path):
    run("--generate", tmp_path / "a.cub", "--seed=7", "--depth=2")
    text = termcast.generate_map(np.int64(7), 2)
    assert text == (tmp_path / "a.cub").read_text("utf-8")
    assert termcast.loads(text).state()["tick"] == 0
    for seed, depth in ((1.5, 1), (1, 0)):
        with pytest.raises(ValueError):
            termcast.generate_map(seed, depth)


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy])
def test_the_copy_module_shares_no_world(shop, duplicate):
    game = shop.game().run("5 forward")
    before = game.state()
    assert duplicate(game).state() == before != duplicate(game).run("5 forward").state()
    assert game.state() == before


@pytest.mark.parametrize(
    "duplicate", [termcast.Game.copy, lambda game: pickle.loads(pickle.dumps(game))]
)
def test_a_copy_goes_on_alone_and_just_as_the_original_would(duplicate):
    """The walkthrough has fights, doors, signals, barrels and heights."""
    commands = list(parse_script(read_lines(LEVEL_WALKTHROUGH)).commands())
    original = termcast.load(LEVEL)
    for start in range(0, len(commands), 2000):
        before = original.state(), original.frame(80, 24).ansi()
        twin = duplicate(original)
        assert (twin.state(), twin.frame(80, 24).ansi()) == before
        for command in commands[start : start + 2000]:
            twin.tick(command)
        assert (original.state(), original.frame(80, 24).ansi()) == before
        for command in commands[start : start + 2000]:
            original.tick(command)
        assert twin.state() == original.state()
    assert twin.state()["finished"]


def test_a_pickled_game_needs_no_files_even_for_its_next_level(shop):
    warned = "11111\n1N1X1\n11111", "X_TYPE ELEVATOR", "TITLE Next"
    paths = [shop.map(*warned, name="next.cub")]
    paths.append(shop.map("1X1\n1N1\n111", "X_TYPE ELEVATOR", "X_MAP_PATH next.cub"))
    pickled = pickle.dumps(termcast.load(paths[1], allow="unreachable"))
    for path in paths:
        path.unlink()
    assert pickle.loads(pickled).run("1 interact").level.title == "Next"


def test_the_level_gives_its_grid_and_its_heights_as_they_now_are(shop):
    lines = [
        "TITLE Steps",
        "SKY assets/skies/dusk.png",
        "!_TYPE SWITCH",
        "!_SENDS up",
        "ZONE_w_CEILING 3",
    ]
    lines += ["ZONE_a_FLOOR_TO 0.25", "ZONE_a_AWAITS up", "ZONE_a_CEILING 2", "ZONE_a_C 9,9,9"]
    game = shop.game("1!11\n1N01\n1111\nZONES\n....\n..aw\n....", *lines)
    before = game.level
    assert (before.title, before.grid) == ("Steps", ("1!11", "1N01", "1111"))
    assert before.ceiling_heights[1].tolist() == [1, math.inf, 2, 3]
    assert game.run("1 interact\n60").state()["signals"] == ["up"]
    assert (before.floor_heights[1, 2], game.level.floor_heights[1, 2]) == (0, 0.25)
    flat = shop.game().level
    assert (flat.floor_heights == 0).all() and (flat.ceiling_heights == 1).all()


def test_the_level_is_read_only(shop):
    game = shop.game()
    with pytest.raises(ValueError, match="read-only"):
        game.level.floor_heights[1, 1] = 5
    with pytest.raises(AttributeError):
        game.level.title = "Mine"
    with pytest.raises(AttributeError):
        game.level = None


def test_each_level_shows_its_title_and_hint_for_a_while(shop):
    shop.map(ROOM, "TITLE Second", name="next.cub")
    lines = ["TITLE First", "HINT Press {interact}", "X_TYPE ELEVATOR", "X_MAP_PATH next.cub"]
    game = shop.game("1X1\n1N1\n111", *lines)
    assert re.search("First.*\n Press e ", game.frame().text())
    text = game.run("1 interact").frame().text()
    assert "Second" in text and "First" not in text
    assert "Second" not in game.run("400").frame().text()


def test_a_frame_is_drawn_once_yet_its_text_outlasts_the_tick(monkeypatch):
    game = termcast.load("arena")
    text = game.frame(color="ascii").text()
    views, view = [], Renderer.view
    monkeypatch.setattr(Renderer, "view", lambda *given: views.append(1) or view(*given))
    game.frame().png()
    game.copy().run("1").frame().array()
    assert len(views) == 2
    kept, pickled = game.frame(), pickle.dumps(game.frame())
    game.run("30 turn-left")
    assert kept.text() == pickle.loads(pickled).text() == text != game.frame().text()


def test_the_state_has_relics_and_drops_the_rest_of_their_choice(shop):
    lines = ["a_TYPE RELIC", "a_NAME Whetstone", "a_POWER 10", "b_LIKE a", "b_NAME Other"]
    game = shop.game("11111\n1a0b1\n1N001\n11111", *lines)
    assert len(game.state()["drops"]) == 2
    state = game.run("20 forward").state()
    assert (state["characters"][0]["relics"], state["drops"]) == (["Whetstone"], [])


CORRIDOR = "11111\n10001\n10001\n10001\n10N01\n11111"
SLAB = "a_TYPE CHARACTER", "a_SPRITE 255,0,0", "a_CONTROLLER NONE"


@pytest.mark.parametrize("zones", ["", "\nZONES\n.\n.z"], ids=["flat", "with heights"])
@pytest.mark.parametrize("picture", ["blocks", "octants", "pixels"])
def test_depth_is_the_distance_to_walls_floors_sprites_and_the_sky(shop, zones, picture):
    lines = [*SLAB, "SKY assets/skies/dusk.png", *(["ZONE_z_FLOOR 0.1"] if zones else [])]
    frame = shop.game(CORRIDOR + zones, *lines).frame(80, 40, hud=False, picture=picture)
    depth = frame.depth()
    height, width = depth.shape
    assert frame.array().shape == (height, width, 3)
    assert depth[height // 2, [width // 2, width // 3]] == pytest.approx(3.5, abs=0.02)
    assert depth[0, width // 2] == math.inf
    assert depth[-1, width // 2] == pytest.approx(0.77, abs=0.02)  # the eye is half a cell up

    grid = CORRIDOR.replace("10001", "10a01", 1) + zones
    frame = shop.game(grid, *lines).frame(80, 40, hud=False, picture=picture)
    assert frame.depth()[height // 2, width // 2] == 3


def test_visible_leaves_out_whoever_a_wall_or_a_sprite_hides(shop):
    grid = "11111\n1a1a1\n10001\n1a101\n10001\n1N001\n1a001\n11111"
    game = shop.game(grid, *SLAB)
    kept = game.frame()
    assert kept.visible() == [3]
    assert game.run("1 turn=180").frame().visible() == [4]
    assert kept.visible() == [3]
    assert shop.game(grid, *SLAB, at=(2.5, 2.5, 0), define="FOV 120").frame().visible() == [1, 2]


def test_depth_stops_above_the_status_bar_whatever_the_window_shows(shop):
    game = shop.game("111\n1N1\n111\nZONES\n.\n.z", "ZONE_z_DAMAGE 999")
    assert game.frame(80, 24).depth().shape == (44, 80)
    too_small = game.frame(10, 4)
    assert (too_small.depth().shape, too_small.visible()) == ((0, 10), [])
    assert game.run("100").state()["characters"][0]["dead"]
    assert game.frame(80, 24).depth().shape == (44, 80)

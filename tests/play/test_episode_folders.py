"""An episode is a folder: named on the command line, or put beside the saves."""

import json
import shutil

import pytest

from tests.play.test_saves import data_path, saved
from tests.support.folders import data_folder
from tests.support.maps import TERMCAST, run
from tests.support.menus import choose

LIFT = "1X1\n1N1\n111"


def level(shop, name, leads_to=None, grid=LIFT):
    lines = ["X_TYPE ELEVATOR", *([f"X_MAP_PATH {leads_to}"] if leads_to else [])]
    return shop.map(grid, f"TITLE Level {name}", *lines, name=f"caves/{name}.cub")


@pytest.fixture
def caves(shop):
    """Its first map is not the first by name, and its last has the name of a shipped one."""
    level(shop, "top", "harbour.cub")
    shop.file("caves/._top.cub", b"\0\5\26\7")
    return level(shop, "harbour").parent


def test_a_folder_starts_at_the_map_that_no_other_leads_to(caves):
    assert json.loads(run(caves, "--state").stdout)["level"] == "top"


@pytest.mark.parametrize(
    ("name", "leads_to", "status", "words"),
    [
        ("draft", None, 2, "could start at any of draft.cub, top.cub"),
        ("harbour", "top.cub", 2, "is led to by another"),
        ("top", "harbor.cub", 1, "harbor.cub"),
    ],
)
def test_a_folder_with_no_clear_start_says_why(shop, caves, name, leads_to, status, words):
    level(shop, name, leads_to)
    result = run(caves, "--state")
    assert (result.returncode, words in result.stderr) == (status, True)


@pytest.mark.parametrize("flags", [["--state"], ["--validate"], ["--serve", "0", "--public"]])
def test_a_zip_must_be_unpacked(caves, flags):
    result = run(shutil.make_archive(caves, "zip", caves), *flags)
    assert result.returncode and "unpack it first" in result.stdout + result.stderr


def test_an_added_episode_has_its_own_save_and_records_and_a_broken_one_is_named(
    terminal, shop, caves
):
    episodes = data_folder() / "episodes"
    shutil.copytree(caves, episodes / "Caves")
    shutil.make_archive(episodes / "Packed", "zip", caves)
    level(shop, "harbour", grid="1X1\n1N0\n111")
    shutil.copytree(caves, episodes / "Leaky")
    (episodes / "Loop").mkdir()
    (episodes / "Loop/a.cub").symlink_to("a.cub")

    game = terminal(*TERMCAST).until("New Game: Caves")
    text = game.screen.text()
    assert "Leaky is left out" in text and "Packed.zip is left out" in text
    assert "Loop is left out" in text
    choose(game, "New Game: Caves", "Normal").until("e: leave").send("e")
    game.until("On to Level harbour").quit()
    assert set(saved(data_path("records"))["levels"]) == {"Caves/top.cub", "Caves/harbour.cub"}

    game = terminal(*TERMCAST).until("Continue: Level harbour")
    text = choose(game, "Levels and records").until("Level top").screen.text()
    assert "The Harbour" not in text
    terminal(*TERMCAST, "--continue").until("e: leave").until("Level harbour")

"""What a co-op game keeps from one run of the server to the next."""

import shutil
from pathlib import Path

import pytest

from tests.serve.visiting import at_title
from tests.support.maps import CAST
from tests.support.menus import choose
from tests.support.ssh import free_port, needs_ssh

pytestmark = needs_ssh

RELEASED = Path(__file__).parents[1] / "fixtures" / "server-0.2.0"
LIFT = "1X1\n1N1\n101\n111"


@pytest.mark.parametrize(
    ("episode", "name", "title"),
    [("1", "campaign", "The Sewers"), ("endless", "endless", "Depth 3: The Sleepless Garrison")],
)
def test_progress_that_0_2_0_kept_goes_on(host, server_folder, episode, name, title):
    port = free_port()
    server_folder.mkdir(parents=True)
    shutil.copy(RELEASED / f"2222-{name}.json", server_folder / f"{port}-{name}.json")
    keyed = "import asyncssh\nasyncssh.SSHKey.get_fingerprint = lambda *_: 'SHA256:ada'"
    server = host("--serve", port, "--episode", episode, map=[], prelude=keyed)
    server.join("ada").until("Score 1400").until("Ammo 77")
    assert f"Going on from {title}" in server.log()


def test_parts_of_one_name_are_told_apart_and_the_countdown_loses_nothing(host, shop):
    shop.map(LIFT, CAST, "TITLE Part two", name="two/map.cub")
    first = shop.map(LIFT, CAST, "TITLE Part one", "X_MAP_PATH ../two/map.cub", name="one/map.cub")
    server = host(map=[first])
    ada = server.join("ada")
    ada.send("y")
    ada.until(lambda: "Gathering" not in ada.screen.text()).send("e")
    ada.until("leaving in")
    server.process.kill()
    server.process.wait()
    assert "Serving Part two" in host("--serve", server.port, map=[first]).banner


def test_the_co_op_game_of_0_2_0_goes_on_from_the_title_screen(host, server_folder):
    port = free_port()
    server_folder.mkdir(parents=True)
    shutil.copy(RELEASED / "2222-campaign.json", server_folder / f"{port}-campaign.json")
    ada = choose(at_title(host("--serve", port, map=[]), "ada"), "Co-op").until("ready")
    ada.send("y")
    ada.until("The Sewers")

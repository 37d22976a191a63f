"""The campaign, its title screen, and a save that a dropped connection cannot lose."""

import json
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from termcast.formats.state_dump import state_of
from termcast.game.command import Command
from termcast.level.linked_maps import check_linked_maps
from termcast.level.options import ValidationOptions
from termcast.play.saves import CampaignSaves, SaveFile
from termcast.shipped import CAMPAIGN
from tests.support.maps import TERMCAST, run
from tests.support.terminal import DOWN, RIGHT, UP

FIXTURES = Path(__file__).parent.parent / "fixtures"


@pytest.fixture
def save(private_home):
    return private_home / ".local/share/termcast/campaign.json"


def saved(path):
    return json.loads(path.read_text())["game"]


def facing(path):
    return saved(path)["world"]["characters"][0]["angle"]


def new_game(terminal):
    game = terminal(*TERMCAST).until("New Game")
    game.send("\r")
    game.until("Difficulty").send("\r")
    return game.until("Health")


def continued(terminal):
    game = terminal(*TERMCAST).until("Continue: The Gatehouse")
    game.send("\r")
    return game.until("Health")


@pytest.mark.parametrize("ending", [None, signal.SIGHUP, signal.SIGTERM])
def test_every_way_out_saves_and_continue_picks_up_there(terminal, save, ending):
    game = new_game(terminal)
    assert (saved(save)["ticks"], saved(save)["rules"]["difficulty"]) == (0, "normal")
    game.hold("w", 0.7)
    game.until("1 Axe")
    game.process.send_signal(ending) if ending else game.send("\x03")
    assert game.finish() == []
    assert "1 Axe" in continued(terminal).screen.text()


def test_a_cut_link_pauses_and_saves_and_its_late_hang_up_replaces_nothing(terminal, save):
    old = new_game(terminal)
    old.kind = "mute"
    old.hold(RIGHT, 0.3)
    old.until(lambda: facing(save)).pump(1)
    old.kind = "legacy"
    old.send(f"{UP * 11} ")  # what was pressed meanwhile must choose nothing
    old.until("Paused").pump(0.2)
    assert "stopped answering" in old.screen.text()
    old.kind = "mute"
    cut_at = facing(save)

    new = continued(terminal)
    new.hold(RIGHT, 0.3)
    old.process.send_signal(signal.SIGHUP)
    old.process.wait(10)
    new.quit()
    assert facing(save) > cut_at


def test_of_two_games_at_once_the_later_keeps_the_save_and_the_other_is_kept_aside(terminal, save):
    first, second = new_game(terminal), continued(terminal)
    first.hold(RIGHT, 0.3)
    second.quit()
    first.quit()
    assert (facing(save), facing(save.with_suffix(".superseded-1.json")) > 0) == (0, True)
    assert "Another game has saved" in first.screen.text()


def test_new_game_asks_before_replacing_progress(terminal, save):
    new_game(terminal).quit()
    before = save.read_bytes()
    game = terminal(*TERMCAST).until("Continue")
    game.send(f"{DOWN}\r")
    game.until("This replaces your game").send("\r")
    game.until("Continue").quit()
    assert save.read_bytes() == before


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"health": 100', '"health": 1e0', "damaged"),
        ("}}}", "", "damaged"),
        ('"version": 1', '"version": 2', "newer"),
    ],
)
def test_an_unusable_save_is_kept_aside(terminal, save, old, new, words):
    new_game(terminal).quit()
    text = save.read_text()
    save.write_text(spoilt := text.replace(old, new) if old in text else text[:200])
    assert "Continue" not in terminal(*TERMCAST).until(words).screen.text()
    assert save.with_suffix(".kept-1.json").read_text() == spoilt


def test_a_disk_that_takes_nothing_is_reported_and_play_goes_on(terminal, save):
    new_game(terminal).quit()
    before = save.read_bytes()
    game = terminal("sh", "-c", f"ulimit -f 0; exec {' '.join(TERMCAST)}").until("Continue")
    game.send("\r")
    game.until("Could not save").hold("w", 0.7)
    game.until("1 Axe").send("\x1b")
    game.until("Paused").send(f"{UP}{UP}\r")
    game.until("Continue").send("\r")
    assert game.until("1 Axe").quit() == []
    assert (save.read_bytes(), sorted(path.suffix for path in save.parent.iterdir())) == (
        before,
        [".json", ".lock"],
    )


def test_scripts_screenshots_and_maps_never_touch_it(terminal, shop, save):
    script = shop.file("a.txt", "5 forward")
    assert run("--script", script, "--state", "--screenshot", shop.folder / "a.png").returncode == 0
    for arguments in (["gatehouse"], ["--script", script]):
        terminal(*TERMCAST, *arguments).until("Health").quit()
    assert not save.parent.exists()


def test_an_elevator_shows_the_tally_and_the_last_one_the_ending(terminal, shop):
    shop.map(
        "1X1\n1N1\n111", "X_TYPE ELEVATOR", "TITLE Two", "EPILOGUE So it ends.", name="two.cub"
    )
    game = terminal(
        *TERMCAST, shop.map("1X1\n1N1\n111", "X_TYPE ELEVATOR", "X_MAP_PATH two.cub")
    ).until("e: leave")
    game.send("e")
    game.until("On to Two").send("\r")
    game.until(lambda: "On to" not in game.screen.text()).pump(0.1)
    game.send("e")
    game.until("So it ends.").send("\r")
    assert game.finish() == []


def test_a_version_1_save_resumes_exactly(tmp_path):
    """The fixture has a map of its own, so that it outlives changes to the campaign."""
    warnings, levels = [], check_linked_maps(FIXTURES / "saved.cub", ValidationOptions()).levels
    file = SaveFile(shutil.copy(FIXTURES / "save-v1.json", tmp_path / "save.json"))
    playthrough = CampaignSaves(file, levels, warnings.append).load()
    for _ in range(90):
        playthrough.tick(Command())
    expected = json.loads((FIXTURES / "save-v1-after-90-ticks.json").read_text())
    assert (
        state_of(playthrough),
        playthrough.world.explored[playthrough.world.player].any(),
        warnings,
    ) == (expected, True, [])


def test_a_version_1_save_of_the_campaign_opens_even_if_its_level_has_changed(tmp_path):
    warnings, levels = [], check_linked_maps(CAMPAIGN, ValidationOptions()).levels
    file = SaveFile(shutil.copy(FIXTURES / "campaign-v1.json", tmp_path / "save.json"))
    playthrough = CampaignSaves(file, levels, warnings.append).load()
    assert (playthrough.world.level.name, playthrough.world.player.inventory[:3]) == (
        "library",
        ["w", "p", "k"],
    )


def test_writers_in_many_processes_never_corrupt_it(tmp_path):
    code = """if True:
        import contextlib, pathlib, sys
        from termcast.play.saves import SaveFile, SupersededError
        file, wins = SaveFile(pathlib.Path(sys.argv[1])), 0
        while wins < 20:
            with contextlib.suppress(SupersededError):
                file.write({"count": (file.read() or {"count": 0})["count"] + 1})
                wins += 1"""
    writers = [
        subprocess.Popen([sys.executable, "-c", code, tmp_path / "a.json"]) for _ in range(3)
    ]
    assert [writer.wait(30) for writer in writers] == [0, 0, 0]
    assert saved(tmp_path / "a.json") == {"count": 60}

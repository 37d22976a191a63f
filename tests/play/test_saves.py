"""The campaign, its title screen, and a save that a dropped connection cannot lose."""

import json
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from termcast.formats.save_migrations import VERSION
from termcast.formats.script import parse_script
from termcast.formats.state_dump import state_of
from termcast.game.command import Command
from termcast.game.progression import Playthrough
from termcast.game.rules import GameRules
from termcast.level.linked_maps import check_linked_maps
from termcast.level.options import ValidationOptions
from termcast.play.modes.mode_table import own_map
from termcast.play.storage.profile import Profile
from termcast.play.storage.save_slot import SavedGame
from termcast.shipped import CAMPAIGN
from tests.support.folders import data_folder
from tests.support.maps import CAST, TERMCAST, run
from tests.support.terminal import DOWN, RIGHT, UP

FIXTURES = Path(__file__).parent.parent / "fixtures"


@pytest.fixture
def save():
    return data_folder() / "campaign.json"


def data_path(name):
    return data_folder() / f"{name}.json"


class Slot:
    """The save of a map, as one process sees it. `holding` is a fixture to begin with."""

    def __init__(self, path, warnings, holding=None):
        self.mode = own_map(check_linked_maps(path, ValidationOptions()))
        self.path = data_path(self.mode.name)
        if holding:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(FIXTURES / holding, self.path)
        profile = Profile.local()
        profile.warnings = warnings
        self._slot = profile.slot(self.mode.name)
        self.save = self._slot.save

    def load(self):
        return self._slot.load(self.mode.saved_levels)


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
        (f'"version": {VERSION}', f'"version": {VERSION + 1}', "newer"),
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
    assert (save.read_bytes(), sorted(path.suffix for path in save.parent.glob("*campaign*"))) == (
        before,
        [".json"],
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


def test_a_version_1_save_resumes_exactly():
    """The fixture has a map of its own, so that it outlives changes to the campaign."""
    playthrough = Slot(FIXTURES / "saved.cub", warnings := [], "save-v1.json").load().playthrough
    for _ in range(90):
        playthrough.tick(Command())
    expected = json.loads((FIXTURES / "save-v1-after-90-ticks.json").read_text())
    for who in expected["characters"]:
        who |= {"z": 0, "relics": []}
    expected["signals"] = []
    assert (
        state_of(playthrough),
        playthrough.world.explored[playthrough.world.player].any(),
        warnings,
    ) == (expected, True, [])


def test_a_version_1_save_of_the_campaign_opens_at_its_very_tick():
    playthrough = Slot(CAMPAIGN, warnings := [], "campaign-v1.json").load().playthrough
    assert (warnings, playthrough.world.ticks) == (
        [],
        saved(FIXTURES / "campaign-v1.json")["world"]["ticks"],
    )
    assert (playthrough.world.level.name, playthrough.world.player.inventory[:3]) == (
        "library",
        ["w", "p", "k"],
    )


class Campaign:
    """Two small levels, played by script. The player brings a pistol into the second."""

    def __init__(self, shop, second="1X1\n101\n1/1\n1N1\n111", *lines):
        shop.map(second, CAST, *lines, name="second.cub")
        kit = "0_INVENTORY p", "1_INVENTORY k", "AMMO 7"
        first = shop.map("1X1\n1N1\n111", CAST, "X_MAP_PATH second.cub", *kit)
        maps, self.warnings = check_linked_maps(first, ValidationOptions()), []
        self.saves = Slot(first, self.warnings)
        self.path = self.saves.path
        self.game = Playthrough(maps.first, maps, GameRules(difficulty="hard"))

    def play(self, script):
        for command in parse_script(script.split(";")).commands():
            self.game.tick(command)
        return self

    def save(self):
        self.saves.save(SavedGame(self.game))
        return self


def test_a_level_that_has_changed_starts_again_with_what_was_brought_into_it(shop):
    Campaign(shop).play("1 interact;20 forward use").save()
    upgraded = Campaign(shop, "1X1\n101\n101\n1/1\n1N1\n111")
    game = upgraded.saves.load().playthrough
    player = game.world.player
    assert (player.y, player.held, player.ammo, player.score) == (4.5, "p", 7, 0)
    assert (game.rules.difficulty, "starts again" in upgraded.warnings[0]) == ("hard", True)


def test_a_shot_in_the_air_and_an_unlocked_door_outlast_a_save(shop):
    grid = "11111\n1Z001\n11101\n111K1\n111N1\n11111"
    campaign = Campaign(shop, grid, "p_PROJECTILE assets/effects/orb")
    campaign.play("1 interact;1;30 interact;1 use;5").save()
    twin = campaign.saves.load().playthrough
    assert twin.world.projectiles == campaign.game.world.projectiles != []
    campaign.game = twin
    assert campaign.play("300").game.world.player.health < 100


def test_a_campaign_that_is_won_cannot_be_continued(shop):
    campaign = Campaign(shop).play("1 interact;40 forward").save()
    assert campaign.saves.load() is not None
    assert campaign.play("1 interact").save().saves.load() is None


def test_each_superseded_game_keeps_one_file_of_its_own(shop):
    games = [Campaign(shop) for _ in range(3)]
    for ticks in "12":
        for campaign in games:
            campaign.play(ticks).save()
    assert {
        path.name.partition(".")[2]: saved(path)["ticks"]
        for path in games[0].path.parent.glob("*.json")
    } == {
        "json": 3,
        "superseded-1.json": 3,
        "superseded-2.json": 3,
    }


def test_a_save_that_was_deleted_is_written_again(shop):
    campaign = Campaign(shop).save()
    campaign.path.unlink()
    campaign.play("5").save()
    assert (campaign.warnings, saved(campaign.path)["ticks"]) == ([], 5)


def test_writers_in_many_processes_never_corrupt_it(tmp_path):
    code = """if True:
        import contextlib, pathlib, sys
        from termcast.play.storage.stored_file import StoredFile, SupersededError
        from termcast.play.storage.stores import FolderStore
        file, wins = StoredFile(FolderStore(pathlib.Path(sys.argv[1])), "a", 1, "it", print), 0
        while wins < 20:
            with contextlib.suppress(SupersededError):
                file.write({"count": (file.load(lambda data, _: data["count"]) or 0) + 1})
                wins += 1"""
    writers = [subprocess.Popen([sys.executable, "-c", code, tmp_path]) for _ in range(3)]
    assert [writer.wait(30) for writer in writers] == [0, 0, 0]
    assert saved(tmp_path / "a.json") == {"count": 60}

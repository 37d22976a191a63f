"""A run of Endless or Daily: it ends once, counts once, and can be watched again."""

import errno
import shutil
from random import Random

import pytest

from termcast.formats.script import MAX_TICKS
from termcast.formats.state_dump import state_of
from termcast.game.command import IDLE
from termcast.game.damage import cause_of_death, hurt
from termcast.play.modes import descent
from termcast.play.modes.mode_table import DAILY, ENDLESS
from termcast.play.modes.replay import Replay
from termcast.play.storage.profile import Profile
from termcast.play.storage.stores import FolderStore
from tests.play.test_saves import FIXTURES, data_path, saved
from tests.play.test_title import at_the_exit
from tests.support.folders import data_folder
from tests.support.maps import HEADER, TERMCAST
from tests.support.menus import choose
from tests.support.window import Window

# The elevator is ahead. Behind are a zombie, and lava.
PIT = HEADER + (
    "INCLUDE assets/cast.legend\nTITLE Pit\n0_INVENTORY p\nAMMO 50\nZONE_a_DAMAGE 500\n\n"
    "11X11\n10N01\n10001\n100Z1\n10001\n11111\nZONES\n\n\n\n\n.aaa\n"
)


@pytest.fixture
def small_levels(monkeypatch):
    monkeypatch.setattr("termcast.generate.generate", lambda seed, depth: PIT)


class RunWindow(Window):
    """A window on a run whose every level is PIT."""

    def descend(self):
        return self.press("e", 2).press("\r")

    def die(self):
        return self.play("100 back;140")


def can_continue(mode):
    return Profile.local().slot(mode.name).load(mode.saved_levels) is not None


def records():
    return Profile.local().records()


@pytest.mark.parametrize("dies", [0, 1])
def test_a_death_in_either_of_two_windows_ends_the_run_for_both(small_levels, dies):
    windows = [RunWindow.new(ENDLESS), RunWindow.continued(ENDLESS)]
    windows.pop(dies).die()
    survivor = windows[0].descend().descend()
    assert "ended in another window" in survivor.app.profile.warnings[-1]
    survivor.die().quit()
    assert not can_continue(ENDLESS)
    assert [run.is_practice for run in records().runs] == [True, False]
    assert records().deepest == 1


def test_a_death_on_a_full_disk_ends_the_run(small_levels, monkeypatch):
    def refuse(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    window = RunWindow.new(ENDLESS)
    monkeypatch.setattr(FolderStore, "write", refuse)
    window.descend().die().quit()
    assert not can_continue(ENDLESS)
    assert window.app.profile.slot(ENDLESS.name).summary() is None


def test_a_death_in_an_old_window_spares_a_newer_run(small_levels):
    old, _ = RunWindow.new(ENDLESS), RunWindow.new(ENDLESS)
    old.die()
    assert can_continue(ENDLESS)


def test_again_asks_before_it_replaces_a_run_from_another_window(small_levels):
    old = RunWindow.new(ENDLESS)
    RunWindow.new(ENDLESS).descend().quit()
    assert "replaces your game in Depth 2" in old.die().choose("Again").words()
    assert "fell at depth 1" in old.choose("Go back").words()
    assert saved(data_path("endless"))["level"] == "depth-2"
    old.choose("Again").choose("Replace it")
    assert saved(data_path("endless"))["level"] == "depth-1"


def test_a_run_that_is_left_standing_for_over_a_day_goes_on_and_has_its_replay(small_levels):
    window = RunWindow.new(ENDLESS)
    window.app.scene.game.run.recording.current.script.steps.append((MAX_TICKS, IDLE))
    window.press("1").quit()
    assert can_continue(ENDLESS)
    RunWindow.continued(ENDLESS).die()
    assert Profile.local().recording_of(records().runs[0])


def test_only_the_first_daily_of_a_date_counts_even_if_it_was_given_up(small_levels):
    RunWindow.new(DAILY, "easy").descend().quit()
    second = RunWindow.new(DAILY).descend().descend().die()
    assert "(practice)" in second.words()
    assert records().days == {descent.today(): 2}
    assert (records().runs[0].difficulty, records().runs[0].is_practice) == ("normal", True)


def test_again_starts_a_new_run_and_the_lowest_difficulty_is_kept(small_levels):
    window = RunWindow.new(ENDLESS, "hard")
    window.session.prefer("difficulty", "easy")
    window.descend().session.prefer("difficulty", "hard")
    words = window.descend().die().words()
    assert all(text in words for text in ("fell at depth 3", "The floor", "seed 7", "> Again"))
    assert records().runs[0].difficulty == "easy"
    world = window.press("\r").app.world
    assert (world.level.name, world.rules.difficulty) == ("depth-1", "hard")
    assert can_continue(ENDLESS)


def test_the_pause_menu_and_the_death_list_the_relics(monkeypatch):
    relic = "<_TYPE RELIC\n<_NAME Fang\n<_POWER 40\n<_SPRITE assets/items/ammo.png\n"
    monkeypatch.setattr(
        "termcast.generate.generate", lambda *_: relic + PIT.replace("10001", "10<01", 1)
    )
    window = RunWindow.new(ENDLESS).play("15 back;15 forward").descend().play("15 back")
    window.session.open_menu(window.app.menu_for(window.session))
    assert "Relics: Fang ×2" in window.words()
    assert "+40% damage" in window.press("s\r").words()
    assert "Relics: Fang ×2" in window.press("\rw\r").die().words()


def test_a_replay_goes_on_across_continue_and_outlives_the_generator(small_levels, monkeypatch):
    dice = Random(1)
    fight = ";".join(f"9 use turn={dice.randrange(-9, 9)}.25 speed=0.3 back" for _ in range(9))
    window = RunWindow.new(ENDLESS)
    window.session.prefer("difficulty", "hard")
    window.play("9 strafe-left;9 strafe-right").descend().play(fight).quit()
    window = RunWindow.continued(ENDLESS).play(fight)
    for _ in range(60):
        if not window.session.menus:
            window.play("200 back turn=0.5")
    expected = state_of(window.app.scene.playthrough)
    assert (expected["level"], expected["characters"][0]["dead"]) == ("depth-2", True)

    monkeypatch.setattr("termcast.generate.generate", None)
    run = records().runs[0]
    watcher = RunWindow(lambda app: Replay(app, run, app.profile.recording_of(run)))
    assert "at 8×" in watcher.press("llll").words()
    assert "Fell at depth 2" in watcher.press("", run.ticks // 8 + 20).words()
    assert state_of(watcher.app.scene._playthrough) == expected


def test_the_best_and_latest_runs_are_kept_and_no_other_recording(small_levels):
    window = RunWindow.new(ENDLESS).descend().die()
    best = records().runs[0]
    for _ in range(12):
        window.press("\r").die()
    kept = records().runs
    assert best in kept and len(kept) < 10
    assert {path.stem for path in data_path("runs/a").parent.iterdir()} == {run.id for run in kept}


def test_a_run_of_0_2_0_goes_on_with_the_new_generator_and_has_no_replay():
    shutil.copytree(FIXTURES / "profile-0.2.0", data_folder())
    window = RunWindow.continued(ENDLESS)
    at_the_exit(window.app.scene.playthrough)
    world = window.descend().app.world
    assert world.level.name == "depth-3"
    hurt(world, world.player, 1000, world.monsters[0])
    window.press("1", 130)
    (run,) = records().runs
    assert (run.depth, window.app.profile.recording_of(run)) == (3, None)


def test_a_run_of_0_3_0_replays_to_the_same_death():
    """Its levels include the shipped legends, so this fails if one changes how it plays."""
    shutil.copytree(FIXTURES / "run-0.3.0", data_folder())
    (run,) = records().runs
    watcher = Window(lambda app: Replay(app, run, app.profile.recording_of(run)))
    world = watcher.press("llll", run.ticks // 8 + 20).app.world
    ending = world.level.name, world.player.score, cause_of_death(world, world.player)
    assert (world.player.dead, ending) == (True, (f"depth-{run.depth}", run.score, run.killer))


def test_an_old_daily_names_its_date(terminal):
    data_folder().mkdir(parents=True)
    shutil.copy(FIXTURES / "profile-0.2.0" / "daily.json", data_folder())
    game = choose(terminal(*TERMCAST), "Continue: Daily 2026-12-30").until("Health")
    assert "Daily 2026-12-30" in game.screen.text()

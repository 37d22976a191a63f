"""The title screen over ssh: each key's own things, and the way to the shared games."""

import os
import resource
import shutil
import signal
import socket
import sqlite3
from contextlib import closing

import psutil
import pytest

from termcast.terminal.mode_sequences import FENCE, leave
from tests.serve.visiting import (
    at_title,
    drop_the_pistol,
    fall,
    go_down,
    in_episode,
    parted,
    say,
    to_title,
)
from tests.support.folders import config_file, data_folder
from tests.support.maps import CAST, run
from tests.support.menus import choose
from tests.support.ssh import needs_ssh, public
from tests.support.terminal import RIGHT
from tools.emulator import placements, stored_images

pytestmark = needs_ssh


@pytest.fixture
def stored(server_folder):
    def query(sql):
        with closing(sqlite3.connect(server_folder / "visitors.sqlite3")) as database, database:
            return database.execute(sql).fetchall()

    return query


def test_with_no_game_named_a_visitor_has_every_mode(host):
    server = host(map=[])
    ada = at_title(server, "ada")
    for words in ("The Hollow King", "The Drowned Spire", "Endless", "Daily", "Co-op", "Settings"):
        assert words in ada.screen.text()
    assert len(server.workers()) == min(8, len(os.sched_getaffinity(0)))
    choose(ada, "Endless", "Normal").until("Depth 1").send("\x1b")
    ada.until("Paused")
    assert (choose(ada, "Save and quit").finish(), ada.process.returncode) == ([], 0)
    assert "Traceback" not in server.log()


def test_a_named_game_is_one_process(host):
    assert host("--episode", "1", map=[]).workers() == []
    assert "one process" in run("--serve", "0", "--deathmatch", "--workers", "2").stderr


def test_saves_and_settings_follow_the_key_and_nobody_else_reaches_them(arcade, friend):
    server = arcade()
    ada = in_episode(server, "ada")
    ada.send("v")
    ada.until("Picture: quadrants").process.kill()
    for name, key in (("ada", friend), ("../ada", friend), ("ada", None)):
        other = at_title(server, name, key=key)
        assert "Continue" not in other.screen.text()
        choose(other, "Settings").until("blocks").quit()
    server.log()
    again = at_title(arcade(), "another name")  # on another port
    choose(again, "Settings").until("quadrants")
    choose(again, "Back", "Continue: One").until("Ammo 49")
    assert not config_file().exists() and not (data_folder() / "campaign.json").exists()


def test_a_guest_is_told_how_to_keep_progress_and_nothing_is_stored_for_a_look(arcade, stored):
    server = arcade()
    guest = in_episode(server, "guest", key=None)
    guest.send("\x1b")
    assert "ssh-keygen" in to_title(guest).screen.text() and "Continue" in guest.screen.text()
    ada = at_title(server, "ada")
    assert "guest" not in ada.screen.text()
    choose(ada, "Leaderboards", "Today", "Back", "Back", "Levels and records", "Back", "Quit")
    assert (ada.finish(), guest.quit()) == ([], [])
    assert stored("SELECT key FROM visitors UNION SELECT key FROM files") == []


EARLY_OFFER = """
from termcast.play.session import picture_choice
picture_choice._OFFER_AFTER = 1"""


def test_nothing_is_stored_for_watching_a_replay(arcade, stored, friend):
    server = arcade(prelude=EARLY_OFFER)
    ada = choose(at_title(server, "ada"), "Endless", "Normal").until("Health")
    choose(fall(ada), "Use the name ada").quit()
    bob = at_title(server, "bob", key=friend, kind="modern")
    choose(bob, "Leaderboards", "Endless, normal", "     1 ada", "Watch").until("Fell at depth 1")
    bob.quit()
    assert stored("SELECT name FROM visitors") == [("ada",)]


@pytest.mark.parametrize("ports", [1, 2])
def test_a_second_login_takes_over(arcade, ports):
    servers = [arcade() for _ in range(ports)]
    first = in_episode(servers[0], "ada")
    second = servers[-1].client("ada")
    assert parted(first, "joined again from elsewhere", also=[second])
    choose(second, "Continue").until("Ammo 49")


def test_the_shared_games_are_reached_from_every_worker_and_left_again(arcade, friend):
    server = arcade()
    ada, bob = at_title(server, "ada", kind="modern"), at_title(server, "bob", key=friend)
    choose(ada, "Deathmatch: nobody").until("Frags")
    choose(bob, "Deathmatch: ada", also=[ada]).until("Welcome, bob", also=[ada])
    say(bob, "hello", [ada])
    ada.until("bob: hello", also=[bob])
    for name in ("quadrants", "pixels"):
        bob.pump(0.2)
        bob.send("v")
        bob.until(f"Picture: {name}", also=[ada])
    bob.until(lambda: placements(bob.screen), also=[ada]).send("\x1b")
    choose(bob, "Leave", "Settings", also=[ada]).until("pixels", also=[ada])
    choose(bob, "Back", "Co-op: nobody", also=[ada]).until("0 of 1 ready", also=[ada])
    say(bob, "alone", [ada]).until("bob: alone", also=[ada])
    assert "alone" not in ada.screen.text()
    assert (ada.quit(), bob.quit()) == ([], [])
    bob.screen.feed("\x1b[?47h")
    assert stored_images(bob.screen) == []


def test_the_title_screen_sends_nothing_after_it_has_lent_the_terminal(arcade):
    ada = choose(at_title(arcade(), "ada", kind="modern"), "Deathmatch").until("Frags")
    after_the_fence = ada.output.partition(FENCE)[2]
    assert after_the_fence.startswith(leave(kitty_keys=False))


def test_a_full_game_sends_a_visitor_back(arcade, friend):
    server = arcade("--max-players", "1", "--max-watchers", "0")
    ada = choose(at_title(server, "ada"), "Deathmatch").until("Frags")
    bob = choose(at_title(server, "bob", key=friend), "Deathmatch", also=[ada])
    choose(bob.until("The game is full", also=[ada]), "Co-op").until("ready")


def test_an_admin_reaches_any_visitor(arcade, friend):
    server = arcade()
    bob, cy = in_episode(server, "bob", key=friend), at_title(server, "cy", key=None)
    assert "Admin" not in cy.screen.text()
    ada = choose(at_title(server, "ada"), "Admin")
    ada.send("/who\r")
    ada.until("3 visitors: #1 bob, #2 cy, #3 ada").send("/tell cy hello\r/announce closing\r")
    cy.until("closing")
    bob.until("ada (admin): closing")
    ada.send("/ban bob\r\x1b")
    assert parted(bob, "You are banned", also=[ada])
    for _ in range(2):  # at either worker
        assert parted(server.client("bob", key=friend), "You are banned")
    say(choose(ada, "Co-op").until("ready"), "/kick cy")
    assert parted(cy, "You were kicked", also=[ada])


def test_limits_hold_across_workers(arcade):
    server = arcade("--max-visitors", "2", "--per-address", "3")
    first, _ = (at_title(server, name, key=None) for name in "ab")
    assert parted(server.client("c", key=None), "it takes 2 visitors")
    at_title(server, "admin")
    assert "Too many connections from your address" in server.attempt().stderr
    assert first.process.poll() is None


def test_an_idle_visitor_is_saved_and_let_go(arcade):
    server = arcade(idle_seconds=3)
    assert parted(in_episode(server, "ada"), "You pressed no key")
    choose(at_title(server, "ada"), "Continue").until("Ammo 49")


@pytest.mark.parametrize("signal_number", [signal.SIGTERM, signal.SIGKILL])
def test_everyone_is_saved_and_restored_when_the_hub_ends(arcade, friend, signal_number):
    server = arcade()
    bob = choose(at_title(server, "bob", key=friend, kind="modern"), "Deathmatch").until("Frags")
    ada = in_episode(server, "ada")
    server.process.send_signal(signal_number)
    assert parted(ada, "shut down", also=[bob]) and parted(bob, "shut down")
    assert "Traceback" not in server.log()  # which ends only when every worker has
    choose(at_title(arcade(), "ada"), "Continue").until("Ammo 49")


def test_a_worker_that_dies_is_replaced_and_its_game_sends_others_back(arcade, friend):
    server = arcade()
    first, _ = sorted(server.workers())
    ada, bob = in_episode(server, "ada"), at_title(server, "bob", key=friend)
    choose(bob, "Deathmatch", also=[ada]).until("Frags", also=[ada])
    os.kill(first, signal.SIGKILL)
    choose(bob.until("That game has stopped"), "Deathmatch").until("Frags")
    ada.until(lambda: ada.process.poll() is not None)
    choose(at_title(server, "ada"), "Continue: One").until("Health")
    assert len(server.workers()) == 2 and "is replaced" in server.log()


DIES_IN_MID_SAVE = """
import os, pathlib, signal
from termcast.serve.storage.database import Database
usual = Database.query
def query(self, sql, *values):
    if sql == "COMMIT" and pathlib.Path({trigger!r}).exists():
        pathlib.Path({trigger!r}).unlink()
        self._connection.execute("PRAGMA cache_size = 0")  # spills the half-done save to the disk
        self._connection.execute("UPDATE files SET contents = zeroblob(100000)")
        os.kill({victim}, signal.SIGKILL)
    return usual(self, sql, *values)
Database.query = query"""


@pytest.mark.parametrize("victim", ["os.getpid()", "0"], ids=["worker", "server"])
def test_a_kill_in_mid_save_leaves_the_save_before(arcade, tmp_path, stored, victim):
    trigger = tmp_path / "trigger"
    server = arcade(prelude=DIES_IN_MID_SAVE.format(trigger=str(trigger), victim=victim))
    in_episode(server, "ada").quit()
    ada = choose(at_title(server, "ada"), "Continue").until("Ammo 49")
    trigger.touch()
    ada.send(" ")
    ada.until(lambda: ada.process.poll() is not None)
    choose(at_title(arcade() if victim == "0" else server, "ada"), "Continue").until("Ammo 49")
    assert stored("PRAGMA integrity_check") == [("ok",)]


def limit_files(server, size):
    """Let the workers write no further into any file than `size`, as on a full disk."""
    for worker in server.workers():
        resource.prlimit(worker, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))


def test_a_run_that_ends_on_a_full_disk_is_over(arcade, stored):
    server = arcade()
    ada = choose(at_title(server, "ada"), "Endless", "Normal").until("Health")
    ada.until(lambda: stored("SELECT 1 FROM files WHERE name = 'endless.json'"))
    limit_files(server, 0)
    assert "Continue" not in to_title(fall(ada)).screen.text()
    limit_files(server, resource.RLIM_INFINITY)
    ada.until(lambda: not stored("SELECT 1 FROM files WHERE name = 'endless.json'"))


def test_a_full_disk_loses_no_save_and_is_not_silent(arcade):
    server = arcade()
    in_episode(server, "ada").quit()

    limit_files(server, 0)
    ada = choose(at_title(server, "ada"), "Continue").until("Could not save").until("Ammo 49")
    drop_the_pistol(ada)
    limit_files(server, resource.RLIM_INFINITY)
    ada.quit()
    choose(at_title(server, "ada"), "Continue").until(" 1  2 ")
    assert "Could not save for ada" in server.log()


def test_when_storage_is_full_newcomers_are_guests_and_regulars_go_on(arcade, stored, friend):
    server = arcade("--max-storage", "1")
    in_episode(server, "ada").quit()
    stored("INSERT INTO files VALUES ('stranger', 'junk', 0, zeroblob(900000))")
    assert "You are a guest" in at_title(server, "bob", key=friend).screen.text()
    ada = choose(at_title(server, "ada"), "Continue").until("Ammo 49")
    drop_the_pistol(ada).quit()
    choose(at_title(server, "ada"), "Continue").until(" 1  2 ")
    assert "bob is a guest, since" in server.log()


def test_one_visitor_cannot_store_more_than_their_share(arcade):
    ada = choose(at_title(arcade(stored_bytes_each=100), "ada"), "New Game", "Normal")
    assert ada.until("this server keeps at most").quit() == []
    assert "Could not save" in ada.screen.text()  # again, where it cannot be missed


def test_a_database_from_a_newer_release_is_left_alone(arcade, stored):
    arcade().log()
    stored("PRAGMA user_version = 99")
    assert "from a newer termcast" in run("--serve", "0", "--public").stderr


def test_a_hosts_episodes_are_offered_and_a_broken_one_is_logged(arcade, shop):
    for name, grid in (("Caves", "1X1\n1N1\n111"), ("Leaky", "1X1\n1N0\n111")):
        (folder := data_folder() / "episodes" / name).mkdir(parents=True)
        shutil.copy(shop.map(grid, CAST, "TITLE Grotto"), folder)
    server = arcade()
    ada = choose(at_title(server, "ada"), "New Game: Caves", "Normal").until("Health")
    ada.send("e")
    to_title(choose(ada, "Use the name"))
    choose(ada, "Leaderboards", "Best times, normal", "Grotto").until("Your place: 1 of 1")
    assert "The episode Leaky is left out" in server.log()


SLOW_MENUS = """
import time
from termcast.play.session.menu import Menu
usual = Menu.press
def press(self, key, action):
    end = time.thread_time() + 0.02 * (key == "right")
    while time.thread_time() < end:
        pass
    usual(self, key, action)
Menu.press = press"""


def test_a_burst_of_costly_keys_holds_up_nobody_else(arcade):
    server = arcade("--workers", "1", prelude=SLOW_MENUS)
    ada, eve = at_title(server, "ada"), at_title(server, "eve", key=None)
    eve.send(RIGHT * 1000)  # 20 seconds' work
    eve.pump(0.3)
    choose(ada, "Settings").until("Frame cap")


def test_a_paste_presses_no_keys(arcade):
    ada = at_title(arcade(), "ada")
    ada.send("s" + "\r" * 200)
    ada.pump(0.5)
    assert "Leaderboards" in ada.screen.text()


def test_a_loader_that_dies_costs_only_time(arcade):
    server = arcade("--workers", "1")
    ada = at_title(server, "ada")
    psutil.Process(*server.workers()).children()[0].kill()
    go_down(go_down(choose(ada, "Endless", "Normal").until("Health"), 2), 3)


def test_every_worker_follows_the_list_of_keys(host, tmp_path, friend, own_key):
    keys = tmp_path / "keys"
    keys.write_text(public(own_key))
    server = host("--authorized-keys", keys, "--workers", "2", map=[])
    ada = at_title(server, "ada")
    keys.write_text(public(friend))
    assert parted(ada, "no longer admitted")
    with socket.create_connection(("127.0.0.1", server.port)):  # keeps one worker busier
        at_title(server, "bob", key=friend)
    assert "Permission denied" in server.attempt().stderr

"""The leaderboards, as visitors fill and read them."""

import pytest

from termcast.formats.runs import Run, RunResult
from termcast.game.rules import GameRules
from termcast.serve.storage.boards import TOP, Boards, daily_board
from termcast.serve.storage.database import Database
from tests.serve.visiting import at_title, fall, go_down, to_title
from tests.support.menus import choose
from tests.support.ssh import needs_ssh
from tests.support.terminal import RIGHT

pytestmark = needs_ssh

CLOCK = """
import pathlib, datetime, termcast.play.modes.descent as descent
class Clock(datetime.datetime):
    @classmethod
    def now(cls, zone):
        return cls.fromisoformat(pathlib.Path({path!r}).read_text()).astimezone(zone)
descent.datetime = Clock"""


def finish_a_level(server, name, **options):
    player = choose(at_title(server, name, **options), "New Game", "Hard").until("Health")
    player.send("e")
    return player


def test_a_name_is_confirmed_first_and_a_taken_one_asks_for_another(arcade, friend):
    server = arcade()
    ada = finish_a_level(server, "ada").until("Use the name ada")
    guest = finish_a_level(server, "guest", key=None).until("On to Two")
    choose(guest, "On to").send("\x1b")
    choose(to_title(guest), "Leaderboards", "Best times, hard", "One").until("Nobody is on")
    choose(ada, "Use the name").until("On to Two")
    twin = finish_a_level(server, "ADA", key=friend).until("The name ADA is taken")
    choose(twin, "Choose another").send("Ａda\r")
    twin.until("The name Ａda is taken").send("Bea\r")
    twin.until("On to Two").quit()
    again = choose(at_title(server, "x", key=friend), "Leaderboards", "Best times, hard", "One")
    text = again.until(" of 2").screen.text()
    assert " ada " in text and " Bea " in text
    assert not any(secret in text for secret in ("guest", "127.0", "SHA256"))
    choose(again, "Back", "Back", "Best times, normal", "One").until("Nobody is on")


def test_endless_is_ranked_under_its_lowest_difficulty_and_can_be_watched_and_removed(
    arcade, friend
):
    server = arcade()
    bob = choose(at_title(server, "bob", key=friend), "Endless", "Hard").until("Health")
    bob.send("\x1b")
    choose(bob, "Settings").until("Difficulty")
    while "easy" not in bob.screen.text():
        choose(bob, "Difficulty")
    choose(bob, "Back", "Resume")
    to_title(choose(fall(go_down(bob, 2)), "Use the name bob"))
    choose(bob, "Leaderboards", "Endless, hard").until("Nobody is on")
    choose(bob, "Back", "Endless, easy").until("Your place: 1 of 1")
    assert "Remove" not in choose(bob, "     1 bob").until("Watch the replay").screen.text()
    ada = choose(at_title(server, "ada"), "Leaderboards", "Endless, easy", "     1 bob", "Watch")
    ada.until("Replay of bob at 1×").send(RIGHT * 3)
    to_title(ada.until("at 8×").until("Fell at depth 2"))
    choose(ada, "Leaderboards", "Endless, easy", "     1 bob", "Remove this", "Remove it")
    choose(ada, "Endless, easy").until("Nobody is on")
    assert "ada removed from the board endless/easy" in server.log()


def test_one_daily_counts_for_each_day_and_the_day_turns_at_midnight_utc(arcade, friend, tmp_path):
    clock = tmp_path / "clock"
    clock.write_text("2027-02-01T00:59:59+01:00")
    server = arcade(prelude=CLOCK.format(path=str(clock)))
    ada = choose(at_title(server, "ada"), "Daily").until("Health")
    choose(fall(ada), "Use the name ada", "Again, for practice").until("Health")
    to_title(fall(go_down(go_down(ada, 2), 3)))
    bob = choose(at_title(server, "bob", key=friend), "Leaderboards", "Today's Daily")
    bob.until("2027-01-31").until("ada                  1")
    choose(bob, "     1 ada").until("once you have played")
    choose(bob, "Back", "Back", "Back", "Daily").until("Health").send("e")
    choose(bob, "Use the name bob", "On to Depth 2").until("Health").send("\x1b")
    clock.write_text("2027-02-01T01:00:00+01:00")
    choose(to_title(bob), "Leaderboards", "Yesterday").until("bob                  2")
    choose(bob, "     2 ada").until("once you have played")
    choose(bob, "Back", "Back", "Back", "Continue").until("Health")
    to_title(fall(go_down(bob, 3)))
    choose(bob, "Leaderboards", "Today's Daily").until("2027-02-01").until("Nobody is on")
    choose(bob, "Back", "Yesterday").until("Your place: 1 of 2").until("bob                  3")
    choose(bob, "     2 ada").until("Watch the replay")
    ada.quit()
    assert "practice" not in at_title(server, "ada").screen.text()


@pytest.fixture
def database(tmp_path):
    database = Database(tmp_path, 2**30)
    yield database
    database.close()


def add_run(boards, key, depth, day="", today="2027-01-31"):
    boards.set_name(key, key)
    run = Run.start(1, "a map", GameRules(), is_practice=False)
    fields = dict.fromkeys(RunResult._fields, 0) | {"id": run.id, "depth": depth, "day": day}
    board = daily_board(day) if day else "endless"
    return boards.add_run(board, key, RunResult(**fields), run.recording, today)


def test_a_board_keeps_each_keys_best_and_the_replays_of_its_top(database):
    boards = Boards(database)
    for depth in range(1, TOP + 3):
        add_run(boards, f"key{depth}", depth)
    assert add_run(boards, "key12", 5) is None
    assert boards.place_of("endless", add_run(boards, "key1", 12)) == 2
    assert [entry.name for entry in boards.top("endless", 3)] == ["key12", "key1", "key11"]
    assert all(boards.replay_of(entry) for entry in boards.top("endless"))
    assert (boards.size_of("endless"), database.value("SELECT count(*) FROM replays")) == (12, TOP)


def test_an_old_daily_keeps_its_entries_and_gives_up_its_replays(database):
    boards = Boards(database)
    days = "2027-01-29", "2027-01-30", "2027-01-31"
    for day in days:
        add_run(boards, "ada", 3, day, today=day)
    assert add_run(boards, "ada", 9, days[-1]) is None
    kept = [bool(boards.replay_of(*boards.top(daily_board(day)))) for day in days]
    assert kept == [False, True, True]


def test_no_write_takes_the_database_past_its_limit(tmp_path):
    database = Database(tmp_path, 100_000)
    with pytest.raises(OSError, match="storage is full"), database.transaction():
        database.query("INSERT INTO files VALUES ('a', 'b', 0, zeroblob(100000))")
    assert database.value("SELECT count(*) FROM files") == 0
    database.close()

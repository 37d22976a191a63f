"""The benchmarks' own instruments. Speed itself is never tested."""

import random
import signal
import sys
from pathlib import Path

import pytest

import termcast
from benchmarks.instrumented import command_line, read_log
from benchmarks.link_simulator import LINKS, Player
from benchmarks.links import quality
from benchmarks.measures import mean_bytes, run_timed
from benchmarks.scenes import HALL, LEVEL, SCENES
from termcast.level.options import ValidationOptions
from termcast.level.validate import check
from termcast.render.frame import Size


def test_the_frozen_fight_still_plays_as_it_was_recorded():
    *_, (world, *_) = SCENES["fight"]()
    assert (round(world.player.x, 3), round(world.player.y, 3), world.player.score) == (
        15.306,
        12.177,
        2880,
    )


def test_the_frozen_level_is_played_to_its_exit_with_the_hud():
    first, *rest = SCENES["level"]()
    assert len(rest) + 1 == 600
    assert first.world.exit
    assert first.frame(Size(80, 24)).labels


def test_the_frozen_level_reads_no_file_from_outside_its_folder():
    files = check(LEVEL, ValidationOptions()).files
    found = [Path(name).resolve() for name, version in files.items() if version]
    assert len(found) > 100
    assert [path for path in found if not path.is_relative_to(LEVEL.parent.resolve())] == []


def test_a_run_is_timed_only_if_it_ends_as_expected(shop):
    leaky = shop.map("1N0")
    seconds, megabytes = run_timed("--validate", leaky, status=1)
    assert seconds > 0 and megabytes > 1
    with pytest.raises(RuntimeError, match="status 1"):
        run_timed("--validate", leaky)


@pytest.mark.parametrize("crash", ["raise KeyError", "import os; os.kill(os.getpid(), 9)"])
def test_a_crash_is_not_timed_as_a_quick_verdict(monkeypatch, crash):
    monkeypatch.setattr("benchmarks.measures.TERMCAST", [sys.executable, "-c", crash])
    with pytest.raises(RuntimeError):
        run_timed("--validate", HALL, status=1)


def test_a_crash_is_not_timed_as_a_first_frame():
    player = Player([sys.executable, "-c", "raise KeyError"], LINKS["lan"], "modern", Size(40, 16))
    with pytest.raises(RuntimeError, match="KeyError"):
        player.first_frame()


@pytest.mark.parametrize(
    ("picture", "answer"), [("blocks", " dB"), ("quadrants", "no frame has been judged")]
)
def test_quality_is_reported_only_if_a_frame_was_judged(tmp_path, picture, answer):
    command = command_line(tmp_path / "log", str(HALL), "--quality=exact", f"--picture={picture}")
    player = Player(command, LINKS["lan"], "modern", Size(80, 16))
    player.first_frame()
    player.process.send_signal(signal.SIGUSR1)

    def has_answered():
        return answer.encode() in b"".join(data for _, data in player.shown)

    player.wait(30, has_answered)
    player.quit()
    assert has_answered()


def test_frames_that_repeat_cost_little_through_zlib():
    frame = random.Random(0).randbytes(5000)
    raw, packed = mean_bytes([frame] * 10)
    assert raw == 5000
    assert 500 < packed < 700


def test_a_picture_that_freezes_scores_badly(tmp_path):
    command = command_line(tmp_path / "log", str(HALL), "--quality=exact")
    player = Player(command, LINKS["lan"], "modern", Size(40, 16))
    found = player.measure(rounds=1)

    def score():
        return quality(player, found, LINKS["lan"], termcast.load(HALL), read_log(tmp_path / "log"))

    assert (score() > 25, found.exit_faults) == (True, [])
    player.shown = [(at, data) for at, data in player.shown if at < found.turns[0][0]]
    assert score() < 20

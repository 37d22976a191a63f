"""The benchmarks' own instruments. Speed itself is never tested."""

from pathlib import Path

import termcast
from benchmarks.instrumented import command_line, read_log
from benchmarks.link_simulator import LINKS, Player
from benchmarks.links import quality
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


def test_a_picture_that_freezes_scores_badly(tmp_path):
    command = command_line(tmp_path / "log", str(HALL), "--quality=exact")
    player = Player(command, LINKS["lan"], "modern", Size(40, 16))
    found = player.measure(rounds=1)

    def score():
        return quality(player, found, LINKS["lan"], termcast.load(HALL), read_log(tmp_path / "log"))

    assert (score() > 25, found.exit_faults) == (True, [])
    player.shown = [(at, data) for at, data in player.shown if at < found.turns[0][0]]
    assert score() < 20

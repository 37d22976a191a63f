"""The benchmarks' own instruments. Speed itself is never tested."""

import termcast
from benchmarks.instrumented import command_line, read_log
from benchmarks.link_simulator import LINKS, Player
from benchmarks.links import quality
from benchmarks.scenes import HALL, SCENES
from termcast.render.frame import Size


def test_the_frozen_fight_still_plays_as_it_was_recorded():
    *_, world = SCENES["fight"]()
    assert (round(world.player.x, 3), round(world.player.y, 3), world.player.score) == (
        15.306,
        12.177,
        2880,
    )


def test_a_picture_that_freezes_scores_badly(tmp_path):
    command = command_line(tmp_path / "log", str(HALL), "--quality=exact")
    player = Player(command, LINKS["lan"], "modern", Size(40, 16))
    found = player.measure(rounds=1)

    def score():
        return quality(player, found, LINKS["lan"], termcast.load(HALL), read_log(tmp_path / "log"))

    assert (score() > 25, found.exit_faults) == (True, [])
    player.shown = [(at, data) for at, data in player.shown if at < found.turns[0][0]]
    assert score() < 20

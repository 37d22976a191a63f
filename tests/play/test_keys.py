"""Taps and holds through a pty, read back from the script that the game records."""

from itertools import dropwhile

import pytest

from termcast.files import read_lines
from termcast.formats.script import parse_script
from tests.support.maps import TERMCAST


@pytest.fixture
def recorded(terminal, shop):
    def start(*flags, kind="legacy"):
        game = terminal(
            *TERMCAST,
            shop.map(),
            "--record",
            shop.folder / "keys.txt",
            *flags,
            kind=kind,
            size=(40, 12),
        )

        def commands():
            game.quit()
            ticks = parse_script(read_lines(shop.folder / "keys.txt")).commands()
            return list(dropwhile(lambda command: not (command.forward or command.turn), ticks))

        game.until("H 100").pump(0.1)
        return game, commands

    return start


def test_a_tap_walks_a_little(recorded):
    """Holds depend on when each repeat arrives, so `test_controls.py` has a clock of its own."""
    game, commands = recorded()
    game.send("s")
    game.pump(1.2)
    assert 0.3 < sum(-command.forward * command.speed for command in commands()) / 15_000 <= 0.7


def test_real_holds_need_no_repeats_and_losing_focus_ends_them(recorded):
    game, commands = recorded(kind="modern")
    game.send("\x1b[119u\x1b[1;1:1D")
    game.pump(1.1)
    game.send("\x1b[1;1:3D")
    game.pump(0.2)
    game.send("\x1b[O")
    game.pump(0.2)
    ticks = commands()
    assert {(command.forward, command.turn) for command in ticks[15:55]} == {(1, -300)}
    assert (1, 0) in {(command.forward, command.turn) for command in ticks[55:]}
    assert not ticks[-1].forward


def test_the_mouse_turns_and_its_wheel_and_button_work(recorded):
    game, commands = recorded("--mouse")
    game.send("\x1b[<35;10;5M\x1b[<35;20;5M\x1b[<65;20;5M\x1b[<0;20;5M\x1b[<0;20;5m")
    game.pump(0.5)
    ticks = commands()
    assert [
        sum(getattr(command, field) for command in ticks) for field in ("turn", "scroll", "use")
    ] == [4500, 1, 1]


def test_quick_turns_and_walking_on_are_recorded_as_plain_commands(recorded):
    game, commands = recorded()
    for key in "rxo":
        game.send(key)
        game.pump(0.3)
    ticks = commands()
    assert sum(command.turn for command in ticks) == 22_500
    assert {command.forward for command in ticks} == {1}

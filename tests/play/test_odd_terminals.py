"""Terminals, locales and links that differ from the usual."""

import time

import pytest

import termcast
from termcast.render.pixels import pack
from tests.support.folders import config_file
from tests.support.maps import TERMCAST
from tests.support.terminal import RIGHT


def kitty_flags(game):
    return game.screen.get("kitty_keyboard_flags", "uint8_t")


def wide_blocks(reply):
    return reply.replace(b"[1;2R", b"[1;3R")


@pytest.mark.parametrize(("kind", "reports"), [("modern", True), ("legacy", False)])
def test_the_mouse_is_reported_just_when_releases_are(terminal, shop, kind, reports):
    game = terminal(*TERMCAST, shop.map(), "--no-hud", kind=kind).until("▀")
    game.pump(0.3)
    assert (game.screen.mode(1000), kitty_flags(game)) == (reports, 31 * reports)
    before = game.pixels()
    game.send("\x1b[<0;10;5M\x1b[<0;30;5m\x1b[<64;20;5M")
    game.pump(0.3)
    assert (game.pixels() == before).all()


def test_in_a_menu_keys_are_plain_so_that_ssh_sees_its_escape(terminal, shop):
    game = terminal(*TERMCAST, shop.map(), kind="modern").until("Health")
    game.send("\x1b[27u")
    game.until("Paused")
    assert kitty_flags(game) == 0
    game.send("\r")
    game.until(lambda: kitty_flags(game) == 31).send("\x1b[104u")
    game.until("Ctrl-Shift-Delete")
    assert game.quit() == []


def test_a_game_that_is_killed_leaves_the_usual_colours(terminal):
    game = terminal(*TERMCAST, "arena").until("Health")
    game.pump(0.5)
    game.process.kill()
    game.pump(0.1)
    game.screen.feed("\x1b[H$")
    assert (game.screen.style(0, 0)["fg"], game.screen.style(0, 0)["bg"]) == (None, None)


def test_where_blocks_are_wide_none_is_drawn_and_the_doctor_says_why(terminal, shop):
    game = terminal(*TERMCAST, shop.map(), amend=wide_blocks).until("[o]")
    wanted = pack(termcast.load(shop.map()).frame(80, 24).array())
    game.until(
        lambda: game.pixels()[0, 0] == wanted[0, 0] and game.pixels()[43, 0] == wanted[43, 0]
    )
    game.send("h")
    assert game.until("Controls").screen.text().isascii()
    terminal(*TERMCAST, "--doctor", amend=wide_blocks).until("two cells wide")


@pytest.mark.parametrize("name", ["LC_ALL", "LANG"])
def test_a_utf8_locale_that_is_not_installed_still_has_colour(terminal, shop, name):
    game = terminal(*TERMCAST, shop.map(), env={name: "xx_XX.UTF-8"}).until("▀")
    assert game.quit() == []


@pytest.mark.parametrize(("background", "inverse"), [("ffff/ffff/f0f0", True), ("10/10/20", False)])
def test_ascii_is_no_negative_on_a_light_theme(terminal, shop, background, inverse):
    game = terminal(*TERMCAST, shop.map(), env={"NO_COLOR": "1"}).until("Health")
    game.send(f"\x1b]11;rgb:{background}\x1b\\")
    game.pump(0.3)
    game.until(lambda: {game.screen.style(x, 5)["inverse"] for x in range(80)} == {inverse})


@pytest.mark.parametrize("env", [{}, {"FORCE_COLOR": "1"}])
def test_a_terminal_that_never_answers_is_asked_nothing_that_blocks(terminal, env):
    game = terminal(*TERMCAST, "arena", kind="mute", env=env).until("Health", seconds=4)
    assert game.quit() == []
    terminal(*TERMCAST, "--doctor", kind="mute", env=env).until("no answer", seconds=8)


def test_ctrl_c_during_a_stall_leaves_nothing_for_the_shell(terminal, shop):
    # ASCII frames are too small to fill the pty, which would end the wait for the replies early.
    game = terminal(*TERMCAST, shop.map(), "--color", "ascii", size=(40, 12)).until("H 100")
    game.hold(RIGHT, 0.3)
    game.send(RIGHT)
    time.sleep(0.1)
    game.send("\x03")
    time.sleep(4)
    assert game.finish() == []


def test_settings_are_saved_in_a_file_that_is_not_utf8(terminal, shop):
    config = config_file()
    config.write_bytes(b"# caf\xe9\n")
    game = terminal(*TERMCAST, shop.map(), size=(200, 24))
    game.until("config.toml:1:6: this file is not UTF-8").send("\x1b")
    game.until("Paused").send("s\r\r")
    game.until("truecolor").quit()
    assert config.read_bytes().split() == [b"#", b"caf\xe9", b"color", b"=", b'"truecolor"']

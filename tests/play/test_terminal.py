"""The game on a real pty, seen through a real terminal emulator."""

import json
import os
import signal
import sys
import termios
import time

import pyghostty
import pytest

import termcast
from termcast.render.pixels import pack
from tests.support.folders import config_file
from tests.support.maps import HEADER, ROOM, TERMCAST, run
from tests.support.terminal import DOWN, RIGHT
from tools.emulator import screen_pixels


def exact_view(name, columns=80, rows=24, color="truecolor", **options):
    return pack(termcast.load(name, **options).frame(columns, rows, hud=False, color=color).array())


def shows(screen, picture):
    """Look only at a quiet screen. Reading it is so slow that the game would think the link was."""
    return lambda: (screen.until_quiet(0.15).pixels() == picture).all()


@pytest.mark.parametrize(
    ("kind", "color"),
    [("modern", "truecolor"), ("legacy", "truecolor"), ("basic", "256"), ("mute", "256")],
)
def test_the_picture_becomes_exact_and_then_nothing_is_sent(terminal, shop, kind, color):
    game = terminal(*TERMCAST, shop.map(), "--no-hud", kind=kind)
    game.until(shows(game, exact_view(shop.map(), color=color))).pump(0.6)
    sent = len(game.output)
    game.pump(0.5)
    assert len(game.output) == sent
    assert game.quit() == []


@pytest.mark.parametrize("env", [{"NO_COLOR": "1"}, {"LC_ALL": "C"}])
def test_plain_ascii(terminal, shop, env):
    game = terminal(*TERMCAST, shop.map(), env=env).until("Health")
    game.send("h")
    game.until("Controls")
    assert game.output.isascii()
    assert b"38;" not in game.output


def test_resizing_down_to_nothing_and_back(terminal, shop):
    game = terminal(*TERMCAST, shop.map()).until("Health")
    for size, words in (
        ((10, 4), "Enlarge"),
        ((1, 1), "+"),
        ((500, 150), "h help"),
        ((40, 12), "H 100"),
    ):
        game.resize(*size)
        game.until(words)
    assert game.quit() == []


def test_help_and_the_menu_open_and_close(terminal, shop):
    game = terminal(*TERMCAST, shop.map()).until("Health")
    for key, title in (("h", "Controls"), ("?", "Controls"), ("\x1b", "Paused")):
        game.send(key)
        game.until(title).send(key)
        game.until(lambda title=title: title not in game.screen.text())


def test_ctrl_l_repairs_the_picture(terminal, shop):
    game = terminal(*TERMCAST, shop.map(), "--no-hud")
    whole = shows(game, exact_view(shop.map()))
    game.until(whole).screen.feed("\x1b[m\x1b[5;5Hwall message")
    game.send("\x0c")
    game.until(whole)


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP, signal.SIGINT, signal.SIGQUIT])
def test_signals_restore_the_terminal_in_mid_turn(terminal, number):
    game = terminal(*TERMCAST, "arena", "--mouse", kind="modern").until("Health")
    game.hold(RIGHT, 0.2)
    game.process.send_signal(number)
    assert game.finish() == []


@pytest.mark.parametrize("broken", ["Controls.command", "Controls.feed"])
def test_an_exception_restores_the_terminal(terminal, broken):
    code = f"""if True:
        from termcast.terminal.input.controls import Controls
        from termcast.cli import main
        {broken} = lambda *_: 1 / 0
        main(["arena"])"""
    game = terminal(sys.executable, "-c", code, kind="modern")
    game.until("Health").send("w")
    assert game.finish() == []
    assert "ZeroDivisionError" in game.screen.text()


def test_ctrl_z_and_fg(terminal, shop):
    shell = terminal("bash", "--norc", "-i", kind="modern", env={"PS1": "ready> "}).until("ready>")
    shell.send(f"{' '.join(TERMCAST)} {shop.map()}\r")
    shell.until("Health").send("\x1b[122;5u")
    shell.until("Stopped")
    assert set(shell.modes_left_on()) <= {"mode 2004 on"}  # which bash sets itself
    shell.send("fg\r")
    shell.until("Paused").send("\x03")
    shell.until(lambda: not shell.screen.mode(1049)).pump(0.5)
    shell.send("echo status $?\r")
    shell.until("status 0")


def test_ctrl_c_works_while_output_is_stalled(terminal):
    game = terminal(*TERMCAST, "arena", "--quality", "exact").until("Health")
    termios.tcflow(game.slave, termios.TCOOFF)
    game.send(RIGHT)
    time.sleep(0.5)
    game.send("\x03")
    assert game.process.wait(10) == 0


def test_a_large_paste_and_garbage_do_no_harm(terminal, shop):
    game = terminal(*TERMCAST, shop.map()).until("Health")
    garbage = bytes(byte for byte in range(256) if byte not in b"\x03\x1a") * 40
    data = b"\x1b[200~" + b"wasd h\n" * 40_000 + b"\x1b[201~" + garbage
    for start in range(0, len(data), 2000):
        game.send(data[start : start + 2000])
        game.pump()
    assert game.quit() == []
    assert game.process.returncode == 0


def test_a_recording_replays_to_what_was_on_screen(terminal, shop):
    path, script = shop.map("111111\n100001\n10N001\n111111"), shop.folder / "out" / "run.txt"
    script.parent.mkdir()
    game = terminal(
        *TERMCAST, path, "--record", script, "--no-hud", "--mouse", "--define", "F 9,9,9"
    )
    game.until("▀").hold(RIGHT, 0.4)
    game.send("\x1b[<35;40;9M\x1b[<35;43;9M")
    game.hold("w", 0.3)
    game.pump(1)
    seen = game.pixels()
    game.quit()
    run(
        "--script",
        script,
        "--no-hud",
        "--size",
        "80x24",
        "--screenshot",
        shop.folder / "end.ans",
        cwd="/",
    )
    replayed = pyghostty.Terminal(80, 24)
    replayed.feed((shop.folder / "end.ans").read_text().rstrip("\n").replace("\n", "\r\n"))
    assert (screen_pixels(replayed) == seen).all()
    assert (seen != exact_view(path, define=["F 9,9,9"])).any()


def test_an_asciicast_shows_the_game_and_asks_nothing(terminal, shop):
    cast = shop.folder / "run.cast"
    terminal(*TERMCAST, shop.map(), "--record", cast).until("Health").quit()
    header, *events = map(json.loads, cast.read_text().splitlines())
    screen, replies = pyghostty.Terminal(header["width"], header["height"]), []
    screen.on_reply(replies.append)
    screen.feed("".join(data for _, code, data in events if code == "o"))
    assert (header["version"], replies, "Health 100" in screen.text()) == (2, [], True)


def test_a_script_plays_on_screen(terminal, shop):
    game = terminal(
        *TERMCAST, shop.map(), "--no-hud", "--script", shop.file("turn.txt", "30 turn-right")
    )
    game.until(shows(game, exact_view(shop.map(), at=(2.5, 2.5, 90))))


def test_watch_reloads_in_place_and_shows_a_broken_save(terminal, shop):
    game = terminal(*TERMCAST, shop.map(), "--watch", "--at", "1.5,1.5,90").until("Health")
    shop.map(ROOM.replace("10001", "10000"))
    game.until("leak")
    assert "Health" in game.screen.text()
    path = shop.map(header=HEADER.replace("moss", "metal"), name="draft").rename(
        shop.folder / "map.cub"
    )
    game.until("Reloaded")
    wanted = pack(termcast.load(path, at=(1.5, 1.5, 90)).frame(80, 24).array())
    game.until(lambda: (game.pixels()[4:40] == wanted[4:40]).all())


def test_the_config_file_rebinds_keys_and_settings_keep_its_comments(terminal, shop):
    config = config_file()
    config.write_text('\ufeff# mine\r\n[keys]\r\nmenu = "p"\r\n')
    game = terminal(*TERMCAST, shop.map()).until("Health")
    game.send(f"p{DOWN}\r\r")
    game.until("truecolor").quit()
    assert config.read_text().split() == [
        "#",
        "mine",
        "color",
        "=",
        '"truecolor"',
        "[keys]",
        "menu",
        "=",
        '"p"',
    ]


def test_doctor_reports_and_repairs(terminal):
    stuck = r"\033[?1049h\033[>15u\033[?25l\033[?1003h"
    command = f"printf '{stuck}'; exec {' '.join(TERMCAST)} --doctor"
    doctor = terminal(
        "sh", "-c", command, kind="modern", size=(120, 40), env={"SSH_TTY": os.devnull}
    )
    assert doctor.finish() == []
    report = " ".join(doctor.screen.text().split())
    assert all(
        words in report
        for words in ("Colours truecolor", "Key releases yes", " ms", "Mbit/s", "out of the server")
    )


def test_a_suspended_game_can_be_killed(terminal, shop):
    shell = terminal("bash", "--norc", "-i", env={"PS1": "ready> "}).until("ready>")
    shell.send(f"{' '.join(TERMCAST)} {shop.map()}\r")
    shell.until("Health").send("\x1a")
    shell.until("Stopped").send("kill %1; sleep 0.5; jobs\r")
    shell.until("Terminated")


def test_a_held_help_key_does_not_flash_the_panel(terminal, shop):
    game = terminal(*TERMCAST, shop.map()).until("Health")
    game.send("h")
    game.pump(0.4)
    game.hold("h", 0.5)
    assert 1 <= game.output.count(b"Controls") <= 2
    assert "Controls" in game.screen.text()


def test_winning_does_not_give_the_levels_hint_again(terminal, shop):
    path = shop.map("1X1\n1N1\n111", "X_TYPE ELEVATOR", "HINT Find the way out")
    game = terminal(*TERMCAST, path).until("Find the way out")
    game.send(" ")
    game.until(lambda: "Find the way out" not in game.screen.text()).send("e")
    assert "Find the way out" not in game.until("You have won").screen.text()

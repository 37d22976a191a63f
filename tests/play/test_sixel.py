"""Playing in `pixels` on a real pty, with a terminal that has only sixel."""

import signal
from functools import partial

import termcast
from termcast.render.frame import CellGeometry
from termcast.render.pixels import pack
from tests.support.maps import TERMCAST
from tests.support.sixel import needs_libsixel, shows
from tests.support.terminal import RIGHT
from tools.sixel_emulator import SixelTerminal

pytestmark = needs_libsixel

PIXELS = "--picture", "pixels"


def is_exact(game, path):
    frame = termcast.load(path).frame(*game.screen.size, hud=False, picture="pixels")
    return lambda: shows(game.screen, pack(frame.array()))


def test_it_rests_follows_the_window_and_its_font_and_leaves_nothing_behind(terminal, shop):
    game = terminal(*TERMCAST, shop.map(), "--no-hud", *PIXELS, size=(40, 12), screen=SixelTerminal)
    game.until(is_exact(game, shop.map())).until_quiet()
    game.screen.cell = CellGeometry(9, 18)
    game.resize(30, 9)
    game.until(is_exact(game, shop.map()))
    game.hold(RIGHT, 0.3)
    game.process.send_signal(signal.SIGTERM)
    assert (game.finish(), game.screen.faults, game.screen.text().strip()) == ([], [], "")
    game.screen.feed("\x1b[?47h")  # back to the game's screen, without clearing it
    assert game.screen.image_cells() == 0


def test_menus_and_other_pictures_leave_nothing_behind(terminal, shop):
    game = terminal(*TERMCAST, shop.map(), *PIXELS, screen=SixelTerminal)
    game.until(lambda: "Health" in game.screen.text() and game.screen.image_cells()).send("h")
    game.until("Controls").send("h")
    game.until(lambda: game.screen.text().splitlines()[12] == "¤" * 80).send("v")
    game.until("Picture: blocks")
    assert (game.screen.image_cells(), game.screen.faults) == (0, [])


def test_colour_registers_are_borrowed_only_while_the_game_has_the_terminal(terminal, shop):
    screen = partial(SixelTerminal, registers=16)
    shell = terminal("bash", "--norc", "-i", env={"PS1": "ready> "}, screen=screen).until("ready>")
    shell.send(f"{' '.join(TERMCAST)} {shop.map()} --no-hud --picture pixels\r")
    shell.until(is_exact(shell, shop.map())).send("\x1a")
    shell.until("Stopped").until(lambda: shell.screen.text().rstrip().endswith("ready>"))
    assert (shell.screen.registers, shell.screen.image_cells()) == (16, 0)
    shell.send("fg\r")
    shell.until("Paused").until(lambda: shell.screen.registers == 256).send("\x03")
    shell.until(lambda: shell.screen.registers == 16)
    assert shell.screen.faults == []


def test_sixel_with_no_cell_size_gets_blocks_and_the_reason(terminal, shop):
    def without_size(reply):
        return b"" if reply.endswith(b"t") else reply

    game = terminal(*TERMCAST, shop.map(), *PIXELS, screen=SixelTerminal, amend=without_size)
    game.until("has sixel, but gives no cell size")
    assert game.screen.images == 0


def test_the_doctor_names_sixel_and_shows_a_sample(terminal):
    doctor = terminal(*TERMCAST, "--doctor", size=(80, 30), screen=SixelTerminal)
    assert (doctor.finish(), doctor.screen.faults) == ([], [])
    assert "sixel, with 256 colours and cells of 8x16" in doctor.screen.text()
    assert [line[60:] for line in doctor.screen.text().splitlines()[-5:]] == ["¤" * 18] * 5

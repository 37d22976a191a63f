"""Choosing a picture, on a real pty."""

import signal

import numpy as np
import pytest
from PIL import Image

import termcast
from termcast.render.frame import CellGeometry
from termcast.render.pixels import pack
from tests.support.folders import config_file
from tests.support.maps import TERMCAST, run
from tests.support.terminal import RIGHT
from tools.emulator import placements, screen_pixels, stored_images

CELLS = {"blocks": (1, 2), "quadrants": (2, 4), "octants": (2, 4), "pixels": (4, 8)}


def shows(game, path, picture):
    wanted = pack(termcast.load(path).frame(*game.screen.size, hud=False, picture=picture).array())
    return lambda: (screen_pixels(game.screen, CellGeometry(*CELLS[picture])) == wanted).all()


def like_xterm(reply):
    return b"" if reply.startswith(b"\x1b_G") else reply


def like_new_kitty(reply):
    return reply.replace(b"libghostty", b"kitty(0.42.0)")


def test_v_steps_through_them_and_the_choice_is_remembered(terminal, shop):
    def start():
        return terminal(*TERMCAST, shop.map(), "--no-hud", size=(40, 12), amend=like_new_kitty)

    game = start()
    for picture in (*CELLS, "blocks", "quadrants"):
        game.until(shows(game, shop.map(), picture)).pump(0.15)
        assert bool(stored_images(game.screen)) == (picture == "pixels")
        game.send("v")
    game.until(shows(game, shop.map(), "octants")).quit()
    again = start()
    again.until(shows(again, shop.map(), "octants"))


@pytest.mark.parametrize(
    ("picture", "options", "words"),
    [
        ("pixels", {"amend": like_xterm}, "has no sixel or kitty graphics"),
        ("pixels", {"kind": "mute"}, "has no sixel or kitty graphics"),
        ("octants", {}, "not known to draw them"),
        ("quadrants", {"env": {"NO_COLOR": "1"}}, "ASCII has no finer picture"),
    ],
)
def test_what_cannot_be_shown_falls_back_and_says_why(terminal, shop, picture, options, words):
    config_file().write_text(f'picture = "{picture}"')
    game = terminal(*TERMCAST, shop.map(), size=(120, 24), **options).until(words)
    assert "Health" in game.screen.text()
    assert (placements(game.screen), max(game.screen.text()) <= "░") == ([], True)


def test_the_flag_for_octants_is_always_obeyed(terminal, shop):
    game = terminal(*TERMCAST, shop.map(), "--no-hud", "--picture", "octants", size=(40, 12))
    game.until(shows(game, shop.map(), "octants"))


def test_a_better_picture_is_offered_once(terminal, shop):
    script = shop.file("wait.txt", "1")
    game = terminal(*TERMCAST, shop.map(), "--script", script).until("sharper pictures: v")
    game.quit()
    again = terminal(
        *TERMCAST,
        shop.map("111\n1/1\n101\n1N1\n111"),
        "--script",
        shop.file("b.txt", "420\n30 forward"),
    )
    assert "sharper" not in again.until("Score 100").screen.text()


def test_pixels_rest_resize_and_leave_nothing_behind(terminal, shop):
    game = terminal(*TERMCAST, shop.map(), "--no-hud", "--picture", "pixels", size=(60, 20))
    game.until(shows(game, shop.map(), "pixels")).until_quiet()
    game.resize(30, 9)
    game.until(shows(game, shop.map(), "pixels"))
    game.until(lambda: len(stored_images(game.screen)) == 5)
    game.hold(RIGHT, 0.3)
    game.process.send_signal(signal.SIGTERM)
    assert game.finish() == []
    game.screen.feed("\x1b[?47h")  # back to the game's screen, without clearing it
    assert stored_images(game.screen) == []


def test_suspending_removes_the_image_and_resuming_restores_it(terminal, shop):
    shell = terminal("bash", "--norc", "-i", env={"PS1": "ready> "}).until("ready>")
    shell.send(f"{' '.join(TERMCAST)} {shop.map()} --picture pixels\r")
    shell.until(lambda: placements(shell.screen)).send("\x1a")
    shell.until("Stopped").screen.feed("\x1b[?47h")
    assert stored_images(shell.screen) == []
    shell.screen.feed("\x1b[?47l")
    shell.send("fg\r")
    shell.until("Paused").until(lambda: placements(shell.screen))


@pytest.mark.parametrize(("height", "stretch"), [(16, 1), (22, 22 / 16), (12, 12 / 16)])
def test_a_circle_stays_round_in_cells_of_any_shape(terminal, shop, height, stretch):
    y, x = np.ogrid[-32:32, -32:32]
    disc = np.where((x * x + y * y < 900)[..., None], (255, 0, 0, 255), 0).astype(np.uint8)
    Image.fromarray(disc).save(shop.folder / "disc.png")
    path = shop.map("111\n1b1\n101\n101\n1N1\n111", "b_TYPE BILLBOARD", "b_SPRITE disc.png")
    game = terminal(*TERMCAST, path, "--no-hud", "--picture", "pixels")
    game.until(lambda: placements(game.screen)).send(f"\x1b[6;{height};8t")
    game.pump(0.2)
    game.until(lambda: len(placements(game.screen)) == 21)
    pixels = screen_pixels(game.screen, CellGeometry(4, 8))
    red = (pixels & 0xFFFF == 0) & (pixels > 0)
    assert red.any(axis=1).sum() * stretch == pytest.approx(red.any(axis=0).sum(), rel=0.04)


def test_an_asciicast_holds_no_images(terminal, shop):
    flags = shop.map(), "--record", shop.folder / "a.cast"
    assert "cannot hold images" in run(*flags, "--picture", "pixels").stderr
    game = terminal(*TERMCAST, *flags).until("Health")
    for name in ("quadrants", "blocks"):
        game.pump(0.2)
        game.send("v")
        game.until(f"Picture: {name}")


def test_the_doctor_shows_a_sample_of_each(terminal):
    doctor = terminal(*TERMCAST, "--doctor", size=(80, 40))
    assert doctor.finish() == []
    lines = doctor.screen.text().splitlines()
    (row,) = (n for n, line in enumerate(lines) if line.split() == list(CELLS))
    assert [placed.corner for placed in placements(doctor.screen)] == [(60, row + 1)]
    assert max(doctor.screen.text()) > "\U0001cd00"

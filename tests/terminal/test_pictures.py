"""Quadrants, octants and pixels, read back from a real emulator."""

from itertools import pairwise
from math import inf

import numpy as np
import pyghostty
import pytest
import unicodedata2
from hypothesis import given, settings
from hypothesis import strategies as st

import termcast
from termcast.render.frame import Frame, Size
from termcast.render.hud.hud import bare_frame
from termcast.render.pixels import pack, resampled, unpack
from termcast.render.renderer import Renderer
from termcast.terminal.capabilities import Capabilities
from termcast.terminal.output.image_planner import FINEST_CELL
from termcast.terminal.output.image_quality import PNG_LADDER, SIXEL_LADDER, QualityControl
from termcast.terminal.output.mosaic import MOSAIC_CELL, OCTANTS, QUADRANTS
from termcast.terminal.output.painter import Canvas
from termcast.terminal.output.palettes import PALETTES
from termcast.terminal.output.quantiser import Quantiser
from termcast.terminal.pictures import PICTURES
from tests.support.maps import CAST
from tests.support.play import play
from tools.emulator import placements, screen_pixels, stored_images

FINER = pytest.mark.parametrize("picture", ["quadrants", "octants", "pixels"])
SIZE, TRUECOLOR = Size(80, 24), PALETTES["truecolor"]
WORDS = st.lists(
    st.tuples(st.integers(-2, 20), st.integers(0, 7), st.text("ab ", max_size=6)), max_size=2
)


def painter_for(picture, *canvas):
    return PICTURES[picture].technique.painter(Canvas(*canvas))


def resting_look(picture, palette):
    return PICTURES[picture].technique.still_look(palette)


def resting_pixels(frame, picture, palette):
    return PICTURES[picture].technique.still_pixels(frame, palette)


def emulator(size):
    screen = pyghostty.Terminal(*size)
    screen.resize(*size)
    screen.feed("\x1b[?1049h\x1b[?7l")
    return screen


def psnr(one, other):
    return 10 * np.log10(255**2 / np.mean((unpack(one).astype(float) - unpack(other)) ** 2))


class Viewer:
    """A painter that follows a world, and the screen that it paints."""

    def __init__(self, world, picture, always_exact=False):
        self.world, self._renderer, self.screen = world, Renderer(world.level), emulator(SIZE)
        self.painter, self._picture = painter_for(picture, TRUECOLOR, SIZE, always_exact), picture

    def frame(self, look):
        return bare_frame(self._renderer, self.world, self.world.player, SIZE, look)

    def paint(self, script, frames, budget=inf):
        """Gives the bytes of each frame."""
        sent = []
        for _ in range(frames):
            play(self.world, script)
            sent.append(self.painter.paint(self.frame(self.painter.look), budget))
            self.screen.feed(sent[-1])
        return sent

    def shown_and_wanted(self):
        frame = self.frame(resting_look(self._picture, TRUECOLOR))
        return screen_pixels(self.screen, frame.cell), resting_pixels(
            frame, self._picture, TRUECOLOR
        )


@pytest.fixture
def hall(shop):
    def make(*lines):
        grid = "1111111\n1000001\n10b0t01\n1000001\n100N001\n1111111"
        return shop.world(grid, CAST, *lines)

    return make


def test_each_pattern_has_the_character_that_unicode_names_for_it():
    for pattern, glyph in enumerate(OCTANTS.glyphs):
        if (name := unicodedata2.name(glyph)).startswith("BLOCK OCTANT-"):
            assert pattern == sum(1 << int(digit) - 1 for digit in name.partition("-")[2])
    corners = ("UPPER LEFT", "UPPER RIGHT", "LOWER LEFT", "LOWER RIGHT")
    for pattern, glyph in enumerate(QUADRANTS.glyphs):
        if (name := unicodedata2.name(glyph)).startswith("QUADRANT"):
            assert pattern == sum(1 << bit for bit, corner in enumerate(corners) if corner in name)
    assert len(set(OCTANTS.glyphs)) == 256
    assert unicodedata2.name(OCTANTS.glyphs[128]) == "RIGHT HALF LOWER ONE QUARTER BLOCK"


@FINER
@settings(max_examples=40)
@given(
    st.sampled_from(["truecolor", "256", "16"]),
    st.builds(Size, st.integers(1, 20), st.integers(1, 8)),
    st.sampled_from([400, inf]),
    st.integers(0, 9999),
    st.lists(st.tuples(st.sampled_from([0, 0.02, 1]), WORDS), min_size=1, max_size=4),
)
def test_any_frames_come_back_from_a_real_emulator(picture, colours, size, budget, seed, steps):
    chance, palette = np.random.default_rng(seed), PALETTES[colours]
    painter, screen = painter_for(picture, palette, size), emulator(size)
    cell = resting_look(picture, palette).cell
    inks = chance.integers(0, 1 << 24, chance.choice([2, 5, 900])).astype(np.uint32)
    pixels = chance.choice(inks, cell.shape_of(size))

    def drawn(cell, words):
        frame = Frame(resampled(pixels, cell.shape_of(size)), cell=cell)
        for column, row, text in words:
            frame.write(column, row, text, 0xFFFFFF, 0)
        return frame

    for share, words in steps:
        pixels = np.where(
            chance.random(pixels.shape) < share, chance.choice(inks, pixels.shape), pixels
        )
        for _ in range(120):
            screen.feed(painter.paint(drawn(painter.look.cell, words), budget))
            if painter.is_exact:
                break
        frame = drawn(cell, words)
        assert (screen_pixels(screen, cell) == resting_pixels(frame, picture, palette)).all()
        assert sum(map(screen.text().count, "ab")) == sum(
            label.text.count(letter) for label in frame.labels for letter in "ab"
        )
        assert painter.paint(frame, budget) == b""


@pytest.mark.parametrize(("picture", "rows"), [("quadrants", 2), ("octants", 4)])
def test_a_cell_of_two_colours_keeps_its_pattern(picture, rows):
    bits = np.unpackbits(
        np.arange(4**rows, dtype=np.uint8)[None], axis=0, count=2 * rows, bitorder="little"
    )
    marks = bits.reshape(rows, 2, -1).swapaxes(1, 2).reshape(rows, -1).repeat(4 // rows, axis=0)
    frame = Frame(np.where(marks, 0xF04830, 0x184878).astype(np.uint32), cell=MOSAIC_CELL)
    screen = emulator(frame.size)
    screen.feed(painter_for(picture, TRUECOLOR, frame.size).paint(frame, inf))
    assert (screen_pixels(screen, MOSAIC_CELL) == frame.pixels).all()


@FINER
def test_on_a_slow_link_it_moves_within_the_budget_and_then_sharpens(hall, picture):
    viewer = Viewer(hall(), picture)
    sent = viewer.paint("1 turn=1", 30, budget=3000)
    assert np.mean([len(each) for each in sent[3:]]) < 3600
    assert 22 < psnr(*viewer.shown_and_wanted()) < 50
    sent = viewer.paint("1", 60, budget=3000)
    assert (max(map(len, sent)) < 4500, sent[-1], viewer.painter.is_exact) == (True, b"", True)
    assert np.array_equal(*viewer.shown_and_wanted())


def test_pixels_give_up_colours_and_then_size(hall):
    def moving_image(budget):
        viewer = Viewer(hall(), "pixels")
        sent = viewer.paint("1 turn=0.05", 20, budget)
        (placed,) = placements(viewer.screen)
        return placed.pixels.shape[1], len(np.unique(placed.pixels)), len(sent[-1])

    width, colours, usual = moving_image(inf)
    (same, fewer, _), (narrower, *_) = moving_image(0.9 * usual), moving_image(0.4 * usual)
    assert (width, same, fewer < colours, narrower < 320) == (320, 320, True, True)


@pytest.mark.parametrize("budget", [2500, 4000, 5200, 6500])
@pytest.mark.parametrize("ladder", [PNG_LADDER, SIXEL_LADDER])
def test_a_scene_that_comes_and_goes_does_not_pump_the_quality(ladder, budget):
    control, rungs = QualityControl(ladder, SIZE), []
    for frame in range(3600):
        rungs.append(control.rung)
        control.note(round((7000 + 2000 * np.sin(frame / 25)) * rungs[-1].cost), budget)
    assert sum(one.cell != other.cell for one, other in pairwise(rungs[1200:])) <= 4


def test_a_flickering_fire_blurs_nothing_and_costs_little(hall):
    viewer = Viewer(hall("b_SPRITE assets/effects/fireball", "b_SCALE 0.3"), "pixels")
    viewer.paint("1", 70, budget=3000)
    for _ in range(4):
        assert 0 < sum(map(len, viewer.paint("1", 8, budget=3000))) < 6000
        assert np.array_equal(*viewer.shown_and_wanted())


def test_exact_pixels_are_in_full_colour_while_they_move(hall):
    viewer = Viewer(hall(), "pixels", always_exact=True)
    viewer.paint("1 turn=1", 3)
    assert np.array_equal(*viewer.shown_and_wanted())


def test_the_terminal_holds_few_images_and_then_none(hall):
    viewer = Viewer(hall(), "pixels")
    for _ in range(3):
        viewer.paint("1 turn=5", 3)
        assert stored_images(viewer.screen) == [1]
        viewer.paint("1", 30)
        assert len(stored_images(viewer.screen)) == 21
    cut_short = viewer.painter.paint(viewer.frame(viewer.painter.look), inf)[:100]
    viewer.screen.feed(cut_short + viewer.painter.erase())
    assert (stored_images(viewer.screen), placements(viewer.screen)) == ([], [])


def test_a_flat_colour_does_not_flicker_as_others_come_and_go():
    chance, quantiser, seen = np.random.default_rng(0), Quantiser(28), []
    for _ in range(30):
        pixels = pack(chance.integers(0, 256, (1, 3)) // 4 + chance.integers(80, 110, (40, 40, 3)))
        pixels[0] = 0x707070
        indices, colours = quantiser.reduce(pixels)
        seen.append(unpack(colours[indices[0, :1]]).astype(int))
    assert np.abs(np.diff(seen, axis=0)).max() <= 1


@pytest.mark.parametrize(
    ("picture", "cell"),
    [("quadrants", MOSAIC_CELL), ("octants", MOSAIC_CELL), ("pixels", FINEST_CELL)],
)
def test_a_screenshot_has_the_size_of_its_picture(tmp_path, picture, cell):
    shot = termcast.load("arena").frame(60, 20, picture=picture)
    assert shot.array().shape == (*cell.shape_of(Size(60, 20)), 3)
    assert "Health 100" in shot.text()
    if picture == "pixels":
        for suffix in ("ans", "txt"):
            with pytest.raises(ValueError, match=r"only as \.png"):
                shot.save(tmp_path / f"a.{suffix}")
        return
    screen = pyghostty.Terminal(60, 20)
    screen.feed(shot.ansi().rstrip("\n").replace("\n", "\r\n"))
    assert (unpack(screen_pixels(screen, cell))[:-8] == shot.array()[:-8]).all()


@pytest.mark.parametrize(
    ("term", "replies", "best"),
    [
        ("xterm", ["P>|XTerm(379)"], "quadrants"),
        ("xterm", ["P>|VTE(7800)"], "octants"),
        ("xterm", ["P>|VTE(7600)"], "quadrants"),
        ("foot", ["P>|foot(1.20.2)"], "octants"),
        ("xterm", ["P>|ghostty 1.1.3", "_Gi=31;OK"], "quadrants pixels"),
        ("xterm", ["P>|kitty(0.40.1)", "_Gi=31;OK"], "octants pixels"),
        ("xterm", ["P>|WezTerm 20240203", "_Gi=31;OK"], "quadrants"),
        ("xterm", ["_Gi=31;ENOTSUP"], "quadrants"),
        ("linux", [], "blocks"),
        ("vt100", ["_Gi=31;OK"], "blocks"),
    ],
)
def test_what_each_terminal_is_offered(term, replies, best):
    able = Capabilities.guess({"TERM": term}, utf8=True)
    for reply in replies:
        able.learn(reply, SIZE)
    offered = [p for p in ("blocks", "quadrants", "octants", "pixels") if not able.why_not(p)]
    assert " ".join(offered).endswith(best)
    assert ("octants" in offered) == ("octants" in best)

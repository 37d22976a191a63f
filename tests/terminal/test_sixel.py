"""`pixels` as sixel, read back through libsixel and a real emulator."""

from math import inf

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from termcast.render.frame import CellGeometry, Frame, Size
from termcast.render.hud.hud import bare_frame
from termcast.render.pixels import resampled, unpack
from termcast.render.renderer import Renderer
from termcast.terminal.output import sixel
from termcast.terminal.output.boxes import boxes_over
from termcast.terminal.output.image_planner import FINEST_CELL
from termcast.terminal.output.labels import under_labels
from termcast.terminal.output.painter import Canvas, SixelLimits
from termcast.terminal.output.palettes import PALETTES
from termcast.terminal.output.sixel_painter import SixelPainter
from tests.support.maps import CAST
from tests.support.play import play
from tests.support.sixel import needs_libsixel, scaled, shows
from tools.sixel_emulator import SixelTerminal, decode

pytestmark = needs_libsixel

SIZE = Size(80, 24)
CELLS = [(8, 16), (9, 19), (10, 20), (16, 34), (5, 7), (3, 5)]
WORDS = st.lists(
    st.tuples(st.integers(-2, 20), st.integers(0, 7), st.text("ab ", max_size=6)), max_size=3
)


def painter_and_screen(size, cell=(8, 16), registers=256, largest=(999, 999), always_exact=False):
    screen = SixelTerminal(*size, CellGeometry(*cell), registers, largest)
    screen.feed("\x1b[?1049h\x1b[?7l")
    canvas = Canvas(PALETTES["truecolor"], size, always_exact)
    return SixelPainter(canvas, SixelLimits(*cell, registers, *largest)), screen


class Viewer:
    """A painter that follows a player round a small hall, and the screen that it paints."""

    def __init__(self, shop, *lines, **terminal):
        grid = "1111111\n1000001\n10b0t01\n1000001\n100N001\n1111111"
        self.world = shop.world(grid, CAST, *lines)
        self._renderer = Renderer(self.world.level)
        self.painter, self.screen = painter_and_screen(SIZE, **terminal)

    def paint(self, script, frames, budget=inf):
        """Play the script before each frame, and return each frame's bytes."""
        sent = []
        for _ in range(frames):
            play(self.world, script)
            look = self.painter.look
            self.frame = bare_frame(self._renderer, self.world, self.world.player, SIZE, look)
            sent.append(self.painter.paint(self.frame, budget))
            self.screen.feed(sent[-1])
        return sent


def test_the_worked_example_is_what_it_sends():
    image = np.array([[1, 1, 1, 1], [1, 1, 2, 2], [1, 1, 2, 2]])
    colours = np.array([0, 0xFF0000, 0x0080FF], np.uint32)
    assert sixel.encode(image, colours, 8, 6) == (
        b'\x1bP9;1q"1;1;8;6#1;2;100;0;0#2;2;0;50;100#1!8~$#2!4?!4{\x1b\\'
    )


@settings(max_examples=200)
@given(
    st.tuples(st.integers(1, 20), st.integers(1, 30)),
    st.tuples(st.integers(1, 70), st.integers(1, 70) | st.just(4096)),
    st.sampled_from([1, 2, 5, 256]),
    st.integers(0, 9999),
)
def test_any_image_at_any_size_decodes_to_itself(shape, wanted_shape, count, seed):
    chance = np.random.default_rng(seed)
    colours = chance.integers(0, 1 << 24, count).astype(np.uint32)
    indices = chance.integers(0, count, shape)
    decoded = decode(sixel.encode(indices, colours, *wanted_shape[::-1]))
    assert np.array_equal(decoded, scaled(sixel.representable(colours)[indices], wanted_shape))


def test_sixels_colours_are_within_one_level_of_any_colour():
    greys = np.arange(256, dtype=np.uint32) * 0x010101
    assert np.abs(unpack(sixel.representable(greys)).astype(int) - unpack(greys)).max() == 1


@given(st.integers(0, 9999), st.sampled_from([0.05, 0.5, 1]), st.sampled_from([0.5, 0.95, 1]))
def test_boxes_cover_each_wanted_cell_once_and_no_word(seed, share_wanted, share_free):
    chance = np.random.default_rng(seed)
    allowed = chance.random((9, 14)) < share_free
    wanted = allowed & (chance.random(allowed.shape) < share_wanted)
    times = np.zeros(allowed.shape, int)
    for box in boxes_over(wanted, allowed):
        times[box.cells] += 1
    assert ((wanted <= times) & (times <= allowed)).all()


@settings(max_examples=60)
@given(
    st.builds(Size, st.integers(1, 20), st.integers(1, 8)),
    st.sampled_from(CELLS),
    st.sampled_from([(999, 999), (70, 50)]),
    st.sampled_from([400, inf]),
    st.booleans(),
    st.integers(0, 9999),
    st.lists(st.tuples(st.sampled_from([0, 0.02, 1]), WORDS), min_size=1, max_size=4),
)
def test_any_frames_become_exact_within_the_limits(size, cell, largest, budget, exact, seed, steps):
    chance = np.random.default_rng(seed)
    painter, screen = painter_and_screen(size, cell, largest=largest, always_exact=exact)
    inks = chance.integers(0, 1 << 24, chance.choice([2, 5, 900])).astype(np.uint32)
    pixels = chance.choice(inks, FINEST_CELL.shape_of(size))

    def drawn(words):
        frame = Frame(resampled(pixels, painter.look.cell.shape_of(size)), cell=painter.look.cell)
        for column, row, text in words:
            frame.write(column, row, text, 0xFFFFFF, 0)
        return frame

    for share, words in steps:
        noise = chance.choice(inks, pixels.shape)
        pixels = np.where(chance.random(pixels.shape) < share, noise, pixels)
        for _ in range(120):
            screen.feed(painter.paint(frame := drawn(words), budget))
            written = "".join(label.text for label in frame.labels)
            assert sum(map(screen.text().count, "ab")) == sum(map(written.count, "ab"))
            if painter.is_exact:
                break
        assert shows(screen, frame.pixels)
        assert (painter.paint(frame, budget), screen.faults) == (b"", [])


def test_words_are_written_once_however_the_view_moves():
    painter, screen = painter_and_screen(SIZE)
    sent = b""
    for grey in range(1, 20):
        frame = Frame.filled(SIZE, painter.look.cell, grey * 0x0A0A0A)
        frame.write(30, 10, "Knight", 0xFFFFFF, 0)
        sent += painter.paint(frame, inf)
    screen.feed(sent)
    assert (sent.count(b"Knight"), "Knight" in screen.text()) == (1, True)
    assert screen.image_cells() == (~under_labels(frame))[:-1].sum()
    assert screen.images == 19 * 4  # above, left, right and below


def test_an_image_is_blanked_with_underlines_before_a_word_takes_its_place():
    painter, _ = painter_and_screen(SIZE)
    painter.paint(Frame.filled(SIZE, painter.look.cell, 0x808080), inf)
    frame = Frame.filled(SIZE, painter.look.cell, 0x808080)
    frame.write(30, 10, "Menu", 0xFFFFFF, 0)
    assert painter.paint(frame, inf).startswith(b"\x1b[;4m\x1b[11;31H    \x1b[m")


def test_on_a_slow_link_it_moves_within_the_budget_and_then_sharpens(shop):
    viewer = Viewer(shop)
    sent = viewer.paint("1 turn=1", 30, budget=9000)
    assert np.mean([len(each) for each in sent[3:]]) < 10_000
    sent = viewer.paint("1", 60, budget=9000)
    assert (max(map(len, sent)) < 18_000, sent[-1], viewer.painter.is_exact) == (True, b"", True)
    assert shows(viewer.screen, viewer.frame.pixels)


def test_it_gives_up_colours_and_then_resolution(shop):
    def moving_image(budget):
        viewer = Viewer(shop)
        sent = viewer.paint("1 turn=0.5", 20, budget)
        view = viewer.screen.pixels()[:-16]
        narrowest_pixel = np.diff(np.diff(view).any(axis=0).nonzero()[0]).min()
        return 640 // narrowest_pixel, len(np.unique(view)), len(sent[-1])

    columns, colours, usual = moving_image(inf)
    same_columns, fewer_colours, _ = moving_image(0.9 * usual)
    assert (columns, same_columns, fewer_colours < colours) == (320, 320, True)
    assert moving_image(0.4 * usual)[0] <= 160


def test_a_flickering_fire_blurs_nothing_and_costs_little(shop):
    viewer = Viewer(shop, "b_SPRITE assets/effects/fireball", "b_SCALE 0.3")
    viewer.paint("1", 70, budget=9000)
    for _ in range(4):
        assert 0 < sum(map(len, viewer.paint("1", 8, budget=9000))) < 9000
        assert shows(viewer.screen, viewer.frame.pixels)


@pytest.mark.parametrize("registers", [2, 16])
def test_few_registers_give_a_rough_picture_that_still_comes_to_rest(shop, registers):
    viewer = Viewer(shop, registers=registers)
    viewer.paint("1 turn=1", 3)
    assert (viewer.paint("1", 20)[-1], viewer.painter.is_exact) == (b"", True)
    assert (viewer.screen.faults, viewer.screen.image_cells()) == ([], 80 * 23)


def test_erasing_leaves_no_image_even_if_one_was_cut_short(shop):
    viewer = Viewer(shop)
    (image,) = viewer.paint("1", 1)
    viewer.screen.feed(image[:5000] + viewer.painter.erase())
    assert (viewer.screen.text().strip(), viewer.painter.erase()) == ("", b"")

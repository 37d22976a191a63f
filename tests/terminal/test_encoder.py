import re
from math import inf

import numpy as np
import pyghostty
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from wcwidth import wcswidth

import termcast
from benchmarks.scenes import HALL
from termcast.render.frame import Frame, Size
from termcast.render.pixels import pack, unpack
from termcast.terminal.capabilities import Capabilities
from termcast.terminal.output.cell_encoder import Runs, write_cells, write_runs
from termcast.terminal.output.half_block_painter import HalfBlockPainter, encode
from termcast.terminal.output.palettes import PALETTES
from tools.emulator import INDEXED, cell_text, screen_pixels

WORDS = st.lists(
    st.tuples(st.integers(-2, 14), st.integers(-1, 6), st.text("ab \x1bé", max_size=6)), max_size=3
)


def emulator(columns, rows):
    screen = pyghostty.Terminal(columns, rows)
    screen.feed("\x1b[?1049h\x1b[?7l")
    return screen


@settings(max_examples=150)
@given(
    st.sampled_from(["truecolor", "256", "16"]),
    st.integers(1, 14),
    st.integers(1, 6),
    st.integers(0, 9999),
    st.lists(st.tuples(st.sampled_from([0, 0.1, 0.5, 1]), WORDS), min_size=1, max_size=5),
)
def test_any_frames_come_back_exactly_from_a_real_emulator(colours, columns, rows, seed, steps):
    chance, palette = np.random.default_rng(seed), PALETTES[colours]
    inks = chance.choice(
        [0, 0xFFFFFF, *chance.integers(0, 1 << 24, 6)], chance.choice([2, 3, 8])
    ).astype(np.uint32)
    painter, screen = HalfBlockPainter(palette), emulator(columns, rows)
    pixels = chance.choice(inks, (2 * rows, columns))
    for share, words in steps:
        pixels = np.where(
            chance.random(pixels.shape) < share, chance.choice(inks, pixels.shape), pixels
        )
        frame = Frame(pixels.copy())
        for column, row, text in words:
            frame.write(column, row, text, 0xFFFFFF, 0)
        screen.feed(painter.paint(frame, inf))
        assert screen_pixels(screen).tolist() == palette.reduce(frame.pixels).tolist()
        lines = [line.ljust(columns) for line in (screen.text() + "\n" * rows).split("\n")]
        assert all(
            lines[label.row][label.column :].startswith(label.text) for label in frame.labels
        )
        assert sum(map(str.isalpha, screen.text())) == sum(
            sum(map(str.isalpha, label.text)) for label in frame.labels
        )
        assert painter.paint(frame, inf) == b""


def test_a_colour_that_changes_halves_costs_no_pen_change():
    red, blue = 0xFF0000, 0x0000FF
    frame = Frame(np.array([[red, blue, red, blue], [blue, red, red, blue]], np.uint32))
    assert (
        HalfBlockPainter(PALETTES["truecolor"]).paint(frame, inf)
        == "\x1b[1;1H\x1b[38;2;255;0;0;48;2;0;0;255m▀▄█ ".encode()
    )


def test_wide_characters_keep_their_place():
    frame, screen = Frame(np.zeros((2, 8), np.uint32)), emulator(8, 1)
    frame.write(1, 0, "日本語です", 0xFFFFFF, 0)
    frame.write(4, 0, "x", 0xFFFFFF, 0)
    screen.feed(HalfBlockPainter(PALETTES["truecolor"]).paint(frame, inf))
    assert screen.text() == " 日 x語"


def test_an_ansi_screenshot_shows_the_same_picture():
    shot, screen = termcast.load("arena").frame(60, 20), pyghostty.Terminal(60, 20)
    screen.feed(shot.ansi().rstrip("\n").replace("\n", "\r\n"))
    assert (unpack(screen_pixels(screen))[:-2] == shot.array()[:-2]).all()
    assert "Health 100" in screen.text()


@pytest.mark.parametrize(
    ("colours", "budget", "decibels"),
    [
        ("truecolor", 2600, 24),
        ("truecolor", 7000, 28),
        ("256", 2600, 21),
        ("256", 7000, 28),
        ("16", 1300, 16),
        ("16", 2600, 18),
    ],
)
def test_a_budget_is_kept_and_a_still_view_becomes_exact_then_silent(colours, budget, decibels):
    game, palette, screen = termcast.load(HALL), PALETTES[colours], emulator(120, 40)
    painter = HalfBlockPainter(palette)
    for _ in range(25):
        frame = Frame(pack(game.run("2 turn-right").frame(hud=False).array()))
        screen.feed(painted := painter.paint(frame, budget))
        assert len(painted) <= budget
    wanted = palette.reduce(frame.pixels)
    error = np.mean((unpack(screen_pixels(screen)).astype(float) - unpack(wanted)) ** 2)
    assert not painter.is_exact
    assert 10 * np.log10(255**2 / max(error, 1e-9)) > decibels
    for _ in range(90):
        screen.feed(painted := painter.paint(frame, budget))
    assert (painted, painter.is_exact) == (b"", True)
    assert (screen_pixels(screen) == wanted).all()


def test_a_sketch_follows_each_edge_down_the_screen():
    pixels = np.zeros((40, 100), np.uint32)
    painter, screen = HalfBlockPainter(PALETTES["truecolor"]), emulator(100, 20)
    screen.feed(painter.paint(Frame(pixels.copy()), inf))
    pixels[:, 10], pixels[:, 50], pixels[:, 90] = 0xFF0000, 0x00FF00, 0xFF0000
    screen.feed(painted := painter.paint(Frame(pixels), 400))
    assert len(painted) < 60 * len("\v\b ") + 70
    assert screen_pixels(screen).tolist() == pixels.tolist()


@given(st.integers(0, 9999), st.sampled_from([Size(1, 9), Size(2, 9), Size(7, 6), Size(999, 5)]))
def test_the_cursor_reaches_cells_in_any_order(seed, size):
    chance, screen = np.random.default_rng(seed), emulator(*size)
    columns = chance.choice([0, 1, 2, 5, -2, -1], 40) % size.columns
    places = chance.integers(0, size.rows, 40) * size.columns + columns
    greys = np.arange(1, 41, dtype=np.uint32) * 0x010101
    screen.feed(write_cells(places, greys, greys, size, PALETTES["truecolor"]))
    wanted = dict(zip(places.tolist(), range(1, 41), strict=True))
    for place, grey in wanted.items():
        row, column = divmod(place, size.columns)
        assert screen.style(column, row)["bg"] == ("rgb", (grey,) * 3)


@given(st.integers(0, 9999), st.sampled_from([Size(4, 9), Size(12, 6), Size(999, 2)]))
def test_runs_come_back_in_any_order_though_the_long_ones_are_erased(seed, size):
    chance, screen = np.random.default_rng(seed), emulator(*size)
    row, column = chance.integers(0, size.rows, 30), chance.choice([0, 1, 2, 5, -4, -1], 30)
    column %= size.columns
    length = np.minimum(chance.choice([1, 3, 4, 5, 999], 30), size.columns - column)
    top, bottom = chance.choice([0, 0xFF0000, 0x0000FF], (2, 30)).astype(np.uint32)
    runs = Runs.of(row * size.columns + column, length, top, bottom, PALETTES["truecolor"])
    screen.feed(write_runs(runs, size, PALETTES["truecolor"]))
    wanted = np.zeros((2 * size.rows, size.columns), np.uint32)
    for y, x, count, *colours in zip(row, column, length, top, bottom, strict=True):
        wanted[2 * y : 2 * y + 2, x : x + count] = np.array(colours)[:, None]
    assert screen_pixels(screen).tolist() == wanted.tolist()


@pytest.mark.parametrize(("colours", "ending"), [("truecolor", b"m\x1b[9X"), ("256", b" " * 9)])
def test_only_terminals_that_erase_to_the_paper_are_asked_to(colours, ending):
    white = np.array([0xFFFFFF], np.uint32)
    run = Runs.of(np.array([0]), np.array([9]), white, white, PALETTES[colours])
    assert write_runs(run, Size(20, 1), PALETTES[colours]).endswith(ending)


@pytest.mark.parametrize("clusters", ["h", "l"])
@pytest.mark.parametrize("word", ["❤️", "👍🏽", "🇩🇪", "น้ำ", "👨‍👩‍👧", "你好"])
def test_words_stand_where_wcwidth_has_them_and_leave_nothing_behind(word, clusters):
    """On a terminal that draws an emoji as one, and on one that draws each of its parts."""
    painter, screen = HalfBlockPainter(PALETTES["truecolor"]), emulator(20, 1)
    screen.feed(f"\x1b[?2027{clusters}")
    for text in ("x" * 8, f"{word}!", f"!{word}", ""):
        frame = Frame(np.full((2, 20), 0x334455, np.uint32))
        frame.write(1, 0, text, 0xFFFFFF, 0xFF0000)
        frame.write(12, 0, "end", 0xFFFFFF, 0)
        screen.feed(painter.paint(frame, inf))
        assert "x" not in screen.text() or "x" in text
        if text.endswith("!"):
            assert screen.style(wcswidth(word) + 1, 0)["bg"] == ("rgb", (255, 0, 0))
            assert cell_text(screen, wcswidth(word) + 1, 0) == "!"
    assert screen.text() == " " * 12 + "end"
    assert screen_pixels(screen).tolist() == frame.pixels.tolist()


@pytest.mark.parametrize("budget", [inf, 1500])
def test_the_linux_console_gets_its_own_colours_and_characters(budget):
    palette = Capabilities.guess({"TERM": "linux"}, utf8=True).palette
    frame = Frame(pack(termcast.load("arena").frame(80, 24, hud=False, color="16").array()))
    frame.write(0, 0, "words", 0xFFFFFF, 0)
    painter, shown = HalfBlockPainter(palette), np.zeros((24, 80), np.uint32)
    screen = emulator(80, 24)
    for _ in range(60):
        screen.feed(painted := painter.paint(frame, budget))
        assert not re.search(rb"[\[;](9|10)\d[;m](?!\d+H)", painted)  # no bright codes
    for row, line in enumerate(screen.text().splitlines()):
        for column, glyph in enumerate(line):
            style = screen.style(column, row)
            assert glyph in "█words"
            # There a bold ink is the bright one, and a paper is never bright.
            number = style["fg"][1] + 8 * style["bold"] if glyph == "█" else style["bg"][1]
            shown[row, column] = INDEXED[number]
    assert (shown == palette.reduce(frame.pixels)[0::2]).all()
    assert len(np.unique(shown)) > 5


def test_a_plain_ground_is_spaces_since_some_fonts_leave_a_hairline_round_a_full_block():
    pixels = np.zeros((2, 40), np.uint32)
    pixels[1, [0, 20]] = 0x8080FF  # black becomes the ink here
    sent = encode(None, Frame(pixels), PALETTES["truecolor"])
    assert ("█" in sent.decode(), sent.count(b" ")) == (False, 38)

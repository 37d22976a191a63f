"""What a screen sends to each real terminal, given that terminal's own replies."""

import re
from collections import deque

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from termcast.render.frame import Frame, Size
from termcast.render.pixels import resampled
from termcast.terminal.capabilities import Capabilities
from termcast.terminal.image_capabilities import set_registers
from termcast.terminal.input.events import CursorReport, Reply
from termcast.terminal.screen import Screen

SIZE = Size(80, 24)
KITTY = ["P>|kitty(0.26.5)", "_Gi=31;OK"]
NEW_KITTY = ["P>|kitty(0.48.0)", "_Gi=31;OK", "_Gi=32;OK"]


def screen_of(replies, env=None, window=(0, 0)):
    screen = Screen(Capabilities.guess({"TERM": "xterm-256color"} | (env or {}), utf8=True), SIZE)
    screen.picture = "pixels"
    screen.resize(SIZE, window)
    screen.probe(0)
    for reply in replies:
        screen.hear(Reply(reply), 0)
    return screen


def show(screen, colours):
    """Show a frame of each colour in turn, and return all that is sent."""
    frames = (Frame.filled(SIZE, screen.look().cell, colour) for colour in colours)
    return b"".join(screen.show(frame, 0) for frame in frames)


def kitty_images(sent):
    commands = re.findall(r"_G(a=T[^;]*)", sent.decode())
    return [dict(key.split("=") for key in command.split(",")) for command in commands]


@pytest.mark.parametrize(
    "name", ["xterm.js(6.1.0)", "iTerm2 3.6.4", "Warp(v0.2025)", "Unheard-of 1"]
)
def test_an_answer_to_kittys_query_is_not_enough_to_get_its_images(name):
    screen = screen_of([f"P>|{name}", "_Gi=31;OK"])
    assert (screen.shown_picture, kitty_images(show(screen, [0]))) == ("blocks", [])


def test_each_placement_has_an_id_of_its_own():
    images = kitty_images(show(screen_of(KITTY), [0x808080] * 40))
    assert len({image["p"] for image in images}) == len({image["i"] for image in images}) == 21


@pytest.mark.parametrize(("replies", "hint"), [(KITTY, None), (NEW_KITTY, "1")])
def test_moving_frames_are_transient_where_that_is_understood(replies, hint):
    screen = screen_of(replies)
    moving = kitty_images(show(screen, np.arange(5) * 0x202020))
    resting = kitty_images(show(screen, [0x808080] * 40))
    assert [image.get("N") for image in moving] == [hint] * 5
    assert {image.get("N") for image in resting} == {None}


@pytest.mark.parametrize("replies", [["[>83;40900;0c"], ["[>83;40900;0c", "P1+r524742=38"]])
def test_gnu_screen_gets_256_colours_whatever_the_environment_says(replies):
    sent = show(screen_of(replies, {"COLORTERM": "truecolor"}), [0x336699])
    assert (b"8;5;" in sent, b"8;2;" in sent) == (True, False)


# Replies of real terminals. Those of the last three are from their sources.
XTERM = ["P>|XTerm(379)", "[>19;379;0c", "[?63;1;2;4;6;9;15;16;22;28c", "[?1;0;1024S"]
MLTERM = ["[>24;279;0c", "[?63;1;2;3;4;6;7;15;18;22;29c", "[?1;0;1024S", "[6;19;10t", "[?1;3;0S"]
XTERM_JS = ["_Gi=31;OK", "[?62;4;9;22c", "[?1;0;4096S", "[6;16;8t", "[?2;0;674;384S"]
WINDOWS_TERMINAL = ["[?61;4;6;7;14;21;22;23;24;28;32;42;52c", "[6;20;10t"]
ITERM2 = ["P>|iTerm2 3.6.4", "_Gi=31;OK", "[?64;1;2;4;6c", "[?1;0;256S", "[?2;0;1120;816S"]
WEZTERM = ["P>|WezTerm 20240203", "_Gi=31;OK", "[?65;4;6;18;22c", "[?1;0;65536S", "[6;22;10t"]


@pytest.mark.parametrize(
    ("replies", "window", "images"),
    [
        ([*XTERM, "[?2;0;640;408S"], (0, 0), [(640, 391)]),
        ([*XTERM, "[?2;0;1000;648S"], (1044, 652), [(988, 621), (52, 621)]),
        ([*XTERM, "[?2;0;1000;648S"], (0, 0), []),
        (MLTERM, (0, 0), [(800, 437)]),
        (XTERM_JS, (0, 0), [(673, 368)]),
        (["P>|xterm.js(6.1.0)", *XTERM_JS, "[6;16;8t"], (0, 0), [(673, 368)]),
        (WINDOWS_TERMINAL, (640, 480), [(800, 460)]),
        (ITERM2, (0, 0), [(1120, 782)]),
        (WEZTERM, (0, 0), [(800, 506)]),
        (["P>|tmux 3.5", "[?1;2;4c", "[6;16;8t"], (0, 0), []),
        (["[?4;6c", "[6;16;8t"], (0, 0), []),  # a VT132, whose model number is 4
    ],
)
def test_sixel_fills_all_but_the_last_row_of_each_terminal(replies, window, images):
    screen = screen_of(replies, window=window)
    show(screen, [0] * 3)
    sent = show(screen, [0x808080])
    assert [tuple(map(int, size)) for size in re.findall(rb'q"1;1;(\d+);(\d+)', sent)] == images
    assert (screen.shown_picture, kitty_images(sent)) == ("pixels" if images else "blocks", [])


@pytest.mark.parametrize("name", ["P>|Konsole 24.08", "[>1;115;0c"])
def test_kittys_protocol_comes_before_sixel_where_it_is_known_to_work(name):
    sent = show(screen_of([name, "_Gi=31;OK", "[?62;1;4c", "[6;16;8t"]), [0])
    assert (len(kitty_images(sent)), b"\x1bP" in sent) == (1, False)


@pytest.mark.parametrize(("name", "shown"), [("Unheard-of", "pixels"), ("xterm.js(6)", "blocks")])
def test_the_flag_insists_on_kittys_protocol_unless_the_view_would_be_blank(name, shown):
    screen = screen_of([f"P>|{name}", "_Gi=31;OK"])
    screen.capabilities.insisted_picture = "pixels"
    assert screen.shown_picture == shown


def turn_in_sixel(round_trip, rate, drawing):
    """Turn for four seconds of a simulated clock. A frame takes the terminal `drawing` seconds.

    Return the last second's frames, each as its width in pixels and its age when it was drawn.
    """
    screen = screen_of(WINDOWS_TERMINAL)
    wall = np.random.default_rng(0).integers(0, 8, (12, 40)).astype(np.uint32) * 0x202020
    replies, frames = deque([(round_trip, 1)]), []
    sent_at = drawn_at = 0.0
    for now in np.arange(0, 4, 0.002).tolist():
        while replies and replies[0][0] <= now:
            screen.hear(CursorReport(2, replies.popleft()[1]), now)
        if screen.has_answered and screen.ready_at(now) <= now:
            cell = screen.look().cell
            wall = np.roll(wall, 1, axis=1)
            data = screen.show(Frame(resampled(wall, cell.shape_of(SIZE)), cell=cell), now)
            column = int(re.search(rb";(\d+)H", screen.mark(now, len(data)))[1])
            sent_at = max(sent_at, now) + len(data) / rate
            drawn_at = max(drawn_at, sent_at + round_trip / 2) + drawing
            replies.append((drawn_at + round_trip / 2, column))
            frames += [(80 * cell.across, drawn_at - now)] if now > 3 else []
    return frames


@pytest.mark.parametrize("round_trip", [0.004, 0.08])
@pytest.mark.parametrize("drawing", [0.04, 0.1])
def test_a_slow_terminal_gets_fewer_frames_as_fine_as_ever_and_no_backlog(round_trip, drawing):
    widths, ages = zip(*turn_in_sixel(round_trip, 5_000_000, drawing), strict=True)
    assert len(widths) == pytest.approx(1 / drawing, rel=0.2)
    assert (set(widths), max(ages) < round_trip / 2 + 2 * drawing) == ({320}, True)


def test_a_slow_link_is_not_taken_for_a_slow_terminal():
    widths, _ = zip(*turn_in_sixel(0.08, 62_500, 0.002), strict=True)
    assert max(widths) <= 160


def test_a_cell_is_measured_on_the_whole_window_even_if_only_part_is_drawn():
    screen = screen_of([])
    screen.resize(Size(160, 48), most=SIZE)
    for reply in ITERM2:
        screen.hear(Reply(reply), 0)
    assert b'q"1;1;560;391' in show(screen, [0])


def test_gnu_screen_is_never_left_to_erase_in_colour_which_it_cannot_do():
    def sent_to(replies):
        screen = screen_of(replies)
        screen.capabilities.chosen_colours = "truecolor"
        stripes = np.random.default_rng(0).integers(0, 1 << 24, (24, 16)).astype(np.uint32)
        screen.look()
        return screen.show(Frame(resampled(stripes, (48, 80))), 0)

    assert re.search(rb"\dX", sent_to([]))
    assert not re.search(rb"\dX", sent_to(["[>83;50000;0c"]))


LENGTHS = st.sampled_from([1, 2, 33, 640, 999, 99_999_999])


@given(st.sampled_from(["", "XTerm(1)", "iTerm2 3", "xterm.js(6)"]), st.tuples(*[LENGTHS] * 5))
def test_no_answer_about_sizes_makes_a_frame_fail_or_take_hundreds_of_images(name, numbers):
    replies = "[?62;4c [6;{};{}t [?1;0;{}S [?2;0;{};{}S".format(*numbers).split()
    screen = screen_of([f"P>|{name}", *replies])
    sizes = re.findall(rb'q"1;1;(\d+);(\d+)', show(screen, [0]))
    assert len(sizes) <= 20
    assert sum(int(width) * int(height) for width, height in sizes) < 50_000_000


def test_registers_are_asked_for_again_if_the_game_was_suspended_before_the_answer():
    screen = screen_of([*WINDOWS_TERMINAL, "[?1;0;16S"])
    assert set_registers(256) in show(screen, [0])
    assert screen.erase().endswith(set_registers(16))
    screen.probe(0)
    assert set_registers(256) in show(screen, [0])

"""The full-screen map."""

import re

import numpy as np
import pytest

from termcast.render.frame import Look, Size
from termcast.render.hud.automap.screen import MapScreen
from termcast.terminal.output.ansi_file import as_lines
from termcast.terminal.output.palettes import ASCII, LINUX_CONSOLE, PALETTES
from tests.support.maps import CAST
from tests.support.play import play

LOCKS = "1111111\n1000001\n1K1V1R1\n1k0v0r1\n1000001\n1000001\n1000001\n1000001\n100N001\n1111111"
SWITCHED = """
1111111111111
1N0000D0A00X1
1!11111111111
"""
WIRING = "!_TYPE SWITCH", "!_SENDS gate", "A_TYPE DOOR", "A_AWAITS gate"


def draw(world, look=ASCII.look, size=(80, 24), screen=None):
    screen = screen or MapScreen(is_paused=True)
    return screen.draw(world, world.player, Size(*size), look, "Mind the gap.", "m")


def text(world, **options):
    return as_lines(draw(world, **options), ASCII)


def plan(world, **options):
    """The map without its legend and footer."""
    return "\n".join(line[:54] for line in text(world, **options).splitlines()[:22])


def test_it_holds_only_what_has_been_seen(shop):
    world = shop.world("111\n1X1\n101\n1D1\n1N1\n111", CAST)
    play(world, "8")
    assert ("+" in plan(world), "X" in plan(world), "Exit" in text(world)) == (True, False, False)
    play(world, "32 interact")
    assert ("X" in plan(world), "X Exit" in text(world)) == (True, True)


def test_it_has_the_title_the_hint_and_its_keys(shop):
    shown = text(shop.world("111\n1N1\n111", "TITLE Cellar"))
    assert all(words in shown for words in ("Cellar", "Mind the gap.", "Paused", "m closes"))


def test_a_long_title_wraps_above_the_legend(shop):
    shown = text(shop.world("111\n1N1\n111", "TITLE Depth 1: The Smugglers' Quays"))
    legend = [line[54:].strip() for line in shown.splitlines()[:4]]
    assert legend == ["Depth 1: The Smugglers'", "Quays", "", "@ You, facing north"]


@pytest.mark.parametrize("palette", [PALETTES[name] for name in ("truecolor", "256", "16")])
def test_locks_and_keys_have_their_keys_colours(shop, palette):
    world = shop.world(LOCKS, CAST)
    play(world, "8")
    labels = draw(world, palette.look).labels
    papers = {label.text.strip(): label.paper for label in labels if label.column < 54}
    shown = palette.reduce(np.array([[papers[letter] for letter in "GSRgsr"]], np.uint32))[0]
    assert shown[:3].tolist() == shown[3:].tolist()
    gold, silver, red = ((each >> 16, each >> 8 & 255, each & 255) for each in shown[:3].tolist())
    assert min(gold[:2]) > gold[2] + 80
    assert silver[2] >= silver[0] > 150
    assert red[0] > max(red[1:]) + 80


def test_a_lock_says_when_its_key_is_held_and_goes_once_opened(shop):
    world = shop.world("111\n101\n1V1\n1v1\n101\n1N1\n111", CAST)
    play(world, "8")
    assert ("S Needs Silver key" in text(world), "s Silver key" in text(world)) == (True, True)
    play(world, "45 forward")
    assert ("S Use your Silver key" in text(world), "s" in plan(world)) == (True, False)
    play(world, "1 interact")
    assert "Silver" not in text(world)


@pytest.mark.parametrize(
    ("spawn", "words", "way"),
    [
        ("N", "north", (-1, 0)),
        ("E", "east", (0, 1)),
        ("S", "south", (1, 0)),
        ("W", "west", (0, -1)),
    ],
)
def test_it_shows_which_way_you_face(shop, spawn, words, way):
    world = shop.world(
        "\n".join(["1" * 7, *["1000001"] * 2, f"100{spawn}001", *["1000001"] * 2, "1" * 7])
    )
    play(world, "8")
    frame = draw(world, Look())
    you = next(label for label in frame.labels if label.paper == 0xFFFFFF)
    beam = np.argwhere(frame.pixels == 0xFFFF90).mean(axis=0) - (2 * you.row, you.column + 1.5)
    assert tuple(np.sign(beam) * (np.abs(beam) > 2)) == way
    assert f"@ You, facing {words}" in text(world)


def test_it_marks_what_the_last_switch_changed_though_that_is_unseen(shop):
    game = shop.game(SWITCHED, CAST, *WIRING, at=(1.5, 1.5, 180))
    world = game._playthrough.world
    assert ("! Switch" in text(world), "*" in text(world)) == (True, False)
    game.run("1 interact")
    assert ("*+*" in plan(world), "+ Door last opened" in text(world)) == (True, True)
    assert "A door opens: m shows where" in game.frame(80, 24).text()


def test_a_later_signal_does_not_hide_what_the_switch_changed(shop):
    zones = "ZONES\n.\n..s.m"
    moves = "ZONE_s_SENDS rise", "ZONE_m_AWAITS rise", "ZONE_m_FLOOR_TO 0.25"
    game = shop.game(SWITCHED + zones, CAST, *WIRING, *moves, at=(1.5, 1.5, 180))
    game.run("1 interact\n20 strafe-left")
    assert len(re.findall(r"[*+]+", plan(game._playthrough.world).strip().splitlines()[2])) == 2


def test_a_switch_names_all_that_it_did(shop):
    grid = "1111111111111\n1N0000A0A00X1\n1!11111111111\nZONES\n.\n...mm"
    game = shop.game(
        grid, CAST, *WIRING, "ZONE_m_AWAITS gate", "ZONE_m_FLOOR_TO 0.25", at=(1.5, 1.5, 180)
    )
    game.run("1 interact")
    assert "2 doors open and a floor begins to move: m shows where" in game.frame(80, 24).text()


def test_an_exit_that_begins_to_work_is_marked_though_it_is_unseen(shop):
    grid = SWITCHED.replace("A", "0")
    game = shop.game(grid, CAST, *WIRING[:2], "X_AWAITS gate", at=(1.5, 1.5, 180))
    game.run("1 interact")
    shown = text(game._playthrough.world)
    assert ("X Exit" in shown, "*" in shown) == (True, False)


def test_steps_on_a_ledge_show_only_once_it_is_seen_from_above(shop):
    grid = "111111\n100001\n100001\n100001\n10N001\n111111\nZONES\n.\n.aabb"
    world = shop.world(grid, "ZONE_a_FLOOR 0.75", "ZONE_b_FLOOR 1")
    play(world, "8")
    assert (":" in plan(world), "-" in plan(world)) == (True, False)
    world.player.x, world.player.y, world.player.z, world.player.angle = 1.5, 1.5, 0.75, 9000
    play(world, "8")
    assert "-" in plan(world)


def test_the_beam_stops_at_a_wall(shop):
    world = shop.world(
        "\n".join(["1" * 40, "1" + "0" * 38 + "1", "1E1" + "0" * 36 + "1", "1" * 40])
    )
    world.explored[world.player][:] = True
    frame = draw(world, Look())
    you = next(label for label in frame.labels if label.paper == 0xFFFFFF)
    assert not (frame.pixels[2 * you.row : 2 * you.row + 2, you.column + 2 :] == 0xFFFF90).any()


def test_secret_doors_pass_for_walls_until_they_are_opened(shop):
    world = shop.world("111\n101\n1D1\n1N1\n111", "D_SECRET TRUE")
    play(world, "8")
    assert "+" not in plan(world)
    play(world, "8 interact")
    assert "+" in plan(world)


def test_heights_show_as_ledges_steps_lifts_and_floors_that_hurt(shop):
    grid = "1111111\n1000001\n1000001\n1000001\n1000001\n100N001\n1111111\nZONES\n.\n.aabcc\n.s"
    zones = "ZONE_a_FLOOR 0.5", "ZONE_b_FLOOR_TO 0.5", "ZONE_c_DAMAGE 5", "ZONE_s_FLOOR 0.25"
    world = shop.world(grid, *zones)
    play(world, "8")
    assert set(":-=~") <= set(plan(world))
    assert all(each in text(world) for each in (": Top of a ledge", "= Lift", "~ Floor that hurts"))


def test_a_large_level_pans_as_far_as_it_has_been_seen(shop):
    world = shop.world("\n".join(["1" * 200, "1W" + "0" * 197 + "X", "1" * 200]), CAST)
    world.explored[world.player][:] = True
    screen = MapScreen(is_paused=True)

    def ends():
        shown = plan(world, screen=screen)
        return "@" in shown, "X" in shown

    assert ends() == (True, False)
    for _ in range(60):
        screen.pan(1, 0)
    assert ends() == (False, True)
    screen.pan(-1, 0)
    assert ends() == (False, False)  # it did not run on past the edge


def test_it_zooms_within_limits(shop):
    world = shop.world(LOCKS, CAST)
    play(world, "8")
    screen, widths = MapScreen(is_paused=True), []
    for steps in (0, -9, 1, 9):
        screen.zoom(steps) if steps else None
        widths.append(max(len(line.strip()) for line in plan(world, screen=screen).splitlines()))
    assert widths == [28, 7, 14, 28]


@pytest.mark.parametrize("look", [Look(), LINUX_CONSOLE.look, ASCII.look])
@pytest.mark.parametrize("size", [(20, 8), (41, 13), (300, 90)])
def test_you_are_on_it_at_any_size(shop, look, size):
    world = shop.world(LOCKS, CAST)
    play(world, "8")
    frame = draw(world, look, size)
    assert frame.size == size
    assert sum(label.text.strip() in ("↑", "@") for label in frame.labels) == 2  # and in the legend

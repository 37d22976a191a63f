"""Taps and holds, tick by tick. `tests/play/test_keys.py` does the same through a pty."""

import pytest

from termcast.terminal.bindings import DEFAULT_BINDINGS, rebound
from termcast.terminal.controls import Controls
from termcast.terminal.events import Key, Stroke

DELAYS = pytest.mark.parametrize("delay", [15, 30, 40])  # ticks: 250, 500 and 660 ms
BUNCHES = pytest.mark.parametrize("bunch", [1, 6])


def held(key, start, stop, delay, bunch=1):
    """When a key's presses arrive, over a link that delivers every `bunch` ticks."""
    return [(-(-tick // bunch) * bunch, key) for tick in (start, *range(start + delay, stop, 2))]


def commands(presses, ticks, controls=None):
    controls, out = controls or Controls(DEFAULT_BINDINGS), []
    for tick in range(ticks):
        for key in (key for at, key in presses if at == tick):
            controls.feed(Key(key.lower(), shift=key.isupper()), releases=False)
        out.append(controls.command())
    return out


def paces(commands):
    return [
        command.forward * command.speed / 1000 * (1.5 if command.sprint else 1)
        for command in commands
    ]


@pytest.mark.parametrize("key", ["w", "W"])
def test_a_tap_starts_at_once_and_walks_at_most_0_7_cells(key):
    walked = paces(commands([(0, key)], 90))
    assert walked[0] >= 1
    assert 0.4 < sum(walked) * 4 / 60 <= 0.7


def test_a_tap_turns_a_few_degrees():
    assert 2 < sum(command.turn for command in commands([(0, "right")], 90)) / 100 < 6


@DELAYS
@BUNCHES
def test_a_hold_never_stops_and_ends_within_150_ms(delay, bunch):
    presses = held("w", 0, 150, delay, bunch)
    walked, last = paces(commands(presses, 200)), presses[-1][0]
    assert min(walked[:last]) > 0
    assert set(walked[delay + 12 : last]) == {1}
    assert not any(walked[last + 8 :])


@DELAYS
@BUNCHES
def test_a_walk_goes_on_while_turning_keys_come_and_ends_soon_after(delay, bunch):
    out = commands(held("w", 0, 90, delay, bunch) + held("left", 90, 200, delay, bunch), 240)
    assert set(paces(out)[60:200]) == {1}
    assert out[190].turn == -300
    assert not any(paces(out)[215:])


def test_the_opposite_key_ends_a_carried_walk_at_once():
    out = commands([*held("w", 0, 90, 30), (90, "space"), (100, "s")], 102)
    assert [command.forward for command in out[99:]] == [1, -1, -1]


def test_it_learns_the_repeat_delay():
    controls = Controls(DEFAULT_BINDINGS)
    commands(held("w", 0, 60, 15), 120, controls)
    walked = paces(commands([(0, "w")], 60, controls))
    assert (walked[22] > 0, any(walked[23:])) == (True, False)


def test_real_holds_combine_ease_in_and_end_on_release():
    controls = Controls(DEFAULT_BINDINGS)
    for name in ("w", "up", "right"):
        controls.feed(Key(name), releases=True)
    turns = [controls.command().turn for _ in range(100)]
    assert turns == sorted(turns)
    assert (turns[0], turns[15]) == (25, 300)
    for name in ("w", "right"):
        controls.feed(Key(name, Stroke.RELEASE), releases=True)
    assert controls.command()[:5] == (1, 0, 1000, False, 0)


def test_a_press_and_release_within_one_tick_counts():
    controls = Controls(DEFAULT_BINDINGS)
    for stroke in (Stroke.PRESS, Stroke.RELEASE):
        controls.feed(Key("space", stroke), releases=True)
    assert [controls.command().use for _ in range(2)] == [True, False]


def test_azerty_works_as_it_is_and_keys_can_be_rebound():
    (command,) = commands([(0, "z"), (0, "q"), (0, "é")], 1)
    assert (command.forward, command.strafe, command.slot) == (1, -1, 1)
    (command,) = commands([(0, "e"), (0, "w")], 1, Controls(rebound({"back": ["e"]})))
    assert (command.forward, command.interact) == (1, False)

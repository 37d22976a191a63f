"""Taps and holds, tick by tick. `tests/play/test_keys.py` does the same through a pty."""

import pytest

from termcast.terminal.input.bindings import Keymap
from termcast.terminal.input.controls import Controls
from termcast.terminal.input.parser import Parser
from tests.support.terminal import LEFT, RIGHT

DELAYS = pytest.mark.parametrize("delay", [15, 30, 40])  # ticks: 250, 500 and 660 ms
BUNCHES = pytest.mark.parametrize("bunch", [1, 6])


class Keyboard:
    """Bytes in and commands out."""

    def __init__(self, releases=False, **bindings):
        self.keymap, self._releases = Keymap(bindings), releases
        self._parser, self._controls = Parser(), Controls()

    def send(self, text):
        for key in self._parser.feed(text.encode(), 0):
            self.keymap.learn_layout(key)
            self._controls.feed(key, self.keymap.action_of(key), self._releases)
        return self

    def ticks(self, count):
        return [self._controls.command() for _ in range(count)]


def held(key, start, stop, delay, bunch=1):
    """When a key's presses arrive, over a link that delivers every `bunch` ticks."""
    return [(-(-tick // bunch) * bunch, key) for tick in (start, *range(start + delay, stop, 2))]


def commands(presses, ticks, keyboard=None):
    keyboard, out = keyboard or Keyboard(), []
    for tick in range(ticks):
        out += keyboard.send("".join(key for at, key in presses if at == tick)).ticks(1)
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
    assert 2 < sum(command.turn for command in commands([(0, RIGHT)], 90)) / 100 < 6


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
    out = commands(held("w", 0, 90, delay, bunch) + held(LEFT, 90, 200, delay, bunch), 240)
    assert set(paces(out)[60:200]) == {1}
    assert out[190].turn == -300
    assert not any(paces(out)[215:])


def test_the_opposite_key_ends_a_carried_walk_at_once():
    out = commands([*held("w", 0, 90, 30), (90, " "), (100, "s")], 102)
    assert [command.forward for command in out[99:]] == [1, -1, -1]


def test_it_learns_the_repeat_delay():
    keyboard = Keyboard()
    commands(held("w", 0, 60, 15), 120, keyboard)
    walked = paces(commands([(0, "w")], 60, keyboard))
    assert (walked[22] > 0, any(walked[23:])) == (True, False)


def test_real_holds_combine_ease_in_and_end_on_release():
    keyboard = Keyboard(releases=True).send("\x1b[119u\x1b[A\x1b[C")
    turns = [command.turn for command in keyboard.ticks(100)]
    assert turns == sorted(turns)
    assert (turns[0], turns[15]) == (25, 300)
    (command,) = keyboard.send("\x1b[119;1:3u\x1b[1;1:3C").ticks(1)
    assert command[:5] == (1, 0, 1000, False, 0)


def test_a_press_and_release_within_one_tick_counts():
    keyboard = Keyboard(releases=True).send("\x1b[32u\x1b[32;1:3u")
    assert [command.use for command in keyboard.ticks(2)] == [True, False]


def test_azerty_works_as_it_is_and_keys_can_be_rebound():
    (command,) = commands([(0, "z"), (0, "q"), (0, "é")], 1)
    assert (command.forward, command.strafe, command.slot) == (1, -1, 1)
    (command,) = commands([(0, "e"), (0, "w")], 1, Keyboard(back=["e"]))
    assert (command.forward, command.interact) == (1, False)


@pytest.mark.parametrize(
    "keys",
    [
        "\x1bOA",  # a wheel notch
        "w",
        "\x1b[122u\x1b[57441;2u\x1b[119:90;2:3u\x1b[57441;1:3u",  # VS Code on AZERTY
        "\x1b[57441;2u\x1b[119:90;2u\x1b[57441;1:3u\x1b[122;1:3u",
        "\x1b[122u\x1b[119;2:3u",
    ],
)
def test_no_key_sticks(keys):
    walked = paces(Keyboard(releases=True).send(keys).ticks(90))
    assert (walked[0] > 0, any(walked[60:])) == (True, False)


@pytest.mark.parametrize("wasd", ["цфыв", "ЦФІВ", "ςασδ", "'שדג", "صشسي", "صشسی", "ไฟหก", "წასდ"])
def test_the_places_of_wasd_walk_in_other_alphabets(wasd):
    keyboard = Keyboard()
    steps = [keyboard.send(key).ticks(60)[0][:2] for key in reversed(wasd)]
    assert steps == [(0, 1), (-1, 0), (0, -1), (1, 0)]


def test_on_dvorak_the_places_of_wasd_walk_and_the_door_key_is_renamed():
    keyboard = Keyboard(releases=True).send("\x1b[44::119u\x1b[101::100u")
    assert keyboard.ticks(1)[0][:2] == (1, 1)
    assert keyboard.keymap.name_of("interact") == "."
    assert [keyboard.keymap.name_of(f"dodge-{side}") for side in ("left", "right")] == ["c", "b"]
    assert keyboard.send("\x1b[46::101u").ticks(1)[0].interact


@pytest.mark.parametrize(("key", "sent"), [("x", "x"), ("ц", "ц"), (",", "\x1b[44::119u")])
def test_a_key_that_the_player_has_bound_keeps_their_meaning(key, sent):
    (command,) = Keyboard(use=[key]).send(sent).ticks(1)
    assert (command.use, command.forward) == (True, 0)


@pytest.mark.parametrize("stop", ["r", "s", "w"])
def test_one_key_walks_on_through_turns_until_it_is_stopped(stop):
    out = commands([(0, "r"), (100, LEFT), (200, "a"), (210, " "), (400, stop)], 500)
    assert set(paces(out[:400])) == {1}
    assert (out[100].turn < 0, sum(command.strafe for command in out)) == (True, -4)
    assert not any(paces(out[460:]))

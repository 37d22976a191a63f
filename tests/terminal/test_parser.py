import pytest
from hypothesis import given
from hypothesis import strategies as st

from termcast.render.frame import Size
from termcast.terminal.capabilities import Capabilities
from termcast.terminal.input.events import CursorReport, Focus, Key, KeyPhase, Pointer, Reply
from termcast.terminal.input.parser import Parser


def kitty(*fields, **more):
    return Key(*fields, **more, may_release=True)


CASES = {
    b"w": [Key("w", text="w")],
    b"W": [Key("w", shift=True, text="W")],
    "é".encode(): [Key("é", text="é")],
    "Ц".encode(): [Key("ц", shift=True, text="Ц", place="w")],
    b"\x03": [Key("ctrl-c")],
    b"\r": [Key("enter")],
    b"\x1b[A": [kitty("up")],
    b"\x1bOD": [Key("left")],
    b"\x1b[1;2A": [kitty("up", shift=True)],
    b"\x1b[1;1:3C": [kitty("right", KeyPhase.RELEASE)],
    b"\x1b[3~": [kitty("delete")],
    b"\x1bOH": [Key("home")],
    b"\x1b[119;1:2u": [kitty("w", KeyPhase.REPEAT, text="w")],
    b"\x1b[119;65u": [kitty("w", text="W")],  # Caps Lock
    b"\x1b[119;5:3u": [kitty("w", KeyPhase.RELEASE, text="w")],
    b"\x1b[99;133u": [kitty("ctrl-c")],  # with Num Lock
    b"\x1b[47:63;2u": [kitty("/", shift=True, text="?")],
    b"\x1b[1094::119u": [kitty("ц", text="ц", place="w")],
    b"\x1b[1094u": [kitty("ц", text="ц", place="w")],
    b"\x1b[1089;5u": [kitty("ctrl-c", place="c")],
    b"\x1b[113;1;64u": [kitty("q", text="@")],  # AltGr
    b"\x1b[113;7;64u": [kitty("q", text="@")],  # the same, as Ctrl and Alt
    b"\x1b[0;;20320:22909u": [Key("你好", text="你好")],
    b"\x1b[113;1;27:155u": [kitty("q")],
    b"\x1b[57441;2u": [kitty("shift", shift=True)],
    b"\x1b[a": [Key("up", shift=True)],  # urxvt
    b"\x1bOa": [],
    b"\x1b[2$": [],
    b"\x1b[[A": [],  # F1 on the Linux console
    b"\x1b[M wg": [],  # an X10 mouse
    b"\x1b_Gi=31;OK\x1b\\": [Reply("_Gi=31;OK")],
    b"\x1b]11;rgb:ff/ff/ff\x07": [Reply("]11;rgb:ff/ff/ff")],
    b"\x1bP!|00000000\x1b\\": [Reply("P!|00000000")],
    b"\x1b]52;c;" + b"g" * 900 + b"\x1b\\": [],
    b"\x1b[?" + b"1;" * 400 + b"c": [],
    b"\x1b[1;7R": [CursorReport(1, 7)],
    b"\x1b[O": [Focus(False)],
    b"\x1b[<0;5;3M": [Pointer(4, 2), kitty("click")],
    b"\x1b[<35;9;1M": [Pointer(8, 0)],
    b"\x1b[?15u": [Reply("[?15u")],
    b"\x1bP>|tmux 3.3a\x1b\\": [Reply("P>|tmux 3.3a")],
    b"\x1b[200~wwww\x1b[201~": [],
    b"\x1b[200~w\x03\x1b[201~": [Key("ctrl-c")],
    b"\x1bw": [],  # with Alt
    b"\x1b[15~": [],
    b"\xff": [],
}


@given(st.lists(st.sampled_from(list(CASES)), max_size=8), st.integers(1, 9))
def test_events_are_the_same_however_the_bytes_are_split(sequences, size):
    parser, data = Parser(), b"".join(sequences)
    events = [
        event
        for start in range(0, len(data), size)
        for event in parser.feed(data[start : start + size], 0)
    ]
    assert events == [event for sequence in sequences for event in CASES[sequence]]


def test_a_lone_escape_is_the_key_after_a_moment():
    parser = Parser()
    assert (parser.feed(b"\x1b", 0), parser.feed(b"", 0.01), parser.feed(b"", 0.06)) == (
        [],
        [],
        [Key("esc")],
    )


@given(
    st.lists(
        st.binary(max_size=9)
        | st.sampled_from(
            [b"\x1b[", b"\x1bP1$r", b"99999999", b";", b":", b"u", b"\x1b[200~", b"55296"]
        )
    )
)
def test_after_any_garbage_ctrl_c_still_works(pieces):
    parser = Parser()
    parser.feed(b"".join(pieces), 0)
    parser.feed(b"", 2)
    assert parser.feed(b"\x03", 2) == [Key("ctrl-c")]


@pytest.mark.parametrize(
    ("env", "replies", "colours"),
    [
        ({"TERM": "xterm-256color"}, [], "256"),
        ({"TERM": "unheard-of"}, [], "256"),
        ({"TERM": "xterm"}, ["P1$r0;48:2::1:2:3m"], "truecolor"),
        ({"TERM": "xterm"}, ["P1$r0;48;5;16m", "P0+r", "[>1;95;0c"], "256"),
        ({"TERM": "xterm"}, ["P1+r524742=38"], "truecolor"),
        ({"TERM": "xterm"}, ["[>65;7006;1c"], "truecolor"),
        ({"TERM": "xterm", "COLORTERM": "truecolor"}, [], "truecolor"),
        ({"TERM": "screen-256color", "COLORTERM": "truecolor"}, ["[>83;40900;0c"], "256"),
        ({"TERM": "linux"}, [], "16"),
        ({"TERM": "vt100"}, [], "ascii"),
        ({"TERM": "xterm-kitty", "NO_COLOR": "1"}, ["[?15u"], "ascii"),
    ],
)
def test_colours(env, replies, colours):
    found = Capabilities.guess(env, utf8=True)
    for reply in replies:
        found.learn(reply, Size(80, 24))
    assert found.colours == colours


def test_a_reply_that_a_stall_cuts_after_its_escape_types_nothing():
    parser = Parser()
    parser.feed(b"\x1b", 0), parser.feed(b"", 0.1)
    assert parser.feed(b"[2;15R", 0.5) == [CursorReport(2, 15)]


@pytest.mark.parametrize("key", [b"]", b"_", b"P", b"O"])
def test_a_key_with_alt_does_not_swallow_the_next(key):
    parser = Parser()
    parser.feed(b"\x1b" + key, 0), parser.feed(b"", 0.1)
    assert parser.feed(b"w", 0.2) == [Key("w", text="w")]

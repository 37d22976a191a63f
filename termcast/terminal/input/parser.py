"""Parses a terminal's bytes into events, however they are split or mangled on the way."""

import codecs
import re
from collections.abc import Iterator

from termcast.terminal.input.events import (
    CursorReport,
    Focus,
    InputEvent,
    Key,
    KeyPhase,
    Pointer,
    Reply,
)
from termcast.terminal.input.layouts import PLACES
from termcast.text import is_safe

ESCAPE_WAIT = 0.05  # seconds, after which a lone ESC is the Esc key
_SEQUENCE_WAIT = 1.0  # after which half a sequence is given up
_LONGEST_SEQUENCE = 512  # characters; the rest of a longer one is swallowed unread

_STRING = r"[P\]_^X][^\x1b\x07\x03\x18]*"  # DCS, OSC, APC, PM or SOS, up to its terminator
_TOKEN = re.compile(
    # Keys and mice whose sequences break ECMA-48: the Linux console's, urxvt's, and X10's.
    r"(?P<odd>\x1b\[(?:\[[A-E]|\d{1,2}\$|M[^\x1b\x03]{3}))"
    r"|(?P<partial>\x1b(?:\[(?:[0-?]*[ -/]{0,2}|\[|M[^\x1b\x03]{0,2})"
    rf"|O[\d;]*|{_STRING}\x1b?)?\Z)"
    r"|\x1b\[(?P<csi>[0-?]*[ -/]{0,2}[@-~])"
    r"|\x1bO[\d;]*(?P<ss3>[@-~])"
    rf"|\x1b(?P<string>{_STRING})(?:\x1b\\|\x07)?"
    r"|(?P<alt>\x1b[^\x1b\x00-\x1f])"
    r"|(?P<paste>[^\x1b\x03]{65,})"  # nobody types this much between two reads
    r"|(?P<char>.)",
    re.DOTALL,
)
_REPLY_WITHOUT_ESC = re.compile(r"\[[?>]?[\d;]+[Rcun]|P[01>][$+|]|\]\d+;|_G")
_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"

_FINALS = {"A": "up", "B": "down", "C": "right", "D": "left", "H": "home", "F": "end"}
_URXVT_FINALS = {"a": "up", "b": "down", "c": "right", "d": "left"}  # with Shift
_TILDES = {1: "home", 7: "home", 4: "end", 8: "end", 3: "delete"}
_NAMED = {
    9: "tab",
    10: "enter",
    13: "enter",
    27: "esc",
    32: "space",
    8: "backspace",
    127: "backspace",
}
_KITTY_NAMED = {
    **{57399 + digit: str(digit) for digit in range(10)},  # the keypad
    57414: "enter",
    57417: "left",
    57418: "right",
    57419: "up",
    57420: "down",
    57423: "home",
    57424: "end",
    57441: "shift",
    57447: "shift",
}
_PRIVATE_USE = range(0xE000, 0xF900)  # kitty's codes for keys that type nothing
_BUTTONS = {0: "click", 2: "right-click", 64: "wheel-up", 65: "wheel-down"}
_SHIFT, _CTRL, _CAPS_LOCK, _MOUSE_MODIFIERS, _MOTION = 1, 4, 64, 28, 32


class Parser:
    """Parses a stream of input, keeping any unfinished sequence for the next read."""

    def __init__(self) -> None:
        self._decode = codecs.getincrementaldecoder("utf-8")("ignore").decode
        self._pending = ""
        self._heard_at = 0.0
        self._pasting = self._gave_up_escape = False

    def feed(self, data: bytes, now: float) -> list[InputEvent]:
        """Return the events that these bytes complete. Feed it no bytes too, to notice Esc."""
        if not data:
            return self._give_up(now - self._heard_at)
        text = self._pending + self._decode(data)
        self._pending = ""
        self._heard_at = now
        if self._gave_up_escape and _REPLY_WITHOUT_ESC.match(text):  # a stall cut it in two
            text = f"\x1b{text}"
        self._gave_up_escape = False
        events: list[InputEvent] = []
        for token in _TOKEN.finditer(text):
            if partial := token["partial"]:
                self._pending = partial[:-1][:_LONGEST_SEQUENCE] + partial[-1]
            elif token[0] in (_PASTE_START, _PASTE_END):
                self._pasting = token[0] == _PASTE_START
            elif not self._pasting or token[0] == "\x03":  # the paste's end may have been lost
                events += _events(token) if len(token[0]) <= _LONGEST_SEQUENCE else ()
        return events

    def _give_up(self, silence: float) -> list[InputEvent]:
        if self._pending == "\x1b" and silence >= ESCAPE_WAIT and not self._pasting:
            self._pending = ""
            self._gave_up_escape = True
            return [Key("esc")]
        if len(self._pending) == 2 and self._pending[1] != "[" and silence >= ESCAPE_WAIT:
            self._pending = ""  # a key with Alt, which looks like the start of a string
        if silence >= _SEQUENCE_WAIT:
            self._pending = ""
            self._pasting = False
        return []


def _events(token: re.Match[str]) -> Iterator[InputEvent]:
    if token["char"]:
        yield _typed(token[0])
    elif token["string"]:
        yield Reply(token["string"])
    elif token["ss3"] in _FINALS:
        yield Key(_FINALS[token["ss3"]])
    elif token["csi"]:
        yield from _control_sequence(token["csi"][:-1], token["csi"][-1])


def _typed(char: str) -> Key:
    if ord(char) in _NAMED:
        return Key(_NAMED[ord(char)], text=" " if char == " " else "")
    if char < " ":
        return Key(f"ctrl-{chr(ord(char) + 96)}")
    name = char.lower()
    return Key(name, shift=char.isupper(), text=_visible(char), place=PLACES.get(name, ""))


def _control_sequence(parameters: str, final: str) -> Iterator[InputEvent]:
    if final in "Mm" and re.fullmatch(r"<\d+;\d+;\d+", parameters):
        button, column, row = map(int, parameters[1:].split(";"))
        yield from _mouse(button, column, row, pressed=final == "M")
    elif final in "nt" or not re.fullmatch(r"[\d:;]*", parameters):
        yield Reply(f"[{parameters}{final}")
    elif final in "IO":
        yield Focus(gained=final == "I")
    elif final == "R" and re.fullmatch(r"\d+;\d+", parameters):
        yield CursorReport(*map(int, parameters.split(";")))
    elif final in _URXVT_FINALS and not parameters:
        yield Key(_URXVT_FINALS[final], shift=True)
    elif (final in "u~" or final in _FINALS) and (key := _key(parameters, final)):
        yield key


def _key(parameters: str, final: str) -> Key | None:
    """Parse a key from `code:shifted:base;modifiers:phase;text`. Any part may be missing."""
    first, second, third, *_ = (*parameters.split(";"), "", "")
    code, shifted, base, *_ = (int(part or 0) for part in (*first.split(":"), "", ""))
    modifiers, phase, *_ = (int(part or 1) for part in (*second.split(":"), ""))
    typed = [int(part) for part in third.split(":") if part]
    modifiers = max(0, modifiers - 1)
    if phase not in tuple(KeyPhase) or max(code, shifted, base, *typed) > 0x10FFFF:
        return None
    text = "".join(map(chr, typed))
    place = ""
    if final != "u":
        name = _FINALS.get(final) or _TILDES.get(code)
    elif name := _NAMED.get(code) or _KITTY_NAMED.get(code):
        text = " " if name == "space" else name if name.isdigit() else ""
    elif code and code not in _PRIVATE_USE:
        name = chr(code).lower()
        place = chr(base) if base else PLACES.get(name, "")
        usual = chr(shifted or code)
        text = text or (usual.upper() if modifiers & _CAPS_LOCK else usual)
    elif text:  # from an input method, so there is no key to be released
        return Key(text.lower(), KeyPhase(phase), text=_visible(text))
    if name is None:
        return None
    # Windows reports AltGr as Ctrl and Alt, but with text. A release must match its press.
    if modifiers & _CTRL and not typed and phase != KeyPhase.RELEASE:
        name, text = f"ctrl-{name if name.isascii() else place}", ""
    shift = phase != KeyPhase.RELEASE if name == "shift" else bool(modifiers & _SHIFT)
    return Key(name, KeyPhase(phase), shift, _visible(text), place, may_release=True)


def _visible(text: str) -> str:
    return "".join(filter(is_safe, text))


def _mouse(button: int, column: int, row: int, pressed: bool) -> Iterator[InputEvent]:
    yield Pointer(column - 1, row - 1)
    if not button & _MOTION and (name := _BUTTONS.get(button & ~_MOUSE_MODIFIERS)):
        yield Key(name, KeyPhase.PRESS if pressed else KeyPhase.RELEASE, may_release=True)

"""A terminal's bytes to events, however they are split or mangled on the way."""

import codecs
import re
from collections.abc import Iterator

from termcast.terminal.events import CursorReport, Event, Focus, Key, Pointer, Reply, Stroke

ESCAPE_WAIT = 0.05  # seconds, after which a lone ESC is the Esc key
_SEQUENCE_WAIT = 1.0  # after which half a sequence is given up

_TOKEN = re.compile(
    r"(?P<csi>\x1b\[[0-?]{0,64}[ -/]{0,2}[@-~])"
    r"|(?P<ss3>\x1bO[A-Z])"
    r"|\x1b(?P<dcs>P(?:[01][$+]r|>\|)[ -~]{0,256})\x1b\\"
    r"|(?P<partial>\x1b(?:\[[0-?]{0,64}[ -/]{0,2}|O"
    r"|P(?:[01>][$+|]?|[01>][$+|][ -~]{1,257}\x1b?)?)?\Z)"
    r"|(?P<alt>\x1b[ -NQ-Z\\-~])"
    r"|(?P<paste>[^\x1b\x03]{65,})"  # nobody types this much between two reads
    r"|(?P<char>.)",
    re.DOTALL,
)
_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
_FINALS = {"A": "up", "B": "down", "C": "right", "D": "left"}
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
    57441: "shift",
    57447: "shift",
}
_PRIVATE_USE = range(0xE000, 0xF900)  # kitty's codes for keys that type nothing
_BUTTONS = {0: "click", 2: "right-click", 64: "wheel-up", 65: "wheel-down"}
_SHIFT, _CTRL, _CAPS_LOCK, _MOUSE_MODIFIERS, _MOTION = 1, 4, 64, 28, 32


class Parser:
    def __init__(self) -> None:
        self._decode = codecs.getincrementaldecoder("utf-8")("ignore").decode
        self._pending = ""
        self._heard_at = 0.0
        self._pasting = False

    def feed(self, data: bytes, now: float) -> list[Event]:
        """Call it with no data too, so that a lone Esc is noticed."""
        if not data:
            return self._give_up(now - self._heard_at)
        text, self._pending, self._heard_at = self._pending + self._decode(data), "", now
        events: list[Event] = []
        for token in _TOKEN.finditer(text):
            if token["partial"]:
                self._pending = token[0]
            elif token[0] in (_PASTE_START, _PASTE_END):
                self._pasting = token[0] == _PASTE_START
            elif not self._pasting or token[0] == "\x03":  # the paste's end may have been lost
                events += _events(token)
        return events

    def _give_up(self, silence: float) -> list[Event]:
        if self._pending == "\x1b" and silence >= ESCAPE_WAIT and not self._pasting:
            self._pending = ""
            return [Key("esc")]
        if silence >= _SEQUENCE_WAIT:
            self._pending, self._pasting = "", False
        return []


def _events(token: re.Match[str]) -> Iterator[Event]:
    if token["char"]:
        yield _typed(token[0])
    elif token["dcs"]:
        yield Reply(token["dcs"])
    elif token["ss3"] and token[0][-1] in _FINALS:
        yield Key(_FINALS[token[0][-1]])
    elif token["csi"]:
        yield from _control_sequence(token[0][2:-1], token[0][-1])


def _typed(char: str) -> Key:
    if ord(char) in _NAMED:
        return Key(_NAMED[ord(char)], text=" " if char == " " else "")
    if char < " ":
        return Key(f"ctrl-{chr(ord(char) + 96)}")
    return Key(char.lower(), shift=char.isupper(), text=char if char.isprintable() else "")


def _control_sequence(parameters: str, final: str) -> Iterator[Event]:
    if final in "Mm" and re.fullmatch(r"<\d+;\d+;\d+", parameters):
        button, column, row = map(int, parameters[1:].split(";"))
        yield from _mouse(button, column, row, pressed=final == "M")
    elif final == "n" or not re.fullmatch(r"[\d:;]*", parameters):
        yield Reply(f"[{parameters}{final}")
    elif final in "IO":
        yield Focus(gained=final == "I")
    elif final == "R" and re.fullmatch(r"\d+;\d+", parameters):
        yield CursorReport(*map(int, parameters.split(";")))
    elif (final == "u" or final in _FINALS) and (key := _key(parameters, final)):
        yield key


def _key(parameters: str, final: str) -> Key | None:
    """`code:shifted:base;modifiers:stroke`, of which any part may be missing."""
    first, second, *_ = (*parameters.split(";"), "")
    code, shifted, base, *_ = (int(part or 0) for part in (*first.split(":"), "", ""))
    modifiers, stroke, *_ = (int(part or 1) for part in (*second.split(":"), ""))
    modifiers = max(0, modifiers - 1)
    if stroke not in tuple(Stroke) or max(code, shifted, base) > 0x10FFFF:
        return None
    name = _FINALS.get(final) or _NAMED.get(code) or _KITTY_NAMED.get(code)
    text = " " if name == "space" else name if name and name.isdigit() else ""
    if name is None:
        if code in _PRIVATE_USE or not chr(code).isprintable():
            return None
        # On a layout that is not Latin, a key goes by its place on a US keyboard.
        name = chr(base if base and code > 127 else code).lower()
        text = chr(shifted or code)
        text = text.upper() if modifiers & _CAPS_LOCK else text
    if modifiers & _CTRL and stroke != Stroke.RELEASE:  # a release must match its press
        name, text = f"ctrl-{name}", ""
    shift = stroke != Stroke.RELEASE if name == "shift" else bool(modifiers & _SHIFT)
    return Key(name, Stroke(stroke), shift, text if text.isprintable() else "")


def _mouse(button: int, column: int, row: int, pressed: bool) -> Iterator[Event]:
    yield Pointer(column - 1, row - 1)
    if not button & _MOTION and (name := _BUTTONS.get(button & ~_MOUSE_MODIFIERS)):
        yield Key(name, Stroke.PRESS if pressed else Stroke.RELEASE)

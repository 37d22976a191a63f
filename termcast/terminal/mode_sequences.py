"""The escape sequences that set the terminal's modes, and undo them on every way out."""

from enum import Enum
from typing import NamedTuple

_ALTERNATE_SCREEN, _CURSOR, _AUTOWRAP = 1049, 25, 7
_FOCUS, _BRACKETED_PASTE, _SYNCHRONISED = 1004, 2004, 2026

# Unambiguous keys, releases, shifted and base-layout codes, all that for letters, and their text.
_PUSH_KITTY_KEYS, _POP_KITTY_KEYS = b"\x1b[>31u", b"\x1b[<u"
KITTY_KEYS_QUERY = b"\x1b[?u"
_CANCEL = b"\x18"  # ends any sequence that was cut short
_END_OF_STRING = b"\x1b\\"  # does the same where it would be seen, as Konsole draws _CANCEL


class Mouse(Enum):
    """How much the terminal reports of the mouse, as the modes to set. 1006 asks for decimal."""

    NOTHING = ()
    BUTTONS = (1000, 1006)
    MOTION = (1000, 1002, 1003, 1006)


class InputModes(NamedTuple):
    """How the terminal has been asked to report keys and the mouse."""

    kitty_keys: bool = False
    mouse: Mouse = Mouse.NOTHING


def _set(*modes: int) -> bytes:
    return b"".join(b"\x1b[?%dh" % mode for mode in modes)


def _reset(*modes: int) -> bytes:
    return b"".join(b"\x1b[?%dl" % mode for mode in modes)


USUAL_COLOURS, REVERSE_VIDEO = b"\x1b[m", b"\x1b[7m"
CLEAR = USUAL_COLOURS + b"\x1b[2J"
# With the colours reset, so that a prompt can be read even if this frame is the last.
FRAME_START, FRAME_END = _set(_SYNCHRONISED), USUAL_COLOURS + _reset(_SYNCHRONISED)

# Every terminal answers this, and in order: after its reply, nothing of ours is in flight.
FENCE, FENCE_REPLY = b"\x1b[5n", b"\x1b[0n"

ENTER = _set(_ALTERNATE_SCREEN, _FOCUS, _BRACKETED_PASTE) + _reset(_CURSOR, _AUTOWRAP)


def switch(old: InputModes, new: InputModes) -> bytes:
    """Return what changes the input modes.

    A change of keyboard ends with a query, whose reply parts the old keys from the new.
    """
    mouse = b"" if old.mouse is new.mouse else _reset(*old.mouse.value) + _set(*new.mouse.value)
    if old.kitty_keys == new.kitty_keys:
        return mouse
    if new.kitty_keys:
        return mouse + _PUSH_KITTY_KEYS + KITTY_KEYS_QUERY
    return _POP_KITTY_KEYS + KITTY_KEYS_QUERY + mouse


def leave(kitty_keys: bool) -> bytes:
    """Return what undoes every mode, and gives the terminal back to the shell.

    Each screen has its own stack of keyboard modes, so the pop comes before the switch.
    """
    return b"".join(
        [
            _CANCEL,
            _reset(_SYNCHRONISED, _FOCUS, _BRACKETED_PASTE, *Mouse.MOTION.value),
            _POP_KITTY_KEYS if kitty_keys else b"",
            CLEAR + b"\x1b[H",
            _reset(_ALTERNATE_SCREEN) + _set(_CURSOR, _AUTOWRAP),
        ]
    )


# For a terminal that a dropped connection left in some game's modes. Entering the alternate
# screen first saves the cursor, which leaving it would otherwise restore to some old place.
REPAIR = _END_OF_STRING + _set(_ALTERNATE_SCREEN) + b"\x1b[<99u" + leave(kitty_keys=False)

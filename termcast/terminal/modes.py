"""The terminal modes that the game sets, and undoes on every way out."""

_ALTERNATE_SCREEN, _CURSOR, _AUTOWRAP = 1049, 25, 7
_FOCUS, _BRACKETED_PASTE, _SYNCHRONISED = 1004, 2004, 2026
_MOUSE = (1000, 1002, 1003, 1006)  # buttons, drags, all motion; in decimal

# Unambiguous keys, releases, shifted and base-layout codes, and all of that for letters too.
_PUSH_KITTY_KEYS, _POP_KITTY_KEYS = b"\x1b[>15u", b"\x1b[<u"
_CANCEL = b"\x18"  # ends any sequence that was cut short


def _set(*modes: int) -> bytes:
    return b"".join(b"\x1b[?%dh" % mode for mode in modes)


def _reset(*modes: int) -> bytes:
    return b"".join(b"\x1b[?%dl" % mode for mode in modes)


FRAME_START, FRAME_END = _set(_SYNCHRONISED), _reset(_SYNCHRONISED)
CLEAR = b"\x1b[m\x1b[2J"

# Every terminal answers this, and in order: after its reply, nothing of ours is in flight.
FENCE, FENCE_REPLY = b"\x1b[5n", b"\x1b[0n"


def enter(kitty_keys: bool) -> bytes:
    modes = _set(_ALTERNATE_SCREEN, _FOCUS, _BRACKETED_PASTE) + _reset(_CURSOR, _AUTOWRAP)
    return modes + _PUSH_KITTY_KEYS * kitty_keys


def mouse(on: bool) -> bytes:
    return _set(*_MOUSE) if on else _reset(*_MOUSE)


def leave(kitty_keys: bool) -> bytes:
    """Each screen has its own stack of keyboard modes, so the pop comes before the switch."""
    quiet = _reset(_SYNCHRONISED, _FOCUS, _BRACKETED_PASTE, *_MOUSE) + _POP_KITTY_KEYS * kitty_keys
    return (
        _CANCEL + quiet + CLEAR + b"\x1b[H" + _reset(_ALTERNATE_SCREEN) + _set(_CURSOR, _AUTOWRAP)
    )


# For a terminal that a dropped connection left in some game's modes. Entering the alternate
# screen first saves the cursor, which leaving it would otherwise restore to some old place.
REPAIR = _CANCEL + _set(_ALTERNATE_SCREEN) + b"\x1b[<99u" + leave(kitty_keys=False)

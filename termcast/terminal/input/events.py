"""The events that a terminal sends: keys, the mouse, focus and replies."""

from enum import IntEnum
from typing import NamedTuple


class KeyPhase(IntEnum):
    """What a key did. Without the kitty keyboard protocol, every repeat is a press."""

    PRESS = 1
    REPEAT = 2
    RELEASE = 3


class Key(NamedTuple):
    """A press, repeat or release of a key or a mouse button."""

    name: str  # a lower-case character, or such as `up`, `space`, `ctrl-c`, `click`
    phase: KeyPhase = KeyPhase.PRESS
    shift: bool = False
    text: str = ""  # what it types
    place: str = ""  # the key in its place on a US keyboard, if that is known to be another
    may_release: bool = False  # it came in a form that terminals with key releases use

    @property
    def is_mouse(self) -> bool:
        return self.name.endswith("click") or self.name.startswith("wheel")


class Pointer(NamedTuple):
    """The cell that the mouse is over."""

    column: int  # from 0
    row: int


class Focus(NamedTuple):
    """The window has gained or lost the focus."""

    gained: bool


class CursorReport(NamedTuple):
    """The answer to a query for the cursor's position."""

    row: int  # from 1
    column: int


class Reply(NamedTuple):
    """The answer to any other query, without its ESC and terminator, such as `[?15u`."""

    text: str


InputEvent = Key | Pointer | Focus | CursorReport | Reply

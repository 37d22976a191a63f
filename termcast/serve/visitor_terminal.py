"""A visitor's terminal, and the protocols of the games and menus that take it over."""

from collections.abc import Mapping
from typing import NamedTuple, Protocol

from termcast.play.session.session import Host, Link, Session
from termcast.play.settings import Preferences
from termcast.render.frame import Size
from termcast.serve.identity import Login, Visitor

FAILED = "Something went wrong in your session. Please join again."
TAKEN_OVER = "You have joined again from elsewhere."
MESSAGE_SECONDS = 10


class Window(NamedTuple):
    """A terminal's size, as `Screen.resize` takes it."""

    size: Size
    pixels: tuple[int, int]  # or zeros, if its pty does not know
    most: Size  # that the server draws on


class Terminal(Link, Protocol):
    """A visitor's terminal, at the end of an SSH session or of a relay."""

    visitor: Visitor
    window: Window
    env: Mapping[str, str]

    def end(self, reason: str) -> None:
        """End the visit, and tell the visitor why."""


class Activity(Protocol):
    """Whatever has a visitor's terminal just now."""

    @property
    def has_answered(self) -> bool:
        """Is the terminal known to answer queries?"""

    def receive(self, data: bytes) -> None: ...

    def resize(self, window: Window) -> None: ...

    def tell(self, text: str, ink: int) -> None:
        """Show a message."""

    def close(self) -> bytes:
        """Save and finish, and give the bytes that put the terminal back as it was."""


class Destination(Protocol):
    """Where a server's visitors begin: one shared game, or the title screen."""

    async def make_room(self, login: Login) -> str:
        """Get ready for someone, or give the reason for refusing them."""

    def open(self, terminal: Terminal) -> Activity: ...


def new_session(game: Host, terminal: Terminal, preferences: Preferences) -> Session:
    session = Session(game, terminal, terminal.window.size, terminal.env, preferences)
    session.screen.resize(*terminal.window)
    return session

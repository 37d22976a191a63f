"""Joins a visitor in one worker to a shared game, which may be in another.

    ssh ─ SshSession ─ Relay ═ Channel ═ RelayedTerminal ─ Session ─ Multiplayer

Keys go one way and finished frames the other, so the game draws for a relayed player just as it
does for any other. Only the visitor's end closes the channel, so it misses no last word.
"""

import asyncio
import socket
from collections.abc import Callable, Mapping
from typing import Protocol

from termcast.play.settings import Preferences
from termcast.serve.games.multiplayer import Multiplayer
from termcast.serve.games.participant import Entrance
from termcast.serve.identity import Visitor
from termcast.serve.ipc import Channel, Door
from termcast.serve.visitor_terminal import Activity, Terminal, Window
from termcast.terminal.pictures import DEFAULT_PICTURE

_LOST = "That game has stopped. Try it again in a moment."
_JOINING_SECONDS = 5
_BACKLOG_POLL_SECONDS = 0.02


class _GameCalls(Protocol):
    """What the visitor's end may ask of the game's."""

    def join(
        self, visitor: Visitor, window: Window, env: Mapping[str, str], preferences: Preferences
    ) -> None: ...

    def receive(self, data: bytes) -> None: ...

    def resize(self, window: Window) -> None: ...

    def tell(self, text: str, ink: int) -> None: ...

    def note_backlog(self, is_backed_up: bool) -> None: ...


class _VisitorCalls(Protocol):
    """What the game's end may ask of the visitor's."""

    def write(self, data: bytes) -> None: ...

    def end(self, reason: str) -> None:
        """End the whole visit."""

    def go_back(self, message: str) -> None:
        """Return to the title screen."""

    def keep_preference(self, name: str, value: object) -> None: ...


class Relay:
    """The visitor's end of a relay, which passes keys to the game and frames to the terminal."""

    def __init__(
        self,
        door: Door,
        terminal: Terminal,
        preferences: Preferences,
        preamble: bytes,
        keep_preference: Callable[[str, object], None],
        on_back: Callable[[str], None],
    ) -> None:
        """Ask to join the game. `preamble` waits for its first bytes, so that nothing flashes."""
        self.keep_preference = keep_preference
        self.end = terminal.end
        self._terminal = terminal
        self._preamble = preamble
        self._on_back = on_back
        self._loop = asyncio.get_running_loop()
        self._deadline = self._loop.call_later(_JOINING_SECONDS, self.go_back, _LOST)
        self._backlog_poll: asyncio.TimerHandle | None = None
        near, far = socket.socketpair()
        self._channel = Channel(near, self, lambda: self.go_back(_LOST))
        self.game: _GameCalls = self._channel.peer(_GameCalls)
        self.game.join(terminal.visitor, terminal.window, terminal.env, preferences)
        door.send(far)

    def write(self, data: bytes) -> None:
        self._deadline.cancel()
        self._terminal.write(self._preamble + data)
        self._preamble = b""
        if not self._backlog_poll and self._terminal.is_backed_up:
            self.game.note_backlog(True)
            self._watch_backlog()

    def go_back(self, message: str) -> None:
        self.close()
        self._on_back(message)

    def close(self) -> None:
        self._channel.close()
        self._deadline.cancel()
        if self._backlog_poll:
            self._backlog_poll.cancel()

    def _watch_backlog(self) -> None:
        if self._terminal.is_backed_up:
            self._backlog_poll = self._loop.call_later(_BACKLOG_POLL_SECONDS, self._watch_backlog)
        else:
            self._backlog_poll = None
            self.game.note_backlog(False)


class RelayedTerminal:
    """The game's end of a relay, which stands in for the visitor's Terminal."""

    visitor: Visitor
    window: Window
    env: Mapping[str, str]

    def __init__(self, game: Multiplayer, end: socket.socket) -> None:
        self._game = game
        self._channel = Channel(end, self, self._leave_game)
        self._far: _VisitorCalls = self._channel.peer(_VisitorCalls)
        self._activity: Activity | None = None
        self._has_backlog = False

    @property
    def is_backed_up(self) -> bool:
        return self._has_backlog or self._channel.is_backed_up

    def write(self, data: bytes) -> None:
        self._far.write(data)

    def quit(self) -> None:
        self.end("")

    def suspend(self) -> None:
        """Do nothing, since there is no shell here to go to."""

    def end(self, reason: str) -> None:
        self._far.end(reason)
        self._leave_game()

    def join(
        self, visitor: Visitor, window: Window, env: Mapping[str, str], preferences: Preferences
    ) -> None:
        self.visitor = visitor
        self.window = window
        self.env = env
        if refusal := self._game.refusal():
            self._go_back(refusal)
            return
        knows_pictures = preferences.picture != DEFAULT_PICTURE
        entrance = Entrance(self._go_back, self._far.keep_preference, knows_pictures)
        self._activity = self._game.join(self, preferences, entrance)

    def receive(self, data: bytes) -> None:
        if self._activity:
            self._activity.receive(data)

    def resize(self, window: Window) -> None:
        if self._activity:
            self._activity.resize(window)

    def tell(self, text: str, ink: int) -> None:
        if self._activity:
            self._activity.tell(text, ink)

    def note_backlog(self, is_backed_up: bool) -> None:
        self._has_backlog = is_backed_up

    def _go_back(self, message: str = "") -> None:
        self._far.go_back(message)
        self._leave_game()

    def _leave_game(self) -> None:
        if self._activity:
            self._activity.close()
            self._activity = None

"""One SSH channel, as a Link. It offers the game and nothing else."""

import asyncio
import select
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from time import monotonic

import asyncssh

from termcast.play.session.session import Session
from termcast.play.settings import Preferences
from termcast.render.frame import Size
from termcast.render.hud import theme
from termcast.serve.admission import BANNED
from termcast.serve.client import Login
from termcast.serve.limits import TERM_CELLS, TokenBucket, cleaned
from termcast.serve.log import log
from termcast.serve.multiplayer import Multiplayer
from termcast.terminal.modes import FENCE, FENCE_REPLY

PARTING_SECONDS = 2.0  # to wait for a terminal's last replies
_QUIET_SECONDS, _LONGEST_PARTING = 0.1, 15.0
_KNOCK_SECONDS = 1.5
_LEAST_COST = 32  # of any message, in bytes of the allowance


class SshSession(asyncssh.SSHServerSession[bytes]):
    def __init__(
        self,
        game: Multiplayer,
        connection: asyncssh.SSHServerConnection,
        login: Login,
        preferences: Preferences,
        is_admin: Callable[[], bool],
        is_banned: Callable[[], bool],
    ) -> None:
        self._game, self._connection = game, connection
        self._login, self._is_admin, self._is_banned = login, is_admin, is_banned
        self._preferences = preferences
        self._allowance = TokenBucket(game.limits.input_rate, game.limits.input_burst)
        self._term: str | None = None
        self._size, self._is_cropped = Size(80, 24), False
        self._session: Session | None = None
        self._parting: tuple[str, int] | None = None  # the last words, and the exit status
        self._heard, self._heard_at, self._fenced = b"", 0.0, False  # while parting
        self._entering: asyncio.Task[None] | None = None
        self._closing: asyncio.Task[None] | None = None  # the loop holds a task only weakly

    @property
    def has_begun(self) -> bool:
        return self._entering is not None

    @property
    def is_backed_up(self) -> bool:
        return bool(self._channel.get_write_buffer_size() or _socket_is_full(self._connection))

    def write(self, data: bytes) -> None:
        with suppress(OSError):  # closed, and we are about to hear of it
            self._channel.write(data)

    def quit(self) -> None:
        self.end("", status=0)

    def suspend(self) -> None:
        """There is no shell here to go to."""

    def end(self, reason: str, status: int = 1) -> None:
        """Give the terminal back, wait for its last replies, and say why."""
        if self._parting:
            return
        self._parting = reason, status
        session, self._session = self._session, None
        if session is None:
            if reason:
                self._log_refusal(reason)
            self._close()
            return
        self._game.leave(session, reason)
        self.write(session.restore_sequence() + FENCE)
        # Whoever has just pressed a key to quit is there, and will answer after any stall.
        will_answer = not reason and session.screen.has_answered
        patience = self._game.limits.dead_seconds if will_answer else PARTING_SECONDS
        self._closing = asyncio.create_task(self._drain_and_close(patience))

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def connection_lost(self, exc: Exception | None) -> None:
        self.end("The connection was lost." if self._session else "")

    def pty_requested(
        self, term_type: str, term_size: tuple[int, int, int, int], term_modes: Mapping[int, int]
    ) -> bool:
        self._term = cleaned(term_type, TERM_CELLS)
        self.terminal_size_changed(*term_size)
        return True

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        return True  # so as to refuse it in words

    def subsystem_requested(self, subsystem: str) -> bool:
        self._log_refusal("It asked for a subsystem, such as sftp.")
        return False

    def session_started(self) -> None:
        if self._channel.get_command() is not None:
            self.end("This server runs no commands. Join with plain `ssh`.")
        elif self._term is None:
            self.end("The game needs a terminal. Join with `ssh -t`.")
        else:
            self._entering = asyncio.create_task(self._enter())

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        most = self._game.limits.window
        self._size = Size(min(width or 80, most.columns), min(height or 24, most.rows))
        self._is_cropped = width > most.columns or height > most.rows
        if self._within_allowance(8 * _LEAST_COST) and self._session:
            self._fit(self._session)

    def data_received(self, data: bytes, datatype: int | None) -> None:
        if self._parting:
            self._heard, self._heard_at = self._heard[-len(FENCE_REPLY) :] + data, monotonic()
            self._fenced |= FENCE_REPLY in self._heard
        elif self._within_allowance(len(data) + _LEAST_COST) and (session := self._session):
            with self._game.guarding(session):
                session.receive(data, monotonic())
            self._game.wake()

    def eof_received(self) -> bool:
        self._fenced = True  # nothing more can come
        self.quit()
        return True

    async def _enter(self) -> None:
        await self._eject_dead_login()
        game = self._game
        if refusal := BANNED if self._is_banned() else game.refusal():
            self.end(refusal)
        if self._parting:
            return
        sent = self._channel.get_environment_bytes()
        env = {
            name: sent.get(name.encode(), b"")[:TERM_CELLS].decode("latin-1")
            for name in ("COLORTERM", "NO_COLOR")
        }
        picture = game.pictures.get(self._login.key or "", self._preferences.picture)
        preferences = replace(self._preferences, picture=picture)
        session = Session(game, self, self._size, env | {"TERM": self._term or ""}, preferences)
        self._session = session
        session.start(monotonic())
        game.join(session, self._login, self.end, self._is_admin)
        self._fit(session)

    async def _eject_dead_login(self) -> None:
        """A cut link looks alive for a while. If this player's last one is dead, free its seat."""
        clients = self._game.clients
        twins = [
            session
            for session, client in clients.items()
            if self._login.owner and client.login.owner == self._login.owner
        ]
        for twin in twins:
            twin.link.write(twin.screen.knock(monotonic()))
        heard = {twin: twin.screen.pacer.heard_at for twin in twins if twin.screen.has_answered}
        deadline = monotonic() + _KNOCK_SECONDS
        while (
            silent := [t for t in heard if t in clients and t.screen.pacer.heard_at == heard[t]]
        ) and monotonic() < deadline:
            await asyncio.sleep(0.02)
        for twin in silent:
            clients[twin].eject("You have joined again from elsewhere.")

    async def _drain_and_close(self, patience: float) -> None:
        """Swallow what is still coming, such as the rest of a paste, lest their shell get it."""
        start = self._heard_at = monotonic()
        while not self._channel.is_closing() and monotonic() - start < patience + _LONGEST_PARTING:
            if monotonic() - self._heard_at > (_QUIET_SECONDS if self._fenced else patience):
                break
            await asyncio.sleep(0.02)
        self._close()

    def _log_refusal(self, reason: str) -> None:
        log.info("Refused %s from %s: %s", self._login.name, self._login.address, reason)

    def _fit(self, session: Session) -> None:
        session.screen.resize(self._size)
        if self._is_cropped:
            most = self._game.limits.window
            session.hud.messages.say(f"This server draws at most {most}", theme.GOLD, seconds=6)

    def _within_allowance(self, cost: int) -> bool:
        if not self._allowance.spend(cost, monotonic()):
            self.end(f"You sent over {self._game.limits.input_rate:,} bytes a second.")
        return not self._parting

    def _close(self) -> None:
        if self._parting and not self._channel.is_closing():
            reason, status = self._parting
            self.write(f"{reason}\r\n".encode() if reason else b"")
            self._channel.exit(status)
        asyncio.get_running_loop().call_later(PARTING_SECONDS, self._connection.abort)


def _socket_is_full(connection: asyncssh.SSHServerConnection) -> bool:
    """asyncssh ignores a full socket, so a client that stops reading would fill our memory."""
    socket = connection.get_extra_info("socket")
    if socket is None or socket.fileno() < 0:
        return True
    poll = select.poll()
    poll.register(socket, select.POLLOUT)
    return not poll.poll(0)

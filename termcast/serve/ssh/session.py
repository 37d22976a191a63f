"""One SSH channel, as a visitor's Terminal. It offers the game and nothing else."""

import asyncio
import select
from collections.abc import Callable, Mapping
from contextlib import suppress
from time import monotonic

import asyncssh

from termcast.render.frame import Size
from termcast.render.hud import theme
from termcast.serve.identity import Login, Visitor
from termcast.serve.limits import TERM_CELLS, TokenBucket, cleaned
from termcast.serve.log import log
from termcast.serve.tasks import start_task
from termcast.serve.visitor_terminal import FAILED, Activity, Destination, Window
from termcast.serve.worker_context import WorkerContext
from termcast.terminal.mode_sequences import FENCE, FENCE_REPLY, REPAIR

PARTING_SECONDS = 2.0  # to wait for a terminal's last replies

_QUIET_SECONDS = 0.1
_LONGEST_PARTING = 15.0
_LEAST_COST = 32  # of any message, in bytes of the allowance


class SshSession(asyncssh.SSHServerSession[bytes]):
    """Lets a visitor in, gives their bytes to an Activity, and sees them out."""

    visitor: Visitor  # once they are in

    def __init__(
        self,
        number: int,
        login: Login,
        context: WorkerContext,
        destination: Destination,
        on_over: Callable[[bool], None],
    ) -> None:
        """Wait for a pty and a shell. `on_over` will hear whether the visitor chose to leave."""
        self.window = Window(Size(80, 24), (0, 0), context.limits.window)
        self.env: Mapping[str, str] = {}
        self.activity: Activity | None = None
        self.has_begun = False
        self._number = number
        self._login = login
        self._hub = context.hub
        self._destination = destination
        self._limits = context.limits
        self._on_over = on_over
        self._allowance = TokenBucket(self._limits.input_rate, self._limits.input_burst)
        self._term: str | None = None
        self._is_entering = False
        self._is_closed = False
        self._parting: str | None = None  # the last words, which are none if they quit
        self._heard = b""  # while parting
        self._heard_at = 0.0
        self._is_fenced = False

    @property
    def is_over(self) -> bool:
        return self._is_closed and not self._is_entering

    @property
    def is_backed_up(self) -> bool:
        return bool(self._channel.get_write_buffer_size() or _socket_is_full(self._channel))

    def write(self, data: bytes) -> None:
        with suppress(OSError):  # closed, and we are about to hear of it
            self._channel.write(data)

    def quit(self) -> None:
        self.end("")

    def suspend(self) -> None:
        """Do nothing, since there is no shell here to go to."""

    def end(self, reason: str) -> None:
        """Give the terminal back, wait for its last replies, and say why."""
        if self._parting is not None:
            return
        self._parting = reason
        activity, self.activity = self.activity, None
        if activity is None:
            if reason:
                self._log_refusal(reason)
            self._close()
            return
        try:
            restoring = activity.close()
        except Exception:
            log.exception("a session failed as it ended")
            restoring = REPAIR
        self._hub.leave(self._number, reason)
        self.write(restoring + FENCE)
        # Whoever has just pressed a key to quit is there, and will answer after any stall.
        will_answer = not reason and activity.has_answered
        start_task(self._drain(self._limits.dead_seconds if will_answer else PARTING_SECONDS))

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def connection_lost(self, exc: Exception | None) -> None:
        self.end("The connection was lost." if self.activity else "")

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
        if self.has_begun:
            return
        self.has_begun = True
        if self._channel.get_command() is not None:
            self.end("This server runs no commands. Join with plain `ssh`.")
        elif self._term is None:
            self.end("The game needs a terminal. Join with `ssh -t`.")
        else:
            self._is_entering = True
            start_task(self._enter())

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        size = Size(width or 80, height or 24)
        self.window = Window(size, (pixwidth, pixheight), self._limits.window)
        if self._within_allowance(8 * _LEAST_COST) and self.activity:
            self.activity.resize(self.window)
            self._explain_cropping(self.activity)

    def data_received(self, data: bytes, datatype: int | None) -> None:
        if self._parting is not None:
            self._heard = self._heard[-len(FENCE_REPLY) :] + data
            self._heard_at = monotonic()
            if FENCE_REPLY in self._heard:
                self._is_fenced = True
        elif self._within_allowance(len(data) + _LEAST_COST) and self.activity:
            self.activity.receive(data)

    def eof_received(self) -> bool:
        self._is_fenced = True  # nothing more can come
        self.quit()
        return True

    async def _enter(self) -> None:
        try:
            answer = await self._destination.make_room(self._login)
            admitted = answer or await self._hub.arrive(self._number, self._login)
        finally:
            self._is_entering = False
        if isinstance(admitted, str):
            self.end(admitted)
        elif self._parting is not None:
            self._hub.leave(self._number, self._parting)
        else:
            self._open(admitted)

    def _open(self, visitor: Visitor) -> None:
        self.visitor = visitor
        sent = self._channel.get_environment_bytes()
        self.env = {"TERM": self._term or ""} | {
            name: sent.get(name.encode(), b"")[:TERM_CELLS].decode("latin-1")
            for name in ("COLORTERM", "NO_COLOR")
        }
        try:
            self.activity = self._destination.open(self)
        except Exception:
            log.exception("a session failed to start")
            self._hub.leave(self._number, FAILED)
            self.write(REPAIR)
            self.end(FAILED)
        else:
            self._explain_cropping(self.activity)

    async def _drain(self, patience: float) -> None:
        """Swallow what is still coming, such as the rest of a paste, lest their shell get it."""
        start = self._heard_at = monotonic()
        while not self._channel.is_closing() and monotonic() - start < patience + _LONGEST_PARTING:
            if monotonic() - self._heard_at > (_QUIET_SECONDS if self._is_fenced else patience):
                break
            await asyncio.sleep(0.02)
        self._close()

    def _log_refusal(self, reason: str) -> None:
        log.info("Refused %s from %s: %s", self._login.name, self._login.origin.address, reason)

    def _explain_cropping(self, activity: Activity) -> None:
        size, _, most = self.window
        if size.columns > most.columns or size.rows > most.rows:
            activity.tell(f"This server draws at most {most}", theme.GOLD)

    def _within_allowance(self, cost: int) -> bool:
        if not self._allowance.spend(cost, monotonic()):
            self.end(f"You sent over {self._limits.input_rate:,} bytes a second.")
        return self._parting is None

    def _close(self) -> None:
        if not self._channel.is_closing():
            self.write(f"{self._parting}\r\n".encode() if self._parting else b"")
            self._channel.exit(1 if self._parting else 0)
        self._is_closed = True
        self._on_over(not self._parting)


def _socket_is_full(channel: asyncssh.SSHServerChannel[bytes]) -> bool:
    """Is the socket full? asyncssh ignores that, so a stalled client would fill memory."""
    socket = channel.get_extra_info("socket")
    if socket is None or socket.fileno() < 0:
        return True
    poll = select.poll()
    poll.register(socket, select.POLLOUT)
    return not poll.poll(0)

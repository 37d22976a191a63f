"""Reads and writes the local terminal without blocking."""

import asyncio
import fcntl
import os
import select
import struct
import termios
from collections.abc import Callable
from contextlib import ExitStack, suppress
from time import monotonic

import blessed

from termcast.errors import UsageError
from termcast.render.frame import Size
from termcast.terminal.mode_sequences import FENCE, FENCE_REPLY

_IN, _OUT = 0, 1
_USUAL_SIZE = Size(80, 24)  # for a terminal that has none, such as a serial line
_READ_BYTES = 1 << 14
_BLOCKED_SECONDS = 3.0  # to wait on the way out for a terminal that takes no output


def require_tty() -> None:
    """Raise UsageError unless both input and output are a terminal."""
    if not (os.isatty(_IN) and os.isatty(_OUT)):
        advice = "over SSH, use `ssh -t`; without one, use --screenshot or --state"
        raise UsageError(f"playing needs a terminal: {advice}")


def open_terminal(queries: bool = False) -> blessed.Terminal:
    """Open the terminal with blessed. With `queries`, it waits long if nothing answers."""
    overrides = ("NO_COLOR", "FORCE_COLOR", "CLICOLOR_FORCE")  # these would decide instead
    hidden = {name: os.environ.pop(name) for name in overrides if name in os.environ}
    try:
        return blessed.Terminal(force_styling=True if queries else None)
    finally:
        os.environ.update(hidden)


class Tty:
    """The local terminal, raw and non-blocking while held. Writes after a hang-up are lost."""

    def __init__(self) -> None:
        self._terminal = open_terminal()
        self._unsent = bytearray()
        self._held: ExitStack | None = None

    @property
    def size(self) -> Size:
        size = Size(self._terminal.width, self._terminal.height)
        return size if all(size) else _USUAL_SIZE

    @property
    def pixels(self) -> tuple[int, int]:
        """The window's width and height in pixels, or zeros if the terminal has not said."""
        with suppress(OSError):
            _, _, width, height = struct.unpack(
                "4H", fcntl.ioctl(_OUT, termios.TIOCGWINSZ, bytes(8))
            )
            return width, height
        return 0, 0

    @property
    def is_held(self) -> bool:
        return self._held is not None

    @property
    def is_backed_up(self) -> bool:
        return bool(self._unsent)

    def hold(self) -> None:
        """Make the terminal raw, or raw again after a shell reset it. Raises termios.error."""
        termios.tcdrain(_OUT)  # in the background, this stops the process until `fg`
        self._held = self._held or ExitStack()
        self._held.enter_context(self._terminal.raw())
        _set_blocking(False)

    def release(self, farewell: bytes, patience: float) -> None:
        """Send `farewell`, discard the input still on its way, and restore the terminal."""
        if self._held is None:
            return
        held, self._held = self._held, None
        self._unsent[:] = farewell + FENCE  # the rest of a frame is of no use now
        self._await_fence(patience)
        with suppress(OSError, termios.error), held:
            if self._unsent:  # it has stopped reading, so make room and ask nothing
                termios.tcflush(_OUT, termios.TCOFLUSH)
                self._unsent[:] = farewell
                self._flush()
            self._unsent.clear()
            _set_blocking(True)
            termios.tcflush(_IN, termios.TCIFLUSH)

    def _await_fence(self, patience: float) -> None:
        heard = b""
        start = monotonic()
        while FENCE_REPLY not in heard:
            allowed = min(patience, _BLOCKED_SECONDS) if self._unsent else patience
            if (left := start + allowed - monotonic()) <= 0:
                return
            readable, writable, _ = select.select([_IN], [_OUT] if self._unsent else [], [], left)
            if writable:
                self._flush()
            if readable:
                if (more := self._read()) is None:
                    return
                heard = heard[-len(FENCE_REPLY) :] + more

    def listen(self, on_data: Callable[[bytes], None], on_hang_up: Callable[[], None]) -> None:
        def readable() -> None:
            if not self.is_held:  # the loop's last turn: a read would now block
                return
            if (data := self._read()) is None:
                asyncio.get_running_loop().remove_reader(_IN)
                on_hang_up()
            else:
                on_data(data)

        asyncio.get_running_loop().add_reader(_IN, readable)

    def write(self, data: bytes, on_drained: Callable[[], None]) -> None:
        loop = asyncio.get_running_loop()

        def writable() -> None:
            self._flush()
            if not self._unsent:
                loop.remove_writer(_OUT)
                on_drained()

        self._unsent += data
        self._flush()
        if self._unsent:
            loop.add_writer(_OUT, writable)

    def _flush(self) -> None:
        try:
            while self._unsent:
                del self._unsent[: os.write(_OUT, self._unsent)]
        except BlockingIOError:
            pass
        except OSError:
            self._unsent.clear()

    def _read(self) -> bytes | None:
        try:
            return os.read(_IN, _READ_BYTES) or None
        except BlockingIOError:
            return b""
        except OSError:
            return None


def _set_blocking(blocking: bool) -> None:
    os.set_blocking(_IN, blocking)
    os.set_blocking(_OUT, blocking)

"""The local terminal, as a Link."""

import asyncio
import os
import select
import termios
import tty
from collections.abc import Callable
from contextlib import suppress
from time import monotonic

from termcast.errors import UsageError
from termcast.render.frame import Size
from termcast.terminal.modes import FENCE, FENCE_REPLY

_IN, _OUT = 0, 1
_USUAL_SIZE = Size(80, 24)  # for a terminal that has none, such as a serial line
_READ_BYTES = 1 << 14


def require_tty() -> None:
    if not (os.isatty(_IN) and os.isatty(_OUT)):
        advice = "over SSH, use `ssh -t`; without one, use --screenshot or --state"
        raise UsageError(f"playing needs a terminal: {advice}")


class Tty:
    """Raw and never blocking while it is held. A terminal that is gone swallows everything."""

    def __init__(self) -> None:
        self._unsent = bytearray()
        self._settings: list[object] | None = None

    @property
    def size(self) -> Size:
        with suppress(OSError):
            if all(size := os.get_terminal_size(_OUT)):
                return Size(*size)
        return _USUAL_SIZE

    @property
    def is_held(self) -> bool:
        return self._settings is not None

    @property
    def is_backed_up(self) -> bool:
        return bool(self._unsent)

    def hold(self) -> None:
        """Raises termios.error if the terminal is gone."""
        termios.tcdrain(_OUT)  # in the background, this stops the process until `fg`
        self._settings = self._settings or termios.tcgetattr(_IN)
        tty.setraw(_IN, termios.TCSANOW)
        _set_blocking(False)

    def release(self, farewell: bytes, patience: float) -> None:
        """Say `farewell`, then swallow what is still on its way, lest the shell get it."""
        if self._settings is None:
            return
        settings, self._settings = self._settings, None
        self.exchange(farewell, patience)
        self._unsent.clear()
        with suppress(OSError, termios.error):
            _set_blocking(True)
            termios.tcflush(_IN, termios.TCIFLUSH)
            termios.tcsetattr(_IN, termios.TCSANOW, settings)  # type: ignore[arg-type]

    def exchange(self, data: bytes, patience: float) -> bytes | None:
        """Send it, and give all that comes back until the terminal has dealt with it.

        Gives None if that takes longer than `patience` seconds, or the terminal is gone.
        """
        self._unsent += data + FENCE
        heard, deadline = b"", monotonic() + patience
        while FENCE_REPLY not in heard:
            if (left := deadline - monotonic()) <= 0:
                return None
            readable, writable, _ = select.select([_IN], [_OUT] * self.is_backed_up, [], left)
            if writable:
                self._flush()
            if readable:
                if (more := self._read()) is None:
                    return None
                heard += more
        return heard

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

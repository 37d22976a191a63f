"""A player at a terminal emulator, with the game on a real pty at the far end of a simulated link.

As a command, it plays any program that shows "Controls" on `h`, and prints what it measured:

python -m benchmarks.link_simulator hotel legacy termcast arena
"""

import fcntl
import os
import re
import select
import subprocess
import sys
import termios
from collections import deque
from collections.abc import Callable, Sequence
from statistics import median
from time import monotonic
from typing import NamedTuple

import pyghostty

from benchmarks.measures import megabytes
from termcast.render.frame import Size
from termcast.serve.ssh.tuning import QuickZlib
from tools.emulator import ANSWERS


class Link(NamedTuple):
    rate: float  # bytes a second, each way
    round_trip: float  # seconds
    is_compressed: bool = False  # by the server's zlib


LINKS = {
    "lan": Link(12_500_000, 0.002),
    "broadband": Link(1_250_000, 0.04),
    "hotel": Link(250_000, 0.08),
    "tether": Link(62_500, 0.15),
}
PACKET = 1400
_SSH_WINDOW = 1 << 20  # what OpenSSH lets queue for a tty before the writer blocks
_REPEAT_DELAY = 0.5
_REPEAT_PERIOD = 1 / 30
_FRAME_START, _FRAME_END = b"\x1b[?2026h", b"\x1b[?2026l"
_PRESS, _REPEAT, _RELEASE = 1, 2, 3


class _Wire:
    """One direction of a link."""

    def __init__(self, link: Link) -> None:
        self._link = link
        self._free_at = 0.0
        self._packets: deque[tuple[float, bytes]] = deque()  # each with its time of arrival
        self._zlib = QuickZlib()
        self.queued = 0

    def send(self, data: bytes) -> None:
        rate = self._link.rate
        if self._link.is_compressed and data:
            rate *= len(data) / len(self._zlib.compress(data))
        for start in range(0, len(data), PACKET):
            packet = data[start : start + PACKET]
            self._free_at = max(self._free_at, monotonic()) + len(packet) / rate
            self._packets.append((self._free_at + self._link.round_trip / 2, packet))
        self.queued += len(data)

    def receive(self) -> bytes:
        arrived = b""
        while self._packets and self._packets[0][0] <= monotonic():
            arrived += self._packets.popleft()[1]
        self.queued -= len(arrived)
        return arrived


class Measures(NamedTuple):
    """The figures of one game played over a link."""

    first_frame: float  # seconds
    fps: float
    bytes_a_frame: float
    lags: list[float]  # from a key to its panel, in seconds
    turns: list[tuple[float, float]]  # when each measured turn began and ended
    megabytes: float
    exit_faults: list[str]

    @property
    def lag_ms(self) -> str:
        return f"{1000 * median(self.lags):.0f} / {1000 * max(self.lags):.0f}"


class Player:
    """Runs a program on a pty, and plays it through a link from a terminal emulator."""

    def __init__(
        self,
        command: Sequence[str],
        link: Link,
        terminal: str,
        size: Size,
        screen: pyghostty.Terminal | None = None,
    ) -> None:
        self.screen = pyghostty.Terminal(*size) if screen is None else screen
        self.screen.on_reply(self._reply)
        self.shown: list[tuple[float, bytes]] = []  # all that reached the screen, and when
        self._down, self._up = _Wire(link), _Wire(link)
        self._terminal = terminal
        self._frames = self._bytes = 0
        self._unfinished = b""
        self._master, self._slave = os.openpty()
        termios.tcsetwinsize(self._master, (size.rows, size.columns))
        self._settings = termios.tcgetattr(self._slave)
        # As sshd would: TERM, but no COLORTERM.
        env = {k: v for k, v in os.environ.items() if k not in ("COLORTERM", "NO_COLOR")}
        env |= {"TERM": "xterm-256color", "LANG": "C.UTF-8", "SSH_CONNECTION": "::1 1 ::1 22"}
        self.process = subprocess.Popen(
            command,
            stdin=self._slave,
            stdout=self._slave,
            stderr=self._slave,
            env=env,
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )

    def wait(self, seconds: float, until: Callable[[], object] = lambda: False) -> float:
        """Carry bytes until the time is up or `until` holds, and return the seconds taken."""
        start = checked = monotonic()
        while monotonic() - start < seconds:
            self._carry()
            if monotonic() - checked > 0.004:  # reading the screen is slow
                checked = monotonic()
                if until():
                    break
        return monotonic() - start

    def first_frame(self) -> float:
        """Wait for the first frame, and return the seconds taken. Raises RuntimeError."""
        seconds = self.wait(15, lambda: self._frames or self.process.poll())
        if not self._frames:
            self.quit()
            raise RuntimeError(f"the program drew no frame:\n{self.screen.text().strip()}")
        return seconds

    def measure(self, rounds: int = 5) -> Measures:
        """Turn on the spot and then open the help, so many times, and quit in mid-turn."""
        first_frame = self.first_frame()
        self.wait(1)
        frames = size = 0
        lags, turns = [], []
        for _ in range(rounds):
            self._key("right")
            self.wait(_REPEAT_DELAY)
            self._repeat("right", 0.5)
            self._frames = self._bytes = 0
            start = monotonic()
            self._repeat("right", 1.5)
            frames += self._frames
            size += self._bytes
            turns.append((start, monotonic()))
            self._key("right", _RELEASE)
            self._tap("h")
            lags.append(self.wait(5, lambda: "Controls" in self.screen.text()))
            self._tap("h")
            self.wait(5, lambda: "Controls" not in self.screen.text())
        self._key("right")
        self.wait(0.3)
        memory = megabytes(self.process.pid, "VmHWM")
        fps = frames / sum(stop - start for start, stop in turns)
        return Measures(first_frame, fps, size / max(1, frames), lags, turns, memory, self.quit())

    def quit(self) -> list[str]:
        """Press Ctrl-C, and list what the program leaves wrong in the terminal."""
        self._up.send(b"\x03")
        self.wait(8, lambda: self.process.poll() is not None)
        faults = ["still running"] if self.process.poll() is None else []
        self.process.kill()
        self.wait(0.05)
        self.wait(20, lambda: not self._down.queued and not self._up.queued)
        faults += [f"mode {n} on" for n in (1000, 1003, 1004, 1049, 2026) if self.screen.mode(n)]
        faults += [f"mode {n} off" for n in (7, 25) if not self.screen.mode(n)]
        if self._kitty_flags():
            faults.append("kitty keys on")
        if (settings := termios.tcgetattr(self._slave)) != self._settings:
            faults.append("tty settings changed")
        settings[3] &= ~termios.ICANON  # or half a line could not be read
        termios.tcsetattr(self._slave, termios.TCSANOW, settings)
        if select.select([self._slave], [], [], 0.05)[0]:
            faults.append("input left for the shell")
        os.close(self._master)
        os.close(self._slave)
        return faults

    def _reply(self, data: bytes) -> None:
        if re.fullmatch(ANSWERS[self._terminal], data):
            self._up.send(data)

    def _carry(self) -> None:
        watched = [self._master] if self._down.queued < _SSH_WINDOW else []
        if select.select(watched, [], [], 0.001)[0]:
            self._down.send(os.read(self._master, 1 << 16))
        if data := self._down.receive():
            self._bytes += len(data)
            self._show(self._unfinished + data)
        if typed := self._up.receive():
            os.write(self._master, typed)

    def _show(self, data: bytes) -> None:
        """Feed whole frames to the emulator, and hold back one whose end has not come."""
        start = data.rfind(_FRAME_START)
        if start < 0 or data.rfind(_FRAME_END) > start:
            escape = data.rfind(b"\x1b")
            start = escape if escape >= 0 and _FRAME_START.startswith(data[escape:]) else len(data)
        whole, self._unfinished = data[:start], data[start:]
        if whole:
            self._frames += whole.count(_FRAME_END)
            self.shown.append((monotonic(), whole))
            self.screen.feed(whole)

    def _kitty_flags(self) -> int:
        return int(self.screen.get("kitty_keyboard_flags", "uint8_t"))

    def _key(self, name: str, phase: int = _PRESS) -> None:
        """Send a key, in the form that the program has asked for."""
        if self._terminal == "modern" and self._kitty_flags():
            code, final = (1, "C") if name == "right" else (ord(name), "u")
            self._up.send(f"\x1b[{code};1:{phase}{final}".encode())
        elif phase != _RELEASE:
            self._up.send(b"\x1b[C" if name == "right" else name.encode())

    def _tap(self, name: str) -> None:
        self._key(name)
        self._key(name, _RELEASE)

    def _repeat(self, name: str, seconds: float) -> None:
        end = monotonic() + seconds
        while monotonic() < end:
            self._key(name, _REPEAT)
            self.wait(_REPEAT_PERIOD)


if __name__ == "__main__":
    link_name, kind, *program = sys.argv[1:]
    found = Player(program, LINKS[link_name], kind, Size(120, 40)).measure()
    print(f"{found.fps:.1f} fps, lag {found.lag_ms} ms, exit faults: {found.exit_faults}")

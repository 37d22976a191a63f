"""A terminal that takes no time to draw, so that only the game is measured."""

import os
import random
import subprocess
import termios
from time import monotonic

from benchmarks.measures import TERMCAST, megabytes
from benchmarks.scenes import HALL
from termcast.render.frame import Size
from termcast.terminal.capabilities import WIDTH_PROBE
from termcast.terminal.mode_sequences import FRAME_END
from termcast.terminal.output import kitty_graphics

_LONGEST_MARK = 32  # with the end of the frame before it


class Answerer:
    """Answers as a modern terminal would, for a player who walks, turns and fires without rest."""

    frames = 0
    _tail = b""
    _has_begun = False

    def answer(self, data: bytes) -> bytes:
        """Count the frames in some output, and return the replies to its queries."""
        reply = b""
        data = data.replace(WIDTH_PROBE, b"")
        if b"\x1b[?u" in data and not self._has_begun:
            self._has_begun = True
            reply = b"\x1b[?31u\x1b[119u\x1b[32u\x1b[1;1" + random.choice([b"C", b"D"])
        if kitty_graphics.QUERY in data:
            reply += b"\x1b%s\x1b\\" % kitty_graphics.QUERY_REPLY.encode()
        pieces = (self._tail + data).split(b"\x1b[6n")  # far quicker than a search by pattern
        self._tail = pieces[-1][-_LONGEST_MARK:]
        self.frames += sum(FRAME_END in piece[-_LONGEST_MARK:] for piece in pieces[:-1])
        for piece in pieces[:-1]:
            reply += b"\x1b[%sR" % piece.rpartition(b"\x1b[")[2].rstrip(b"H")
        return reply + b"\x1b[0n" * (b"\x1b[5n" in data)


def play_hall(size: Size, *flags: str, seconds: float = 5) -> tuple[float, float]:
    """Play the hall on a pty, and return the frames a second and the peak megabytes."""
    master, slave = os.openpty()
    termios.tcsetwinsize(master, (size.rows, size.columns))
    terminal = Answerer()
    env = os.environ | {"TERM": "xterm-direct", "LANG": "C.UTF-8"}
    game = subprocess.Popen([*TERMCAST, HALL, "--mute", *flags], stdin=slave, stdout=slave, env=env)
    os.close(slave)  # so that, if the game crashes, reading fails and does not wait for ever
    try:
        for span in (2, seconds):  # the first is for it to start
            terminal.frames = 0
            end = monotonic() + span
            while monotonic() < end:
                os.write(master, terminal.answer(os.read(master, 1 << 20)))
        return terminal.frames / seconds, megabytes(game.pid, "VmHWM")
    finally:
        game.kill()
        game.wait()
        os.close(master)

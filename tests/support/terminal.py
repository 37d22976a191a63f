"""A real pty with Ghostty's terminal emulator at the other end."""

import fcntl
import os
import re
import select
import subprocess
import termios
import time

import pyghostty

from tools.emulator import ANSWERS, screen_pixels

UP, DOWN, RIGHT, LEFT = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"


class Terminal:
    def __init__(
        self,
        command,
        kind="legacy",
        size=(80, 24),
        env=None,
        cwd=None,
        amend=bytes,
        screen=pyghostty.Terminal,
    ):
        """`amend` rewrites its replies, and `screen` makes its emulator."""
        self.kind, self.amend, self.output = kind, amend, b""
        self.screen = screen(*size)
        self.screen.on_reply(self._answer)
        self.master, self.slave = os.openpty()
        self.resize(*size)
        self._settings = termios.tcgetattr(self.slave)
        self.process = subprocess.Popen(
            [str(word) for word in command],
            stdin=self.slave,
            stdout=self.slave,
            stderr=self.slave,
            env=os.environ | {"TERM": "xterm-256color", "LANG": "C.UTF-8"} | (env or {}),
            cwd=cwd,
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )

    def _answer(self, data):
        if re.fullmatch(ANSWERS[self.kind], data):
            self.send(self.amend(data))

    def send(self, keys):
        os.write(self.master, keys if isinstance(keys, bytes) else keys.encode())

    def resize(self, columns, rows):
        self.screen.resize(columns, rows)
        termios.tcsetwinsize(self.master, (rows, columns))

    def pump(self, seconds=0.0):
        deadline = time.monotonic() + seconds
        while True:
            if select.select(
                [self.master], [], [], max(0, min(0.005, deadline - time.monotonic()))
            )[0]:
                data = os.read(self.master, 1 << 16)
                self.output += data
                self.screen.feed(data)
            if time.monotonic() >= deadline:
                return

    def until(self, condition, seconds=15, also=()):
        """Wait for a function to hold or text to appear, keeping terminals `also` going."""
        check = condition if callable(condition) else lambda: condition in self.screen.text()
        deadline = time.monotonic() + seconds
        while not check():
            assert time.monotonic() < deadline, f"never saw {condition!r} in:\n{self.screen.text()}"
            for each in (self, *also):
                each.pump(0.005)
        deadline = time.monotonic() + 2
        while self.screen.mode(2026) and time.monotonic() < deadline:  # the rest of the frame
            self.pump(0.001)
        return self

    def until_quiet(self, seconds=0.4):
        """Wait until nothing has been sent for so long."""

        def is_quiet():
            sent = len(self.output)
            self.pump(seconds)
            return len(self.output) == sent

        return self.until(is_quiet)

    def hold(self, key, seconds):
        """Repeats, as from a key that is already down."""
        for _ in range(round(seconds * 30)):
            self.send(key)
            self.pump(1 / 30)

    def pixels(self):
        return screen_pixels(self.screen)

    def finish(self):
        """Wait for the exit, and list what is left wrong in the terminal."""
        self.until(lambda: self.process.poll() is not None)
        self.pump(0.1)
        faults = self.modes_left_on()
        settings = termios.tcgetattr(self.slave)
        faults += ["tty settings"] * (settings != self._settings) + ["non-blocking"] * (
            not os.get_blocking(self.slave)
        )
        settings[3] &= ~termios.ICANON
        termios.tcsetattr(self.slave, termios.TCSANOW, settings)
        if select.select([self.slave], [], [], 0.02)[0]:
            faults.append(f"left for the shell: {os.read(self.slave, 80)!r}")
        return faults

    def modes_left_on(self):
        faults = [
            f"mode {n} on"
            for n in (1000, 1002, 1003, 1004, 1006, 1049, 2004, 2026)
            if self.screen.mode(n)
        ]
        faults += [f"mode {n} off" for n in (7, 25) if not self.screen.mode(n)]
        return faults + ["kitty keys"] * bool(self.screen.get("kitty_keyboard_flags", "uint8_t"))

    def quit(self):
        self.send("\x03")
        return self.finish()

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self.master)
        os.close(self.slave)

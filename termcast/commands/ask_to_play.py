"""Asks, with one key, whether to play a map that needs flags."""

import os
import signal
import sys
import termios
import tty
from contextlib import suppress

_YES = b"y", b"Y", b"\r", b"\n"
_ENDINGS = signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT


def can_ask() -> bool:
    """Are stdin, stdout and stderr all terminals?"""
    return all(map(os.isatty, range(3)))


def accepts() -> bool:
    """Ask whether to play the map with the suggested flags, and say whether the answer is yes.

    The terminal is raw meanwhile, so Ctrl-C and Ctrl-Z are just other keys.
    """
    modes = termios.tcgetattr(0)
    handlers = [signal.signal(each, lambda number, _: sys.exit(128 + number)) for each in _ENDINGS]
    try:
        tty.setraw(0, termios.TCSADRAIN)
        print(
            "Play it so? Press y or Enter to play, or any other key to stop. ",
            end="",
            file=sys.stderr,
            flush=True,
        )
        return os.read(0, 64)[:1] in _YES
    finally:
        for each, handler in zip(_ENDINGS, handlers, strict=True):
            signal.signal(each, handler)
        with suppress(termios.error, OSError):  # it may have hung up
            termios.tcsetattr(0, termios.TCSADRAIN, modes)
            print(file=sys.stderr)

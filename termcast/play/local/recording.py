"""Recordings of play: the commands as a script, or the screen as an asciicast."""

import json
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from time import time

from termcast.files import reason
from termcast.formats.script import Script
from termcast.game.command import Command
from termcast.game.events import Event
from termcast.game.world import World
from termcast.play.modes.app import App, Hook

_SET_UP = "\x1b[?25l\x1b[?7l"
_TIDY_UP = "\x1b[m\x1b[?7h\x1b[?25h"


class ScriptRecorder(Hook):
    """Writes the player's commands as a script."""

    def __init__(self, path: Path, script: Script) -> None:
        """Start the file with `script`, which holds the game's settings. Raises OSError."""
        self._path = path
        self._script = script
        self._write()

    def ticked(self, world: World, command: Command, events: list[Event]) -> None:
        self._script.append(command)

    def pause(self) -> None:
        with suppress(OSError):  # a suspended game may be killed
            self._write()

    def _write(self) -> None:
        self._path.write_text(self._script.text(), "utf-8", "surrogateescape")

    def close(self, app: App) -> None:
        try:
            self._write()
        except OSError as error:
            app.profile.warn(f"Could not write {self._path}: {reason(error)}")


class CastRecorder(Hook):
    """Writes the screen as an asciicast v2, without the queries, which a viewer would answer."""

    def __init__(self, path: Path) -> None:
        """Open the file. Raises OSError."""
        self._file = path.open("wb", buffering=0)
        self._started: float | None = None
        self._elapsed = 0.0
        self._warn: Callable[[str], None] = print

    def open(self, app: App) -> None:
        self._screen = app.session.screen
        self._warn = app.profile.warn
        self._size = self._screen.size
        self._write(
            {
                "version": 2,
                "width": self._size.columns,
                "height": self._size.rows,
                "timestamp": int(time()),
            }
        )
        self._write([0, "o", _SET_UP])
        self._screen.on_paint = self._paint
        self._screen.is_recorded = True

    def close(self, app: App) -> None:
        self._write([self._elapsed, "o", f"{_TIDY_UP}\x1b[{self._size.rows};1H\r\n"])
        self._file.close()

    def _paint(self, painted: bytes, now: float) -> None:
        self._started = self._started or now
        self._elapsed = round(now - self._started, 4)
        if self._size != self._screen.size:
            self._size = self._screen.size
            self._write([self._elapsed, "r", str(self._size)])
        self._write([self._elapsed, "o", painted.decode()])

    def _write(self, line: object) -> None:
        try:
            if not self._file.closed:
                self._file.write(json.dumps(line, ensure_ascii=False).encode() + b"\n")
        except OSError as error:
            self._file.close()
            self._warn(f"The recording has stopped: {reason(error)}")

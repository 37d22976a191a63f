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
from termcast.play.modes.local_game import Hook, LocalGame

_SET_UP, _TIDY_UP = "\x1b[?25l\x1b[?7l", "\x1b[m\x1b[?7h\x1b[?25h"


class ScriptRecorder(Hook):
    def __init__(self, path: Path, script: Script) -> None:
        """`script` has the settings to begin with. Raises OSError."""
        self._path, self._script = path, script
        self._write()

    def ticked(self, world: World, command: Command, events: list[Event]) -> None:
        self._script.append(command)

    def pause(self) -> None:
        with suppress(OSError):  # a suspended game may be killed
            self._write()

    def _write(self) -> None:
        self._path.write_text(self._script.text(), "utf-8", "surrogateescape")

    def close(self, game: LocalGame) -> None:
        try:
            self._write()
        except OSError as error:
            game.sitting.warn(f"Could not write {self._path}: {reason(error)}")


class CastRecorder(Hook):
    """asciicast v2. It holds no queries, whose replies would land in the viewer's shell."""

    def __init__(self, path: Path) -> None:
        """Raises OSError."""
        self._file = path.open("wb", buffering=0)
        self._started: float | None = None
        self._elapsed = 0.0
        self._warn: Callable[[str], None] = print

    def open(self, game: LocalGame) -> None:
        self._screen, self._warn = game.session.screen, game.sitting.warn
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
        self._screen.on_paint, self._screen.is_recorded = self._paint, True

    def close(self, game: LocalGame) -> None:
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

"""The campaign's save file, which any number of games may be reaching for at once."""

import fcntl
import hashlib
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from platformdirs import user_data_path

from termcast.disk import read_file, write_atomically
from termcast.game.storage import Data

VERSION = 1


class UnusableSaveError(Exception):
    """Its message says what is wrong with the save."""


class SupersededError(Exception):
    """Another game has saved since this one loaded."""


def save_path() -> Path:
    return user_data_path("termcast") / "campaign.json"


class SaveFile:
    """Only the game that last read or wrote the file may replace it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._known: bytes | None = None
        self._aside: Path | None = None

    def read(self) -> Data | None:
        """Raises OSError or UnusableSaveError."""
        self._aside = None
        try:
            self._known = self._contents()
            if self._known is None:
                return None
            document = json.loads(self._known)
            if document["version"] > VERSION:
                raise UnusableSaveError("is from a newer termcast")
            if document["checksum"] != _checksum(document["game"]):
                raise UnusableSaveError("is damaged")
            return dict(document["game"])
        except (ValueError, KeyError, TypeError, RecursionError):
            raise UnusableSaveError("is damaged") from None

    def write(self, game: Data) -> None:
        """Raises OSError or SupersededError."""
        with self._locked():
            try:
                if self._contents() not in (self._known, None):
                    raise SupersededError
            except ValueError:
                raise SupersededError from None
            data = _document(game)
            write_atomically(self.path, data)
            self._known = data

    def write_aside(self, game: Data) -> Path:
        """To a file that is this game's own until it next reads the save."""
        with self._locked():
            self._aside = self._aside or self._unused_name("superseded")
            write_atomically(self._aside, _document(game))
        return self._aside

    def keep_aside(self) -> Path:
        """Move the file out of the way, under a name not yet taken. Raises OSError."""
        with self._locked():
            return self.path.rename(self._unused_name("kept"))

    def _unused_name(self, label: str) -> Path:
        names = (self.path.with_stem(f"{self.path.stem}.{label}-{n}") for n in count(1))
        return next(name for name in names if not name.exists())

    def _contents(self) -> bytes | None:
        with suppress(FileNotFoundError, NotADirectoryError):
            return read_file(self.path)
        return None

    @contextmanager
    def _locked(self) -> Iterator[None]:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with self.path.with_suffix(".lock").open("a") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            yield


def _document(game: Data) -> bytes:
    # `id` makes every write differ, so that writing a save back unchanged claims it.
    document = {
        "version": VERSION,
        "id": os.urandom(8).hex(),
        "checksum": _checksum(game),
        "game": game,
    }
    return json.dumps(document).encode()


def _checksum(game: object) -> str:
    return hashlib.sha256(json.dumps(game, sort_keys=True).encode()).hexdigest()

"""A file that termcast keeps, which any number of games may be reaching for at once."""

import fcntl
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import TypeVar

from platformdirs import user_data_path

from termcast.files import TooLargeError, read_file, reason, write_atomically
from termcast.formats.envelope import Data, UnusableFileError, seal, unseal

_ATTEMPTS = 20

_Read = TypeVar("_Read")


class SupersededError(Exception):
    """Another game has written the file since this one read it."""


def data_path(name: str) -> Path:
    return user_data_path("termcast") / f"{name}.json"


class StoredFile:
    """Only the game that last read or wrote the file may replace it."""

    def __init__(self, path: Path, version: int, what: str, warn: Callable[[str], None]) -> None:
        """`what` names it in warnings, as in "the save"."""
        self.path, self._version, self._what, self._warn = path, version, what, warn
        self._known: bytes | None = None
        self._aside: Path | None = None

    def load(self, parse: Callable[[Data, int], _Read]) -> _Read | None:
        """`parse` takes the contents and their version. A file that it cannot use is kept aside."""
        self._aside = None
        try:
            try:
                self._known = self._contents()
                return None if self._known is None else parse(*unseal(self._known, self._version))
            except UnusableFileError as error:
                self._keep_aside(str(error))
            except (LookupError, TypeError, ValueError, AttributeError, zlib.error):
                self._keep_aside("is damaged")
        except OSError as error:
            self._warn(f"Could not load {self._what}: {reason(error)}")
        return None

    def save(self, contents: Data) -> bool:
        """Is it now on disk, as the file or beside it?"""
        try:
            try:
                self.write(contents)
            except SupersededError:
                aside = self._write_aside(contents)
                self._warn(f"Another game has saved since. This one is in {aside}")
        except OSError as error:
            self._warn(f"Could not save: {reason(error)}")
            return False
        return True

    def amend(self, change: Callable[[Data | None], Data]) -> None:
        """For a file that all games add to: read it, change it, and write it back."""
        for _ in range(_ATTEMPTS):
            try:
                self.write(self.load(lambda contents, _: change(contents)) or change(None))
            except SupersededError:
                continue
            except OSError as error:
                self._warn(f"Could not save {self._what}: {reason(error)}")
            return

    def write(self, contents: Data) -> None:
        """Raises OSError or SupersededError."""
        with self._locked():
            try:
                if self._contents() not in (self._known, None):
                    raise SupersededError
            except TooLargeError:
                raise SupersededError from None
            sealed = seal(contents, self._version)
            write_atomically(self.path, sealed)
            self._known = sealed

    def _write_aside(self, contents: Data) -> Path:
        """To a file that is this game's own until it next reads the save."""
        with self._locked():
            self._aside = self._aside or self._unused_name("superseded")
            write_atomically(self._aside, seal(contents, self._version))
        return self._aside

    def _keep_aside(self, fault: str) -> None:
        with self._locked():
            kept = self.path.rename(self._unused_name("kept"))
        self._warn(f"{self._what.capitalize()} {fault}. It is kept as {kept}")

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

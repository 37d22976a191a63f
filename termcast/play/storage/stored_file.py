"""Reads and writes a stored file safely, however many games are using it at once."""

import re
import zlib
from collections.abc import Callable
from itertools import count
from typing import TypeVar

from termcast.files import TooLargeError, reason
from termcast.formats.envelope import Data, UnusableFileError, seal, unseal
from termcast.play.storage.stores import Store

_ATTEMPTS = 20

_Read = TypeVar("_Read")


class SupersededError(Exception):
    """Another game has written the file since this one read it."""


def files_in(store: Store, folder: str) -> list[str]:
    """Name the stored files in a subfolder, leaving out the copies that were put aside."""
    stems = (name.removesuffix(".json") for name in store.names(folder) if name.endswith(".json"))
    return [stem for stem in stems if not re.search(r"\.(kept|superseded)-\d+$", stem)]


class StoredFile:
    """A versioned JSON file. Only the game that last read or wrote it may replace it."""

    def __init__(
        self, store: Store, stem: str, version: int, what: str, warn: Callable[[str], None]
    ) -> None:
        """Refer to the file `stem`.json, which warnings call `what`, as in "the save"."""
        self.name = f"{stem}.json"
        self._store = store
        self._stem = stem
        self._version = version
        self._what = what
        self._warn = warn
        self._last_seen: bytes | None = None  # the contents, as last read or written
        self._aside: str | None = None

    @property
    def saved_at(self) -> float:
        """The time of the last write, or 0 if there is no file."""
        return self._store.written_at(self.name)

    @property
    def was_deleted(self) -> bool:
        """Has the file gone since this game read or wrote it?"""
        return self._last_seen is not None and not self.saved_at

    def load(self, parse: Callable[[Data, int], _Read]) -> _Read | None:
        """Give `parse` the contents and their version. A file that it cannot use is put aside."""
        self._aside = None
        try:
            try:
                self._last_seen = self._store.read(self.name)
                return (
                    None
                    if self._last_seen is None
                    else parse(*unseal(self._last_seen, self._version))
                )
            except UnusableFileError as error:
                self._keep_aside(str(error))
            except (LookupError, TypeError, ValueError, AttributeError, zlib.error):
                self._keep_aside("is damaged")
        except OSError as error:
            self._warn(f"Could not load {self._what}: {reason(error)}")
        return None

    def save(self, contents: Data) -> bool:
        """Write the file, or one beside it if it is superseded. False if neither could be."""
        try:
            try:
                self.write(contents)
            except SupersededError:
                aside = self._store.describe(self._write_aside(contents))
                self._warn(f"Another game has saved since. This one is in {aside}")
        except OSError as error:
            self._warn(f"Could not save: {reason(error)}")
            return False
        return True

    def amend(self, change: Callable[[Data | None], Data]) -> None:
        """Read the file, change it and write it back, again if another game wrote it meanwhile."""
        for _ in range(_ATTEMPTS):
            self._last_seen = None  # so that a file which fails to load is not written over
            try:
                self.write(self.load(lambda contents, _: change(contents)) or change(None))
            except SupersededError:
                continue
            except OSError as error:
                self._warn(f"Could not save {self._what}: {reason(error)}")
            return

    def write(self, contents: Data) -> None:
        """Replace the file. Raises OSError or SupersededError."""
        with self._store.locked():
            try:
                if self._store.read(self.name) not in (self._last_seen, None):
                    raise SupersededError
            except TooLargeError:
                raise SupersededError from None
            sealed = seal(contents, self._version)
            self._store.write(self.name, sealed)
        self._last_seen = sealed  # only now, since a store may fail as it unlocks

    def delete(self) -> None:
        """Delete the file, whoever wrote it last."""
        try:
            with self._store.locked():
                self._store.remove(self.name)
            self._last_seen = None
        except OSError as error:
            self._warn(f"Could not delete {self._what}: {reason(error)}")

    def _write_aside(self, contents: Data) -> str:
        """Write a file that is this game's own until it next reads the real one, and name it."""
        with self._store.locked():
            self._aside = self._aside or self._unused_name("superseded")
            self._store.write(self._aside, seal(contents, self._version))
        return self._aside

    def _keep_aside(self, fault: str) -> None:
        with self._store.locked():
            kept = self._unused_name("kept")
            self._store.rename(self.name, kept)
        self._last_seen = None
        self._warn(f"{self._what.capitalize()} {fault}. It is kept as {self._store.describe(kept)}")

    def _unused_name(self, label: str) -> str:
        names = (f"{self._stem}.{label}-{number}.json" for number in count(1))
        return next(name for name in names if not self._store.written_at(name))

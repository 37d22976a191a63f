"""Places that keep bytes by name: a folder, or this process's memory."""

import fcntl
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path
from time import time
from typing import Protocol

from platformdirs import user_data_path

from termcast.files import read_file, write_atomically


class Store(Protocol):
    """Keeps bytes under names such as `maps/a.json`. Any method may raise OSError."""

    def read(self, name: str) -> bytes | None:
        """Give the contents, or None if there are none."""

    def write(self, name: str, contents: bytes) -> None:
        """Replace the contents wholly, or not at all."""

    def rename(self, name: str, new_name: str) -> None: ...

    def remove(self, name: str) -> None:
        """Remove the contents, if there are any. It works when the store is full."""

    def written_at(self, name: str) -> float:
        """Give the time of the last write, or 0 if there is nothing under this name."""

    def names(self, folder: str) -> list[str]:
        """List the whole names of what is in a subfolder."""

    def locked(self) -> AbstractContextManager[None]:
        """Keep other processes out, for a read and a write that belong together."""

    def describe(self, name: str) -> str:
        """Say where something is, as its owner may be told."""


class FolderStore:
    """A Store that is a folder, which is made when it is first written to."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def read(self, name: str) -> bytes | None:
        with suppress(FileNotFoundError, NotADirectoryError):
            return read_file(self.folder / name)
        return None

    def write(self, name: str, contents: bytes) -> None:
        write_atomically(self.folder / name, contents)

    def rename(self, name: str, new_name: str) -> None:
        (self.folder / name).rename(self.folder / new_name)

    def remove(self, name: str) -> None:
        (self.folder / name).unlink(missing_ok=True)

    def written_at(self, name: str) -> float:
        with suppress(OSError):
            return (self.folder / name).stat().st_mtime
        return 0

    def names(self, folder: str) -> list[str]:
        return [f"{folder}/{path.name}" for path in (self.folder / folder).glob("*")]

    @contextmanager
    def locked(self) -> Iterator[None]:
        self.folder.mkdir(parents=True, exist_ok=True)
        with (self.folder / ".lock").open("a") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            yield

    def describe(self, name: str) -> str:
        return str(self.folder / name)


class MemoryStore:
    """A Store that lasts only as long as it is held, for a guest."""

    def __init__(self) -> None:
        self._entries: dict[str, tuple[bytes, float]] = {}

    def read(self, name: str) -> bytes | None:
        return self._entries[name][0] if name in self._entries else None

    def write(self, name: str, contents: bytes) -> None:
        self._entries[name] = contents, time()

    def rename(self, name: str, new_name: str) -> None:
        self._entries[new_name] = self._entries.pop(name)

    def remove(self, name: str) -> None:
        self._entries.pop(name, None)

    def written_at(self, name: str) -> float:
        return self._entries[name][1] if name in self._entries else 0

    def names(self, folder: str) -> list[str]:
        return [name for name in self._entries if name.rpartition("/")[0] == folder]

    def locked(self) -> AbstractContextManager[None]:
        return nullcontext()

    def describe(self, name: str) -> str:
        return name


def data_store() -> FolderStore:
    """Give the folder in which this user's saves, records and server files are kept."""
    return FolderStore(user_data_path("termcast"))

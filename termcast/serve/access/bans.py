"""Who has been banned. The list is one file for all of a host's servers, and may be edited."""

import json
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from termcast.errors import UsageError
from termcast.files import file_version, reason
from termcast.play.storage.stores import FolderStore
from termcast.serve.identity import Login
from termcast.serve.log import log
from termcast.text import counted

_FILE = "bans.json"
_VERSION = 2


class Ban(NamedTuple):
    """A ban on a key, or on an address. One from version 1 of the list may have both."""

    name: str
    key: str | None = None
    origin: str | None = None

    def bars(self, login: Login, is_listed: bool) -> bool:
        """Does it fall on this login? An address spares the keys that the host has listed."""
        if self.key and login.key:
            return self.key == login.key
        return self.origin == login.origin.network and not is_listed


class Bans:
    """The list, as it was last read whole. A file that cannot be read is never written over."""

    def __init__(self, folder: Path) -> None:
        """Read the list. Raises UsageError if it cannot be read."""
        self._store = FolderStore(folder)
        self._path = folder / _FILE
        self._unsaved: list[Callable[[list[Ban]], list[Ban]]] = []  # changes, which hold anyway
        self._version = file_version(self._path)
        try:
            self._bans = self._read()
        except (OSError, ValueError) as error:
            raise UsageError(
                f"cannot read {self._path}: {reason(error)}; mend or delete it"
            ) from None

    def __iter__(self) -> Iterator[Ban]:
        return iter(self._bans)

    def refresh(self) -> bool:
        """Read the file again if it has changed, and say whether it had."""
        if (version := file_version(self._path)) == self._version:
            return False
        self._version = version
        if self._merge():
            log.info("Read the bans again: %s", counted(len(self._bans), "ban"))
        return True

    def add(self, ban: Ban) -> bool:
        """Add a ban, and say whether it reached the disk."""
        return self._change(lambda bans: [*bans, ban])

    def lift(self, name: str) -> bool:
        """Lift every ban of this name, and say whether that reached the disk."""
        return self._change(lambda bans: [ban for ban in bans if ban.name.lower() != name.lower()])

    def _change(self, change: Callable[[list[Ban]], list[Ban]]) -> bool:
        self._bans = change(self._bans)
        self._unsaved.append(change)
        return self._merge()

    def _merge(self) -> bool:
        """Read the file, which others may have changed, and write our own changes into it."""
        try:
            if not self._unsaved:
                self._bans = self._read()
                return True
            with self._store.locked():
                bans = self._read()
                for change in self._unsaved:
                    bans = change(bans)
                self._bans = bans
                document = {"version": _VERSION, "bans": [ban._asdict() for ban in bans]}
                self._store.write(_FILE, f"{json.dumps(document, indent=2)}\n".encode())
                self._version = file_version(self._path)
        except (OSError, ValueError) as error:
            log.warning("Cannot use %s: %s. The bans so far still hold", self._path, reason(error))
            return False
        self._unsaved.clear()
        return True

    def _read(self) -> list[Ban]:
        """Read the file. Raises OSError or ValueError."""
        if (contents := self._store.read(_FILE)) is None:
            return []
        try:
            document = json.loads(contents)
            if document["version"] > _VERSION:
                raise ValueError("it is from a newer termcast")
            # Version 1 had a checksum around the list, which is ignored so that it can be edited.
            bans = [Ban(**ban) for ban in document.get("game", document)["bans"]]
        except (LookupError, TypeError, RecursionError):
            raise ValueError("it is not a list of bans") from None
        for ban in bans:
            if not isinstance(ban.name, str) or not isinstance(ban.key or ban.origin, str):
                raise ValueError("each ban needs a name, and a key or an origin")
        return bans

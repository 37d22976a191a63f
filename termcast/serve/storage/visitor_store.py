"""The saves, records and settings of one SSH key."""

import errno
import secrets
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from time import time
from typing import Any

from termcast.files import reason
from termcast.serve.identity import Visitor
from termcast.serve.limits import MEGABYTE
from termcast.serve.log import log
from termcast.serve.storage.database import Database


class VisitorStore:
    """A Store in the database. A key has no row there until something is written."""

    def __init__(self, database: Database, visitor: Visitor, most_bytes: int) -> None:
        self._database = database
        self._key = visitor.login.key
        self._name = visitor.name
        self._most_bytes = most_bytes
        self._visit = secrets.token_hex(8)
        self._is_claimed = False
        self._has_failed = False
        # When each file was written that is removed, but that a full disk may have left in place.
        self._removed: dict[str, float] = {}

    def claim(self) -> bool:
        """Mark this as the key's latest visit on any port, and say whether the key is known."""
        if not self._database.query("SELECT 1 FROM visitors WHERE key = ?", self._key):
            return False
        with suppress(OSError):  # on a full disk, they can still load what they have
            self._note_visit()
        return True

    def is_taken_over(self) -> bool:
        """Has the key logged in since, to another server that shares the database?"""
        with suppress(OSError):
            latest = self._database.value("SELECT visit FROM visitors WHERE key = ?", self._key)
            return latest not in (None, self._visit) and self._is_claimed
        return False

    def read(self, name: str) -> bytes | None:
        packed = self._column("contents", name)
        return None if packed is None else zlib.decompress(packed)

    def write(self, name: str, contents: bytes) -> None:
        packed = zlib.compress(contents, level=1)
        with self.locked():
            others = self._database.value(
                "SELECT total(length(contents)) FROM files WHERE key = ? AND name != ?",
                self._key,
                name,
            )
            if others + len(packed) > self._most_bytes:
                most = self._most_bytes / MEGABYTE
                raise OSError(errno.EDQUOT, f"this server keeps at most {most:g} MB for a visitor")
            if not self._is_claimed:
                self._note_visit()
            self._database.query(
                "INSERT OR REPLACE INTO files VALUES (?, ?, ?, ?)", self._key, name, time(), packed
            )

    def rename(self, name: str, new_name: str) -> None:
        sql = "UPDATE OR REPLACE files SET name = ? WHERE key = ? AND name = ?"
        self._database.query(sql, new_name, self._key, name)
        log.info("The %s of %s cannot be used, and is kept as %s", name, self._name, new_name)

    def remove(self, name: str) -> None:
        """Remove a file. SQLite needs room even for that, so it is hidden until it has gone."""
        if written_at := self._column("written_at", name):
            self._removed[name] = written_at
            self._delete(name, written_at)

    def finish_removals(self) -> None:
        """Delete the files that could not be deleted when they were removed. Call it often."""
        with suppress(OSError):
            for name, written_at in tuple(self._removed.items()):
                self._delete(name, written_at)
                del self._removed[name]

    def written_at(self, name: str) -> float:
        with suppress(OSError):
            return float(self._column("written_at", name) or 0)
        return 0

    def names(self, folder: str) -> list[str]:
        rows = self._database.query("SELECT name FROM files WHERE key = ?", self._key)
        inside = (name for (name,) in rows if name.rpartition("/")[0] == folder)
        return [name for name in inside if self.written_at(name)]

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Make one transaction of what is inside. The visit's first failure is logged."""
        was_claimed = self._is_claimed
        try:
            with self._database.transaction():
                yield
        except OSError as error:
            self._is_claimed = was_claimed
            if not self._has_failed:
                self._has_failed = True
                log.warning("Could not save for %s: %s", self._name, reason(error))
            raise

    def describe(self, name: str) -> str:
        return f"{name}, on the server"

    def _note_visit(self) -> None:
        self._database.query(
            "INSERT INTO visitors (key, visit) VALUES (?, ?)"
            " ON CONFLICT (key) DO UPDATE SET visit = excluded.visit",
            self._key,
            self._visit,
        )
        self._is_claimed = True

    def _column(self, column: str, name: str) -> Any:
        sql = f"SELECT {column} FROM files WHERE key = ? AND name = ? AND written_at IS NOT ?"
        return self._database.value(sql, self._key, name, self._removed.get(name))

    def _delete(self, name: str, written_at: float) -> None:
        sql = "DELETE FROM files WHERE key = ? AND name = ? AND written_at = ?"
        self._database.query(sql, self._key, name, written_at)

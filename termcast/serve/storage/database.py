"""The one SQLite file that holds every visitor's things and the leaderboards."""

import errno
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from termcast.errors import UsageError
from termcast.serve.limits import MEGABYTE
from termcast.serve.log import log

FILE_NAME = "visitors.sqlite3"

# Each item takes the schema from the version that is its index to the next. None is ever changed.
_MIGRATIONS = (
    (
        """CREATE TABLE visitors (
            key TEXT PRIMARY KEY,  -- a fingerprint
            visit TEXT,  -- the latest login's token
            name TEXT,  -- on the boards, once confirmed
            folded_name TEXT UNIQUE
        )""",
        """CREATE TABLE files (
            key TEXT NOT NULL,
            name TEXT NOT NULL,
            written_at REAL NOT NULL,
            contents BLOB NOT NULL,  -- compressed with zlib
            PRIMARY KEY (key, name)
        )""",
        """CREATE TABLE entries (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            board TEXT NOT NULL,
            key TEXT NOT NULL,
            is_listed INTEGER NOT NULL,  -- its owner has a name
            minus_depth INTEGER NOT NULL,  -- negated, so that the best entry is the least
            minus_score INTEGER NOT NULL,
            ticks INTEGER NOT NULL,
            only_try TEXT,  -- the id of a Daily's run, which no other may replace
            UNIQUE (key, board)
        )""",
        "CREATE INDEX ranking ON entries (board, is_listed, minus_depth, minus_score, ticks)",
        """CREATE TABLE replays (
            entry INTEGER PRIMARY KEY REFERENCES entries ON DELETE CASCADE,
            contents BLOB NOT NULL
        )""",
    ),
)
_BUSY_SECONDS = 2  # to wait for another process's write
_LONGEST_LOG = 4000  # pages; beyond it, a commit does not leave the disk to `flush`
_ROOM_FOR_REGULARS = 0.1  # of the limit, which newcomers may not use
_LEAST_FREE_DISK = 16 * MEGABYTE


class Database:
    """One process's connection, which is made when first needed. Its methods raise OSError.

    A commit goes to the write-ahead log without waiting for the disk, so that a save holds up
    nobody's frames. It outlives any crash of the server, and after `flush`, of the machine.
    """

    def __init__(self, folder: Path, most_bytes: int) -> None:
        self.path = folder / FILE_NAME
        self._most_bytes = most_bytes
        self._connection: sqlite3.Connection | None = None

    def prepare(self) -> None:
        """Make the file or migrate it. Raises UsageError unless its fault may pass."""
        try:
            self._connect().close()
        except (OSError, sqlite3.OperationalError) as error:
            log.warning("Cannot open %s: %s. Everyone is a guest until then", self.path, error)
        except (ValueError, sqlite3.Error) as error:
            raise UsageError(f"cannot use {self.path}: {error}") from None

    def query(self, sql: str, *values: object) -> list[Any]:
        """Run a statement, and give its rows."""
        try:
            self._connection = self._connection or self._connect()
            return self._connection.execute(sql, values).fetchall()
        except (ValueError, sqlite3.Error) as error:
            raise OSError(errno.EIO, f"the server's storage failed ({error})") from None

    def value(self, sql: str, *values: object) -> Any:
        """Give the first value of a query's first row, or None if it has no row."""
        return next((row[0] for row in self.query(sql, *values)), None)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Do all of what is inside or none, and none if it grows the file past its limit."""
        if self._connection and self._connection.in_transaction:
            yield
            return
        self.query("BEGIN IMMEDIATE")
        try:
            before = self._used_bytes()
            yield
            if self._used_bytes() > max(before, self._most_bytes):
                raise OSError(errno.ENOSPC, "the server's storage is full")
            self.query("COMMIT")
        except BaseException:
            with suppress(OSError):  # SQLite may have done it already
                self.query("ROLLBACK")
            raise

    def why_full(self) -> str:
        """Say why there is no room for a newcomer, if so."""
        if self._used_bytes() >= self._most_bytes * (1 - _ROOM_FOR_REGULARS):
            return f"{self.path} is near its limit of {self._most_bytes // MEGABYTE} MB"
        if shutil.disk_usage(self.path).free < _LEAST_FREE_DISK:
            return "the disk is nearly full"
        return ""

    def flush(self) -> None:
        """Move the log into the file, and wait for the disk. Any thread may call it."""
        try:
            with closing(self._connect()) as connection:
                connection.execute("PRAGMA wal_checkpoint(PASSIVE)")
        except (OSError, ValueError, sqlite3.Error) as error:
            log.warning("Cannot write %s: %s", self.path, error)

    def close(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None

    def _used_bytes(self) -> int:
        pages = self.value("PRAGMA page_count") - self.value("PRAGMA freelist_count")
        return int(pages * self.value("PRAGMA page_size"))

    def _connect(self) -> sqlite3.Connection:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        connection = sqlite3.connect(self.path, _BUSY_SECONDS, isolation_level=None)
        try:
            for setting in (
                "journal_mode = WAL",
                "synchronous = NORMAL",
                f"wal_autocheckpoint = {_LONGEST_LOG}",
                f"journal_size_limit = {4 * MEGABYTE}",
                "foreign_keys = ON",
            ):
                connection.execute(f"PRAGMA {setting}")
            _migrate(connection)
        except BaseException:
            connection.close()
            raise
        return connection


def _migrate(connection: sqlite3.Connection) -> None:
    """Bring the schema up to date, one version at a time. Raises ValueError if it is newer."""

    def version() -> int:
        return int(connection.execute("PRAGMA user_version").fetchone()[0])

    if version() > len(_MIGRATIONS):
        raise ValueError("it is from a newer termcast")
    if version() < len(_MIGRATIONS):
        connection.execute("BEGIN IMMEDIATE")
        for migration in _MIGRATIONS[version() :]:  # again, as another server may have done it
            for statement in migration:
                connection.execute(statement)
        connection.execute(f"PRAGMA user_version = {len(_MIGRATIONS)}")
        connection.execute("COMMIT")

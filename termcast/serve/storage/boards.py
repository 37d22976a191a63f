"""The leaderboards: each key's best entry on each, and the replays of the top runs."""

import unicodedata
import zlib
from datetime import date, timedelta
from typing import NamedTuple

from termcast.formats.envelope import UnusableFileError, seal, unseal
from termcast.formats.runs import RECORDING_VERSION, Recording, RunResult
from termcast.serve.log import log
from termcast.serve.storage.database import Database

TOP = 10  # the entries that a board shows, and whose replays are kept

_RANK = "minus_depth, minus_score, ticks"
_ENTRIES = """
    SELECT id, name, -minus_depth, -minus_score, ticks
    FROM entries LEFT JOIN visitors USING (key)"""


def daily_board(day: str) -> str:
    return f"daily/{day}"


def endless_board(difficulty: str) -> str:
    return f"endless/{difficulty}"


def level_board(level: str, difficulty: str) -> str:
    return f"level/{level}/{difficulty}"


def day_before(day: str) -> str:
    return str(date.fromisoformat(day) - timedelta(days=1))


class Entry(NamedTuple):
    """A line of a board. The deepest is best, then the highest score, and then the quickest."""

    id: int
    name: str | None  # None until its owner has confirmed one
    depth: int
    score: int
    ticks: int


class Boards:
    """Every board in the database. An entry is listed only once its owner has a name."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def top(self, board: str, count: int = TOP) -> list[Entry]:
        sql = f"{_ENTRIES} WHERE board = ? AND is_listed = 1 ORDER BY {_RANK}, id LIMIT ?"
        return [Entry(*row) for row in self._database.query(sql, board, count)]

    def entry_of(self, board: str, key: str) -> Entry | None:
        rows = self._database.query(f"{_ENTRIES} WHERE board = ? AND key = ?", board, key)
        return Entry(*rows[0]) if rows else None

    def place_of(self, board: str, entry: Entry) -> int:
        """Give an entry's place among those that are listed. Of two equals, the older is ahead."""
        ahead = self._database.value(
            f"SELECT count(*) FROM entries WHERE board = ? AND is_listed = 1"
            f" AND ({_RANK}, id) < (?, ?, ?, ?)",
            board,
            *(-entry.depth, -entry.score, entry.ticks, entry.id),
        )
        return int(ahead) + 1

    def size_of(self, board: str) -> int:
        sql = "SELECT count(*) FROM entries WHERE board = ? AND is_listed = 1"
        return int(self._database.value(sql, board))

    def add(
        self, board: str, key: str, ticks: int, depth: int = 0, score: int = 0, only_try: str = ""
    ) -> Entry | None:
        """Enter a result, unless the key has a better one.

        With `only_try`, a run's id, the key's first run stands, and only it can change its entry.
        """
        with self._database.transaction():
            if old := self.entry_of(board, key):
                owner = self._database.value("SELECT only_try FROM entries WHERE id = ?", old.id)
                is_better = (depth, score, -ticks) > (old.depth, old.score, -old.ticks)
                if not (owner == only_try if only_try else is_better):
                    return None
                self.remove(old)
            self._database.query(
                f"INSERT INTO entries (board, key, is_listed, only_try, {_RANK})"
                " VALUES (?, ?, ?, ?, ?, ?, ?)",
                *(board, key, self.name_of(key) is not None, only_try, -depth, -score, ticks),
            )
            return self.entry_of(board, key)

    def add_run(
        self, board: str, key: str, result: RunResult, recording: Recording | None, today: str
    ) -> Entry | None:
        """Enter a run that has ended, and keep its replay if it is near the top."""
        with self._database.transaction():
            only_try = result.id if result.day else ""
            entry = self.add(board, key, result.ticks, result.depth, result.score, only_try)
            if entry and recording and self.place_of(board, entry) <= TOP:
                contents = {"result": result._asdict(), "recording": recording.store()}
                packed = zlib.compress(seal(contents, RECORDING_VERSION), level=1)
                self._database.query("INSERT INTO replays VALUES (?, ?)", entry.id, packed)
                self._drop_old_replays(board, today)
            return entry

    def replay_of(self, entry: Entry) -> tuple[RunResult, Recording] | None:
        packed = self._database.value("SELECT contents FROM replays WHERE entry = ?", entry.id)
        if packed is None:
            return None
        try:
            contents, _ = unseal(zlib.decompress(packed), RECORDING_VERSION)
        except (UnusableFileError, zlib.error) as error:
            log.warning("The replay of %s cannot be read: %s", entry.name, error)
            return None
        return RunResult(**contents["result"]), Recording.restore(contents["recording"])

    def remove(self, entry: Entry) -> None:
        self._database.query("DELETE FROM entries WHERE id = ?", entry.id)

    def name_of(self, key: str) -> str | None:
        name: str | None = self._database.value("SELECT name FROM visitors WHERE key = ?", key)
        return name

    def is_taken(self, name: str, but_by: str) -> bool:
        """Has another key this name, in any case or width?"""
        sql = "SELECT 1 FROM visitors WHERE folded_name = ? AND key != ?"
        return bool(self._database.query(sql, _folded(name), but_by))

    def set_name(self, key: str, name: str) -> bool:
        """Give a key its name, which lists its entries. False if the name is taken."""
        with self._database.transaction():
            if self.is_taken(name, but_by=key):
                return False
            self._database.query(
                "INSERT INTO visitors (key, name, folded_name) VALUES (?, ?, ?) ON CONFLICT (key)"
                " DO UPDATE SET name = excluded.name, folded_name = excluded.folded_name",
                *(key, name, _folded(name)),
            )
            self._database.query("UPDATE entries SET is_listed = 1 WHERE key = ?", key)
        return True

    def _drop_old_replays(self, board: str, today: str) -> None:
        """Drop the replays that no board shows now: beaten runs, and Dailies before yesterday."""
        top = self.top(board)
        last = top[-1] if len(top) == TOP else None
        rows = self._database.query(
            f"SELECT id, board, {_RANK} FROM replays CROSS JOIN entries ON entry = id"
        )
        for number, its_board, *rank in rows:
            is_old = daily_board("") < its_board < daily_board(day_before(today))
            is_beaten = (
                its_board == board
                and last is not None
                and (*rank, number) > (-last.depth, -last.score, last.ticks, last.id)
            )
            if is_old or is_beaten:
                self._database.query("DELETE FROM replays WHERE entry = ?", number)
                log.info("Dropped a replay that is no longer shown on the board %s", its_board)


def _folded(name: str) -> str:
    """Give a name as it is compared: without case, width, spaces or invisible joiners."""
    plain = unicodedata.normalize("NFKC", name).casefold()
    return "".join(char for char in plain if char.isprintable() and not char.isspace())

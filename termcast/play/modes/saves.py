"""The save of one course: its playthrough, and the checkpoint that a death goes back to."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from termcast.formats import save
from termcast.formats.envelope import Data
from termcast.game.progression import Playthrough
from termcast.play.modes.courses import Course
from termcast.play.storage.stored_file import StoredFile, data_path


@dataclass
class SavedGame:
    playthrough: Playthrough
    checkpoint: Data | None = None  # a stored playthrough
    next_difficulty: str | None = None  # chosen during this level


class SaveSlot:
    def __init__(self, course: Course, warn: Callable[[str], None]) -> None:
        self.course, self._warn = course, warn
        self._file = StoredFile(data_path(course.name), save.VERSION, "the save", warn)
        self._saved: tuple[int, str | None] | None = None  # what tells one moment from another
        self._unsaved: SavedGame | None = None  # as on a full disk
        self.was_won = False  # by the game in the file, when it was last read

    @property
    def saved_at(self) -> float:
        """0 if never."""
        with suppress(OSError):
            return float("inf") if self._unsaved else self._file.path.stat().st_mtime
        return 0

    def load(self) -> SavedGame | None:
        """The saved game, unless it is over."""
        self._saved = None
        return self._unsaved or self._file.load(self._restore)

    def save(self, game: SavedGame) -> None:
        playthrough = game.playthrough
        moment = playthrough.ticks, game.next_difficulty
        if self._saved == moment and not playthrough.finished:
            return
        notes = self.course.notes(playthrough.levels)
        notes |= {"checkpoint": game.checkpoint, "next_difficulty": game.next_difficulty}
        is_safe = self._file.save(save.store(playthrough) | notes)
        self._saved = moment if is_safe else None
        self._unsaved = None if is_safe or playthrough.finished else game

    def _restore(self, data: Data, version: int) -> SavedGame | None:
        data = save.migrated(data, version)
        self.was_won = data["finished"]
        if self.was_won:
            return None
        playthrough, is_exact = save.restore(data, self.course.levels_of(data))
        if not is_exact:
            self._warn("This level has changed since it was saved, so it starts again")
        checkpoint = data["checkpoint"] if is_exact else None
        return SavedGame(playthrough, checkpoint, data.get("next_difficulty"))


def latest_in(slots: list[SaveSlot]) -> tuple[SaveSlot, SavedGame] | None:
    for slot in sorted(slots, key=lambda slot: -slot.saved_at):
        if slot.saved_at and (game := slot.load()):
            return slot, game
    return None

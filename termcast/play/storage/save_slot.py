"""The save of one mode: its playthrough, and the checkpoint that a death goes back to."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from termcast.errors import UsageError
from termcast.formats import save
from termcast.formats.envelope import Data
from termcast.formats.runs import Run
from termcast.formats.save_migrations import migrated
from termcast.game.progression import LevelSource, Playthrough
from termcast.play.storage.stored_file import StoredFile

_Read = TypeVar("_Read")


@dataclass
class SavedGame:
    """Everything that Continue brings back."""

    playthrough: Playthrough
    checkpoint: Data | None = None  # a stored playthrough
    next_difficulty: str | None = None  # chosen during this level
    run: Run | None = None  # in a mode with one life


class SaveSummary(NamedTuple):
    """What can be told of a save without loading any level."""

    title: str  # of its level
    is_finished: bool
    origin: Data  # holds what `LevelSource.origin` gave


class SaveSlot:
    """One save file. If the disk will not take a save, the slot keeps it in memory."""

    def __init__(self, file: StoredFile, warn: Callable[[str], None]) -> None:
        self._file = file
        self._warn = warn
        self._unsaved: Data | None = None

    @property
    def saved_at(self) -> float:
        """The time of the last save, or 0 if there is none."""
        return float("inf") if self._unsaved else self._file.saved_at

    def summary(self) -> SaveSummary | None:
        """Read the save's summary. From then on, a game of this process may replace the save."""
        return self._read(lambda data: SaveSummary(data["title"], data["finished"], data))

    def load(self, levels_of: Callable[[Data], LevelSource]) -> SavedGame | None:
        """Load the saved game, unless it is over or its level cannot be had today."""
        try:
            return self._read(lambda data: self._restore(data, levels_of))
        except save.MissingLevelError as error:
            self._warn(f"The save is kept, but cannot go on: {error}")
            return None

    def save(self, game: SavedGame) -> bool:
        """Save the game, and say whether it reached the store."""
        data = save.store(game.playthrough) | {
            "title": game.playthrough.world.level.title,
            "checkpoint": game.checkpoint,
            "next_difficulty": game.next_difficulty,
            "run": game.run and game.run.store(),
        }
        self._unsaved = None if self._file.save(data) else data
        return not self._unsaved

    @property
    def was_erased(self) -> bool:
        """Has the save gone since this process read or wrote it?"""
        return self._file.was_deleted

    def erase(self, run: Run) -> None:
        """Delete the save if it is of this run, whoever wrote it. It works on a full disk."""
        self._unsaved = None
        if self._read(lambda data: data["run"] and data["run"]["id"]) == run.id:
            self._file.delete()

    def _read(self, parse: Callable[[Data], _Read]) -> _Read | None:
        if self._unsaved:
            return parse(self._unsaved)
        return self._file.load(lambda data, version: parse(migrated(data, version)))

    def _restore(self, data: Data, levels_of: Callable[[Data], LevelSource]) -> SavedGame | None:
        if data["finished"]:
            return None
        try:
            playthrough, is_exact = save.restore(data, levels_of(data))
        except UsageError as error:  # a map is missing or broken, which is no fault of the save
            raise save.MissingLevelError(error) from None
        run = data["run"] and Run.restore(data["run"])
        game = SavedGame(playthrough, data["checkpoint"], data["next_difficulty"], run)
        if not is_exact:
            self._warn("This level has changed since it was saved, so it starts again")
            game.checkpoint = None
            if run:
                run.recording = None
        return game

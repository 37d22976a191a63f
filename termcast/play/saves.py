"""The campaign's save file, which any number of games may be reaching for at once."""

import fcntl
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from platformdirs import user_data_path

from termcast.files import TooLargeError, read_file, reason, write_atomically
from termcast.formats.save import Data, UnusableSaveError, restore, seal, store, unseal
from termcast.game.progression import Levels, Playthrough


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
        except TooLargeError:
            raise UnusableSaveError("is damaged") from None
        return None if self._known is None else unseal(self._known)

    def write(self, game: Data) -> None:
        """Raises OSError or SupersededError."""
        with self._locked():
            try:
                if self._contents() not in (self._known, None):
                    raise SupersededError
            except ValueError:
                raise SupersededError from None
            data = seal(game)
            write_atomically(self.path, data)
            self._known = data

    def write_aside(self, game: Data) -> Path:
        """To a file that is this game's own until it next reads the save."""
        with self._locked():
            self._aside = self._aside or self._unused_name("superseded")
            write_atomically(self._aside, seal(game))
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


class CampaignSaves:
    """Saves a campaign and loads it again, and tells the player when it cannot."""

    def __init__(self, file: SaveFile, levels: Levels, warn: Callable[[str], None]) -> None:
        self._file, self._levels, self._warn = file, levels, warn
        self._saved_ticks: int | None = None

    def load(self) -> Playthrough | None:
        """The saved game, if it is still to be won. One that cannot be used is kept aside."""
        self._saved_ticks = None
        try:
            try:
                return self._load()
            except UnusableSaveError as error:
                self._warn(f"The save {error}. It is kept as {self._file.keep_aside()}")
        except OSError as error:
            self._warn(f"Could not load the save: {reason(error)}")
        return None

    def save(self, playthrough: Playthrough) -> bool:
        """Is the game now on disk, as the save or beside it?"""
        if self._saved_ticks == playthrough.ticks:
            return True
        data = store(playthrough)
        try:
            try:
                self._file.write(data)
            except SupersededError:
                aside = self._file.write_aside(data)
                self._warn(f"Another game has saved since. This one is in {aside}")
        except OSError as error:
            self._warn(f"Could not save: {reason(error)}")
            return False
        self._saved_ticks = playthrough.ticks
        return True

    def _load(self) -> Playthrough | None:
        if (data := self._file.read()) is None or data.get("finished"):
            return None
        playthrough, is_exact = restore(data, self._levels)
        if not is_exact:
            self._warn("This level has changed since it was saved, so it starts again")
        return playthrough

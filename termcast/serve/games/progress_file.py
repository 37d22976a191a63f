"""Keeps a co-op game's progress, in one file for each port and mode."""

from termcast.formats import progress
from termcast.formats.envelope import Data
from termcast.game.coop import Coop, Progress
from termcast.play.modes.mode_table import Mode
from termcast.play.storage.stored_file import StoredFile
from termcast.play.storage.stores import data_store
from termcast.serve.log import log, warn


class ProgressFile:
    """Follows a co-op game, and stores its progress whenever that changes."""

    def __init__(self, coop: Coop, mode: Mode, port: int) -> None:
        """Open the file, and have the game go on from where the file left it."""
        self._coop = coop
        self._mode = mode
        store = data_store()
        name = f"server/{port}-{mode.name.replace('/', '-')}"
        self._file = StoredFile(store, name, progress.VERSION, "the co-op progress", warn)
        if found := self._file.load(self._restore):
            coop.resume(found)
            path = store.describe(self._file.name)
            log.info("Going on from %s, as kept in %s", found.level.title, path)
        self._kept = coop.progress

    def keep_up(self) -> None:
        """Store the progress if it has changed, unless an admin has led the game elsewhere."""
        now = self._coop.progress
        if now is not self._kept and not self._coop.is_on_a_detour:
            self._file.save(progress.store(now))
        self._kept = now

    def _restore(self, data: Data, version: int) -> Progress:
        return progress.restore(data, self._mode.saved_levels(data))

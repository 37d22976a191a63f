"""One player's saves, records and settings, wherever they are kept."""

from collections.abc import Callable
from contextlib import suppress

from platformdirs import user_config_path, user_state_path

from termcast.files import reason
from termcast.formats import records, save_migrations
from termcast.formats.envelope import Data
from termcast.formats.records import Records
from termcast.formats.runs import RECORDING_VERSION, Recording, RunResult
from termcast.play.settings import Preferences
from termcast.play.storage import config_file
from termcast.play.storage.save_slot import SaveSlot
from termcast.play.storage.stored_file import StoredFile
from termcast.play.storage.stores import FolderStore, Store, data_store


class Profile:
    """All that is kept for one player. A game is handed one, and touches no other file."""

    def __init__(self, data: Store, config: Store | None = None, state: Store | None = None):
        """Keep saves and records in `data`, settings in `config`, and tips told in `state`."""
        self.data = data
        self.config = config or data
        self.warnings: list[str] = []  # that the player must not miss
        self._state = state or data
        self._slots: dict[str, SaveSlot] = {}
        self._records = StoredFile(data, "records", records.VERSION, "the records file", self.warn)

    @classmethod
    def local(cls) -> "Profile":
        """Give the profile of the user who runs this process."""
        config = FolderStore(user_config_path("termcast"))
        return cls(data_store(), config, FolderStore(user_state_path("termcast")))

    def warn(self, text: str) -> None:
        """Note something that the player must be told, unless they have been."""
        if text not in self.warnings:
            self.warnings.append(text)

    def slot(self, name: str) -> SaveSlot:
        """Give the save slot of the mode with this name."""
        if name not in self._slots:
            file = StoredFile(self.data, name, save_migrations.VERSION, "the save", self.warn)
            self._slots[name] = SaveSlot(file, self.warn)
        return self._slots[name]

    def records(self) -> Records:
        return self._records.load(lambda data, _: records.restore(data)) or Records()

    def note_record(self, change: Callable[[Records], None]) -> None:
        """Change the records, without losing what another game has added meanwhile."""

        def changed(data: Data | None) -> Data:
            change(book := records.restore(data) if data else Records())
            return records.store(book)

        self._records.amend(changed)

    def keep_run(self, result: RunResult, recording: Recording | None) -> None:
        """Add a run to the records, and delete the recording of any run that it pushes out."""
        if recording:
            self._recording_file(result).save(recording.store())
        before = self.records().runs
        self.note_record(lambda book: book.add_run(result))
        after = self.records().runs
        for run in before:
            if run not in after:
                self._recording_file(run).delete()

    def recording_of(self, run: RunResult) -> Recording | None:
        return self._recording_file(run).load(lambda data, _: Recording.restore(data))

    def preferences(self, usual: Preferences | None = None) -> Preferences:
        """Read the settings. Raises UsageError, which names the line or the setting at fault."""
        return config_file.read_preferences(self.config, self.warn, usual or Preferences())

    def store_preference(self, name: str, value: object) -> None:
        try:
            config_file.store_preference(self.config, name, value)
        except (OSError, ValueError) as error:
            self.warn(f"Could not store the setting: {reason(error)}")

    def is_first_time(self, topic: str) -> bool:
        """Has the player yet to be told of a topic? Asking marks it as told."""
        marker = f"told-{topic}"
        if self._state.written_at(marker):
            return False
        with suppress(OSError):
            self._state.write(marker, b"")
        return True

    def _recording_file(self, run: RunResult) -> StoredFile:
        name = f"runs/{run.id}"
        return StoredFile(self.data, name, RECORDING_VERSION, "the run's recording", self.warn)

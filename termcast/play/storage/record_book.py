"""The records file, which every game adds to."""

from collections.abc import Callable

from termcast.formats import records
from termcast.formats.envelope import Data
from termcast.formats.records import Records
from termcast.play.storage.stored_file import StoredFile, data_path


class RecordBook:
    def __init__(self, warn: Callable[[str], None]) -> None:
        self._file = StoredFile(data_path("records"), records.VERSION, "the records file", warn)

    def read(self) -> Records:
        return self._file.load(lambda data, _: records.restore(data)) or Records()

    def note(self, change: Callable[[Records], None]) -> None:
        def changed(data: Data | None) -> Data:
            change(book := records.restore(data) if data else Records())
            return records.store(book)

        self._file.amend(changed)

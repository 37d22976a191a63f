"""A profile loses nothing when its store fails for a moment."""

import errno

from termcast.play.storage.profile import Profile
from termcast.play.storage.stores import MemoryStore


class FlakyStore(MemoryStore):
    failures_due = 0

    def read(self, name):
        if self.failures_due:
            self.failures_due -= 1
            raise OSError(errno.EIO, "Input/output error")
        return super().read(name)


def test_records_that_could_not_be_read_once_are_not_started_afresh():
    store = FlakyStore()
    profile = Profile(store)
    profile.note_record(lambda records: records.reach("first"))
    store.failures_due = 1
    profile.note_record(lambda records: records.reach("second"))
    assert list(profile.records().levels) == ["first", "second"]

"""Who has been banned. The list is in one file, for all of a host's servers."""

from collections.abc import Callable

from termcast.formats.envelope import Data
from termcast.play.storage.stored_file import StoredFile
from termcast.play.storage.stores import data_store
from termcast.serve.client import Login
from termcast.serve.log import warn

_VERSION = 1


class Bans:
    """Each ban has a name, a key or None, and an origin."""

    def __init__(self) -> None:
        self._file = StoredFile(data_store(), "server/bans", _VERSION, "the list of bans", warn)
        self._bans: list[Data] = self._file.load(lambda data, _: list(data["bans"])) or []

    def bars(self, key: str | None, origin: str, is_listed: bool) -> bool:
        """A ban on a key also bars those from its address who have none, since ssh would just try
        again without it. A ban with no key bars all from its address whose keys are not listed.
        """
        return any(
            ban["key"] == key if key and ban["key"] else ban["origin"] == origin and not is_listed
            for ban in self._bans
        )

    def add(self, name: str, login: Login) -> None:
        ban = {"name": name, "key": login.key, "origin": login.origin}
        self._change(lambda bans: [*bans, ban])

    def lift(self, name: str) -> bool:
        """Was anyone banned under that name?"""
        before = list(self._bans)
        self._change(lambda bans: [ban for ban in bans if ban["name"].lower() != name.lower()])
        return any(ban not in self._bans for ban in before)

    def _change(self, change: Callable[[list[Data]], list[Data]]) -> None:
        """Another server may have added to the file. On a full disk, the change still holds."""
        own = self._bans = change(self._bans)

        def changed(data: Data | None) -> Data:
            self._bans = change(data["bans"]) if data else own
            return {"bans": self._bans}

        self._file.amend(changed)

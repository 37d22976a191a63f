"""Notices when a map or a file that it names is saved."""

from termcast.disk import Stamps, stamp

POLL_SECONDS = 0.1


class Watch:
    """Looks paths up afresh each time, so it follows editors that save by renaming."""

    def __init__(self, files: Stamps) -> None:
        self._checked = self._seen = files

    def saved(self) -> bool:
        """Have the files changed, and then stayed still since the last call?"""
        before, self._seen = self._seen, {path: stamp(path) for path in self._checked}
        return self._checked != self._seen == before

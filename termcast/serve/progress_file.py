"""Keeps a co-op game's progress, in one file for each port and course."""

from termcast.formats import progress
from termcast.formats.envelope import Data
from termcast.game.coop import Coop, Progress
from termcast.play.modes.courses import Course, EndlessCourse
from termcast.play.storage.stored_file import StoredFile, data_path
from termcast.serve.log import log, warn


class ProgressFile:
    def __init__(self, coop: Coop, course: Course, port: int) -> None:
        """The game goes on from where the file left it."""
        self._coop, self._course = coop, course
        path = data_path(f"server/{port}-{course.name.replace('/', '-')}")
        self._file = StoredFile(path, progress.VERSION, "the co-op progress", warn)
        if found := self._file.load(self._restore):
            coop.resume(found)
            log.info("Going on from %s, as kept in %s", found.level.title, path)
        self._kept = coop.progress

    def keep_up(self) -> None:
        """A level that an admin has brought in from elsewhere is no part of the course."""
        if (now := self._coop.progress) is not self._kept and self._course.holds(now.route):
            self._file.save(progress.store(now) | self._course.notes(now.route.levels))
        self._kept = now

    def _restore(self, data: Data, version: int) -> Progress:
        is_endless = isinstance(self._course, EndlessCourse)
        return progress.restore(data, self._course.levels_of(data), is_endless)

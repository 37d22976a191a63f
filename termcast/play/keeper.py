"""Saves a campaign and loads it again, and says so when it cannot."""

import base64
import zlib
from collections.abc import Callable

import numpy as np

from termcast.disk import reason
from termcast.game.journey import Journey, Levels
from termcast.game.storage import Data, restore, store
from termcast.play.saves import SaveFile, SupersededError, UnusableSaveError
from termcast.render.hud.automap import Automap


class Keeper:
    def __init__(self, file: SaveFile, levels: Levels, warn: Callable[[str], None]) -> None:
        self._file, self._levels, self._warn = file, levels, warn
        self._saved_ticks: int | None = None

    def load(self) -> tuple[Journey, Automap] | None:
        """The saved game, if it is still to be won. One that cannot be used is kept aside."""
        self._saved_ticks = None
        try:
            try:
                data = self._file.read()
                return None if data is None or data["finished"] else self._restore(data)
            except (
                UnusableSaveError,
                KeyError,
                TypeError,
                ValueError,
                AttributeError,
                zlib.error,
            ) as error:
                problem = (
                    error if isinstance(error, UnusableSaveError) else "does not fit this campaign"
                )
                self._warn(f"The save {problem}. It is kept as {self._file.keep_aside()}")
        except OSError as error:
            self._warn(f"Could not load the save: {reason(error)}")
        return None

    def save(self, journey: Journey, automap: Automap) -> bool:
        """Is the game now on disk, as the save or beside it?"""
        if self._saved_ticks == journey.ticks:
            return True
        seen = automap.seen if automap.level is journey.world.level else np.empty(0, np.bool_)
        data = store(journey) | {
            "explored": base64.b64encode(zlib.compress(seen.tobytes())).decode()
        }
        try:
            try:
                self._file.write(data)
            except SupersededError:
                self._warn(
                    f"Another game has saved since. This one is in {self._file.write_aside(data)}"
                )
            self._saved_ticks = journey.ticks
        except OSError as error:
            self._warn(f"Could not save: {reason(error)}")
        return self._saved_ticks == journey.ticks

    def _restore(self, data: Data) -> tuple[Journey, Automap]:
        journey, exact = restore(data, self._levels)
        automap = Automap(journey.world.level)
        if not exact:
            self._warn("This level has changed since it was saved, so it starts again")
        elif seen := zlib.decompress(base64.b64decode(data["explored"])):
            automap.seen[:] = np.frombuffer(seen, np.bool_)
        return journey, automap

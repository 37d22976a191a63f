"""Endless and Daily on a server, where the loader has each level ready before it is needed."""

import random
import socket
from collections import deque
from dataclasses import replace

from termcast.formats.envelope import Data
from termcast.generate import generate
from termcast.level.model import Level
from termcast.play.modes.descent import Descent, depth_of, read_level, today
from termcast.play.modes.mode_table import Mode
from termcast.serve.ipc import Channel
from termcast.serve.log import log
from termcast.serve.tasks import start_task
from termcast.serve.visits.loader import Loader, SharedArt

_SPARE_SEEDS = 4
_SAMPLE_DEPTHS = 1, 2, 3, 4, 6, 8, 12, 16


def sample_levels() -> list[Level]:
    """Generate a few levels, which between them have most of the art that any will need."""
    return [Descent(seed=depth, depth=depth).first for depth in _SAMPLE_DEPTHS]


class _Order:
    """One level that the loader has been asked for."""

    def __init__(self, loader: Loader, seed: int, depth: int) -> None:
        self.seed = seed
        self.depth = depth
        self.text = ""  # until it has come
        self.packed = b""
        start_task(self._fetch(loader))

    async def _fetch(self, loader: Loader) -> None:
        self.text, self.packed = await loader.load(self.seed, self.depth)


class _LevelsAhead:
    """Gives one descent its levels, ordering each a depth ahead. One that is late is made here."""

    def __init__(self, loader: Loader, art: SharedArt, order: _Order) -> None:
        self._loader = loader
        self._art = art
        self._order = order

    def text_of(self, seed: int, depth: int) -> str:
        return (depth == self._order.depth and self._order.text) or generate(seed, depth)

    def read(self, depth: int, text: str) -> Level:
        order = self._order
        self._order = _Order(self._loader, order.seed, depth + 1)
        return self._art.unpack(order.packed) if text is order.text else read_level(depth, text)


class Descents:
    """Starts one worker's descents, and keeps the first levels of the next few ready."""

    def __init__(self, to_loader: socket.socket, art: SharedArt) -> None:
        channel = Channel(to_loader, None, lambda: log.warning("A worker's loader has died"))
        self._loader: Loader = channel.peer(Loader)
        self._art = art
        self._spares = deque(self._new_spare() for _ in range(_SPARE_SEEDS))
        self._daily = _Order(self._loader, _todays_seed(), 1)

    def adapted(self, mode: Mode) -> Mode:
        """Give a mode that takes its generated levels from here, if it has any."""
        if not mode.has_one_life:
            return mode
        new_levels = self._new_daily if mode.is_daily else self._new_endless
        return replace(mode, new_levels=new_levels, saved_levels=self._saved)

    def _new_endless(self, _: int | None) -> Descent:
        self._spares.append(self._new_spare())
        return self._start(self._spares.popleft())

    def _new_daily(self, _: int | None) -> Descent:
        if self._daily.seed != (seed := _todays_seed()):
            self._daily = _Order(self._loader, seed, 1)
        return self._start(self._daily)

    def _saved(self, saved: Data) -> Descent:
        descent = Descent.from_origin(saved)
        following = _Order(self._loader, descent.seed, depth_of(descent.first) + 1)
        ahead = _LevelsAhead(self._loader, self._art, following)
        descent.maps = ahead.text_of
        descent.read = ahead.read
        return descent

    def _start(self, first: _Order) -> Descent:
        ahead = _LevelsAhead(self._loader, self._art, first)
        return Descent(first.seed, maps=ahead.text_of, read=ahead.read)

    def _new_spare(self) -> _Order:
        return _Order(self._loader, random.getrandbits(31), 1)


def _todays_seed() -> int:
    return int(today().replace("-", ""))

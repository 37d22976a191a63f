"""A process beside each worker, which generates and reads levels so that no frame waits for it."""

import asyncio
import io
import os
import pickle
import socket
from collections.abc import Callable, Iterable
from typing import cast

from termcast.art.sounds import Sound
from termcast.art.sprites import Bitmap, Sprite
from termcast.generate import generate
from termcast.level.model import Level
from termcast.play.modes.descent import read_level
from termcast.serve.ipc import Channel
from termcast.serve.log import start_log

_NICENESS = 5  # so that on a full core, the frames come first


class SharedArt:
    """The art of some levels. Once it is forked, a process can name a piece to another by id."""

    def __init__(self, levels: Iterable[Level]) -> None:
        self._pieces: dict[int, object] = {}
        _dump(list(levels), self._collect)

    def pack(self, level: Level) -> bytes:
        """Pickle a level, with only such art as the other process lacks."""
        return _dump(level, lambda thing: id(thing) if id(thing) in self._pieces else None)

    def unpack(self, packed: bytes) -> Level:
        pieces = self._pieces

        class Unpickler(pickle.Unpickler):
            def persistent_load(self, name: int) -> object:
                return pieces[name]

        return cast(Level, Unpickler(io.BytesIO(packed)).load())

    def _collect(self, thing: object) -> int | None:
        if isinstance(thing, Sprite | Bitmap | Sound):
            self._pieces[id(thing)] = thing
        return id(thing) if isinstance(thing, Bitmap | Sound) else None  # go on into a sprite


def _dump(value: object, name_of: Callable[[object], int | None]) -> bytes:
    """Pickle a value, with a name in place of each part that has one."""

    class Pickler(pickle.Pickler):
        def persistent_id(self, thing: object) -> int | None:
            return name_of(thing)

    Pickler(file := io.BytesIO()).dump(value)
    return file.getvalue()


class Loader:
    """Answers a worker's calls, in the loader's own process."""

    def __init__(self, art: SharedArt) -> None:
        self._art = art

    async def load(self, seed: int, depth: int) -> tuple[str, bytes]:
        """Generate a map, and give its text and its packed level."""
        text = generate(seed, depth)
        return text, self._art.pack(read_level(depth, text))


def fork_loader(art: SharedArt) -> socket.socket:
    """Start a loader, and give the socket to it. It ends when that is closed, and on no signal.

    Call it before this process has an event loop, while its signals are still blocked.
    """
    near, far = socket.socketpair()
    if os.fork():
        far.close()
        return near
    try:
        near.close()
        os.nice(_NICENESS)
        start_log()
        asyncio.run(_serve(far, art))
    finally:
        os._exit(0)


async def _serve(end: socket.socket, art: SharedArt) -> None:
    is_lost = asyncio.Event()
    Channel(end, Loader(art), on_lost=is_lost.set)
    await is_lost.wait()

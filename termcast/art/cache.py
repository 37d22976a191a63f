"""Decoded files, shared between maps and kept across reloads."""

from collections import deque
from collections.abc import Callable, Hashable
from pathlib import Path
from typing import TypeVar, cast
from weakref import WeakValueDictionary

from termcast.art.sounds import Sound
from termcast.art.sprites import Sprite

Art = TypeVar("Art", Sprite, Sound)

_SMALL_BYTES = 2**19

_in_use: WeakValueDictionary[Hashable, Sprite | Sound] = WeakValueDictionary()
_small: deque[Sprite | Sound] = deque(maxlen=256)  # these stay even when no map uses them


def decoded(read: Callable[[Path], Art], path: str, version: Hashable) -> Art:
    """Decode a file with `read`, unless this version of it is still in memory."""
    if (art := _in_use.get((read, path, version))) is None:
        art = _in_use[read, path, version] = read(Path(path))
        if art.nbytes <= _SMALL_BYTES:
            _small.append(art)
    return cast(Art, art)

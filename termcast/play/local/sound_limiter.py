"""Keeps sounds that overlap from clipping when the sound device adds them up.

A sound cannot be changed once it has started, so this limiter looks ahead. It keeps the sum of the
peaks of all that is playing, block by block into the future, and turns a new sound down if it would
take too much of the room that is left.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from termcast.arrays import Floats
from termcast.art.sounds import SAMPLE_RATE, Sound

_BLOCK = 441  # samples, which is 20 ms
_LATENESS = 3  # blocks, by which a sound may start after its time
_SHARE_OF_ROOM = 0.75  # that one sound may take, so that the next is never silenced


class Limiter:
    def __init__(self, ceiling: float) -> None:
        """Keep the sum under `ceiling`, where 1 is full scale."""
        self._ceiling = ceiling
        self._first_block = 0
        self._peaks: Floats = np.zeros((0, 2))  # (blocks from the first, ears)

    def admit(self, sound: Sound, gains: tuple[float, float], now: float) -> tuple[float, float]:
        """Count a sound as starting now, and return the gains at which it fits."""
        block = int(now * SAMPLE_RATE / _BLOCK)
        wanted = _envelope(sound)[:, None] * gains
        playing = self._peaks[block - self._first_block :]
        self._first_block = block
        self._peaks = np.pad(playing, ((0, max(0, len(wanted) - len(playing))), (0, 0)))
        room = _SHARE_OF_ROOM * (self._ceiling - self._peaks[: len(wanted)])
        scale = float(np.min(room / np.maximum(wanted, 1e-9), initial=1.0))
        self._peaks[: len(wanted)] += scale * wanted
        return scale * gains[0], scale * gains[1]


def _envelope(sound: Sound) -> Floats:
    """Return the loudest that a sound can be in each block, even if it starts late."""
    levels = np.abs(sound.samples.astype(np.int32))
    peaks = np.maximum.reduceat(levels, np.arange(0, len(levels), _BLOCK)) / 2**15
    return np.asarray(sliding_window_view(np.pad(peaks, _LATENESS), _LATENESS + 1).max(axis=1))

"""Spreads the light of a level's lamps over its floor, once, when the level is first drawn."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from termcast.arrays import enlarged
from termcast.level.model import Level
from termcast.level.symbol_types import BillboardType, WallType

BANDS = 4  # of light round a lamp

_STRAIGHT, _DIAGONAL = 5, 7  # what light loses over one step; their ratio makes pools round
_SYMBOL_BITS = 7


class Pools(NamedTuple):
    """The lamplight at each spot of a map."""

    band: NDArray[np.uint8]  # from 0 in the dark to BANDS beside a lamp
    lamp: NDArray[np.uint8]  # the symbol of the one that shines most brightly there


def lamps_of(level: Level) -> dict[int, WallType | BillboardType]:
    """List the types that shine, by the code of their symbol."""
    return {
        ord(symbol): kind
        for symbol, kind in level.legend.items()
        if isinstance(kind, WallType | BillboardType) and kind.light and len(symbol) == 1
    }


def spread_light(level: Level, fineness: int) -> Pools:
    """Pass light from spot to spot, so that walls cast shadows. A cell is `fineness` spots wide.

    This is a chamfer distance transform. A spot's number is how much reach its light has left, with
    the lamp's symbol in the low bits, so that the maximum carries both along.
    """
    reach = np.zeros(1 << _SYMBOL_BITS, np.int16)
    for code, kind in lamps_of(level).items():
        reach[code] = round(kind.light * fineness * _STRAIGHT) << _SYMBOL_BITS | code
    left = enlarged(reach[level.cells], fineness)
    is_open = enlarged(~level.where(WallType), fineness)
    straight_loss, diagonal_loss = _STRAIGHT << _SYMBOL_BITS, _DIAGONAL << _SYMBOL_BITS
    for _ in range(int(left.max()) // straight_loss):
        wide = np.pad(left, 1)
        sideways = np.maximum(wide[:, :-2], wide[:, 2:])
        straight = np.maximum(sideways[1:-1], np.maximum(wide[:-2, 1:-1], wide[2:, 1:-1]))
        diagonal = np.maximum(sideways[:-2], sideways[2:])
        arriving = np.maximum(straight - straight_loss, diagonal - diagonal_loss)
        left = np.maximum(left, arriving * is_open)
    left, lamp = np.divmod(left, 1 << _SYMBOL_BITS)
    per_band = 3 * fineness  # each is 0.6 of a cell wide
    band = np.minimum((left + per_band - 1) // per_band, BANDS)
    return Pools(band.astype(np.uint8), lamp.astype(np.uint8))

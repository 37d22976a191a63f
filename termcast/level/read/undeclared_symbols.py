"""What an undeclared symbol probably is, to judge by where it stands."""

import string
from collections.abc import Collection, Mapping
from typing import NamedTuple

import numpy as np

from termcast.arrays import distinct
from termcast.level.grid import SPAWNS, VOID, Cells, where
from termcast.level.symbol_types import SymbolType, WallType

GUESSES = {
    "WALL": "a wall",
    "DOOR": "a door",
    "BILLBOARD": "scenery that can be walked through",
    "COLLECTIBLE": "a pickup",
}

_ALPHABETS = string.digits, string.ascii_lowercase, string.punctuation


class Placement(NamedTuple):
    """How many of a symbol's cells are in each kind of place."""

    cells: int
    on_rim: int  # beside the void, or the edge
    in_runs: int  # between others of its kind
    in_doorways: int  # between two walls, with floor on both other sides
    in_niches: int  # with walls on three sides
    buried: int
    alone: int  # with no wall beside it
    by_spawn: int

    @property
    def about_the_floor(self) -> int:
        return self.cells - self.in_doorways - self.in_niches - self.buried

    @property
    def is_door(self) -> bool:
        return self.in_doorways >= max(1, 2 * self.about_the_floor, self.on_rim)


def count_placements(
    cells: Cells, symbols: Collection[str], types: Mapping[str, SymbolType]
) -> dict[str, Placement]:
    """Count where the cells of each of `symbols` stand. `types` are those of the other symbols."""
    if not symbols:
        return {}
    padded = np.pad(cells, 1, constant_values=VOID)
    at = np.flatnonzero(where(padded, symbols))
    stride = padded.shape[1]
    own = padded.take(at)
    near = padded.take(at + np.array([[-1], [1], [-stride], [stride]]))  # (4, cells)
    on_rim = (near == VOID).any(axis=0)
    is_same = near == own
    walls = [" ", "1", *(s for s, kind in types.items() if isinstance(kind, WallType))]
    is_wall = where(near, [*walls, *map(chr, distinct(own[on_rim]))]) & ~is_same
    sides = is_wall.sum(axis=0)
    # Of a double door, each half has a wall on one side and its twin on the other.
    west, east, north, south = is_wall | is_same
    is_doorway = (west == east) & (north == south) & (west != north)
    places = (
        np.ones_like(on_rim),
        on_rim,
        is_same.sum(axis=0) >= 2,
        is_doorway,
        sides == 3,
        sides == 4,
        sides == 0,
        where(near, SPAWNS).any(axis=0),
    )
    counts = np.array([np.bincount(own[place], minlength=128) for place in places])
    return {symbol: Placement(*counts[:, ord(symbol)].tolist()) for symbol in symbols}


def guess(symbol: str, placements: Mapping[str, Placement]) -> str:
    """Guess whether an undeclared symbol is a WALL, a DOOR or a BILLBOARD."""
    own = placements[symbol]
    alphabet = next((each for each in _ALPHABETS if symbol in each), "")
    is_a_walls_alphabet = sum(placements[s].on_rim > 0 for s in alphabet if s in placements) >= 2
    if own.by_spawn == 4 and not own.on_rim:  # as walls, they would entomb the player
        return "BILLBOARD"
    is_built = 3 * own.in_runs >= own.cells and (own.alone < own.cells or not symbol.isalpha())
    if is_a_walls_alphabet or is_built or own.buried == own.cells:
        return "WALL"
    if own.is_door:
        return "DOOR"
    # In a niche, a letter is more often a monster or a key, and anything else a wall picture.
    is_set_in_walls = not own.about_the_floor and not symbol.isalpha()
    return "WALL" if own.on_rim or is_set_in_walls else "BILLBOARD"

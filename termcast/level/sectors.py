"""A level's heights. Cells that look and move alike form a sector, as in DOOM."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import inf
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from termcast.arrays import Mask
from termcast.files import TooLargeError
from termcast.level.flood_fill import label_regions
from termcast.level.grid import VOID, Cells, where
from termcast.level.symbol_types import DoorType, SymbolType, WallType, ZoneType

PLAIN_SYMBOLS = ". "
PLAIN_ZONE = ZoneType()
STEP = 0.25  # the most that a body climbs
HEADROOM = 0.75  # a body's height
EYE = 0.5  # the height of its eye
MAX_LIFTS = 500

_SYMBOLS = 128
_ROUNDING = 1e-6  # so that 0.55 is a step above 0.3


class Opening(NamedTuple):
    """The air in a cell."""

    floor: float
    ceiling: float  # infinite under the sky

    @property
    def has_headroom(self) -> bool:
        return self.ceiling - self.floor >= HEADROOM - _ROUNDING

    def meets(self, other: "Opening") -> bool:
        """Can sound or a shot pass between this cell and the next?"""
        return max(self.floor, other.floor) < min(self.ceiling, other.ceiling)

    def leads_to(self, other: "Opening") -> bool:
        """Can a body walk from this cell into the next?"""
        room = min(self.ceiling, other.ceiling) - max(self.floor, other.floor)
        return other.floor - self.floor <= STEP + _ROUNDING and room >= HEADROOM - _ROUNDING


class Sector(NamedTuple):
    """Cells that look and move alike."""

    zone: ZoneType
    platform: int  # those with the same number share one floor: a zone's, or one lift's
    symbol: str  # of its wall or door, if it is one
    is_wall: bool
    has_sky: bool

    def opening(self, floor: float) -> Opening:
        """Give the air in the sector when its floor is at that height. A door is one cell tall."""
        ceiling = inf if self.has_sky else self.zone.top
        return Opening(floor, min(ceiling, floor + 1) if self.symbol else ceiling)

    @property
    def top(self) -> float:
        """The height of the sector's wall or roof, as seen from out of doors."""
        is_gate = self.has_sky and self.symbol and not self.is_wall
        return max(self.zone.top, self.zone.floor + 1) if is_gate else self.zone.top

    @property
    def openings(self) -> list[Opening]:
        """The air in the sector, at each height where its floor rests."""
        return [self.opening(floor) for floor in self.zone.floors]


@dataclass(frozen=True, eq=False)
class Sectors:
    """A level's sectors, and which of them each cell is in."""

    numbers: NDArray[np.uint16]  # for each cell of the CollisionGrid, an index into `all`
    all: list[Sector]

    @classmethod
    def of(
        cls,
        cells: Cells,
        overlay: Cells,
        types: Mapping[str, SymbolType],
        zones: Mapping[str, ZoneType],
        sealed: Mask,
        has_sky: bool,
    ) -> "Sectors":
        """Lay the zones over the grid, and group the cells. Raises TooLargeError."""
        rows, columns = np.minimum(cells.shape, overlay.shape)
        zone_cells = np.full_like(cells, VOID)
        zone_cells[:rows, :columns] = overlay[:rows, :columns]
        platforms, kinds = _platforms(zone_cells, zones)
        walls = where(cells, [" ", *(s for s, t in types.items() if isinstance(t, WallType))])
        doors = where(cells, (s for s, t in types.items() if isinstance(t, DoorType)))
        walls |= sealed
        symbols = np.where(walls | doors, cells, np.uint8(0))
        keys = (platforms * _SYMBOLS + symbols) * 2 + walls
        keys = np.pad(keys, 1, constant_values=VOID * 2 + 1).ravel()
        is_used = np.zeros(len(kinds) * _SYMBOLS * 2, np.bool_)
        is_used[keys] = True
        sectors = []
        for key in np.flatnonzero(is_used).tolist():
            platform, code = divmod(key // 2, _SYMBOLS)
            zone = kinds[platform]
            sky = zone.c == "SKY" or (has_sky and zone.c is None)
            sectors.append(Sector(zone, platform, chr(code).strip("\0"), bool(key % 2), sky))
        return cls((is_used.cumsum() - 1).astype(np.uint16)[keys], sectors)

    def at(self, cell: int) -> Sector:
        """Give the sector of a cell of the CollisionGrid."""
        return self.all[self.numbers.item(cell)]

    def by_cell(self, shape: tuple[int, ...]) -> NDArray[np.uint16]:
        """Give `numbers` in the map's own shape, with no border."""
        return self.numbers.reshape(shape[0] + 2, shape[1] + 2)[1:-1, 1:-1]

    @property
    def has_relief(self) -> bool:
        """Do the zones change who can walk or shoot where, and not only how the level looks?"""
        zones = (sector.zone for sector in self.all)
        return any(any(zone.floors) or zone.top < 1 or zone.damage for zone in zones)


def _platforms(
    zone_cells: Cells, zones: Mapping[str, ZoneType]
) -> tuple[NDArray[np.int32], list[ZoneType]]:
    """Give each cell's platform, and each platform's zone. Lifts that do not touch move apart."""
    kinds = [PLAIN_ZONE, *zones.values()]
    numbers = np.zeros(_SYMBOLS, np.int32)
    numbers[[ord(symbol) for symbol in zones]] = range(1, len(kinds))
    platforms = numbers[zone_cells]
    for symbol in (symbol for symbol, zone in zones.items() if zone.is_lift):
        regions, firsts = label_regions(zone_cells == ord(symbol))
        np.add(regions, len(kinds) - 1, out=platforms, where=regions > 0)
        if len(kinds) + len(firsts) > 1 + len(zones) + MAX_LIFTS:
            raise TooLargeError(f"it has over {MAX_LIFTS} lifts")
        kinds += [zones[symbol]] * len(firsts)
    return platforms, kinds

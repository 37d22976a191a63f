"""A read-only description of the level that is being played."""

from dataclasses import dataclass
from math import inf

import numpy as np

from termcast.arrays import Floats
from termcast.game.world import World
from termcast.level.sectors import PLAIN_ZONE
from termcast.level.symbol_types import WallType


@dataclass(frozen=True, eq=False)
class LevelInfo:
    """A level at one tick. Each of its grids is indexed by row and then by column."""

    title: str
    grid: tuple[str, ...]  # the map's symbols, with short rows filled out with spaces
    floor_heights: Floats  # with each lift and moving floor where it now is
    ceiling_heights: Floats  # infinite under the sky; for a wall, the height of its top


def describe_level(world: World) -> LevelInfo:
    level = world.level
    shape = level.cells.shape
    if sectors := level.sectors:
        moved = {platform: floor.height for platform, floor in world.floors.items()}
        numbers = sectors.by_cell(shape)
        floors = np.array([moved.get(s.platform, s.zone.floor) for s in sectors.all], float)[
            numbers
        ]
        ceilings = np.array([s.zone.top for s in sectors.all], float)[numbers]
        has_sky = np.array([s.has_sky for s in sectors.all])[numbers]
    else:
        floors = np.full(shape, PLAIN_ZONE.floor, float)
        ceilings = np.full(shape, PLAIN_ZONE.top, float)
        has_sky = np.full(shape, bool(level.settings.sky))
    ceilings[has_sky & ~level.where(WallType)] = inf
    floors.flags.writeable = ceilings.flags.writeable = False
    grid = tuple(row.tobytes().decode() for row in level.cells)
    return LevelInfo(level.title, grid, floors, ceilings)

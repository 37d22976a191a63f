"""Works out how brightly things are lit. Few steps keep neighbouring cells alike, to save bytes."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from termcast.arrays import Depths, Floats, Int32s, constant, enlarged
from termcast.level.model import Level
from termcast.level.sectors import PLAIN_ZONE
from termcast.level.symbol_types import BillboardType, WallType
from termcast.render.camera import POSITION_BITS, Camera, Lens
from termcast.render.pixels import BYTE, FULL_LIGHT, Pixels
from termcast.render.raycast import Hits

FACE_LIGHT = np.array([256, 224, 256, 224], np.uint32)  # a difference makes corners show
DARK_CEILING, DARK_FLOOR = np.uint32(36), np.uint32(72)  # of FULL_LIGHT, with few colours

_STEP = 8
_DARKEST = 120  # in the far distance
_DARKEST_SALIENT = 232  # monsters and items must show, however dark it is
_DEPTHS_PER_CELL, _DEPTHS = 4, 256
_GLOW_STEPS = 4
_FINE_MAP_CELLS = 256 * 256  # a map up to this size has its pools of light in quarter cells
_STRAIGHT, _DIAGONAL = 5, 7  # what light loses over one step; their ratio makes pools round


def _by_depth() -> Pixels:
    depths = np.arange(_DEPTHS) / _DEPTHS_PER_CELL
    falloff = 1 / (1 + np.maximum(depths - 2, 0) / 7)
    steps = np.round((_DARKEST + (FULL_LIGHT - _DARKEST) * falloff) / _STEP)
    return (steps * _STEP).astype(np.uint32)


_BY_DEPTH = _by_depth()


def _at_depth(depth: Floats | Depths) -> Pixels:
    return _BY_DEPTH.take((depth * _DEPTHS_PER_CELL).astype(np.intp), mode="clip")


@lru_cache(maxsize=24)
def _by_row(lens: Lens) -> Pixels:
    return _at_depth(lens.row_depths)[:, None].repeat(lens.width, axis=1)


class Lighting:
    """The light in one level, which falls off with depth and, in dark places, away from lamps."""

    def __init__(self, level: Level) -> None:
        bits = 2 if level.cells.size <= _FINE_MAP_CELLS else 0
        self._fineness = 1 << bits
        self._to_spots = constant(POSITION_BITS - bits, np.int32)
        self._stride = constant(level.cells.shape[1] << bits, np.int32)
        self._glow: Pixels | None = None  # of FULL_LIGHT, at each spot of the map
        sectors = level.sectors
        zones = [sector.zone for sector in sectors.all] if sectors else [PLAIN_ZONE]
        ambients = np.array([zone.light or level.settings.ambient for zone in zones])
        if ambients.min() < 1:
            levels = np.linspace(ambients * FULL_LIGHT, FULL_LIGHT, _GLOW_STEPS + 1).round()
            sector = enlarged(sectors.by_cell(level.cells.shape), self._fineness) if sectors else 0
            self._glow = levels.astype(np.uint32)[_glow_map(level, self._fineness), sector]

    def on_walls(self, camera: Camera, rays: Floats, hits: Hits) -> Pixels:
        light = _at_depth(hits.depth) * FACE_LIGHT[hits.face] >> BYTE
        if self._glow is None:
            return light
        eye = np.array((camera.x, camera.y))[:, None]
        spots = (rays * (hits.depth - 0.01) + eye) * self._fineness  # a wall's own cell is dark
        return self._dimmed(light, self._glow, spots.astype(np.int32))

    def on_ground(self, lens: Lens, points: Int32s) -> Pixels:
        if self._glow is None:
            return _by_row(lens).copy()
        return self._dimmed(_by_row(lens), self._glow, points >> self._to_spots)

    def on_pixels(self, depths: Depths, points: Int32s) -> Pixels:
        light = _at_depth(depths)
        if self._glow is None:
            return light
        return self._dimmed(light, self._glow, points >> self._to_spots)

    def on_thing(self, depth: float, x: float, y: float, salient: bool) -> int:
        light: int = _BY_DEPTH.item(min(int(depth * _DEPTHS_PER_CELL), _DEPTHS - 1))
        if self._glow is not None:
            rows, columns = self._glow.shape
            row, column = int(y * self._fineness) % rows, int(x * self._fineness) % columns
            light = light * self._glow.item(row, column) >> 8
        return max(light, _DARKEST_SALIENT) if salient else light

    def _dimmed(self, light: Pixels, glow: Pixels, spots: Int32s) -> Pixels:
        dimmed: Pixels = glow.take(spots[1] * self._stride + spots[0], mode="clip")
        dimmed *= light
        dimmed >>= BYTE
        return dimmed


def _glow_map(level: Level, fineness: int) -> NDArray[np.uint8]:
    """Spread lamplight from spot to spot, so that walls cast shadows. It is 0 to _GLOW_STEPS."""
    reach = np.zeros(128, np.int16)
    for symbol, kind in level.legend.items():
        if isinstance(kind, WallType | BillboardType):
            reach[ord(symbol)] = round(kind.light * fineness * _STRAIGHT)

    sources, is_open = (
        enlarged(reach[level.cells], fineness),
        enlarged(~level.where(WallType), fineness),
    )
    left = sources
    for _ in range(int(sources.max()) // _STRAIGHT):
        wide = np.pad(left, 1)
        sideways = np.maximum(wide[:, :-2], wide[:, 2:])
        straight = np.maximum(sideways[1:-1], np.maximum(wide[:-2, 1:-1], wide[2:, 1:-1]))
        diagonal = np.maximum(sideways[:-2], sideways[2:])
        left = np.maximum(left, np.maximum(straight - _STRAIGHT, diagonal - _DIAGONAL) * is_open)
    per_step = 3 * fineness  # each band is 0.6 of a cell wide
    return np.minimum((left + per_step - 1) // per_step, _GLOW_STEPS).astype(np.uint8)

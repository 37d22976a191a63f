"""How brightly things are lit. Few steps keep neighbouring cells alike, which saves bytes."""

import numpy as np
from numpy.typing import NDArray

from termcast.level.model import Level
from termcast.level.types import BillboardType, WallType
from termcast.render.camera import Camera
from termcast.render.floors import POSITION_BITS, Int32s
from termcast.render.pixels import FULL_LIGHT, Floats, Pixels
from termcast.render.rays import Hits

_STEP = 8
_DARKEST = 120  # in the far distance
_DARKEST_SALIENT = 232  # monsters and items must show, however dark it is
_FACE_LIGHT = np.array([8, 7, 8, 7], np.uint32)  # eighths; a difference makes corners show
_DEPTHS_PER_CELL = 4
_GLOW_STEPS = 4
_FINE_MAP_CELLS = 256 * 256  # a map up to this size has its pools of light in quarter cells
_STRAIGHT, _DIAGONAL = 5, 7  # what light loses over one step; their ratio makes pools round


def _by_depth() -> Pixels:
    depths = np.arange(64 * _DEPTHS_PER_CELL) / _DEPTHS_PER_CELL
    falloff = 1 / (1 + np.maximum(depths - 2, 0) / 7)
    steps = np.round((_DARKEST + (FULL_LIGHT - _DARKEST) * falloff) / _STEP)
    return (steps * _STEP).astype(np.uint32)


_BY_DEPTH = _by_depth()


def _at_depth(depth: Floats) -> Pixels:
    return _BY_DEPTH.take((depth * _DEPTHS_PER_CELL).astype(np.intp), mode="clip")


class Lighting:
    """Light falls off with depth, and where a level has little of its own, away from its lamps."""

    def __init__(self, level: Level) -> None:
        self._bits = 2 if level.cells.size <= _FINE_MAP_CELLS else 0
        ambient = level.settings.ambient
        self._glow = None if ambient == 1 else _glow_map(level, 1 << self._bits)
        levels = np.linspace(ambient * FULL_LIGHT, FULL_LIGHT, _GLOW_STEPS + 1)
        self._levels = levels.round().astype(np.uint32)

    def on_walls(self, camera: Camera, rays: Floats, hits: Hits) -> Pixels:
        light = _at_depth(hits.depth) * _FACE_LIGHT.take(hits.face) >> np.uint32(3)
        if self._glow is None:
            return light
        x, y = rays * (hits.depth - 0.01)
        return self._dimmed(light, *self._spots(x + camera.x, y + camera.y))

    def on_ground(self, camera: Camera, points: Int32s) -> Pixels:
        light = _at_depth(camera.lens.row_depths)[:, None]
        if self._glow is None:
            return light
        return self._dimmed(light, *(points >> POSITION_BITS - self._bits))

    def on_things(self, depth: Floats, x: Floats, y: Floats, salient: NDArray[np.bool_]) -> Pixels:
        light = _at_depth(depth)
        if self._glow is not None:
            light = self._dimmed(light, *self._spots(x, y))
        return np.maximum(light, salient * np.uint32(_DARKEST_SALIENT))

    def _spots(self, x: Floats, y: Floats) -> Int32s:
        return (np.array([x, y]) * (1 << self._bits)).astype(np.int32)

    def _dimmed(self, light: Pixels, x: Int32s, y: Int32s) -> Pixels:
        assert self._glow is not None
        glow = self._glow.take(y * np.int32(self._glow.shape[1]) + x, mode="clip")
        return light * self._levels.take(glow) >> np.uint32(8)


def _glow_map(level: Level, fineness: int) -> NDArray[np.uint8]:
    """From 0 to _GLOW_STEPS. Light spreads from spot to spot, so walls cast shadows."""
    reach = np.zeros(128, np.int16)
    for symbol, kind in level.legend.items():
        if isinstance(kind, WallType | BillboardType):
            reach[ord(symbol)] = round(kind.light * fineness * _STRAIGHT)

    def fine(cells: NDArray[np.generic]) -> NDArray[np.generic]:
        return cells.repeat(fineness, axis=0).repeat(fineness, axis=1)

    sources = np.asarray(fine(reach[level.cells]), np.int16)
    is_open = np.asarray(fine(~level.where(WallType)), np.bool_)
    left = sources
    for _ in range(int(sources.max()) // _STRAIGHT):
        wide = np.pad(left, 1)
        sideways = np.maximum(wide[:, :-2], wide[:, 2:])
        straight = np.maximum(sideways[1:-1], np.maximum(wide[:-2, 1:-1], wide[2:, 1:-1]))
        diagonal = np.maximum(sideways[:-2], sideways[2:])
        left = np.maximum(left, np.maximum(straight - _STRAIGHT, diagonal - _DIAGONAL) * is_open)
    per_step = 3 * fineness  # each band is 0.6 of a cell wide
    return np.minimum((left + per_step - 1) // per_step, _GLOW_STEPS).astype(np.uint8)

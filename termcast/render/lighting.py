"""Works out the brightness and colour of light. Few steps keep cells alike, which saves bytes."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from termcast.arrays import Depths, Floats, Int32s, constant, enlarged
from termcast.art.sprites import Colour
from termcast.level.model import Level
from termcast.level.sectors import PLAIN_ZONE
from termcast.level.symbol_types import DoorType
from termcast.render.camera import LENSES_KEPT, POSITION_BITS, Camera, Lens
from termcast.render.lamps import BANDS, lamps_of, spread_light
from termcast.render.pixels import BYTE, FULL_LIGHT, NO_TINT, Pixels, Tints, pack_tints
from termcast.render.raycast import Hits
from termcast.render.visibility import ScreenPosition

FACE_LIGHT = np.array([256, 224, 256, 224], np.uint32)  # a difference makes corners show
DARK_CEILING, DARK_FLOOR = np.uint32(36), np.uint32(72)  # of FULL_LIGHT, with few colours

_STEP = 8
_DARKEST = 120  # in the far distance
_DARKEST_SALIENT = 232  # monsters and items must show, however dark it is
_DEPTHS_PER_CELL, _DEPTHS = 4, 256
_FINE_MAP_CELLS = 256 * 256  # a map up to this size has its pools of light in quarter cells
_WHITE = 255, 255, 255
_ONE, _TOP_BYTE = constant(1, np.uint32), constant(24, np.uint32)


def _by_depth() -> Pixels:
    depths = np.arange(_DEPTHS) / _DEPTHS_PER_CELL
    falloff = 1 / (1 + np.maximum(depths - 2, 0) / 7)
    steps = np.round((_DARKEST + (FULL_LIGHT - _DARKEST) * falloff) / _STEP)
    return (steps * _STEP).astype(np.uint32)


_BY_DEPTH = _by_depth()


def _at_depth(depth: Floats | Depths) -> Pixels:
    return _BY_DEPTH.take((depth * _DEPTHS_PER_CELL).astype(np.intp), mode="clip")


@lru_cache(maxsize=LENSES_KEPT)
def _by_row(lens: Lens) -> Pixels:
    return _at_depth(lens.row_depths)[:, None].repeat(lens.width, axis=1)


class Light(NamedTuple):
    """The light on some pixels."""

    brightness: Pixels  # of FULL_LIGHT
    tints: Tints | None  # None in a level with no coloured light


class Lighting:
    """The light in one level, which falls off with depth and, in dark places, away from lamps.

    Its brightness and its colour are worked out beforehand for each spot of the map.
    """

    def __init__(self, level: Level) -> None:
        bits = 2 if level.cells.size <= _FINE_MAP_CELLS else 0
        self._fineness = 1 << bits
        self._to_spots = constant(POSITION_BITS - bits, np.int32)
        self._stride = constant(level.cells.shape[1] << bits, np.int32)
        # At each spot, its share of FULL_LIGHT. In coloured light, that less one is the top byte of
        # a tint, so that one look-up gives both.
        self._spots: Pixels | None = None

        sectors, settings = level.sectors, level.settings
        zones = [sector.zone for sector in sectors.all] if sectors else [PLAIN_ZONE]
        ambients = np.array([zone.light or settings.ambient for zone in zones])
        zone_colours = [zone.light_colour or settings.light_colour for zone in zones]
        lamp_colours = {
            code: lamp.light_colour
            for code, lamp in lamps_of(level).items()
            if lamp.light_colour and code in level.cells
        }
        self._is_coloured = any(zone_colours) or bool(lamp_colours)
        if ambients.min() == 1 and not self._is_coloured:
            return
        pools = spread_light(level, self._fineness)
        sector = enlarged(sectors.by_cell(level.cells.shape), self._fineness) if sectors else 0
        levels = np.linspace(ambients * FULL_LIGHT, FULL_LIGHT, BANDS + 1).round()
        self._spots = levels.astype(np.uint32)[pools.band, sector]
        if self._is_coloured:
            tints = _tint_table(zone_colours, lamp_colours)[pools.band, pools.lamp, sector]
            locks = level.where(DoorType, having="key")
            tints[enlarged(locks, self._fineness)] = NO_TINT  # or silver would pass for gold
            self._spots = (self._spots.clip(min=1) - _ONE) << _TOP_BYTE | tints

    def spots_at(self, points: Int32s) -> Int32s | None:
        """Number the spots at points of the map, in 256ths of a cell. None if all are lit alike."""
        if self._spots is None:
            return None
        spots: Int32s = points[1] >> self._to_spots
        spots *= self._stride
        spots += points[0] >> self._to_spots
        return spots

    def on_walls(self, camera: Camera, rays: Floats, hits: Hits) -> Light:
        """Light each column's wall, in a flat level."""
        brightness = _at_depth(hits.depth) * FACE_LIGHT[hits.face] >> BYTE
        if self._spots is None:
            return Light(brightness, None)
        eye = np.array((camera.x, camera.y))[:, None]
        points = (rays * (hits.depth - 0.01) + eye) * 2**POSITION_BITS  # a wall's own cell is dark
        return self._at_spots(brightness, self.spots_at(points.astype(np.int32)))

    def on_ground(self, lens: Lens, spots: Int32s | None) -> Light:
        """Light the floor's pixels, in a flat level."""
        return self._at_spots(_by_row(lens).copy(), spots)

    def on_pixels(self, depths: Depths, spots: Int32s | None) -> Light:
        """Light pixels by their depths, and the spots of the map that they show."""
        return self._at_spots(_at_depth(depths), spots)

    def on_thing(self, at: ScreenPosition, salient: bool) -> tuple[int, int]:
        """Give the brightness and the tint of a billboard. A salient one keeps its own colours."""
        brightness: int = _BY_DEPTH.item(min(int(at.depth * _DEPTHS_PER_CELL), _DEPTHS - 1))
        tint = NO_TINT
        if self._spots is not None:
            rows, columns = self._spots.shape
            row, column = int(at.y * self._fineness) % rows, int(at.x * self._fineness) % columns
            glow = self._spots.item(row, column)
            if self._is_coloured:
                glow, tint = (glow >> 24) + 1, glow & 0xFFFFFF
            brightness = brightness * glow >> 8
        return (max(brightness, _DARKEST_SALIENT), NO_TINT) if salient else (brightness, tint)

    def _at_spots(self, brightness: Pixels, spots: Int32s | None) -> Light:
        """Dim a brightness, in place, by the light at each spot."""
        if spots is None or self._spots is None:
            return Light(brightness, None)
        found: Pixels = self._spots.take(spots, mode="clip")
        brightness *= (found >> _TOP_BYTE) + _ONE if self._is_coloured else found
        brightness >>= BYTE
        return Light(brightness, found if self._is_coloured else None)


def _tint_table(zones: list[Colour | None], lamps: dict[int, Colour]) -> Tints:
    """Mix each lamp's colour into each sector's, band by band: shape (bands, symbols, sectors)."""
    away = np.array([_gains(colour or _WHITE) for colour in zones])
    table = np.tile(pack_tints(away), (BANDS + 1, 128, 1))
    for code, colour in lamps.items():
        table[:, code] = pack_tints(np.linspace(away, _gains(colour), BANDS + 1))
    return table


def _gains(colour: Colour) -> Floats:
    """Turn a colour into gains that average 1, so that it changes hue and not brightness."""
    channels = np.array(colour) + 1.0
    return np.asarray(channels / channels.mean())

"""Turns the spans of a view into pixels.

Each span's few numbers are repeated down its length, and the rest is arithmetic on whole pictures,
of shape (columns, rows). Each step is a function, so that its pictures are freed before the next
makes its own: a frame is quicker if they all fit in the processor's cache.
"""

from functools import lru_cache
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from termcast.arrays import Depths, Floats, Int32s, Ints, Mask, constant, has_any
from termcast.level.sectors import EYE
from termcast.render.atlas import TEXELS_PER_PIXEL, Atlas, strips
from termcast.render.camera import LENSES_KEPT, NEAREST, POSITION_BITS, Camera, Lens
from termcast.render.heights.spans import SAMPLED_AT
from termcast.render.heights.surfaces import SKYLINE, ShownSpans, Surfaces
from termcast.render.lighting import DARK_CEILING, DARK_FLOOR, FACE_LIGHT, Lighting
from termcast.render.pixels import BYTE, FULL_LIGHT, Pixels, lit, tinted
from termcast.render.sky import draw_sky
from termcast.render.textures import SectorTextures, Textures

_CELL = 2**POSITION_BITS
_ONE = constant(1, np.int32)
_WITHIN_CELL, _HEAP_BIT = constant(_CELL - 1, np.int32), constant(_CELL, np.int32)
_MANTISSA_BITS, _EXPONENT_OF_HALF = constant(23, np.int32), constant(126, np.int32)
_BEFORE_FACE = 0.01  # a face takes the light of the cell before it
_DARKER_A_CELL_DOWN, _DARKEST_BELOW = 90, 176  # of FULL_LIGHT; or a drop would not show from above

_Number = TypeVar("_Number", bound=np.generic)


class Materials(NamedTuple):
    """How a level's surfaces are drawn. Each array has one entry for each face of each surface."""

    textures: SectorTextures
    tiles: Ints  # Tiles, as columns. A plane's has only its start
    is_sky: Mask
    if_upright: Floats  # 1, or else 0
    if_plane: Floats  # 1, or else not a number
    darkest: Floats  # the least light that it keeps
    lightest: Floats

    @classmethod
    def of(cls, surfaces: Surfaces, textures: SectorTextures, high_contrast: bool) -> "Materials":
        is_upright, is_below, is_sky, sector, before, is_panel = (a.repeat(4) for a in surfaces)
        face = np.arange(len(sector)) % 4
        lines_a_pit = textures.is_pit[before] & is_below & ~textures.has_sides[sector]
        owner = np.where(lines_a_pit, before, sector)
        tiles = textures.faces.take((owner * 2 + is_panel) * 4 + face, axis=1) * is_upright
        tiles[0] += textures.planes[sector * 2 + is_below] * ~is_upright

        if high_contrast:
            shades = np.array(2 * [np.where(is_below, DARK_FLOOR, DARK_CEILING)])
        else:
            shades = np.array([[_DARKEST_BELOW], [FULL_LIGHT]])
        shades = np.where(textures.hurts[sector] & is_below, FULL_LIGHT, shades)  # as a warning
        darkest, lightest = np.where(is_upright, FACE_LIGHT[face], shades).astype(np.float64)
        if_plane = np.where(is_upright | is_sky, np.nan, 1.0)
        if_upright = is_upright.astype(np.float64)
        return cls(
            textures, tiles, surfaces.is_sky.repeat(4), if_upright, if_plane, darkest, lightest
        )


def draw_spans(
    camera: Camera,
    spans: ShownSpans,
    materials: Materials,
    textures: Textures,
    lighting: Lighting,
    high_contrast: bool,
) -> tuple[Pixels, Depths]:
    """Texture and light the spans. Give the picture, and the depth of each pixel."""
    drawing = _Drawing(camera, spans, materials)
    pixels, depths, spots = drawing.textured(textures.atlas, lighting)
    light, tints = lighting.on_pixels(depths, spots)
    light *= drawing.shades()
    light >>= BYTE
    pixels = lit(pixels, light)
    del light, spots
    if tints is not None:
        pixels = tinted(pixels, tints)
    if textures.sky and has_any(drawing.is_sky):
        sky = draw_sky(camera, textures.sky, high_contrast)
        np.copyto(pixels, sky, where=drawing.spread(drawing.is_sky, np.bool_))
    return pixels.T, depths.T


class _Drawing:
    """The spans of one view, from which it works out whole pictures."""

    def __init__(self, camera: Camera, spans: ShownSpans, materials: Materials) -> None:
        self._camera = camera
        self._spans = spans
        self._materials = materials
        self._material = spans.surface * 4 + spans.hits.face
        self._below_eye = camera.z - spans.height
        self._shape = camera.lens.width, camera.lens.height
        self._rows = _by_row(camera.lens)
        self.is_sky = materials.is_sky.take(self._material)

    def spread(self, values: NDArray[np.generic], dtype: type[_Number]) -> NDArray[_Number]:
        """Repeat each span's value down its length."""
        return values.astype(dtype).repeat(self._spans.length).reshape(self._shape)

    def textured(self, atlas: Atlas, lighting: Lighting) -> tuple[Pixels, Depths, Int32s | None]:
        """Give each pixel's texel, its depth, and the spot of the map that lights it."""
        indices, depths, spots = self._on_planes(lighting)
        indices += self._on_faces()
        return atlas.fetch(indices), depths, spots

    def shades(self) -> Pixels:
        """Give the share of the light that each pixel keeps."""
        shade = FULL_LIGHT - (self._below_eye - EYE) * _DARKER_A_CELL_DOWN
        np.maximum(shade, self._materials.darkest.take(self._material), out=shade)
        np.minimum(shade, self._materials.lightest.take(self._material), out=shade)
        return self.spread(shade, np.uint32)

    def _on_faces(self) -> Int32s:
        """Run down one strip of each face's texture, over and over. A plane stays at its start."""
        lens, spans = self._camera.lens, self._spans
        cell_height = lens.focal_up / np.maximum(spans.depth, NEAREST)  # in pixels
        tiles = self._materials.tiles.take(self._material, axis=1)
        across = cell_height * spans.hits.squareness
        starts, lengths = strips(tiles, spans.hits.u, across, cell_height)
        texels = lengths.astype(np.float64)
        at_row_0 = (SAMPLED_AT - lens.height / 2) / cell_height - self._below_eye
        down = self.spread(texels / cell_height, np.float32)
        down *= self._rows.numbers
        down += self.spread((at_row_0 - np.floor(at_row_0)) * texels, np.float32)
        indices, first = down.astype(np.int32), self.spread(starts, np.int32)
        indices &= first - _ONE  # a strip's length is the lowest bit of its start, so this wraps
        indices |= first
        return indices

    def _on_planes(self, lighting: Lighting) -> tuple[Int32s, Depths, Int32s | None]:
        """Find the place of the map that each pixel shows. Only a plane takes a texel from it."""
        materials, side = self._materials, self._materials.textures.plane_side
        depths = self.spread(self._below_eye * materials.if_plane.take(self._material), np.float32)
        depths *= self._rows.depths_a_cell_below
        shifts = _shifts(depths * self._rows.places_a_texel, side)
        others = (self._spans.depth - _BEFORE_FACE) * materials.if_upright.take(self._material)
        others[self.is_sky] = SKYLINE
        np.fmax(depths, self.spread(others, np.float32), out=depths)  # it passes over no number
        places = _places(self._camera, depths)
        spots = lighting.spots_at(places)
        return _texels(places, shifts, side), depths, spots


def _places(camera: Camera, depths: Depths) -> Int32s:
    """Find the point of the map at each pixel's depth, in 256ths of a cell: (2, columns, rows)."""
    points = depths * (camera.rays() * _CELL).astype(np.float32)[:, :, None]
    points += np.array((camera.x * _CELL, camera.y * _CELL), np.float32).reshape(2, 1, 1)
    places: Int32s = points.astype(np.int32)
    return places


def _texels(places: Int32s, shifts: Int32s, side: int) -> Int32s:
    """Turn places into indices within a plane's tile. Both arguments are overwritten.

    With the heap's bit set, one shift gives both a size of the texture and a texel of it.
    """
    places &= _WITHIN_CELL
    places |= _HEAP_BIT
    places >>= shifts
    texels: Int32s = np.multiply(places[0], constant(2 * side, np.int32), out=shifts)
    texels += places[1]
    return texels


def _shifts(places_a_texel: Depths, side: int) -> Int32s:
    """Choose each pixel's mipmap, as the shift from a place in a cell to a texel.

    A float's exponent is its log2. Where there is no number, and so no floor or ceiling, the
    exponent is so large that the shift leaves nothing.
    """
    shifts: Int32s = places_a_texel.clip(_CELL / side / 2, _CELL / 4).view(np.int32)
    shifts >>= _MANTISSA_BITS
    shifts -= _EXPONENT_OF_HALF
    return shifts


class _Rows(NamedTuple):
    """What depends only on the lens, for each row."""

    numbers: Depths
    depths_a_cell_below: Depths  # of a plane that is so far below the eye
    places_a_texel: Depths  # how many of a cell's places one texel should span, at a depth of 1


@lru_cache(maxsize=LENSES_KEPT)
def _by_row(lens: Lens) -> _Rows:
    rows = np.arange(lens.height, dtype=np.float32)
    depths = np.asarray(lens.focal_up / (rows + SAMPLED_AT - lens.height / 2), np.float32)
    span = 0.7 * lens.focal / np.sqrt(np.abs(depths))  # as on a flat map
    return _Rows(rows, depths, np.asarray(_CELL / (span * TEXELS_PER_PIXEL), np.float32))

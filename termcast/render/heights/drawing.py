"""Turns the spans of a view into pixels.

Each span's few numbers are repeated down its length, and the rest is arithmetic on whole pictures,
of shape (columns, rows).
"""

from functools import lru_cache
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from termcast.arrays import Depths, Floats, Int32s, Ints, Mask, constant
from termcast.level.sectors import EYE
from termcast.render.atlas import TEXELS_PER_PIXEL, Atlas, strips
from termcast.render.camera import POSITION_BITS, Camera, Lens
from termcast.render.heights.spans import SAMPLED_AT
from termcast.render.heights.surfaces import SKYLINE, ShownSpans, Surfaces
from termcast.render.lighting import DARK_CEILING, DARK_FLOOR, FACE_LIGHT, Lighting
from termcast.render.pixels import BYTE, FULL_LIGHT, NO_TINT, Pixels, lit, tinted
from termcast.render.sky import sky_rows, sky_strips
from termcast.render.textures import SectorTextures

_CELL = 2**POSITION_BITS
_WITHIN_CELL, _HEAP_BIT = constant(_CELL - 1, np.int32), constant(_CELL, np.int32)
_MANTISSA_BITS = constant(23, np.int32)
_BEFORE_FACE = 0.01  # a face takes the light of the cell before it
_DARKER_A_CELL_DOWN, _DARKEST_BELOW = 90, 176  # of FULL_LIGHT; or a drop would not show from above

_Number = TypeVar("_Number", bound=np.generic)


class Materials(NamedTuple):
    """How each of a level's surfaces is drawn. The last axis of each array is by surface."""

    textures: SectorTextures
    tiles: Ints  # Tiles as columns, one for each face. A plane's has only its start
    is_sky: Mask
    factors: Floats  # two rows, of 1 or 0: for an upright face, and for a floor or a ceiling
    shades: Floats  # the least light that it keeps and the most; a column for each face

    @classmethod
    def of(cls, surfaces: Surfaces, textures: SectorTextures, high_contrast: bool) -> "Materials":
        # Shape (surfaces, faces).
        is_upright, is_below, is_sky, sector, before, is_panel = (a[:, None] for a in surfaces)
        lines_a_pit = textures.is_pit[before] & is_below & ~textures.has_sides[sector]
        owner = np.where(lines_a_pit, before, sector)
        tiles = textures.faces[:, (owner * 2 + is_panel) * 4 + np.arange(4)] * is_upright
        tiles[0] += textures.planes[sector * 2 + is_below] * ~is_upright

        if high_contrast:
            shades = np.array(2 * [np.where(is_below, DARK_FLOOR, DARK_CEILING)])
        else:
            shades = np.array((_DARKEST_BELOW, FULL_LIGHT)).reshape(2, 1, 1)
        shades = np.where(textures.hurts[sector] & is_below, FULL_LIGHT, shades)  # as a warning
        shades = np.where(is_upright, FACE_LIGHT, shades)
        factors = np.array((is_upright, ~(is_upright | is_sky)), np.float64)[:, :, 0]
        tiles = tiles.reshape(3, -1).copy()
        shades_by_face = shades.reshape(2, -1).astype(np.float64)
        return cls(textures, tiles, surfaces.is_sky, factors, shades_by_face)


def draw_spans(
    camera: Camera,
    spans: ShownSpans,
    materials: Materials,
    atlas: Atlas,
    lighting: Lighting,
    high_contrast: bool,
) -> tuple[Pixels, Depths]:
    """Texture and light the spans. Give the picture, and the depth of each pixel."""
    lens = camera.lens
    material = spans.surface * 4 + spans.hits.face
    is_sky = materials.is_sky.take(spans.surface)
    if_upright, if_plane = materials.factors.take(spans.surface, axis=1)
    below_eye = camera.z - spans.height

    def spread(values: NDArray[np.generic], dtype: type[_Number]) -> NDArray[_Number]:
        return values.astype(dtype).repeat(spans.length).reshape(lens.width, lens.height)

    # Upright faces run down one strip of a texture, over and over. A plane's strip has no length.
    cell_height = lens.focal_up / np.maximum(spans.depth, 1e-3)  # in pixels
    tiles = materials.tiles.take(material, axis=1)
    starts, lengths = strips(tiles, spans.hits.u, cell_height * spans.hits.squareness, cell_height)
    at_row_0 = (SAMPLED_AT - lens.height / 2) / cell_height - below_eye
    down = spread(lengths / cell_height, np.float32)
    down *= _rows(lens)
    down += spread((at_row_0 - np.floor(at_row_0)) * lengths, np.float32)
    indices = down.astype(np.int32)
    indices &= spread(lengths - if_upright, np.int32)
    indices += spread(starts, np.int32)

    # Floors and ceilings take their texels from the places of the map that they show.
    depths = spread(below_eye * if_plane, np.float32)
    depths *= _depths_a_cell_below(lens)
    shifts = _shifts(lens, depths, materials.textures.plane_side)
    depths += spread(
        np.where(is_sky, SKYLINE, (spans.depth - _BEFORE_FACE) * if_upright), np.float32
    )
    places = _places(camera, depths)
    light, tints = lighting.on_pixels(depths, places)
    indices += _texels(places, shifts, materials.textures.plane_side)

    darkest, lightest = materials.shades.take(material, axis=1)
    shade = FULL_LIGHT - (below_eye - EYE) * _DARKER_A_CELL_DOWN
    light *= spread(np.minimum(np.maximum(shade, darkest), lightest), np.uint32)
    light >>= BYTE
    if np.count_nonzero(is_sky):
        is_sky, sky = spread(is_sky, np.bool_), materials.textures.sky
        np.copyto(indices, sky_strips(camera, sky)[:, None] + sky_rows(lens, sky), where=is_sky)
        np.copyto(light, np.uint32(DARK_CEILING if high_contrast else FULL_LIGHT), where=is_sky)
        if tints is not None:
            np.copyto(tints, np.uint32(NO_TINT), where=is_sky)
    pixels = lit(atlas.fetch(indices), light)
    return (pixels if tints is None else tinted(pixels, tints)).T, depths.T


def _places(camera: Camera, depths: Depths) -> Int32s:
    """Find the point of the map at each pixel's depth, in 256ths of a cell: (2, columns, rows)."""
    points = depths * (camera.rays() * _CELL).astype(np.float32)[:, :, None]
    points += np.array((camera.x * _CELL, camera.y * _CELL), np.float32).reshape(2, 1, 1)
    places: Int32s = points.astype(np.int32)
    return places


def _texels(places: Int32s, shifts: Int32s, side: int) -> Int32s:
    """Turn places, which are overwritten, into indices within a plane's tile.

    With the heap's bit set, one shift gives both a size of the texture and a texel of it.
    """
    places &= _WITHIN_CELL
    places |= _HEAP_BIT
    places >>= shifts
    texels: Int32s = places[0]
    texels *= constant(2 * side, np.int32)
    texels += places[1]
    return texels


def _shifts(lens: Lens, depths: Depths, side: int) -> Int32s:
    """Choose each pixel's mipmap, as the shift from a place in a cell to a texel.

    A float's exponent is its log2. A depth of 0, which is not a floor's or a ceiling's, gives a
    shift that leaves nothing.
    """
    exponents = (depths * _places_a_texel(lens)).view(np.int32) >> _MANTISSA_BITS
    return _shift_for_exponent(side).take(exponents, mode="clip")


@lru_cache(maxsize=16)
def _shift_for_exponent(side: int) -> Int32s:
    shifts = np.clip(np.arange(256) - 126, POSITION_BITS + 1 - side.bit_length(), POSITION_BITS - 1)
    return np.array([31, *shifts[1:]], np.int32)


@lru_cache(maxsize=8)
def _rows(lens: Lens) -> Depths:
    """Give each pixel's row, as a whole picture: numpy is twice as quick with no broadcasting."""
    return np.tile(np.arange(lens.height, dtype=np.float32), (lens.width, 1))


@lru_cache(maxsize=8)
def _depths_a_cell_below(lens: Lens) -> Depths:
    """Give, for each pixel, the depth of a plane that is one cell below the eye."""
    return np.asarray(lens.focal_up / (_rows(lens) + SAMPLED_AT - lens.height / 2), np.float32)


@lru_cache(maxsize=8)
def _places_a_texel(lens: Lens) -> Depths:
    """Give, for each pixel, how many places of a cell one texel should span at a depth of 1."""
    span = 0.7 * lens.focal / np.sqrt(np.abs(_depths_a_cell_below(lens)))  # as on a flat map
    return np.asarray(_CELL / (span * TEXELS_PER_PIXEL), np.float32)

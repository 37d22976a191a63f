"""Turns the spans of a view into pixels.

Each span's few numbers are repeated down its length, and the rest is arithmetic on whole pictures,
of shape (columns, rows).
"""

from functools import lru_cache
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from termcast.arrays import Depths, Floats, Int32s, Ints, Mask, constant, has_any
from termcast.level.sectors import EYE
from termcast.render.atlas import TEXELS_PER_PIXEL, strips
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
    lens = camera.lens
    shape, repeats = (lens.width, lens.height), spans.length
    material = spans.surface * 4 + spans.hits.face
    is_sky = materials.is_sky.take(material)
    below_eye = camera.z - spans.height
    rows, depths_a_cell_below, places_a_texel = _by_pixel(lens)

    def spread(values: NDArray[np.generic], dtype: type[_Number]) -> NDArray[_Number]:
        return values.astype(dtype).repeat(repeats).reshape(shape)

    # Upright faces run down one strip of a texture, over and over. A plane's strip has no length.
    cell_height = lens.focal_up / np.maximum(spans.depth, NEAREST)  # in pixels
    tiles = materials.tiles.take(material, axis=1)
    starts, lengths = strips(tiles, spans.hits.u, cell_height * spans.hits.squareness, cell_height)
    texels = lengths.astype(np.float64)
    at_row_0 = (SAMPLED_AT - lens.height / 2) / cell_height - below_eye
    down = spread(texels / cell_height, np.float32)
    down *= rows
    down += spread((at_row_0 - np.floor(at_row_0)) * texels, np.float32)
    indices, first = down.astype(np.int32), spread(starts, np.int32)
    indices &= first - _ONE  # a strip's length is the lowest bit of its start, so this wraps round
    indices |= first

    # Floors and ceilings take their texels from the places of the map that they show.
    depths = spread(below_eye * materials.if_plane.take(material), np.float32)
    depths *= depths_a_cell_below
    shifts = _shifts(depths * places_a_texel, materials.textures.plane_side)
    others = (spans.depth - _BEFORE_FACE) * materials.if_upright.take(material)
    others[is_sky] = SKYLINE
    np.fmax(depths, spread(others, np.float32), out=depths)  # which passes over what is no number
    places = _places(camera, depths)
    light, tints = lighting.on_pixels(depths, places)
    indices += _texels(places, shifts, materials.textures.plane_side)

    shade = FULL_LIGHT - (below_eye - EYE) * _DARKER_A_CELL_DOWN
    np.maximum(shade, materials.darkest.take(material), out=shade)
    light *= spread(np.minimum(shade, materials.lightest.take(material)), np.uint32)
    light >>= BYTE
    pixels = lit(textures.atlas.fetch(indices), light)
    if tints is not None:
        pixels = tinted(pixels, tints)
    if textures.sky and has_any(is_sky):
        sky = draw_sky(camera, textures.sky, high_contrast)
        np.copyto(pixels, sky, where=spread(is_sky, np.bool_))
    return pixels.T, depths.T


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


def _shifts(places_a_texel: Depths, side: int) -> Int32s:
    """Choose each pixel's mipmap, as the shift from a place in a cell to a texel.

    A float's exponent is its log2. Where there is no number, and so no floor or ceiling, the
    exponent is so large that the shift leaves nothing.
    """
    shifts: Int32s = places_a_texel.clip(_CELL / side / 2, _CELL / 4).view(np.int32)
    shifts >>= _MANTISSA_BITS
    shifts -= _EXPONENT_OF_HALF
    return shifts


@lru_cache(maxsize=LENSES_KEPT)
def _by_pixel(lens: Lens) -> tuple[Depths, Depths, Depths]:
    """Give three tables as whole pictures, since numpy is twice as quick with no broadcasting.

    They are each pixel's row, the depth there of a plane that is one cell below the eye, and how
    many places of a cell one texel should span there at a depth of 1.
    """
    rows = np.tile(np.arange(lens.height, dtype=np.float32), (lens.width, 1))
    depths = np.asarray(lens.focal_up / (rows + SAMPLED_AT - lens.height / 2), np.float32)
    span = 0.7 * lens.focal / np.sqrt(np.abs(depths))  # as on a flat map
    return rows, depths, np.asarray(_CELL / (span * TEXELS_PER_PIXEL), np.float32)

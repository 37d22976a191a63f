"""Turns the spans of a view into pixels.

Each span's few numbers are repeated down its length, and the rest is arithmetic on whole pictures,
of shape (columns, rows).
"""

from functools import lru_cache
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from termcast.arrays import Depths, Floats, Int32s, Ints, constant
from termcast.level.sectors import EYE
from termcast.render.atlas import TEXELS_PER_PIXEL, strips
from termcast.render.camera import POSITION_BITS, Camera, Lens
from termcast.render.heights.spans import SAMPLED_AT
from termcast.render.heights.surfaces import SKYLINE, Surfaces
from termcast.render.lighting import DARK_CEILING, DARK_FLOOR, FACE_LIGHT, Lighting
from termcast.render.pixels import BYTE, FULL_LIGHT, NO_TINT, Pixels, lit, tinted
from termcast.render.sky import project_sky
from termcast.render.textures import SectorTextures, Textures

_CELL = 2**POSITION_BITS
_WITHIN_CELL, _HEAP_BIT = constant(_CELL - 1, np.int32), constant(_CELL, np.int32)
_MANTISSA_BITS = constant(23, np.int32)
_BEFORE_FACE = 0.01  # a face takes the light of the cell before it
_DARKER_A_CELL_DOWN, _DARKEST_BELOW = 90, 176  # of FULL_LIGHT; or a drop would not show from above

_Number = TypeVar("_Number", bound=np.generic)


def draw_spans(
    camera: Camera,
    rays: Floats,
    spans: Surfaces,
    textures: Textures,
    lighting: Lighting,
    high_contrast: bool,
) -> tuple[Pixels, Depths]:
    """Texture and light the spans. Give the picture, and the depth of each pixel."""
    lens = camera.lens
    tiles = textures.sectors
    assert tiles
    is_upright = spans.is_upright
    below_eye = camera.z - spans.height
    starts, strip_lengths, first, per_row = _strips(lens, spans, tiles, below_eye)
    planes = tiles.planes.take(spans.sector * 2 + spans.is_below)
    order = (spans.column * lens.height + spans.top).argsort()
    lengths = spans.length.take(order)

    def spread(dtype: type[_Number], *values: NDArray[np.generic]) -> NDArray[_Number]:
        pixels = np.array(values, dtype).take(order, axis=1).repeat(lengths, axis=1)
        return pixels.reshape(-1, lens.width, lens.height)

    depths, upright_depths, down, first_texels = spread(
        np.float32,
        np.where(is_upright | spans.is_sky, 0, below_eye),
        np.where(spans.is_sky, SKYLINE, (spans.depth - _BEFORE_FACE) * is_upright),
        per_row,
        first,
    )
    indices, strip_masks, shades = spread(
        np.int32,
        np.where(is_upright, starts, planes),
        (strip_lengths - 1) * is_upright,
        _shades(spans, tiles, below_eye, high_contrast),
    )

    # Upright faces run down one strip of a texture, over and over.
    down *= _rows(lens)
    down += first_texels
    strip_masks &= down.astype(np.int32)
    indices += strip_masks

    # Floors and ceilings. With the heap's bit set, one shift gives both a size and a texel of it.
    depths *= _depths_a_cell_below(lens)
    shifts = _shifts(lens, depths, tiles.plane_side)
    depths += upright_depths
    points = depths * (rays * _CELL).astype(np.float32)[:, :, None]
    points += np.array((camera.x * _CELL, camera.y * _CELL), np.float32).reshape(2, 1, 1)
    places = points.astype(np.int32)
    light, tints = lighting.on_pixels(depths, places)
    places &= _WITHIN_CELL
    places |= _HEAP_BIT
    places >>= shifts
    places[0] *= constant(2 * tiles.plane_side, np.int32)
    indices += places[0]
    indices += places[1]

    light *= shades.view(np.uint32)
    light >>= BYTE
    if spans.is_sky.any():
        is_sky = upright_depths == SKYLINE
        sky = project_sky(camera, tiles.sky).T.take(_rows_of_sky(lens), axis=1)
        np.copyto(indices, sky, where=is_sky)
        np.copyto(light, np.uint32(DARK_CEILING if high_contrast else FULL_LIGHT), where=is_sky)
        if tints is not None:
            np.copyto(tints, np.uint32(NO_TINT), where=is_sky)
    pixels = lit(textures.atlas.fetch(indices), light)
    return (pixels if tints is None else tinted(pixels, tints)).T, depths.T


def _strips(
    lens: Lens, spans: Surfaces, tiles: SectorTextures, below_eye: Floats
) -> tuple[Ints, Ints, Floats, Floats]:
    """Find each span's strip of texture: its start, length, texel at row 0, and texels a row."""
    cell_height = lens.focal_up / np.maximum(spans.depth, 1e-3)  # in pixels
    lines_a_pit = (
        tiles.is_pit.take(spans.before) & spans.is_below & ~tiles.has_sides.take(spans.sector)
    )
    owner = np.where(lines_a_pit, spans.before, spans.sector)
    looks = tiles.faces.take((owner * 2 + spans.is_panel) * 4 + spans.face, axis=1)
    starts, lengths = strips(looks, spans.u, cell_height * spans.squareness, cell_height)
    first = ((SAMPLED_AT - lens.height / 2) / cell_height - below_eye * spans.is_upright) % 1
    return starts, lengths, first * lengths, lengths / cell_height


def _shades(
    spans: Surfaces, tiles: SectorTextures, below_eye: Floats, high_contrast: bool
) -> Floats:
    """Give the light that each span keeps, for the way that it faces and how far down it is."""
    if high_contrast:
        flat = np.where(spans.is_below, DARK_FLOOR, DARK_CEILING)
    else:
        flat = FULL_LIGHT - np.maximum(below_eye - EYE, 0) * _DARKER_A_CELL_DOWN
        flat = np.maximum(flat, _DARKEST_BELOW)
    flat[tiles.hurts.take(spans.sector) & spans.is_below] = FULL_LIGHT  # a warning is never dimmed
    return np.where(spans.is_upright, FACE_LIGHT.take(spans.face), flat)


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


@lru_cache(maxsize=24)
def _rows_of_sky(lens: Lens) -> Ints:
    """Give the sky's row for each row of the picture. Below the horizon, it keeps its lowest."""
    return np.maximum(lens.height // 2 - 1 - np.arange(lens.height), 0)

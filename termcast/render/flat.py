"""The renderer for levels without heights: each pixel gets an atlas index and a light."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from termcast.arrays import Floats, Int32s, Ints, Mask, constant
from termcast.render.atlas import Tile, detail, strips
from termcast.render.camera import NEAREST, POSITION_BITS, Camera, Lens
from termcast.render.lighting import DARK_CEILING, DARK_FLOOR, Lighting
from termcast.render.pixels import BYTE, FULL_LIGHT, NO_TINT, Pixels, lit, tinted
from termcast.render.raycast import Hits
from termcast.render.sky import sky_rows, sky_strips
from termcast.render.textures import Textures


def draw_flat(
    camera: Camera,
    rays: Floats,
    hits: Hits,
    textures: Textures,
    lighting: Lighting,
    high_contrast: bool,
) -> Pixels:
    """Draw the walls, the floor, and the ceiling or the sky.

    Each array here is one half of the picture: (rows from the horizon, columns).
    """
    lens = camera.lens
    points = ground_points(camera, rays)
    below = project_plane(lens, points, textures.floor)
    light_below, tints = lighting.on_ground(lens, points)
    if textures.has_sky:
        upward = sky_rows(lens, textures.overhead)[lens.height // 2 - 1 :: -1, None]
        above = sky_strips(camera, textures.overhead) + upward
        light_above = np.full_like(light_below, FULL_LIGHT)
    else:
        above = below + (textures.overhead.start - textures.floor.start)
        light_above = light_below
    if high_contrast:
        light_above = light_above * DARK_CEILING >> BYTE
        light_below = light_below * DARK_FLOOR >> BYTE

    walls = project_walls(lens, hits, textures.wall_tiles(hits))
    on_walls, wall_tints = lighting.on_walls(camera, rays, hits)
    np.copyto(above, walls.above, where=walls.covers)
    np.copyto(below, walls.below, where=walls.covers)
    np.copyto(light_below, on_walls, where=walls.covers)
    if light_above is not light_below:
        np.copyto(light_above, on_walls, where=walls.covers)

    fetch = textures.atlas.fetch
    upper, lower = lit(fetch(above), light_above), lit(fetch(below), light_below)
    if tints is not None and wall_tints is not None:
        overhead = np.uint32(NO_TINT) if textures.has_sky else tints
        upper = tinted(upper, np.where(walls.covers, wall_tints, overhead))
        lower = tinted(lower, np.where(walls.covers, wall_tints, tints))
    return np.concatenate((upper[::-1], lower))


_FRACTION_BITS = constant(16, np.int32)
_ONE, _HALF = constant(1, np.int32), constant(2**15, np.int32)  # the half has fraction bits


class Walls(NamedTuple):
    """The pixels that walls cover, and their texels: (rows from the horizon, columns).

    The eye is halfway up, so one mask serves both halves of the picture.
    """

    covers: Mask
    above: Int32s  # atlas indices
    below: Int32s


def project_walls(lens: Lens, hits: Hits, tiles: Ints) -> Walls:
    """Stretch one strip of its wall's texture over each column."""
    height = lens.focal_up / np.maximum(hits.depth, NEAREST)  # in pixels
    start, length = strips(tiles, hits.u, height * hits.squareness, height)
    half_length = length.astype(np.int32) * _HALF
    per_half_pixel = np.minimum(half_length / height, half_length).astype(np.int32)
    from_middle = _half_pixels(lens) * per_half_pixel
    covers = from_middle < half_length
    from_middle >>= _FRACTION_BITS
    middle = start.astype(np.int32) + (half_length >> _FRACTION_BITS)
    return Walls(covers, (middle - _ONE) - from_middle, middle + from_middle)


@lru_cache(maxsize=24)
def _half_pixels(lens: Lens) -> Int32s:
    """Give the distance from the horizon to the middle of each row, in half pixels."""
    return np.arange(1, lens.height, 2, dtype=np.int32)[:, None]


_CELL = 2**POSITION_BITS
_WITHIN_CELL = constant(_CELL - 1, np.int32)


def ground_points(camera: Camera, rays: Floats) -> Int32s:
    """Find where each pixel's ray meets the floor, in 256ths of a cell: (2, rows, columns).

    The ceiling's points are the same, as the eye is halfway up.
    """
    points = _depths(camera.lens) * rays.astype(np.float32)[:, None]
    points += np.array((camera.x * _CELL, camera.y * _CELL), np.float32).reshape(2, 1, 1)
    return points.astype(np.int32)


def project_plane(lens: Lens, points: Int32s, tile: Tile) -> Int32s:
    """Give a floor's or a ceiling's atlas indices, for the rows from the horizon outward."""
    shifts, column_length, corners = _row_details(lens, tile)
    texels = points & _WITHIN_CELL
    texels >>= shifts
    indices: Int32s = texels[0] * column_length
    indices += texels[1]
    indices += corners
    return indices


@lru_cache(maxsize=24)
def _depths(lens: Lens) -> NDArray[np.float32]:
    return np.asarray(lens.row_depths[:, None] * _CELL, np.float32)


@lru_cache(maxsize=256)
def _row_details(lens: Lens, tile: Tile) -> tuple[Int32s, Int32s, Int32s]:
    """Choose each row's mipmap: give the shifts from a position to a texel, and where it starts."""
    start, width, height = tile
    across = lens.focal / lens.row_depths  # pixels that a cell spans
    along = across / (2 * lens.row_depths)
    span = 0.7 * np.sqrt(across * along)  # between blur one way and shimmer the other
    sizes = np.array([detail(span, width), detail(span, height)], np.int32)[:, :, None]
    shifts = POSITION_BITS + 1 - np.frexp(sizes)[1]
    return shifts, constant(2 * height, np.int32), start + sizes[0] * 2 * height + sizes[1]

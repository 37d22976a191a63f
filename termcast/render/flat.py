"""The renderer for levels without heights: each pixel gets an atlas index and a light."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from termcast.arrays import Floats, Int32s, Ints, Mask, constant
from termcast.render.atlas import Tile, detail, strips
from termcast.render.camera import LENSES_KEPT, NEAREST, POSITION_BITS, Camera, Lens
from termcast.render.lighting import DARK_CEILING, DARK_FLOOR, Lighting
from termcast.render.pixels import BYTE, Pixels, lit, tinted
from termcast.render.raycast import Hits
from termcast.render.sky import draw_sky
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

    The eye is halfway up, so the two halves of the picture mirror each other but for their texels.
    Each is (rows from the horizon, columns), and `indices` has the upper one and then the lower.
    """
    lens = camera.lens
    points = _ground_points(camera, rays)
    ground_light, tints = lighting.on_ground(lens, lighting.spots_at(points))
    floor = _project_plane(lens, points, textures.floor)
    indices = np.array((floor + (textures.ceiling.start - textures.floor.start), floor))
    del points, floor
    light = ground_light * _DARKER >> BYTE if high_contrast else ground_light

    covers, on_walls = _project_walls(lens, hits, textures.wall_tiles(hits))
    wall_light, wall_tints = lighting.on_walls(camera, rays, hits)
    rows = len(covers)
    np.copyto(indices[:, :rows], on_walls, where=covers)
    np.copyto(light[..., :rows, :], wall_light, where=covers)
    halves = lit(textures.atlas.fetch(indices), light)
    if tints is not None and wall_tints is not None:
        np.copyto(tints[:rows], wall_tints, where=covers)
        halves = tinted(halves, tints)
    if textures.sky:
        sky = draw_sky(camera, textures.sky, high_contrast).T[lens.height // 2 - 1 :: -1]
        np.copyto(sky[:rows], halves[0, :rows], where=covers)
        halves[0] = sky
    return np.concatenate((halves[0, ::-1], halves[1]))


_DARKER = np.array((DARK_CEILING, DARK_FLOOR)).reshape(2, 1, 1)
_FRACTION_BITS = constant(16, np.int32)
_HALF = constant(2**15, np.int32)  # with fraction bits
_ROUNDED_UP = 1.1  # in fixed point, a wall may come out a little taller than it is


def _project_walls(lens: Lens, hits: Hits, tiles: Ints) -> tuple[Mask, Int32s]:
    """Stretch one strip of its wall's texture over each column, in the rows that any wall reaches.

    It gives the pixels that walls cover, and their atlas indices above the horizon and below it.
    """
    height = lens.focal_up / np.maximum(hits.depth, NEAREST)  # in pixels
    start, length = strips(tiles, hits.u, height * hits.squareness, height)
    half_length = length.astype(np.int32) * _HALF
    per_half_pixel = np.minimum(half_length / height, half_length).astype(np.int32)
    rows = int(height.item(height.argmax()) * _ROUNDED_UP) // 2 + 1
    from_middle = _half_pixels(lens)[:rows] * per_half_pixel
    covers = from_middle < half_length
    from_middle >>= _FRACTION_BITS
    indices = np.array((~from_middle, from_middle))  # ~n is −n − 1
    indices += start.astype(np.int32) + (half_length >> _FRACTION_BITS)
    return covers, indices


@lru_cache(maxsize=LENSES_KEPT)
def _half_pixels(lens: Lens) -> Int32s:
    """Give the distance from the horizon to the middle of each row, in half pixels."""
    return np.arange(1, lens.height, 2, dtype=np.int32)[:, None]


_CELL = 2**POSITION_BITS
_WITHIN_CELL = constant(_CELL - 1, np.int32)


def _ground_points(camera: Camera, rays: Floats) -> Int32s:
    """Find where each pixel's ray meets the floor, in 256ths of a cell: (2, rows, columns).

    The ceiling's points are the same, as the eye is halfway up.
    """
    points = _depths(camera.lens) * rays.astype(np.float32)[:, None]
    points += np.array((camera.x * _CELL, camera.y * _CELL), np.float32).reshape(2, 1, 1)
    return points.astype(np.int32)


def _project_plane(lens: Lens, points: Int32s, tile: Tile) -> Int32s:
    """Give a plane's atlas indices, from the horizon outward. It overwrites `points`."""
    shifts, column_length, corners = _row_details(lens, tile)
    points &= _WITHIN_CELL
    points >>= shifts
    indices: Int32s = points[0] * column_length
    indices += points[1]
    indices += corners
    return indices


@lru_cache(maxsize=LENSES_KEPT)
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

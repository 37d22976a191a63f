"""Draws pictures that stand in the world and always face the viewer.

This equals a loop over billboards from far to near, over their columns in front of the walls,
over those columns' opaque pixels. Each loop is flattened into one long array.
"""

from itertools import chain
from typing import NamedTuple

import numpy as np

from termcast.render.atlas import OPAQUE, Atlas
from termcast.render.camera import Camera
from termcast.render.light import Lighting
from termcast.render.pixels import FULL_LIGHT, Floats, Ints, Pixels, dyed, lit

GLOWING = FULL_LIGHT

_NEAREST = 0.2  # cells; anything closer is inside the viewer's own body
_SHARPNESS = 1.5  # a figure is better off shimmering a little than blurred
_FRACTION_BITS = 16


class Billboard(NamedTuple):
    """One row of the array that `draw_billboards` takes."""

    x: float
    y: float
    scale: float  # its height in cells
    texture: int
    lift: float = 0  # of its bottom edge above the floor
    shade: float = 1  # scales the light on it; GLOWING is always full
    salient: bool = False  # the eye goes to it
    dye: int = 0  # a colour for its magenta parts


def as_array(billboards: list[Billboard]) -> Floats:
    flat = np.fromiter(chain.from_iterable(billboards), np.float64)
    return flat.reshape(-1, len(Billboard._fields))


def draw_billboards(
    pixels: Pixels,
    camera: Camera,
    wall_depths: Floats,
    billboards: Floats,
    atlas: Atlas,
    lighting: Lighting,
) -> Ints:
    """Gives the flat indices of the salient pixels."""
    lens, (dir_x, dir_y) = camera.lens, camera.dir
    dx, dy = billboards[:, 0] - camera.x, billboards[:, 1] - camera.y
    depth, rightward = dx * dir_x + dy * dir_y, dy * dir_x - dx * dir_y
    ahead = np.flatnonzero((depth > _NEAREST) & (depth < wall_depths.max()))
    if not ahead.size:
        return ahead
    order = ahead[(-depth[ahead]).argsort(kind="stable")]
    x, y, scale, numbers, lift, shade, salient, dye = billboards[order].T
    depth, texture = depth[order], numbers.astype(np.int64)

    # Each billboard's place on the screen, and the pixels that its opaque part spans.
    aspect, box_left, box_right, box_top, box_bottom = atlas.outline.take(texture, axis=1)
    cell = lens.focal / depth
    height = cell * scale
    width = height * aspect
    left = (lens.width - width) / 2 + rightward[order] * cell
    top = lens.height / 2 + (0.5 - lift) * cell - height
    first_column, columns = _span(left + width * box_left, left + width * box_right, lens.width)
    first_row, rows = _span(top + height * box_top, top + height * box_bottom, lens.height)

    # One entry for each column of each billboard.
    owner = np.arange(len(order)).repeat(columns)
    column = _count_up(first_column, np.int64(1), columns)
    in_front = depth[owner] < wall_depths[column]
    owner, column = owner[in_front], column[in_front]
    if not owner.size:
        return owner
    left, top, width, height = np.array([left, top, width, height]).take(owner, axis=1)
    first_row, rows = first_row[owner], rows[owner]
    start, length = atlas.columns(
        texture[owner], (column + 0.5 - left) / width, width * _SHARPNESS, height * _SHARPNESS
    )
    per_pixel = (length << _FRACTION_BITS) / height
    first_texel = (start << _FRACTION_BITS) + ((first_row + 0.5 - top) * per_pixel).astype(np.int64)

    # One entry for each pixel of each column.
    texels = _count_up(first_texel, per_pixel.astype(np.int64), rows) >> _FRACTION_BITS
    colours = atlas.texels.take(texels)
    opaque = np.flatnonzero(colours >= OPAQUE)
    places = _count_up(first_row * lens.width + column, np.int64(lens.width), rows)
    light = np.minimum(lighting.on_things(depth, x, y, salient > 0) * shade, FULL_LIGHT)
    if dye.any():
        colours = dyed(colours, dye.astype(np.uint32)[owner].repeat(rows))
    colours = lit(colours, light.astype(np.uint32)[owner].repeat(rows))
    places = places.take(opaque)
    pixels.put(places, colours.take(opaque))  # the last, which is the nearest, wins
    return places[(salient > 0)[owner].repeat(rows).take(opaque)] if salient.any() else places[:0]


def _span(low: Floats, high: Floats, limit: int) -> tuple[Ints, Ints]:
    """The first pixel whose centre is in each range, and how many there are."""
    edges = np.ceil(np.array([low, high]) - 0.5)
    first, stop = np.minimum(np.maximum(edges, 0), limit).astype(np.int64)  # quicker than clip
    return first, stop - first


def _count_up(starts: Ints, steps: Ints | np.int64, counts: Ints) -> Ints:
    """All of `start, start + step, ...`, `count` long each, joined end to end."""
    ends = counts.cumsum()
    each_step = steps.repeat(counts) if steps.ndim else steps
    return np.asarray(
        (starts - steps * (ends - counts)).repeat(counts) + each_step * np.arange(ends[-1])
    )

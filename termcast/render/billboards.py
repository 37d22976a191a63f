"""Draws pictures that stand in the world and always face the viewer.

Each is a whole number of pixels in size and place. So it does not shimmer as the view turns,
and the cutout that was made for it in one frame usually serves for the next.
"""

from dataclasses import dataclass
from functools import lru_cache
from operator import attrgetter

import numpy as np

from termcast.arrays import Ints, Mask, has_any
from termcast.art.sprites import Bitmap
from termcast.render.blit import Cutout, outlined, scaled, vivid
from termcast.render.frame import Look
from termcast.render.lighting import Lighting
from termcast.render.pixels import FULL_LIGHT, NO_TINT, Pixels, dyed, lit, tinted
from termcast.render.view_contents import Stamp
from termcast.render.visibility import ScreenPosition, Visibility

GLOWING = FULL_LIGHT

_TEXELS_PER_PIXEL = 2  # at most; a figure is better off shimmering a little than blurred
_FEWEST_TEXELS = 4  # with fewer, a slim figure covers none of them enough to show
_LARGEST_KEPT = 64 * 64  # pixels; larger cutouts are seldom wanted twice, and would fill memory
_MOST_ENLARGED = 1.6  # times life size, for a small figure

# Along one axis: a picture's size in pixels, and the start and stop of what is on the screen.
_Extent = tuple[int, int, int]
_Paint = tuple[int, int, int]  # all that changes a bitmap's colours: its light, tint and dye


@dataclass(slots=True)
class Billboard:
    """One picture to draw, with its place on the screen and how it is lit."""

    spot: ScreenPosition
    bitmap: Bitmap
    scale: float = 1  # its height in cells
    z: float = 0  # the height of its bottom edge
    shade: float = 1  # scales the light on it; GLOWING is always full
    salient: bool = False  # the eye goes to it
    dye: int = 0  # a colour for its magenta parts
    is_figure: bool = False  # a living character, which must be recognised however far off
    character: int | None = None  # the number of the one that it shows, living or dead


def draw_billboards(
    pixels: Pixels,
    billboards: list[Billboard],
    visibility: Visibility,
    lighting: Lighting,
    look: Look,
) -> tuple[Mask, list[Stamp]]:
    """Draw the billboards from far to near. Give their salient pixels, and where each one went."""
    salience = np.zeros(pixels.shape, np.bool_)
    rows, columns = pixels.shape
    stretch, small_figure = look.cell.stretch, look.small_figure
    stamps = []
    billboards.sort(key=attrgetter("spot.depth"), reverse=True)
    for billboard in billboards:
        spot, bitmap = billboard.spot, billboard.bitmap
        tall = spot.span * billboard.scale
        if is_small := billboard.is_figure and tall < small_figure:
            tall = figure_height(tall, look)
        height = round(tall / stretch)
        width = round(round(tall) * bitmap.aspect) or 1
        if is_small and height:
            width, height = width + 2, height + 1
        left, bottom = round(spot.column - width / 2), round(visibility.row_of(billboard.z, spot))
        right, top = left + width, bottom - height
        west, east = max(0, left), min(columns, right)
        north, south = max(0, top), min(rows, bottom)
        if west >= east or north >= south:
            continue
        box = slice(north, south), slice(west, east)
        if (uncovered := visibility.uncovered(spot.depth, box)) is not None:
            if is_small and uncovered.ndim > 1:  # its true head decides for what is added above
                head = round(visibility.row_of(billboard.z + billboard.scale, spot)) + 1
                if (added := min(head, south - 1) - north) > 0:
                    uncovered[:added] = uncovered[added]
            if not has_any(uncovered):
                continue
        light, tint = lighting.on_thing(spot, billboard.salient or billboard.shade == GLOWING)
        paint = min(int(light * billboard.shade), FULL_LIGHT), tint, billboard.dye
        if is_small:
            part = slice(north - top, south - top), slice(west - left, east - left)
            figure = _small_figure(bitmap, width, height, paint)
            colours, shows = figure.colours[part], figure.opaque[part]
        else:
            make = _cached_cutout if width * height <= _LARGEST_KEPT else _cutout
            across, down = (width, west - left, east - left), (height, north - top, south - top)
            colours, shows = make(bitmap, across, down, paint)
        if uncovered is not None:
            shows = shows & uncovered
        np.copyto(pixels[box], colours, where=shows)
        stamps.append(Stamp(box, shows, spot.depth, billboard.character))
        if billboard.salient:
            np.copyto(salience[box], shows, where=shows)
    return salience, stamps


def figure_height(tall: float, look: Look) -> float:
    """Give the height at which a figure so many pixels tall is drawn. A small one is enlarged."""
    enlargement: float = (look.small_figure / tall) ** 0.4
    return tall * min(max(enlargement, 1), _MOST_ENLARGED)


def _cutout(bitmap: Bitmap, across: _Extent, down: _Extent, paint: _Paint) -> Cutout:
    """Scale, light and dye the part of a bitmap that is on the screen."""
    full_height, full_width = bitmap.pixels.shape[:2]
    width, height = _detail(across[0], full_width), _detail(down[0], full_height)
    colours, opaque = _coloured(bitmap, width, height, paint)
    rows, columns = _texels(height, *down), _texels(width, *across)
    return Cutout(colours.take(rows, 0).take(columns, 1), opaque.take(rows, 0).take(columns, 1))


_cached_cutout = lru_cache(maxsize=1024)(_cutout)


@lru_cache(maxsize=256)
def _coloured(bitmap: Bitmap, width: int, height: int, paint: _Paint) -> Cutout:
    return _painted(scaled(bitmap, width, height), paint)


@lru_cache(maxsize=1024)
def _small_figure(bitmap: Bitmap, width: int, height: int, paint: _Paint) -> Cutout:
    return _painted(_outlined_figure(bitmap, width, height), paint)


def _painted(cutout: Cutout, paint: _Paint) -> Cutout:
    light, tint, dye = paint
    colours = lit(dyed(cutout.colours, dye) if dye else cutout.colours, light)
    if tint != NO_TINT:
        colours = tinted(colours, np.full_like(colours, tint))
    return Cutout(colours, cutout.opaque)


@lru_cache(maxsize=4096)
def _outlined_figure(bitmap: Bitmap, width: int, height: int) -> Cutout:
    """Shrink and outline a figure. The size includes the outline: a pixel each side and above."""
    return outlined(vivid(bitmap, width - 2, height - 1))


def _detail(pixels: int, most: int) -> int:
    """Choose how many texels to spread over so many pixels: a power of two, or all of them."""
    doublings = (pixels * _TEXELS_PER_PIXEL - 1).bit_length() - 1
    return min(max(1 << doublings, _FEWEST_TEXELS), most)


@lru_cache(maxsize=1024)
def _texels(texels: int, pixels: int, start: int, stop: int) -> Ints:
    """Find the texel under the middle of each pixel from `start` to `stop`."""
    return np.arange((2 * start + 1) * texels, 2 * stop * texels, 2 * texels) // (2 * pixels)

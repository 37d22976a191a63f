"""Finds which floor, ceiling, face or sky each span of a view shows.

Rays first go as far as a wall, as on a flat map. Where that leaves sky, they go on over the walls
and roofs, as if those were hills, so that a tower shows behind a lower wall.
"""

from collections.abc import Mapping
from functools import lru_cache
from math import inf
from typing import NamedTuple

import numpy as np

from termcast.arrays import Floats, Ints, Mask
from termcast.level.model import Level
from termcast.level.sectors import Sectors
from termcast.render.camera import Camera, Lens
from termcast.render.heights.crossings import Crossings, over_walls, up_to_walls
from termcast.render.heights.spans import Edges, Windows, cut
from termcast.render.raycast import Eye
from termcast.render.textures import has_one_cell_face

SKYLINE = 64  # cells; over a wall, nothing further off is drawn

_FAR_BELOW = -1024  # a whole number, so that the courses of all walls line up


class Surfaces(NamedTuple):
    """The spans of a view, and what each one shows. Each array has one entry a span."""

    column: Ints
    top: Ints
    length: Ints
    is_upright: Mask
    is_below: Mask
    is_sky: Mask
    sector: Ints  # a floor's or a ceiling's own, or the one behind an upright face
    before: Ints  # the sector in front of that face
    is_panel: Mask  # the face is a door's or a wall's own picture, and not the side of a sector
    height: Floats  # of a floor or a ceiling; or that which a face's texture hangs from
    depth: Floats  # of a face, or where the floor or the ceiling ends
    face: Ints
    u: Floats
    squareness: Floats


class SectorHeights:
    """The heights of a level's sectors, as arrays, from which it finds the surfaces in a view."""

    def __init__(self, level: Level, sectors: Sectors) -> None:
        self._sectors = sectors
        self._size = np.array(level.cells.shape[::-1])[:, None]
        self._is_wall = np.array([each.is_wall for each in sectors.all])
        self._is_void = np.array([each.symbol == " " for each in sectors.all])
        self._is_door = np.array([bool(each.symbol) for each in sectors.all]) & ~self._is_wall
        self._has_panel = np.array([has_one_cell_face(level, each) for each in sectors.all])
        self._top = np.array([each.top for each in sectors.all], np.float64)
        self._moved: Mapping[int, float] | None = None

    def surfaces(
        self, camera: Camera, eye: Eye, rays: Floats, moved: Mapping[int, float]
    ) -> Surfaces:
        """Find the surfaces in view. `moved` has the height of each movable floor, by platform."""
        if moved != self._moved:
            self._set_floors(moved)
        near = self._up_to_walls(camera, eye, rays)
        if not near.is_sky.any():
            return near
        # The highest thing looks highest at the nearest depth, or if it is below us, the furthest.
        lens = camera.lens
        rise = max(0, self._hills.max() - camera.z)
        skyline = lens.height / 2 - rise * lens.focal_up / np.maximum(near.depth, 1e-3)
        is_open = near.is_sky & (near.length > 0) & (np.rint(skyline) < near.top + near.length)
        if not is_open.any():
            return near
        far = self._over_walls(camera, eye, rays, near, is_open.nonzero()[0])
        kept = (~is_open).nonzero()[0]
        return Surfaces._make(
            np.concatenate((a.take(kept), b)) for a, b in zip(near, far, strict=True)
        )

    def _set_floors(self, moved: Mapping[int, float]) -> None:
        openings = [s.opening(moved.get(s.platform, s.zone.floor)) for s in self._sectors.all]
        floors, ceilings = np.array(openings, np.float64).T
        self._moved = moved
        self._openings = np.array((ceilings, floors))
        self._hills = np.where(ceilings < inf, self._top, floors) * ~self._is_void

    def _up_to_walls(self, camera: Camera, eye: Eye, rays: Floats) -> Surfaces:
        """Fill every column, as far as its first wall."""
        lens = camera.lens
        found = up_to_walls(eye, rays, self._sectors.numbers, reach=lens.focal)
        _, _, before, after, last = found
        heights = self._openings.take(np.array((before, after)).T, axis=1)
        (ceilings, next_ceilings), (floors, next_floors) = heights.transpose(0, 2, 1)
        # A wall is a step and a lintel that meet: at the top of its panel, if it has one.
        seams = np.where(self._has_panel.take(after[last]), floors[last] + 1, _FAR_BELOW)
        next_floors[last] = next_ceilings[last] = seams
        is_wall = np.zeros(len(after), np.bool_)
        is_wall[last] = True
        if (is_outdoors := ceilings == inf).any():
            # The sky comes down to the top of whatever is built.
            eaves = self._top.take(np.where(is_wall | self._is_door.take(after), after, before))
            eaves = np.maximum(np.maximum(eaves, floors), next_ceilings)
            np.copyto(ceilings, eaves, where=is_outdoors)
        return _surfaces(camera, _whole_columns(lens), found, heights, is_outdoors, is_wall)

    def _over_walls(
        self, camera: Camera, eye: Eye, rays: Floats, near: Surfaces, sky: Ints
    ) -> Surfaces:
        """Fill the spans of `near` that `sky` lists with what rises behind their walls."""
        top = near.top.take(sky)
        windows = Windows(near.column.take(sky), top, top + near.length.take(sky))
        rays = rays.take(windows.column, axis=1)
        to_border = np.where(rays > 0, self._size, 0) - np.array((eye.x, eye.y))[:, None]
        far = np.minimum((np.abs(to_border) / (np.abs(rays) + 1e-30)).min(axis=0), SKYLINE)
        found = over_walls(eye, rays, self._sectors.numbers, far)

        heights = np.full((2, len(found.ray), 2), inf)
        heights[0, found.last] = camera.z  # the sky comes down to the horizon
        heights[1] = self._hills.take(np.array((found.before, found.after)).T)
        heights[1, found.hits.depth <= near.depth.take(sky).take(found.ray) + 1e-9] = -inf
        always = np.ones(len(found.ray), np.bool_)
        spans = _surfaces(camera, windows, found, heights, always, ~always)
        is_wall = self._is_wall.take(spans.sector)
        spans.height[spans.is_upright & is_wall] = _FAR_BELOW
        is_roof = (self._openings[0].take(spans.sector) < inf) & ~is_wall
        spans.is_below[is_roof] = False  # it is made of the same as the ceiling
        return spans


@lru_cache(maxsize=24)
def _whole_columns(lens: Lens) -> Windows:
    return Windows(
        np.arange(lens.width), np.zeros(lens.width, np.int64), np.full(lens.width, lens.height)
    )


def _surfaces(
    camera: Camera,
    windows: Windows,
    found: Crossings,
    heights: Floats,
    is_outdoors: Mask,
    is_wall: Mask,
) -> Surfaces:
    """Cut the windows at these crossings, and say what each span shows."""
    hits, lens = found.hits, camera.lens
    spans = cut(
        windows, Edges(found.ray, hits.depth, heights), camera.z, lens.focal_up, lens.height
    )
    edge, is_below, is_upright = spans.edge, spans.is_below, spans.is_upright
    before = found.before.take(edge)
    return Surfaces(
        column=windows.column.take(found.ray.take(edge)),
        top=spans.top,
        length=spans.length,
        is_upright=is_upright,
        is_below=is_below,
        is_sky=is_outdoors.take(edge) & ~(is_below | is_upright),
        sector=np.where(is_upright, found.after.take(edge), before),
        before=before,
        is_panel=is_wall.take(edge) & is_below,
        height=spans.height,
        depth=hits.depth.take(edge),
        face=hits.face.take(edge),
        u=hits.u.take(edge),
        squareness=hits.squareness.take(edge),
    )

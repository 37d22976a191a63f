"""Which surface each span of a view shows, in a level with heights.

Rays first go as far as a wall, as on a flat map. Where that leaves sky, they go on over the walls
and roofs, as if those were hills, so that a tower shows behind a lower wall.
"""

from collections.abc import Mapping
from math import inf
from typing import NamedTuple

import numpy as np

from termcast.arrays import Floats, Ints, Mask
from termcast.level.model import Level
from termcast.level.sectors import Sectors
from termcast.render.camera import Camera
from termcast.render.raycast import Eye, Hits, crossings
from termcast.render.spans import Edges, Windows, cut
from termcast.render.textures import has_one_cell_face

SKYLINE = 64  # cells; over a wall, nothing further off is drawn

_HORIZON = 1e6
_FAR_BELOW = -1024  # a whole number, so that the courses of all walls line up


class Surfaces(NamedTuple):
    """One entry a span."""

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
    """Arrays by sector."""

    def __init__(self, level: Level, sectors: Sectors) -> None:
        self._sectors, self._size = sectors, np.array(level.cells.shape[::-1])[:, None]
        self._is_wall = np.array([each.is_wall for each in sectors.all])
        self._is_void = np.array([each.symbol == " " for each in sectors.all])
        self._is_door = np.array([bool(each.symbol) for each in sectors.all]) & ~self._is_wall
        self._has_panel = np.array([has_one_cell_face(level, each) for each in sectors.all])
        self._top = np.array([each.zone.top for each in sectors.all], np.float64)
        self._moved: Mapping[int, float] | None = None

    def surfaces(
        self, camera: Camera, eye: Eye, rays: Floats, hits: Hits, moved: Mapping[int, float]
    ) -> Surfaces:
        """`moved` has the height of each floor that can move, by platform."""
        if moved != self._moved:
            self._set_floors(moved)
        near = self._up_to_walls(camera, eye, rays, hits)
        if not near.is_sky.any():
            return near
        # The highest thing looks highest at the nearest depth, or if it is below us, the furthest.
        lens, rise = camera.lens, max(0, self._hills.max() - camera.z)
        skyline = lens.height / 2 - rise * lens.focal_up / np.maximum(near.depth, 1e-3)
        is_open = near.is_sky & (np.rint(skyline) < near.top + near.length)
        if not is_open.any():
            return near
        far = self._over_walls(camera, eye, rays, near, np.flatnonzero(is_open))
        kept = np.flatnonzero(~is_open)
        return Surfaces._make(
            np.concatenate((a.take(kept), b)) for a, b in zip(near, far, strict=True)
        )

    def _set_floors(self, moved: Mapping[int, float]) -> None:
        openings = (s.opening(moved.get(s.platform, s.zone.floor)) for s in self._sectors.all)
        self._moved, (self._floor, self._ceiling) = (
            moved,
            np.array(list(openings), np.float64).T.copy(),
        )
        self._hills = np.where(self._ceiling < inf, self._top, self._floor) * ~self._is_void

    def _up_to_walls(self, camera: Camera, eye: Eye, rays: Floats, hits: Hits) -> Surfaces:
        numbers, count = self._sectors.numbers, camera.lens.width
        ray, met = crossings(eye, rays, numbers, np.minimum(hits.depth, camera.lens.focal))
        is_passed = ~self._is_wall.take(numbers.take(met.cell, mode="clip"))
        is_passed &= met.depth <= hits.depth.take(ray) + 1e-9
        window, met, is_last = _in_order(ray, met, is_passed, hits)
        after = numbers.take(met.cell).astype(np.int64)
        before = _shifted(after, is_last, numbers[eye.grid.index(eye.x, eye.y)])

        heights = np.empty((2, len(after), 2))
        (ceilings, next_ceilings), (floors, next_floors) = heights.transpose(0, 2, 1)
        floors[:], ceilings[:] = self._floor.take(before), self._ceiling.take(before)
        next_floors[:], next_ceilings[:] = self._floor.take(after), self._ceiling.take(after)
        # A wall is a step and a lintel that meet: at the top of its panel, if it has one.
        seams = np.where(self._has_panel.take(after[is_last]), floors[is_last] + 1, _FAR_BELOW)
        next_floors[is_last] = next_ceilings[is_last] = seams
        if (is_outdoors := ceilings == inf).any():
            # The sky comes down to the top of whatever is built.
            eaves = self._top.take(np.where(is_last | self._is_door.take(after), after, before))
            eaves = np.maximum(np.maximum(eaves, floors), next_ceilings)
            np.copyto(ceilings, eaves, where=is_outdoors)

        whole = Windows(
            np.arange(count), np.zeros(count, np.int64), np.full(count, camera.lens.height)
        )
        edges = Edges(window, met.depth, heights)
        return _surfaces(camera, whole, edges, met, before, after, is_outdoors, is_last)

    def _over_walls(
        self, camera: Camera, eye: Eye, rays: Floats, near: Surfaces, sky: Ints
    ) -> Surfaces:
        top = near.top.take(sky)
        windows = Windows(near.column.take(sky), top, top + near.length.take(sky))
        rays, start = rays.take(windows.column, axis=1), near.depth.take(sky)
        to_border = np.where(rays > 0, self._size, 0) - np.array((eye.x, eye.y))[:, None]
        stop = np.minimum((np.abs(to_border) / (np.abs(rays) + 1e-30)).min(axis=0), SKYLINE)
        ray, met = crossings(eye, rays, self._sectors.numbers, stop)
        is_passed = (met.depth > start.take(ray) + 1e-9) & (met.depth <= stop.take(ray) + 1e-9)
        nothing = np.zeros(len(sky), np.int64)
        horizon = Hits(np.full(len(sky), _HORIZON), nothing, nothing, start * 0, start * 0)
        window, met, is_last = _in_order(ray, met, is_passed, horizon)
        after = self._sectors.numbers.take(met.cell).astype(np.int64)
        before = _shifted(after, is_last, near.sector.take(sky))

        heights = np.empty((2, len(after), 2))
        heights[0] = np.where(is_last, camera.z, inf)[:, None]
        heights[1, :, 0], heights[1, :, 1] = self._hills.take(before), self._hills.take(after)
        edges, never = Edges(window, met.depth, heights), np.zeros_like(is_last)
        far = _surfaces(camera, windows, edges, met, before, after, ~never, never)
        far.height[far.is_upright & self._is_wall.take(far.sector)] = _FAR_BELOW
        is_roof = (self._ceiling.take(far.sector) < inf) & ~self._is_wall.take(far.sector)
        far.is_below[is_roof] = False  # it is made of the same as the ceiling
        return far


def _in_order(ray: Ints, met: Hits, is_kept: Mask, last: Hits) -> tuple[Ints, Hits, Mask]:
    """The crossings that are kept, ray by ray, with each ray's `last` after its others."""
    kept = np.flatnonzero(is_kept)
    rays = np.concatenate((ray.take(kept), np.arange(len(last.depth))))
    order = rays.astype(np.uint16).argsort(kind="stable")  # numpy sorts short numbers by radix
    at = np.concatenate((kept, np.arange(len(ray), len(ray) + len(last.depth)))).take(order)
    hits = Hits._make(np.concatenate(pair).take(at) for pair in zip(met, last, strict=True))
    return rays.take(order), hits, order >= len(kept)


def _shifted(after: Ints, is_last: Mask, first: Ints | np.uint16) -> Ints:
    """The sector in front of each edge: the one behind the edge before, or its ray's `first`."""
    before = np.empty_like(after)
    before[1:] = after[:-1]
    before[np.concatenate(([True], is_last[:-1]))] = first
    return before


def _surfaces(
    camera: Camera,
    windows: Windows,
    edges: Edges,
    met: Hits,
    before: Ints,
    after: Ints,
    is_outdoors: Mask,
    is_wall: Mask,
) -> Surfaces:
    spans = cut(windows, edges, camera.z, camera.lens.focal_up, camera.lens.height)
    edge, is_below, is_upright = spans.edge, spans.is_below, spans.is_upright
    is_sky = is_outdoors.take(edge) & ~(is_below | is_upright)
    in_front = before.take(edge)
    return Surfaces(
        column=windows.column.take(edges.window.take(edge)),
        top=spans.top,
        length=spans.length,
        is_upright=is_upright,
        is_below=is_below,
        is_sky=is_sky,
        sector=np.where(is_upright | is_sky, after.take(edge), in_front),
        before=in_front,
        is_panel=is_wall.take(edge) & is_below,
        height=edges.heights.take((is_below * len(after) + edge) * 2 + is_upright),
        depth=edges.depth.take(edge),
        face=met.face.take(edge),
        u=met.u.take(edge),
        squareness=met.squareness.take(edge),
    )

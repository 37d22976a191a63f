"""Finds which floor, ceiling, face or sky each span of a view shows.

Rays first go as far as a wall, as on a flat map. Where that leaves sky, they go on over the walls
and roofs, as if those were hills, so that a tower shows behind a lower wall.

What a ray meets at a border depends only on the sectors on its two sides. So it is worked out
beforehand for each such pair, and a frame only looks it up.
"""

from collections.abc import Mapping
from math import inf
from typing import NamedTuple

import numpy as np

from termcast.arrays import Floats, Ints, Mask, has_any, runs
from termcast.level.model import Level
from termcast.level.sectors import Sectors
from termcast.render.camera import Camera
from termcast.render.heights.borders import HORIZON, BorderFinder, Surroundings
from termcast.render.heights.crossings import Crossings, Hits
from termcast.render.heights.spans import Spans, cut, cut_hills
from termcast.render.textures import has_one_cell_face

SKYLINE = 64  # cells; over a wall, nothing further off is drawn

_FIRST_RADIUS = 24  # cells; indoors, few rays go further
_LAST_RADIUS = 600
_FAR_BELOW = -1024  # a whole number, so that the courses of all walls line up
_AT_THE_RIM = HORIZON / 100  # the least depth at which a ray meets it, however wide the view
# Of the eight surfaces of a pair of sectors: the four before any wall, and the two over one.
_NEAR_PARTS, _HILL_PARTS = np.arange(4)[:, None], np.array([[6], [7]])


class Surfaces(NamedTuple):
    """All that a span of a level can show. Each array has eight entries for a pair of sectors.

    Those are the ceiling, the lintel, the floor and the step; and the same again, over a wall.
    """

    is_upright: Mask
    is_below: Mask
    is_sky: Mask
    sector: Ints  # a floor's or a ceiling's own, or the one behind an upright face
    before: Ints  # the sector in front of that face
    is_panel: Mask  # the face is a door's or a wall's own picture, and not the side of a sector


class ShownSpans(NamedTuple):
    """The spans of a view, by column and then from the top down, and what each one shows."""

    length: Ints
    surface: Ints  # an index into Surfaces
    height: Floats  # of a floor or a ceiling; or that which a face's texture hangs from
    depth: Floats  # of a face, or where the floor or the ceiling ends
    hits: Hits


class _Pieces(NamedTuple):
    """Spans in no order, each with the crossing that it ends at."""

    crossing: Ints
    surface: Ints
    top: Ints


class SectorHeights:
    """The heights of a level's sectors, as tables, from which it finds the spans of a view."""

    def __init__(self, level: Level, sectors: Sectors) -> None:
        self._sectors = sectors
        self._finder = BorderFinder(level.collision, sectors)
        self._is_wall = np.array([each.is_wall for each in sectors.all])
        self._is_void = np.array([each.symbol == " " for each in sectors.all])
        self._is_door = np.array([bool(each.symbol) for each in sectors.all]) & ~self._is_wall
        self._is_outdoors = np.array([each.has_sky and not each.symbol for each in sectors.all])
        self._has_panel = np.array([has_one_cell_face(level, each) for each in sectors.all])
        self._top = np.array([each.top for each in sectors.all], np.float64)
        self._has_sky = bool(self._is_outdoors.any())
        before, after = self._finder.pairs
        self._stops = self._is_wall[after] | (before == after)  # by pair: a wall or a panel
        self._is_under_sky = self._is_outdoors[before]
        self._moved: Mapping[int, float] | None = None
        self.surfaces = self._list_surfaces()

    def surroundings(self) -> Surroundings:
        """Make what one viewer keeps from frame to frame."""
        return Surroundings(self._finder)

    def spans(
        self,
        camera: Camera,
        surroundings: Surroundings,
        opened: Mapping[int, float],
        moved: Mapping[int, float],
    ) -> ShownSpans:
        """Find the spans in view. `moved` has the height of each movable floor, by platform."""
        if moved != self._moved:
            self._set_floors(moved)
        found, near = self._crossings(camera, surroundings, opened)
        pair = found.pair.take(near)
        heights = self._openings.take(pair, axis=2)
        spans = cut(camera, found.column.take(near), found.depth.take(near), heights)
        pieces = _pieces(spans, near, pair * 8 + _NEAR_PARTS)
        if max(self._highest, camera.z) > self._lowest_eaves:  # or else no hill can show
            top, bottom = spans.top[0], spans.bottom[0]
            if len(at := ((top < bottom) & self._is_under_sky.take(pair)).nonzero()[0]):
                sky = Spans(top.take(at), bottom.take(at))
                hills = self._hills_in(sky, camera, found, near.take(at))
                pieces = _Pieces._make(map(np.concatenate, zip(pieces, hills, strict=True)))
        return self._in_order(pieces, found, camera.lens.width * camera.lens.height)

    def _crossings(
        self, camera: Camera, surroundings: Surroundings, opened: Mapping[int, float]
    ) -> tuple[Crossings, Ints]:
        """Look further until every ray meets a wall. Give the crossings, and those up to walls."""
        radius = SKYLINE if self._has_sky else _FIRST_RADIUS
        reach = min(int(2 * camera.lens.focal), _LAST_RADIUS)  # there, a cell is half a pixel tall
        while True:
            found = Crossings(camera, surroundings.borders(camera, radius, opened))
            near = found.up_to(self._stops.take(found.pair))
            if radius >= reach or not has_any(found.depth.take(near) >= _AT_THE_RIM):
                return found, near
            radius = min(3 * radius, reach)

    def _hills_in(self, sky: Spans, camera: Camera, found: Crossings, eaves: Ints) -> _Pieces:
        """Find what rises into spans of sky, behind the crossing at which each one ends."""
        ends = found.column.searchsorted(found.column.take(eaves), side="right")
        window, at = runs(np.minimum(eaves + 1, ends - 1), ends)  # the rim, at least
        pair, depth = found.pair.take(at), found.depth.take(at)
        depth[depth > SKYLINE] = inf  # so the ground goes on to the horizon
        spans = cut_hills(camera, sky, window, depth, self._hills.take(pair, axis=1))
        return _pieces(spans, at, pair * 8 + _HILL_PARTS)

    def _in_order(self, pieces: _Pieces, found: Crossings, pixels: int) -> ShownSpans:
        """Sort spans, and end each where the next begins. So hills cut the sky short."""
        order = pieces.top.argsort(kind="stable")
        crossing, surface = pieces.crossing.take(order), pieces.surface.take(order)
        top, depth = pieces.top.take(order), found.depth.take(crossing)
        length = pixels - top
        length[:-1] = top[1:] - top[:-1]
        height = self._surface_heights.take(surface)
        return ShownSpans(length, surface, height, depth, found.hits(crossing, depth))

    def _set_floors(self, moved: Mapping[int, float]) -> None:
        """Work out the heights before and after the border of each pair of sectors."""
        openings = [s.opening(moved.get(s.platform, s.zone.floor)) for s in self._sectors.all]
        floors, ceilings = np.array(openings, np.float64).T
        hills = np.where(ceilings < inf, self._top, floors) * ~self._is_void
        before, after = pairs = self._finder.pairs
        self._moved = moved
        self._highest = float(hills.max())
        self._hills = hills.take(pairs)
        self._openings = np.stack((ceilings.take(pairs), floors.take(pairs)), axis=1)

        (ceilings, floors), (next_ceilings, next_floors) = self._openings
        # A wall is a step and a lintel that meet: at the top of its panel, if it has one.
        seams = np.where(self._has_panel[after], floors + 1, _FAR_BELOW)[self._stops]
        next_floors[self._stops] = next_ceilings[self._stops] = seams
        # The sky comes down to the top of whatever is built.
        eaves = self._top[np.where(self._stops | self._is_door[after], after, before)]
        eaves = np.maximum(np.maximum(eaves, floors), next_ceilings)
        np.copyto(ceilings, eaves, where=self._is_under_sky)
        self._lowest_eaves = float(eaves.min(where=self._is_under_sky, initial=inf))

        heights = np.zeros((2, 2, 2, len(before)))  # as `Surfaces` has them, but by pair last
        heights[0] = self._openings.swapaxes(0, 1)
        heights[1, 1] = self._hills
        heights[1, 1, 1, self._is_wall[after]] = _FAR_BELOW
        self._surface_heights = heights.reshape(8, -1).T.ravel()

    def _list_surfaces(self) -> Surfaces:
        pair, *flags = np.indices((len(self._stops), 2, 2, 2)).reshape(4, -1)
        is_far, is_below, is_upright = np.array(flags, np.bool_)
        before, after = self._finder.pairs[:, pair]
        sector = np.where(is_upright, after, before)
        is_roof = is_far & ~self._is_outdoors[sector] & ~self._is_wall[sector]
        return Surfaces(
            is_upright=is_upright,
            is_below=is_below & ~is_roof,  # it is made of the same as the ceiling
            is_sky=(is_far | self._is_outdoors[before]) & ~(is_below | is_upright),
            sector=sector,
            before=before,
            is_panel=self._stops[pair] & is_below & ~is_far,
        )


def _pieces(spans: Spans, crossings: Ints, surfaces: Ints) -> _Pieces:
    """Keep the spans that are not empty. `crossings` has one entry for each edge that cut them."""
    at = (spans.top < spans.bottom).ravel().nonzero()[0]
    return _Pieces(crossings.take(at, mode="wrap"), surfaces.take(at), spans.top.take(at))

"""Finds which floor, ceiling, face or sky each span of a view shows.

Rays first go as far as a wall, as on a flat map. Where that leaves sky, they go on over the walls
and roofs, as if those were hills, so that a tower shows behind a lower wall.

What a ray meets at a border depends only on the sectors on its two sides. So it is worked out
beforehand for each such pair, and a frame only looks it up.
"""

from collections.abc import Mapping
from functools import lru_cache
from math import inf
from typing import NamedTuple

import numpy as np

from termcast.arrays import Floats, Ints, Mask, runs
from termcast.level.model import Level
from termcast.level.sectors import Sectors
from termcast.render.camera import Camera, Lens
from termcast.render.heights.borders import HORIZON, BorderFinder, Surroundings
from termcast.render.heights.crossings import Crossings, Hits
from termcast.render.heights.spans import Edges, Spans, Windows, cut
from termcast.render.textures import has_one_cell_face

SKYLINE = 64  # cells; over a wall, nothing further off is drawn

_FIRST_RADIUS = 24  # cells; indoors, few rays go further
_LAST_RADIUS = 600
_FAR_BELOW = -1024  # a whole number, so that the courses of all walls line up
_AT_THE_RIM = HORIZON / 100  # the least depth at which a ray meets it, however wide the view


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
    length: Ints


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
        lens = camera.lens
        radius = SKYLINE if self._has_sky else _FIRST_RADIUS
        reach = min(int(2 * lens.focal), _LAST_RADIUS)  # there, a cell is half a pixel tall
        while True:
            found = Crossings(camera, surroundings.borders(camera, radius, opened))
            starts = found.column.searchsorted(np.arange(lens.width + 1))
            stops = self._stops.take(found.pair).nonzero()[0]
            walls = stops.take(stops.searchsorted(starts[:-1]))
            if radius >= reach or found.depth.take(walls).max() < _AT_THE_RIM:
                break
            radius = min(3 * radius, reach)
        pieces = self._up_to_walls(camera, found, starts[:-1], walls)
        if self._has_sky:
            pieces = self._over_walls(camera, found, pieces, starts[1:])

        order = (found.column.take(pieces.crossing) * lens.height + pieces.top).argsort()
        crossing, surface = pieces.crossing.take(order), pieces.surface.take(order)
        return ShownSpans(
            pieces.length.take(order),
            surface,
            self._surface_heights.take(surface),
            found.depth.take(crossing),
            found.hits(crossing),
        )

    def _up_to_walls(self, camera: Camera, found: Crossings, starts: Ints, walls: Ints) -> _Pieces:
        """Fill every column, from its first crossing to its first wall."""
        column, at = runs(starts, walls + 1)
        pair = found.pair.take(at)
        edges = Edges(column, found.depth.take(at), self._openings.take(pair, axis=1))
        lens = camera.lens
        spans = cut(_whole_columns(lens), edges, camera.z, lens.focal_up, lens.height)
        return _pieces(spans, at, pair * 8)

    def _over_walls(self, camera: Camera, found: Crossings, near: _Pieces, stops: Ints) -> _Pieces:
        """Fill the sky of `near` with what rises behind its walls. Columns end before `stops`."""
        is_sky = self.surfaces.is_sky.take(near.surface)
        sky = is_sky.nonzero()[0]
        if not len(sky):
            return near
        eaves, top = near.crossing.take(sky), near.top.take(sky)
        bottom, depth = top + near.length.take(sky), found.depth.take(eaves)
        # The highest thing looks highest at the nearest depth, or if it is below us, the furthest.
        lens = camera.lens
        skyline = lens.height / 2 - max(0, self._highest - camera.z) * lens.focal_up / depth
        if not np.count_nonzero(skyline < bottom):
            return near

        stops = stops.take(found.column.take(eaves))
        window, at = runs(np.minimum(eaves + 1, stops - 1), stops)  # the rim, at least
        pair, depth = found.pair.take(at), found.depth.take(at)
        heights = self._hills.take(pair, axis=1)
        beyond = (depth > SKYLINE).nonzero()[0]
        depth[beyond] = HORIZON
        heights[0, beyond] = camera.z  # the sky comes down to the horizon
        edges = Edges(window, depth, heights)
        spans = cut(Windows(top, bottom), edges, camera.z, lens.focal_up, lens.height)
        kept = (~is_sky).nonzero()[0]
        far = _pieces(spans, at, pair * 8 + 4)
        return _Pieces._make(
            np.concatenate((a.take(kept), b)) for a, b in zip(near, far, strict=True)
        )

    def _set_floors(self, moved: Mapping[int, float]) -> None:
        """Work out the heights at each pair of sectors, in the shape that `Edges` has."""
        openings = [s.opening(moved.get(s.platform, s.zone.floor)) for s in self._sectors.all]
        floors, ceilings = np.array(openings, np.float64).T
        hills = np.where(ceilings < inf, self._top, floors) * ~self._is_void
        before, after = pairs = self._finder.pairs
        self._moved = moved
        self._highest = float(hills.max())
        self._hills = np.array((np.full_like(hills, inf), hills)).take(pairs.T, axis=1)
        self._openings = np.array((ceilings, floors)).take(pairs.T, axis=1)

        (ceilings, next_ceilings), (floors, next_floors) = self._openings.transpose(0, 2, 1)
        # A wall is a step and a lintel that meet: at the top of its panel, if it has one.
        seams = np.where(self._has_panel[after], floors + 1, _FAR_BELOW)[self._stops]
        next_floors[self._stops] = next_ceilings[self._stops] = seams
        # The sky comes down to the top of whatever is built.
        eaves = self._top[np.where(self._stops | self._is_door[after], after, before)]
        eaves = np.maximum(np.maximum(eaves, floors), next_ceilings)
        np.copyto(ceilings, eaves, where=self._is_outdoors[before])

        heights = np.array((self._openings, self._hills))
        heights[1, 0] = 0  # over a wall, there is only sky above
        heights[1, 1, self._is_wall[after], 1] = _FAR_BELOW
        self._surface_heights = heights.transpose(2, 0, 1, 3).ravel()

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


@lru_cache(maxsize=24)
def _whole_columns(lens: Lens) -> Windows:
    return Windows(np.zeros(lens.width, np.int64), np.full(lens.width, lens.height))


def _pieces(spans: Spans, crossings: Ints, first_surfaces: Ints) -> _Pieces:
    """Say what spans show. The other arguments have one entry for each edge that cut them."""
    surface = first_surfaces.take(spans.edge) + spans.part
    return _Pieces(crossings.take(spans.edge), surface, spans.top, spans.length)

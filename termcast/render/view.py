"""What a character sees."""

from typing import NamedTuple

import numpy as np

from termcast.game.character import Character
from termcast.game.doors import SLIDE_TICKS
from termcast.game.world import World
from termcast.level.model import Level
from termcast.render.actors import actors_in_view
from termcast.render.atlas import Atlas
from termcast.render.billboards import as_array, draw_billboards
from termcast.render.camera import Camera, lens_for
from termcast.render.floors import ground_points, project_plane
from termcast.render.light import Lighting
from termcast.render.pixels import FULL_LIGHT, Floats, Ints, Pixels, lit
from termcast.render.rays import Hits, cast
from termcast.render.scenery import Scenery
from termcast.render.sky import project_sky
from termcast.render.walls import project_walls

_STARK_CEILING, _STARK_FLOOR = 36, 72  # of FULL_LIGHT


class View(NamedTuple):
    pixels: Pixels
    salient: Ints  # flat indices
    camera: Camera
    rays: Floats
    hits: Hits


class Renderer:
    """Draws one level, from anywhere and at any size."""

    def __init__(self, level: Level) -> None:
        self.level = level
        self._atlas = Atlas()
        self._scenery = Scenery(level, self._atlas)
        self._lighting = Lighting(level)

    @classmethod
    def for_level(cls, level: Level, last: "Renderer | None") -> "Renderer":
        return last if last and last.level is level else cls(level)

    def view(
        self, world: World, viewer: Character, width: int, height: int, stark: bool = False
    ) -> View:
        """`height` is even. `stark` is for terminals with few colours or none: the floor and
        ceiling fall into shadow, so that walls and figures stand out from them.
        """
        lens = lens_for(width, height, viewer.plane_length, viewer.kind.rays)
        camera = Camera(viewer.x, viewer.y, viewer.angle, lens)
        opened = {cell: door.slid / SLIDE_TICKS for cell, door in world.doors.items() if door.slid}
        reach = lens.focal  # further off, a wall is under a pixel tall
        self._scenery.animate(world.ticks)

        rays = camera.rays()
        hits = cast(self.level.shape, camera.x, camera.y, rays, reach, opened)
        pixels = self._surfaces(camera, rays, hits, stark)
        actors = as_array(actors_in_view(world, viewer, camera, self._atlas))
        billboards = np.concatenate([self._scenery.billboards(camera, rays, hits.depth), actors])
        salient = draw_billboards(
            pixels, camera, hits.depth, billboards, self._atlas, self._lighting
        )
        return View(pixels, salient, camera, rays, hits)

    def _surfaces(self, camera: Camera, rays: Floats, hits: Hits, stark: bool) -> Pixels:
        """Walls, floor and ceiling: one index for each pixel, one fetch, one shading."""
        lens, atlas, scenery = camera.lens, self._atlas, self._scenery
        covers, wall_above, wall_below = project_walls(
            lens, hits, scenery.wall_textures(hits), atlas
        )
        wall_light = self._lighting.on_walls(camera, rays, hits)
        points = ground_points(camera, rays)
        floor = project_plane(lens, points, scenery.floor, atlas)
        light_below = np.where(covers, wall_light, self._lighting.on_ground(camera, points))
        if self.level.settings.sky:
            ceiling = project_sky(camera, scenery.ceiling, atlas)
            light_above = np.where(covers, wall_light, np.uint32(FULL_LIGHT))
        else:
            ceiling, light_above = project_plane(lens, points, scenery.ceiling, atlas), light_below
        if stark:
            light_above = np.where(covers, light_above, light_above * _STARK_CEILING // FULL_LIGHT)
            light_below = np.where(covers, light_below, light_below * _STARK_FLOOR // FULL_LIGHT)
        above, below = np.where(covers, wall_above, ceiling), np.where(covers, wall_below, floor)
        texels = atlas.texels.take(np.concatenate([above[::-1], below]))
        return lit(texels, np.concatenate([light_above[::-1], light_below]))

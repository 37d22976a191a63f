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
from termcast.render.light import Lighting
from termcast.render.pixels import Floats, Ints, Pixels
from termcast.render.rays import Hits, cast
from termcast.render.scenery import Scenery
from termcast.render.surfaces import draw_surfaces


class View(NamedTuple):
    pixels: Pixels
    salient: Ints  # flat indices
    camera: Camera
    rays: Floats
    hits: Hits


class _Backdrop(NamedTuple):
    """All of a view that stays the same while the camera and the doors are still."""

    of: object
    rays: Floats
    hits: Hits
    pixels: Pixels
    props: Floats


class Renderer:
    """Draws one level, from anywhere and at any size."""

    def __init__(self, level: Level) -> None:
        self.level = level
        self._atlas = Atlas()
        self._scenery = Scenery(level, self._atlas)
        self._lighting = Lighting(level)
        self._backdrops: dict[int, _Backdrop] = {}  # the last of each viewer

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
        self._scenery.animate(world.ticks)
        scene = camera, opened, self._scenery.changes, stark
        backdrop = self._backdrops.get(viewer.number)
        if backdrop is None or backdrop.of != scene:
            backdrop = self._backdrops[viewer.number] = _Backdrop(
                scene, *self._draw_backdrop(camera, opened, stark)
            )

        pixels, depths = backdrop.pixels.copy(), backdrop.hits.depth
        actors = as_array(actors_in_view(world, viewer, camera, depths, self._atlas))
        billboards = np.concatenate([backdrop.props, actors])
        salient = draw_billboards(pixels, camera, depths, billboards, self._atlas, self._lighting)
        return View(pixels, salient, camera, backdrop.rays, backdrop.hits)

    def _draw_backdrop(
        self, camera: Camera, opened: dict[int, float], stark: bool
    ) -> tuple[Floats, Hits, Pixels, Floats]:
        rays = camera.rays()
        reach = camera.lens.focal  # further off, a wall is under a pixel tall
        hits = cast(self.level.shape, camera.x, camera.y, rays, reach, opened)
        pixels = draw_surfaces(
            camera, rays, hits, self._scenery, self._atlas, self._lighting, stark
        )
        return rays, hits, pixels, self._scenery.billboards(camera, rays, hits.depth)

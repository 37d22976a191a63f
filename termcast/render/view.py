"""What a character sees."""

from typing import NamedTuple

from termcast.arrays import Floats, Mask
from termcast.game.character import Character
from termcast.game.doors import SLIDE_TICKS
from termcast.game.world import World
from termcast.level.model import Level
from termcast.render.actors import actors_in
from termcast.render.billboards import Billboard, draw_billboards
from termcast.render.camera import Camera, lens_for
from termcast.render.faces import Hits
from termcast.render.light import Lighting
from termcast.render.pixels import Pixels
from termcast.render.props import Props
from termcast.render.rays import cast
from termcast.render.sight import Sight, overhang_in
from termcast.render.surfaces import draw_surfaces
from termcast.render.textures import Textures, Wardrobe


class View(NamedTuple):
    pixels: Pixels
    salient: Mask
    sight: Sight
    rays: Floats
    hits: Hits


class _Setting(NamedTuple):
    """All that decides a backdrop."""

    camera: Camera
    opened: dict[int, float]
    textures: Textures
    stark: bool


class _Backdrop(NamedTuple):
    """A view without its billboards, kept so that a still camera need not draw it again."""

    setting: _Setting
    pixels: Pixels
    sight: Sight
    rays: Floats
    hits: Hits


class Renderer:
    """Draws one level, from anywhere and at any size."""

    def __init__(self, level: Level) -> None:
        self.level = level
        self._wardrobe, self._props, self._lighting = Wardrobe(level), Props(level), Lighting(level)
        self._overhang = overhang_in(level)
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
        setting = _Setting(camera, opened, self._wardrobe.textures_at(world.ticks), stark)
        backdrop = self._backdrops.get(viewer.number)
        if backdrop is None or backdrop.setting != setting:
            backdrop = self._backdrops[viewer.number] = self._draw_backdrop(setting)

        pixels, sight = backdrop.pixels.copy(), backdrop.sight
        billboards = billboards_in(sight, self._props, world)
        salient = draw_billboards(pixels, billboards, sight, self._lighting)
        return View(pixels, salient, sight, backdrop.rays, backdrop.hits)

    def _draw_backdrop(self, setting: _Setting) -> _Backdrop:
        camera, opened, textures, stark = setting
        rays = camera.rays()
        reach = camera.lens.focal  # further off, a wall is under a pixel tall
        hits = cast(self.level.shape, camera.x, camera.y, rays, reach, opened)
        pixels = draw_surfaces(camera, rays, hits, textures, self._lighting, stark)
        return _Backdrop(setting, pixels, Sight(camera, hits.depth, self._overhang), rays, hits)


def billboards_in(sight: Sight, props: Props, world: World) -> list[Billboard]:
    return [*props.billboards(sight, world.ticks), *actors_in(sight, world)]

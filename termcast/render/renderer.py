"""Draws what a character sees: the background, by one of two renderers, and then the billboards."""

from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from termcast.arrays import Mask
from termcast.game.character import Character
from termcast.game.doors import SLIDE_TICKS
from termcast.game.world import World
from termcast.level.grid import VOID
from termcast.level.model import Level
from termcast.level.sectors import Sectors
from termcast.render.billboards import Billboard, draw_billboards
from termcast.render.camera import Camera
from termcast.render.camera_placement import camera_of
from termcast.render.entity_sprites import Props, entities_in
from termcast.render.flat import draw_flat
from termcast.render.frame import USUAL_LOOK, Look
from termcast.render.heights.borders import Surroundings
from termcast.render.heights.drawing import Materials, draw_spans
from termcast.render.heights.surfaces import SectorHeights
from termcast.render.lighting import Lighting
from termcast.render.pixels import Pixels
from termcast.render.raycast import cast
from termcast.render.textures import Textures, TextureSet
from termcast.render.view_contents import ViewContents
from termcast.render.visibility import Visibility, overhang_in


class View(NamedTuple):
    """A drawn view, with the pixels to keep sharp and what is needed to place more things in it."""

    pixels: Pixels
    salient: Mask
    visibility: Visibility
    contents: ViewContents


class _Viewpoint(NamedTuple):
    """Everything that decides how a background looks."""

    camera: Camera
    rows: int  # fewer than its lens has, if it looks up
    opened: dict[int, float]
    floors: dict[int, float]
    textures: Textures
    high_contrast: bool


class _Background(NamedTuple):
    """A view without its billboards, kept so that a still camera need not draw it again."""

    viewpoint: _Viewpoint
    pixels: Pixels
    visibility: Visibility


class Renderer:
    """Draws one level, from anywhere and at any size."""

    def __init__(self, level: Level) -> None:
        self.level = level
        self._texture_set = TextureSet(level)
        self._props = Props(level)
        self._lighting = Lighting(level)
        self._heights = level.sectors and SectorHeights(level, level.sectors)
        self._overhang = overhang_in(level)
        self._backgrounds: dict[int, _Background] = {}  # the last of each viewer
        self._surroundings: dict[int, Surroundings] = {}  # of each viewer
        self._materials: dict[bool, Materials] = {}  # with high contrast, and without

    @classmethod
    def for_level(cls, level: Level, last: "Renderer | None") -> "Renderer":
        """Reuse the last renderer if it draws this level, or else make one."""
        return last if last and last.level is level else cls(level)

    def view(
        self, world: World, viewer: Character, width: int, height: int, look: Look = USUAL_LOOK
    ) -> View:
        """Draw what the viewer sees, at a size in pixels. `height` must be even."""
        if viewer.dead and not self._heights:
            return self._with_heights.view(world, viewer, width, height, look)
        camera = camera_of(world, viewer, width, height, look.cell.stretch)
        opened = {cell: door.slid / SLIDE_TICKS for cell, door in world.doors.items() if door.slid}
        floors = {platform: floor.height for platform, floor in world.floors.items()}
        textures = self._texture_set.textures_at(world.ticks, world.signals)
        viewpoint = _Viewpoint(camera, height, opened, floors, textures, look.high_contrast)
        background = self._backgrounds.pop(viewer.number, None)
        if background is None or background.viewpoint != viewpoint:
            del background  # so that its memory, which is in the processor's cache, is used again
            background = self._draw_background(viewpoint, viewer.number)
        self._backgrounds[viewer.number] = background

        pixels = background.pixels.copy()
        visibility = background.visibility
        billboards = billboards_in(visibility, self._props, world, viewer)
        salient, stamps = draw_billboards(pixels, billboards, visibility, self._lighting, look)
        return View(
            pixels, salient, visibility, ViewContents(visibility, bool(textures.sky), stamps)
        )

    @cached_property
    def _with_heights(self) -> "Renderer":
        """A renderer of this flat level that can lower the eye, which the flat one cannot."""
        level = self.level
        no_zones = np.full_like(level.cells, VOID)
        has_sky = level.settings.sky is not None
        sectors = Sectors.of(level.cells, no_zones, level.legend, {}, level.sealed, has_sky)
        return Renderer(replace(level, sectors=sectors))

    def _draw_background(self, viewpoint: _Viewpoint, viewer: int) -> _Background:
        camera, rows, opened, floors, textures, high_contrast = viewpoint
        if self._heights and textures.sectors:
            if viewer not in self._surroundings:
                self._surroundings[viewer] = self._heights.surroundings()
            materials = self._materials.get(high_contrast)
            if materials is None or materials.textures is not textures.sectors:
                materials = Materials.of(self._heights.surfaces, textures.sectors, high_contrast)
                self._materials[high_contrast] = materials
            spans = self._heights.spans(camera, self._surroundings[viewer], opened, floors)
            pixels, depths = draw_spans(
                camera, spans, materials, textures, self._lighting, high_contrast
            )
            pixels, depths = pixels[:rows], depths[:rows]
            visibility = Visibility(camera, depths.max(axis=0), self._overhang, depths)
        else:
            rays = camera.rays()
            reach = camera.lens.focal  # further off, a wall is under a pixel tall
            hits = cast(self.level.collision, camera.x, camera.y, rays, reach, opened)
            pixels = draw_flat(camera, rays, hits, textures, self._lighting, high_contrast)
            visibility = Visibility(camera, hits.depth, self._overhang)
        return _Background(viewpoint, pixels, visibility)


def billboards_in(
    visibility: Visibility, props: Props, world: World, viewer: Character
) -> list[Billboard]:
    return [*props.billboards(visibility, world), *entities_in(visibility, world, viewer)]

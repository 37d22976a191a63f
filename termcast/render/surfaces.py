"""Walls, floor and ceiling: one index for each pixel, one fetch, one shading."""

import numpy as np

from termcast.render.atlas import Atlas
from termcast.render.camera import Camera
from termcast.render.floors import ground_points, project_plane
from termcast.render.light import Lighting
from termcast.render.pixels import FULL_LIGHT, Floats, Pixels, lit
from termcast.render.rays import Hits
from termcast.render.scenery import Scenery
from termcast.render.sky import project_sky
from termcast.render.walls import project_walls

_STARK_CEILING, _STARK_FLOOR = 36, 72  # of FULL_LIGHT


def draw_surfaces(
    camera: Camera,
    rays: Floats,
    hits: Hits,
    scenery: Scenery,
    atlas: Atlas,
    lighting: Lighting,
    stark: bool,
) -> Pixels:
    lens = camera.lens
    covers, wall_above, wall_below = project_walls(lens, hits, scenery.wall_textures(hits), atlas)
    points = ground_points(camera, rays)
    floor = project_plane(lens, points, scenery.floor, atlas)
    floor_light = ceiling_light = lighting.on_ground(camera, points)
    if scenery.has_sky:
        ceiling, ceiling_light = (
            project_sky(camera, scenery.ceiling, atlas),
            np.full(1, FULL_LIGHT, np.uint32),
        )
    else:
        ceiling = project_plane(lens, points, scenery.ceiling, atlas)
    if stark:
        ceiling_light = ceiling_light * np.uint32(_STARK_CEILING) >> np.uint32(8)
        floor_light = floor_light * np.uint32(_STARK_FLOOR) >> np.uint32(8)

    wall_light = lighting.on_walls(camera, rays, hits)
    light_below = np.where(covers, wall_light, floor_light)
    light_above = (
        light_below if ceiling_light is floor_light else np.where(covers, wall_light, ceiling_light)
    )
    above, below = np.where(covers, wall_above, ceiling), np.where(covers, wall_below, floor)
    texels = atlas.texels.take(np.concatenate([above[::-1], below], dtype=np.intp))
    return lit(texels, np.concatenate([light_above[::-1], light_below]))

"""Walls, floor and ceiling: each pixel gets an atlas index and a light, and is fetched once."""

import numpy as np

from termcast.arrays import Floats
from termcast.render.camera import Camera
from termcast.render.faces import Hits
from termcast.render.floors import ground_points, project_plane
from termcast.render.light import Lighting
from termcast.render.pixels import BYTE, FULL_LIGHT, Pixels, lit
from termcast.render.sky import project_sky
from termcast.render.textures import Textures
from termcast.render.walls import project_walls

_STARK_CEILING, _STARK_FLOOR = np.uint32(36), np.uint32(72)  # of FULL_LIGHT


def draw_surfaces(
    camera: Camera, rays: Floats, hits: Hits, textures: Textures, lighting: Lighting, stark: bool
) -> Pixels:
    """Each array here is one half of the picture: (rows from the horizon, columns)."""
    lens, points = camera.lens, ground_points(camera, rays)
    below = project_plane(lens, points, textures.floor)
    light_below = lighting.on_ground(lens, points)
    if textures.has_sky:
        above = project_sky(camera, textures.overhead)
        light_above = np.full_like(light_below, FULL_LIGHT)
    else:
        above = below + (textures.overhead.start - textures.floor.start)
        light_above = light_below
    if stark:
        light_above = light_above * _STARK_CEILING >> BYTE
        light_below = light_below * _STARK_FLOOR >> BYTE

    walls = project_walls(lens, hits, textures.of_walls(hits))
    on_walls = lighting.on_walls(camera, rays, hits)
    np.copyto(above, walls.above, where=walls.covers)
    np.copyto(below, walls.below, where=walls.covers)
    np.copyto(light_below, on_walls, where=walls.covers)
    if light_above is not light_below:
        np.copyto(light_above, on_walls, where=walls.covers)

    fetch = textures.atlas.fetch
    return np.concatenate((lit(fetch(above), light_above)[::-1], lit(fetch(below), light_below)))

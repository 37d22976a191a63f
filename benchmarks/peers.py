"""Adapters that make each peer draw a scene. Only the peers' own environment can import this."""

import math
import os
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any, NamedTuple

import numpy as np
from batgrl._rendering import terminal_render
from batgrl._sixel import OctTree
from batgrl.gadgets._root import _Root
from batgrl.gadgets.raycaster import Raycaster as BatgrlCaster
from batgrl.geometry import Size as BatgrlSize
from batgrl.terminal.vt100_terminal import Vt100Terminal
from terminal_dungeon.camera import Camera as DungeonCamera
from terminal_dungeon.raycaster import Raycaster as DungeonCaster
from terminal_dungeon.read_assets import Sprite as DungeonSprite

from benchmarks.scenes import Moment
from termcast.art.rgba import Rgba
from termcast.art.sprites import Bitmap
from termcast.game.world import World
from termcast.level.collision_grid import OPEN
from termcast.level.symbol_types import BillboardType, WallType
from termcast.render.entity_sprites import bitmap_of
from termcast.render.frame import Size

Draw = Callable[[], object]  # the part that is timed


class _Sprite(NamedTuple):
    """A bitmap that stands at a point of the map."""

    x: float
    y: float
    picture: Bitmap


def _walls(world: World) -> tuple[Any, list[Rgba]]:
    """Return a grid of texture numbers from 1, by [x, y], and those textures.

    Neither peer has faces or sliding doors.
    """
    level = world.level
    rows, columns = level.cells.shape
    solid = np.frombuffer(world.terrain.opaque, np.uint8).reshape(rows + 2, -1)[1:-1, 1:-1] != OPEN
    grid = np.zeros((rows, columns), np.uint64)
    textures: list[Rgba] = []
    for code in np.unique(level.cells[solid]).tolist():
        kind: Any = level.legend.get(chr(code), level.legend["1"])
        faces: list[Any] = (
            [kind.no, kind.so, kind.we, kind.ea]
            if isinstance(kind, WallType) and kind.no
            else [kind.sprite]
        )
        which = np.add.outer(np.arange(rows), np.arange(columns)) % len(faces)
        grid += (solid & (level.cells == code)) * (len(textures) + 1 + which).astype(np.uint64)
        textures += [np.array(face.frames[0].pixels) for face in faces]
    return np.ascontiguousarray(grid.T), textures


def _in_view(world: World) -> list[_Sprite]:
    """List the sprites within the view, since batgrl crashes on one that is off the screen."""
    level = world.level
    me = world.player
    things = [
        _Sprite(x + 0.5, y + 0.5, kind.sprite.frames[0])
        for y, x in np.argwhere(level.where(BillboardType)).tolist()
        if isinstance(kind := level.legend[level.symbol_at(x, y)], BillboardType)
    ]
    things += [_Sprite(d.x, d.y, world.items[d.item].sprite.frames[0]) for d in world.drops]
    things += [_Sprite(m.x, m.y, bitmap_of(m, world.ticks, me.x, me.y)) for m in world.monsters]
    dir_x, dir_y = me.dir

    def shows(thing: _Sprite) -> bool:
        dx, dy = thing.x - me.x, thing.y - me.y
        depth = dx * dir_x + dy * dir_y
        return depth > 0.2 and abs(dy * dir_x - dx * dir_y) < depth * me.plane_length

    return list(filter(shows, things))


def _padded(picture: Bitmap) -> Rgba:
    """Give a floor texture spare memory on each side, since batgrl can index before its start."""
    pixels = picture.pixels
    return np.concatenate([pixels] * 3)[len(pixels) : 2 * len(pixels)]


class Batgrl:
    """Draws with batgrl, which writes each frame to a file descriptor as part of its time."""

    def __init__(self, moment: Moment, size: Size) -> None:
        class Terminal(Vt100Terminal):  # type: ignore[misc]
            pass

        world = moment.world
        self._sink = os.memfd_create("batgrl")
        self._app = SimpleNamespace(
            _terminal=Terminal(stdout=self._sink), _octree=OctTree(), _app_pos=(0, 0)
        )
        shape = BatgrlSize(size.rows, size.columns)
        self._root = _Root(self._app, shape)
        self._root.on_size()
        grid, textures = _walls(world)
        floor, ceiling = (
            _padded(plane.frames[0]) for plane in (world.level.floor, world.level.ceiling)
        )
        self._caster = BatgrlCaster(
            caster_map=grid,
            wall_textures=textures,
            floor=floor,
            ceiling=ceiling,
            size=shape,
            is_transparent=False,
        )
        self._root.add_gadget(self._caster)

    def prepare(self, moment: Moment) -> Draw:
        world = moment.world
        caster = self._caster
        me = world.player
        things = _in_view(world)
        caster.caster_map, caster.wall_textures = _walls(world)
        caster.camera_coord = me.x, me.y
        caster.camera_angle = math.atan2(*me.dir[::-1])
        caster.camera_fov = -me.plane_length  # with x and y swapped, this unmirrors it
        caster.sprite_coords = np.array([thing[:2] for thing in things], float).reshape(-1, 2)
        caster.sprite_indexes = np.arange(len(things), dtype=np.uint64)
        caster.sprite_textures = [np.array(thing.picture.pixels) for thing in things]
        os.lseek(self._sink, 0, os.SEEK_SET)
        return self._draw

    @property
    def output(self) -> bytes:
        return os.pread(self._sink, os.lseek(self._sink, 0, os.SEEK_CUR), 0)

    def _draw(self) -> None:
        self._caster.cast_rays()
        resized = self._root._resized
        self._root._render()
        terminal_render(resized, self._app, self._root, (1, 1))


class TerminalDungeon:
    """Draws with terminal_dungeon, at one character a pixel. Its rows are joined but not sent."""

    output = b""

    def __init__(self, moment: Moment, size: Size) -> None:
        self._engine = SimpleNamespace(
            camera=DungeonCamera(), game_map=_walls(moment.world)[0].astype(int)
        )
        self._caster = DungeonCaster(self._engine)
        self._caster.resize(size.columns, 2 * size.rows)

    def prepare(self, moment: Moment) -> Draw:
        world = moment.world
        engine = self._engine
        me = world.player
        things = _in_view(world)
        grid, textures = _walls(world)
        engine.game_map = grid.astype(int)
        engine.wall_textures = [_digits(texture) for texture in textures]
        engine.camera.pos = me.x, me.y
        engine.camera.theta = math.atan2(*me.dir[::-1])
        engine.sprites = [DungeonSprite(np.array(thing[:2]), n) for n, thing in enumerate(things)]
        engine.sprite_textures = [np.where(t.picture.pixels[..., 3].T, "#", "0") for t in things]
        return self._draw

    def _draw(self) -> list[str]:
        self._caster.cast()
        return ["".join(row) for row in self._caster.buffer]


def _digits(texture: Rgba) -> Any:
    """Convert a texture to terminal_dungeon's form: a brightness from 0 to 9, by [x, y]."""
    return (texture[..., :3].mean(axis=2).T * 10 / 256).astype(int)

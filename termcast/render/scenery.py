"""The textures and billboards of the parts of a level that never move."""

import numpy as np

from termcast.art.sprites import Sprite
from termcast.level.grid import VOID
from termcast.level.model import Level
from termcast.level.types import BillboardType, DoorType, WallType
from termcast.render.atlas import Atlas
from termcast.render.billboards import GLOWING, Billboard, as_array
from termcast.render.camera import Camera
from termcast.render.pixels import Floats, Ints
from termcast.render.rays import Hits

TICKS_PER_FRAME = 8  # of any looping animation

_OVERHANG = 4  # cells by which a large billboard may stick out into the view


class Scenery:
    def __init__(self, level: Level, atlas: Atlas) -> None:
        self._level, self._atlas = level, atlas
        self._symbols = np.pad(level.cells, 1, constant_values=VOID).ravel()
        self._stands = level.where(BillboardType)
        self._standing = np.zeros((128, len(Billboard._fields)))  # by symbol, in cell 0,0
        self._faces: dict[int, list[Sprite]] = {}  # by symbol: north, east, south, west
        in_use = {chr(code) for code in np.flatnonzero(np.bincount(level.cells.ravel()))}
        for symbol in sorted({" "} | (in_use & level.legend.keys())):
            kind = level.legend["1" if symbol == " " else symbol]
            if not isinstance(kind, WallType | DoorType | BillboardType):
                continue
            if isinstance(kind, BillboardType):
                self._standing[ord(symbol)] = Billboard(
                    0.5, 0.5, kind.scale, 0, shade=GLOWING if kind.light else 1
                )
            own = (kind.no, kind.ea, kind.so, kind.we) if isinstance(kind, WallType) else [None] * 4
            self._faces[ord(symbol)] = [face or kind.sprite for face in own]
        self._textures = np.zeros((128, 4), np.int64)
        self._placed: Floats = as_array([])
        self._beat = -1
        self.floor = self.ceiling = 0
        self.has_sky = level.settings.sky is not None
        self.changes = 0  # how often animation has changed it
        looks = [face for faces in self._faces.values() for face in faces]
        looks += [
            level.floor,
            level.settings.sky or level.ceiling,
            *(each.sprite for each in level.placed),
        ]
        self._is_still = all(len(look.frames) == 1 for look in looks)

    def animate(self, ticks: int) -> None:
        """Choose every animation's frame for this moment."""
        if self._beat == (beat := 0 if self._is_still else ticks // TICKS_PER_FRAME):
            return
        self._beat, self.changes = beat, self.changes + 1
        for symbol, faces in self._faces.items():
            self._textures[symbol] = [self._texture(face) for face in faces]
        self._standing[:, Billboard._fields.index("texture")] = self._textures[:, 0]
        self.floor = self._texture(self._level.floor)
        self.ceiling = self._texture(self._level.settings.sky or self._level.ceiling)
        placed = [Billboard(x, y, 1, self._texture(sprite)) for x, y, sprite in self._level.placed]
        self._placed = as_array(placed)

    def wall_textures(self, hits: Hits) -> Ints:
        return self._textures[self._symbols.take(hits.cell), hits.face]

    def billboards(self, camera: Camera, rays: Floats, depths: Floats) -> Floats:
        """Those in the box round all the rays, so the rest of the map costs nothing."""
        seen = rays * np.minimum(depths, camera.lens.focal)
        (west, north), (east, south) = (
            np.minimum.reduce(seen, 1, initial=0).tolist(),
            np.maximum.reduce(seen, 1, initial=0).tolist(),
        )
        left, top = (
            max(0, int(camera.x + west) - _OVERHANG),
            max(0, int(camera.y + north) - _OVERHANG),
        )
        box = np.s_[
            top : int(camera.y + south) + _OVERHANG, left : int(camera.x + east) + _OVERHANG
        ]
        rows, columns = self._stands[box].nonzero()
        found = self._standing.take(self._level.cells[box][rows, columns], axis=0)
        found[:, 0] += columns + left
        found[:, 1] += rows + top
        return np.concatenate([found, self._placed])

    def _texture(self, sprite: Sprite) -> int:
        return self._atlas.number(sprite.frames[self._beat % len(sprite.frames)])

"""Which texture each wall, floor and ceiling of a level wears, as its animations go round."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from termcast.arrays import Ints
from termcast.art.sprites import TICKS_PER_FRAME, Sprite
from termcast.level.grid import VOID
from termcast.level.model import Level
from termcast.level.symbol_types import DoorType, WallType
from termcast.render.atlas import Atlas, Tile
from termcast.render.raycast import Hits

_FACES = 4


@dataclass(frozen=True, eq=False)
class Textures:
    """At one moment. A ceiling is kept at the floor's size, so that one projection serves both."""

    atlas: Atlas
    floor: Tile
    overhead: Tile
    has_sky: bool
    first_faces: NDArray[
        np.uint16
    ]  # for each cell of the CollisionGrid, where its four start in `faces`
    faces: Ints  # Places, as columns

    def of_walls(self, hits: Hits) -> Ints:
        """Shape (3, rays): the Tile of the texture that each ray has met."""
        return self.faces.take(self.first_faces[hits.cell] + hits.face, axis=1)


class TextureSet:
    def __init__(self, level: Level) -> None:
        self._level, self._atlas = level, Atlas()
        self._first_faces = np.pad(level.cells, 1, constant_values=VOID).ravel() * np.uint16(_FACES)
        self._faces: dict[int, list[Sprite]] = {}  # by symbol: north, east, south, west
        for code in {VOID, *np.flatnonzero(np.bincount(level.cells.ravel())).tolist()}:
            kind = level.legend.get("1" if code == VOID else chr(code))
            if isinstance(kind, WallType):
                self._faces[code] = [f or kind.sprite for f in (kind.no, kind.ea, kind.so, kind.we)]
            elif isinstance(kind, DoorType):
                self._faces[code] = [kind.sprite] * _FACES
        looks = [face for faces in self._faces.values() for face in faces]
        looks += [level.floor, level.settings.sky or level.ceiling]
        self._is_still = all(len(look.frames) == 1 for look in looks)
        self._beat, self._textures = 0, self._lay_out(0)

    def textures_at(self, ticks: int) -> Textures:
        """The same object for as long as no animation moves on."""
        if not self._is_still and self._beat != ticks // TICKS_PER_FRAME:
            self._beat, self._textures = ticks // TICKS_PER_FRAME, self._lay_out(ticks)
        return self._textures

    def _lay_out(self, ticks: int) -> Textures:
        def tile(look: Sprite, side: int = 0) -> Tile:
            return self._atlas.tile(look, ticks, side)

        tiles = np.zeros((128, _FACES, 3), np.int64)
        tiles[list(self._faces)] = [list(map(tile, faces)) for faces in self._faces.values()]
        floor, ceiling, sky = self._level.floor, self._level.ceiling, self._level.settings.sky
        side = max(max(frame.pixels.shape[:2]) for frame in floor.frames + ceiling.frames)
        return Textures(
            self._atlas,
            floor=tile(floor, side),
            overhead=tile(sky) if sky else tile(ceiling, side),
            has_sky=sky is not None,
            first_faces=self._first_faces,
            faces=tiles.reshape(-1, 3).T.copy(),
        )

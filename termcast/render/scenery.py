"""The textures and billboards of the parts of a level that never move."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from termcast.arrays import Ints
from termcast.art.sprites import Picture, Sprite
from termcast.level.grid import VOID
from termcast.level.model import Level
from termcast.level.types import BillboardType, DoorType, WallType
from termcast.render.atlas import Atlas, Place
from termcast.render.billboards import GLOWING, Billboard
from termcast.render.faces import Hits
from termcast.render.sight import Sight

_TICKS_PER_FRAME = 8  # of any looping animation
_MANY_PROPS = 64


@dataclass(frozen=True, eq=False)
class Textures:
    """Where in the atlas a level's surfaces are, at one moment."""

    walls: Ints  # Places as columns, by symbol × 4 + face
    floor: Place
    ceiling: (
        Place  # the sky, or else of the same size as the floor, so that one projection serves both
    )


def frame_at(frames: tuple[Picture, ...], ticks: int) -> Picture:
    return frames[ticks // _TICKS_PER_FRAME % len(frames)]


class Scenery:
    def __init__(self, level: Level) -> None:
        self._level = level
        self.atlas = Atlas()
        self._first_faces = np.pad(level.cells, 1, constant_values=VOID).ravel() * np.uint16(4)
        self.has_sky = level.settings.sky is not None
        self._stands = level.where(BillboardType)
        self._props: dict[int, BillboardType] = {}  # by symbol
        self._heights = np.zeros(128)  # of the same
        self._faces: dict[int, list[Sprite]] = {}  # by symbol: north, east, south, west
        for code in {VOID, *np.flatnonzero(np.bincount(level.cells.ravel())).tolist()}:
            kind = level.legend.get("1" if code == VOID else chr(code))
            if isinstance(kind, BillboardType):
                self._props[code], self._heights[code] = kind, kind.scale
            elif isinstance(kind, WallType):
                self._faces[code] = [f or kind.sprite for f in (kind.no, kind.ea, kind.so, kind.we)]
            elif isinstance(kind, DoorType):
                self._faces[code] = [kind.sprite] * 4
        looks = [face for faces in self._faces.values() for face in faces]
        looks += [level.floor, level.settings.sky or level.ceiling]
        self._is_still = all(len(look.frames) == 1 for look in looks)
        self._beat, self._textures = 0, self._lay_out(0)

    def textures_at(self, ticks: int) -> Textures:
        """The same object for as long as no animation moves on."""
        if not self._is_still and self._beat != ticks // _TICKS_PER_FRAME:
            self._beat, self._textures = ticks // _TICKS_PER_FRAME, self._lay_out(ticks)
        return self._textures

    def places_of(self, hits: Hits, textures: Textures) -> Ints:
        """Shape (3, rays): the Place of the texture that each ray has met."""
        return textures.walls.take(self._first_faces[hits.cell] + hits.face, axis=1)

    def props_in(self, sight: Sight, ticks: int) -> Iterator[Billboard]:
        """Only the part of the map round the view is searched, so the rest costs nothing."""
        down, across = box = sight.box()
        rows, columns = found = self._stands[box].nonzero()
        symbols, left, top = self._level.cells[box][found], across.start + 0.5, down.start + 0.5
        if len(symbols) > _MANY_PROPS:
            kept = sight.thinned(columns + left, rows + top, self._heights[symbols])
            rows, columns, symbols = rows[kept], columns[kept], symbols[kept]
        cells = zip(rows.tolist(), columns.tolist(), symbols.tolist(), strict=True)
        for row, column, symbol in cells:
            kind = self._props[symbol]
            picture = frame_at(kind.sprite.frames, ticks)
            if spot := sight.spot(left + column, top + row, kind.scale * picture.aspect):
                yield Billboard(spot, picture, kind.scale, 0, GLOWING if kind.light else 1)
        for x, y, sprite in self._level.placed:
            picture = frame_at(sprite.frames, ticks)
            if spot := sight.spot(x, y, picture.aspect):
                yield Billboard(spot, picture)

    def _lay_out(self, ticks: int) -> Textures:
        def place(look: Sprite, side: int = 0) -> Place:
            return self.atlas.place(frame_at(look.frames, ticks), side)

        walls = np.zeros((128, 4, 3), np.int64)
        walls[list(self._faces)] = [list(map(place, faces)) for faces in self._faces.values()]
        floor, ceiling = self._level.floor, self._level.ceiling
        side = max(max(frame.pixels.shape[:2]) for frame in floor.frames + ceiling.frames)
        sky = self._level.settings.sky
        return Textures(
            walls.reshape(-1, 3).T.copy(),
            place(floor, side),
            place(sky) if sky else place(ceiling, side),
        )

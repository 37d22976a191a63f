"""Chooses the texture of each wall, floor and ceiling of a level, as its animations go round."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
from numpy.typing import NDArray

from termcast.arrays import Ints, Mask
from termcast.art.sprites import TICKS_PER_FRAME, Bitmap, Sprite, frame_at, shipped_sprite
from termcast.level.grid import VOID
from termcast.level.model import Level
from termcast.level.sectors import Sector
from termcast.level.symbol_types import DoorType, SwitchType, SymbolType, WallType
from termcast.render.atlas import Atlas, Tile
from termcast.render.raycast import Hits

_FACES = 4
_USUAL_SKY = "skies/dusk.png"


@dataclass(frozen=True, eq=False)
class SectorTextures:
    """The tiles of every sector. All floors and ceilings are one size, so one projection serves."""

    planes: Ints  # two each: where the tiles of its ceiling and its floor start
    plane_side: int
    faces: Ints  # Tiles as columns, eight each: its four sides, and then its four panels
    has_sides: Mask  # of its own
    is_pit: Mask  # below the map's ground: its sides face inward too
    hurts: Mask


@dataclass(frozen=True, eq=False)
class Textures:
    """A level's tiles at one moment. The ceiling's is the floor's size, to share its projection."""

    atlas: Atlas
    floor: Tile
    ceiling: Tile
    sky: Bitmap | None
    first_faces: NDArray[np.uint16]  # for each cell, where its four start in `faces`
    faces: Ints  # Tiles, as columns
    sectors: SectorTextures | None

    def wall_tiles(self, hits: Hits) -> Ints:
        """Give the Tile of the wall that each ray has met: shape (3, rays)."""
        return self.faces.take(self.first_faces[hits.cell] + hits.face, axis=1)


def has_one_cell_face(level: Level, sector: Sector) -> bool:
    """Is it a wall or a door whose own picture is not to be repeated up a tall room?"""
    kind = level.legend.get(sector.symbol)
    return kind is not None and (type(kind) is not WallType or kind.above is not None)


class TextureSet:
    """Keeps a level's atlas, and gives new `Textures` whenever one of them changes."""

    def __init__(self, level: Level) -> None:
        self._level = level
        self._atlas = Atlas()
        self._first_faces = np.pad(level.cells, 1, constant_values=VOID).ravel() * np.uint16(_FACES)
        self._codes = {VOID, *np.flatnonzero(np.bincount(level.cells.ravel())).tolist()}
        self._animated: set[tuple[Sprite, int]] = set()  # each with its `side`
        self._sky: Sprite | None = None
        self._beat = 0
        self._signals: tuple[str, ...] = ()
        self._textures = self._lay_out(0, ())

    def textures_at(self, ticks: int, signals: Sequence[str]) -> Textures:
        """Give the textures for a tick: the same object, until an animation or a switch moves."""
        beat = ticks // TICKS_PER_FRAME
        if tuple(signals) != self._signals:
            self._signals = tuple(signals)
            self._textures = self._lay_out(ticks, signals)
        elif beat != self._beat:
            for look, side in self._animated:  # each tile stays where it is
                self._atlas.tile(look, ticks, side)
            if (sky := self._sky_at(ticks)) is not self._textures.sky or self._animated:
                self._textures = replace(self._textures, sky=sky)
        self._beat = beat
        return self._textures

    def _sky_at(self, ticks: int) -> Bitmap | None:
        return frame_at(self._sky.frames, ticks) if self._sky else None

    def _lay_out(self, ticks: int, signals: Sequence[str]) -> Textures:
        @cache
        def tile(look: Sprite, side: int = 0) -> Tile:
            if len(look.frames) > 1:
                self._animated.add((look, side))
            return self._atlas.tile(look, ticks, side)

        self._animated.clear()
        level = self._level
        faces = np.zeros((128, _FACES, 3), np.int64)
        for code in self._codes | {ord("1")}:
            if looks := _faces_of(level.legend.get("1" if code == VOID else chr(code)), signals):
                faces[code] = list(map(tile, looks))
        floor, ceiling, settings = level.floor, level.ceiling, level.settings
        side = _largest_side([floor, ceiling])
        sectors = level.sectors.all if level.sectors else []
        self._sky = (settings.sky_awaits in signals and settings.sky_to) or settings.sky
        if not self._sky and any(sector.has_sky for sector in sectors):
            self._sky = shipped_sprite(_USUAL_SKY)
        return Textures(
            self._atlas,
            floor=tile(floor, side),
            ceiling=tile(ceiling, side),
            sky=self._sky_at(ticks),
            first_faces=self._first_faces,
            faces=faces.reshape(-1, 3).T.copy(),
            sectors=_sector_textures(level, sectors, faces, tile) if sectors else None,
        )


def _faces_of(kind: SymbolType | None, signals: Sequence[str]) -> list[Sprite]:
    """List the sprites of a wall's or a door's faces: north, east, south and west."""
    if isinstance(kind, SwitchType) and kind.on_sprite and kind.sends in signals:
        return [kind.on_sprite] * _FACES
    if isinstance(kind, WallType):
        return [face or kind.sprite for face in (kind.no, kind.ea, kind.so, kind.we)]
    return [kind.sprite] * _FACES if isinstance(kind, DoorType) else []


def _sector_textures(
    level: Level, sectors: list[Sector], by_symbol: Ints, tile: Callable[..., Tile]
) -> SectorTextures:
    planes = [
        look
        for zone in (sector.zone for sector in sectors)
        for look in (zone.c if isinstance(zone.c, Sprite) else level.ceiling, zone.f or level.floor)
    ]
    side = _largest_side(set(planes))
    panels = by_symbol[[ord(sector.symbol or "1") for sector in sectors]]
    sides = panels.copy()
    for number, sector in enumerate(sectors):
        if not sector.symbol or has_one_cell_face(level, sector):
            look = getattr(level.legend.get(sector.symbol), "above", None) or sector.zone.side
            sides[number] = tile(look) if look else by_symbol[ord("1")]
    return SectorTextures(
        planes=np.array([tile(look, side).start for look in planes]),
        plane_side=tile(planes[0], side).width,
        faces=np.concatenate((sides, panels), axis=1).reshape(-1, 3).T.copy(),
        has_sides=np.array([bool(sector.zone.side or sector.symbol) for sector in sectors]),
        is_pit=np.array([sector.zone.floor < 0 and not sector.symbol for sector in sectors]),
        hurts=np.array([sector.zone.damage > 0 for sector in sectors]),
    )


def _largest_side(looks: Iterable[Sprite]) -> int:
    return int(max(max(frame.pixels.shape[:2]) for look in looks for frame in look.frames))

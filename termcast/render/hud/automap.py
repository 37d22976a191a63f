"""A map of what one player has seen."""

import numpy as np

from termcast.arrays import Ints
from termcast.game.character import Character
from termcast.game.world import World
from termcast.level.collision_grid import OPEN, SECRET_DOOR
from termcast.level.model import Level
from termcast.level.symbol_types import DoorType, ElevatorType, SwitchType
from termcast.render.blit import arrowhead, blit_shape
from termcast.render.entity_sprites import ink_of
from termcast.render.frame import CellGeometry, Frame
from termcast.render.hud import theme
from termcast.render.pixels import Pixels, lit

_UNEXPLORED_LIGHT = 72
_FLOOR, _WALL, _DOOR = 0x50506A, 0xB4B0A4, 0xC07830
_HARM, _MACHINE = 0xA02828, 0x40B4E0


class Automap:
    def __init__(self, level: Level) -> None:
        self.level = level
        self._colours = np.full(128, _WALL, np.uint32)  # of what is not floor, by symbol
        for symbol, kind in level.legend.items():
            if isinstance(kind, ElevatorType):
                self._colours[ord(symbol)] = theme.GREEN
            elif isinstance(kind, SwitchType):
                self._colours[ord(symbol)] = _MACHINE
            elif isinstance(kind, DoorType) and not kind.secret:
                self._colours[ord(symbol)] = theme.GOLD if kind.key or kind.awaits else _DOOR

    def draw(self, frame: Frame, world: World, player: Character) -> None:
        """In the top right corner, north up, with the player's cell in the middle."""
        who, seen = world.body_of(player), world.explored[player]
        height, width = frame.pixels.shape
        wide = (2 if frame.size.rows < 40 else 3) * frame.cell.across  # pixels for each cell
        tall = max(1, round(wide / frame.cell.stretch))
        across, down = max(1, int(0.45 * width / wide) // 2), max(1, int(0.7 * height / tall) // 2)
        rows, columns = self.level.cells.shape
        y = np.clip(int(who.y) + np.arange(-down, down + 1), -1, rows)[:, None]
        x = np.clip(int(who.x) + np.arange(-across, across + 1), -1, columns)
        cells = (y + 1) * self.level.collision.stride + x + 1
        kinds = self.level.collision.cells[cells]
        colours = self._colours[self.level.cells[y.clip(0, rows - 1), x.clip(0, columns - 1)]]
        found_secrets = (kinds == SECRET_DOOR) & np.isin(cells, list(world.doors))
        np.copyto(colours, _floor_colours(world, cells), where=(kinds == OPEN) | found_secrets)
        colours[~seen[cells] | (y < 0) | (y == rows) | (x < 0) | (x == columns)] = 0
        picture = colours.repeat(tall, axis=0).repeat(wide, axis=1)
        for friend in () if world.rules.deathmatch else world.players:
            if not (friend.dead or friend is who):  # one who is off the map is shown at its edge
                left = min(max(across + friend.x - int(who.x), 0.5), 2 * across + 0.5) * wide
                top = min(max(down + friend.y - int(who.y), 0.5), 2 * down + 0.5) * tall
                blit_shape(
                    picture,
                    np.ones((tall, wide), np.bool_),
                    ink_of(friend.colour),
                    int(left),
                    int(top),
                )
        _draw_player(
            picture, (across + who.x % 1) * wide, (down + who.y % 1) * tall, who, frame.cell
        )
        corner = frame.pixels[: picture.shape[0], width - picture.shape[1] :]
        corner[:] = np.where(picture, picture, lit(corner, _UNEXPLORED_LIGHT))


def _floor_colours(world: World, cells: Ints) -> Pixels:
    """Lighter where they are higher."""
    if not (sectors := world.level.sectors):
        return np.full(cells.shape, _FLOOR, np.uint32)
    floors = [
        world.floors[each.platform].height if each.platform in world.floors else each.zone.floor
        for each in sectors.all
    ]
    heights = np.array(floors) / max(1.5, *map(abs, floors))
    greys = (0x50 + heights * np.where(heights > 0, 0x44, 0x30)).astype(np.uint32)
    colours = greys * np.uint32(0x010101) + np.uint32(0x1A)
    colours[[each.zone.is_lift for each in sectors.all]] = _MACHINE
    colours[[each.zone.damage > 0 for each in sectors.all]] = _HARM
    return np.asarray(colours[sectors.numbers[cells]])


def _draw_player(picture: Pixels, x: float, y: float, who: Character, cell: CellGeometry) -> None:
    """A white dot, and a red pointer for the way that they face."""
    (dir_x, dir_y), unit = who.dir, cell.across
    if unit == 1:
        for ahead, colour in ((2, theme.RED), (1, theme.RED), (0, 0xFFFFFF)):
            row = min(int(y + dir_y * ahead), len(picture) - 1)
            picture[row, int(x + dir_x * ahead)] = colour
        return
    tip = int(x + dir_x * 2 * unit), int(y + dir_y * 2 * unit / cell.stretch)
    blit_shape(picture, arrowhead(who.dir, 1.6 * unit, cell.stretch), theme.RED, *tip)
    blit_shape(picture, np.ones((unit, unit), np.bool_), 0xFFFFFF, int(x), int(y))

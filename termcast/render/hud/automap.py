"""A map of what one player has seen."""

import numpy as np

from termcast.game.character import Character
from termcast.game.world import World
from termcast.level.collision_grid import OPEN, SECRET_DOOR
from termcast.level.model import Level
from termcast.level.symbol_types import DoorType, ElevatorType
from termcast.render.blit import arrowhead, blit_shape
from termcast.render.frame import CellGeometry, Frame
from termcast.render.hud import theme
from termcast.render.pixels import Pixels, lit

_UNEXPLORED_LIGHT = 72
_FLOOR, _WALL, _DOOR = 0x50506A, 0xB4B0A4, 0xC07830


class Automap:
    def __init__(self, level: Level) -> None:
        self.level = level
        self._colours = np.full(128, _WALL, np.uint32)  # of what is not floor, by symbol
        for symbol, kind in level.legend.items():
            if isinstance(kind, ElevatorType):
                self._colours[ord(symbol)] = theme.GREEN
            elif isinstance(kind, DoorType) and not kind.secret:
                self._colours[ord(symbol)] = theme.GOLD if kind.key else _DOOR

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
        colours[(kinds == OPEN) | found_secrets] = _FLOOR
        colours[~seen[cells] | (y < 0) | (y == rows) | (x < 0) | (x == columns)] = 0
        picture = colours.repeat(tall, axis=0).repeat(wide, axis=1)
        _draw_player(
            picture, (across + who.x % 1) * wide, (down + who.y % 1) * tall, who, frame.cell
        )
        corner = frame.pixels[: picture.shape[0], width - picture.shape[1] :]
        corner[:] = np.where(picture, picture, lit(corner, _UNEXPLORED_LIGHT))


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

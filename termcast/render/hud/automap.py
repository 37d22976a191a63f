"""A map of what one player has seen."""

import numpy as np

from termcast.game.angles import DEGREE
from termcast.game.character import Character
from termcast.game.world import World
from termcast.level.model import Level
from termcast.level.shape import OPEN, SECRET_DOOR
from termcast.level.types import DoorType, ElevatorType
from termcast.render.camera import Camera
from termcast.render.frame import Frame
from termcast.render.hud import theme
from termcast.render.pixels import lit
from termcast.render.view import View

_SURVEYED = 24  # cells from the viewer
_SAMPLES = np.arange(0, _SURVEYED, 0.8)
_SURVEY_ANGLE = 20 * DEGREE
_RAYS = 32
_UNEXPLORED_LIGHT = 72
_FLOOR, _WALL, _DOOR = 0x50506A, 0xB4B0A4, 0xC07830


class Automap:
    def __init__(self, level: Level) -> None:
        self.level = level
        self.seen = np.zeros(len(level.shape.cells), np.bool_)
        self._last: tuple[object, Camera | None] = None, None
        self._colours = np.full(128, _WALL, np.uint32)  # of what is not floor, by symbol
        for symbol, kind in level.legend.items():
            if isinstance(kind, ElevatorType):
                self._colours[ord(symbol)] = theme.GREEN
            elif isinstance(kind, DoorType) and not kind.secret:
                self._colours[ord(symbol)] = theme.GOLD if kind.key else _DOOR

    def survey(self, view: View) -> None:
        if not self._is_news(camera := view.sight.camera):
            return
        every = max(1, camera.lens.width // _RAYS)
        depth, cell = view.hits.depth[::every], view.hits.cell[::every]
        x, y = view.rays[:, ::every, None] * np.minimum(_SAMPLES, depth[:, None] - 0.01)
        rows, columns = (y + (camera.y + 1)).astype(np.intp), (x + (camera.x + 1)).astype(np.intp)
        self.seen.put(rows * self.level.shape.stride + columns, True, mode="clip")
        self.seen[cell[depth < _SURVEYED]] = True

    def _is_news(self, camera: Camera) -> bool:
        """A small step or turn shows little more. A still view may show a door opening."""
        spot = int(camera.x), int(camera.y), camera.angle // _SURVEY_ANGLE
        is_news = spot != self._last[0] or camera == self._last[1]
        self._last = spot, camera
        return is_news

    def draw(self, frame: Frame, world: World, who: Character) -> None:
        """In the top right corner, north up, with the player's cell in the middle."""
        height, width = frame.pixels.shape
        zoom = 2 if height < 80 else 3
        across, down = (max(1, int(side / zoom) // 2) for side in (0.45 * width, 0.7 * height))
        rows, columns = self.level.cells.shape
        y = np.clip(int(who.y) + np.arange(-down, down + 1), -1, rows)[:, None]
        x = np.clip(int(who.x) + np.arange(-across, across + 1), -1, columns)
        cells = (y + 1) * self.level.shape.stride + x + 1
        kinds = self.level.shape.cells[cells]
        colours = self._colours[self.level.cells[y.clip(0, rows - 1), x.clip(0, columns - 1)]]
        found_secrets = (kinds == SECRET_DOOR) & np.isin(cells, list(world.doors))
        colours[(kinds == OPEN) | found_secrets] = _FLOOR
        colours[~self.seen[cells] | (y < 0) | (y == rows) | (x < 0) | (x == columns)] = 0
        picture = colours.repeat(zoom, axis=0).repeat(zoom, axis=1)

        me_x, me_y = (across + who.x % 1) * zoom, (down + who.y % 1) * zoom
        for ahead, colour in ((2, theme.RED), (1, theme.RED), (0, 0xFFFFFF)):
            picture[int(me_y + who.dir[1] * ahead), int(me_x + who.dir[0] * ahead)] = colour
        corner = frame.pixels[: picture.shape[0], width - picture.shape[1] :]
        corner[:] = np.where(picture, picture, lit(corner, _UNEXPLORED_LIGHT))

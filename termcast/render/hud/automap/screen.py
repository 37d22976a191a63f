"""Draws a player's map over the whole screen, with a legend beside it and the level's hint below.

The map is drawn in square dots, one column wide and half a row tall, whatever the picture. Where a
terminal cell can hold only one colour, or none, a cell of the map is a whole number of rows.
"""

from math import ceil
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from termcast.arrays import Floats, Mask
from termcast.game.angles import compass_point
from termcast.game.character import Character
from termcast.game.world import World
from termcast.level.sectors import EYE, STEP
from termcast.render.frame import Frame, Look, Size
from termcast.render.hud import theme
from termcast.render.hud.automap.chart import PINK, Badge, Chart, Ground, Mark, chart_of
from termcast.render.pixels import Pixels, lit, resampled
from termcast.text import wrap


class _Style(NamedTuple):
    """How one kind of ground is drawn."""

    colour: int
    of_sixteen: int  # where there are no more colours than that
    letter: str  # where there are none
    meaning: str = ""  # with none, the legend leaves it out


_STYLES = {
    Ground.UNSEEN: _Style(0x000000, 0x000000, " "),
    Ground.FLOOR: _Style(0x6868C0, 0x0000AA, "."),  # at its lightest
    Ground.WALL: _Style(0xA09C90, 0xAAAAAA, "#"),
    Ground.DOOR: _Style(0xE08028, 0xAA5500, "+", "Door"),
    Ground.LEDGE: _Style(0x8CA8F0, 0x5555FF, ":", "Top of a ledge"),
    Ground.STEP: _Style(0x78D068, 0x00AA00, "-", "Steps"),
    Ground.LIFT: _Style(0x10C8C0, 0x00AAAA, "=", "Lift"),
    Ground.HURTS: _Style(0xA01820, 0xAA0000, "~", "Floor that hurts"),
    Ground.CHANGED: _Style(PINK, 0xFF55FF, "*", "Floor last moved"),
}
_COLOURS, _OF_SIXTEEN = np.array([style[:2] for style in _STYLES.values()], np.uint32).T
_LETTERS = np.array([style.letter for style in _STYLES.values()])

_ZOOMS = 1, 2, 3, 4  # columns for each cell
_LEGEND_COLUMNS = 26
_TITLE_ROWS = 2
_PAN_COLUMNS = 8
_SHALLOW = 0.2  # a rise of no more, such as the rim of a pool, is not marked as a step
_BEAM_COLUMNS = 5  # how far the beam that shows the player's heading reaches
_BEAM = 0xFFFF90
_COMPASS = "north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"
_POINTERS = (  # by compass point: where there are no colours, a step from the player, and a letter
    *((0, -1, "^"), (1, -1, "/"), (1, 0, ">"), (1, 1, "\\")),
    *((0, 1, "v"), (-1, 1, "/"), (-1, 0, "<"), (-1, -1, "\\")),
)


class _Window(NamedTuple):
    """The part of the level that is on the screen."""

    columns: int
    rows: int
    wide: int  # dots for each cell
    tall: int
    left: int  # the dot of the whole map that is in its top left corner
    top: int

    def points(self) -> tuple[Floats, Floats]:
        """Give the map's x for each column of dots, and its y for each row, as a column."""
        x = (np.arange(self.columns) + self.left + 0.5) / self.wide
        return x, ((np.arange(2 * self.rows) + self.top + 0.5) / self.tall)[:, None]

    def place_of(self, mark: Mark) -> tuple[int, int]:
        """Give the column and the row of the screen at the middle of a mark's cell."""
        column = mark.column * self.wide + (self.wide - 1) // 2 - self.left
        return column, (mark.row * self.tall + (self.tall - 1) // 2 - self.top) // 2


class MapScreen:
    """An open map. At first it shows all that has been seen, or else the part round the player."""

    def __init__(self, is_paused: bool) -> None:
        self._is_paused = is_paused
        self._zoom = 0  # until the first frame chooses one
        self._centre: tuple[float, float] | None = None  # once the player has panned
        self._shown_centre = 0.0, 0.0

    def pan(self, right: int, down: int) -> None:
        x, y = self._centre or self._shown_centre
        cells = _PAN_COLUMNS / max(1, self._zoom)
        self._centre = x + right * cells, y + down * cells

    def zoom(self, steps: int) -> None:
        """Look closer, or from further off if `steps` is negative."""
        number = _ZOOMS.index(self._zoom or 1) + steps
        self._zoom = _ZOOMS[min(max(number, 0), len(_ZOOMS) - 1)]

    def draw(
        self, world: World, player: Character, size: Size, look: Look, hint: str, key: str
    ) -> Frame:
        """Draw the whole screen. `key` is the one that closes the map."""
        columns, rows = size
        hint_lines = wrap(hint, columns)[: rows // 4]
        map_rows = rows - len(hint_lines) - 1
        map_columns = columns - min(_LEGEND_COLUMNS, columns // 3)
        who = world.body_of(player)
        chart = chart_of(world, player)
        window = self._window(chart, who, map_columns, map_rows, look)
        ground, heights = _in_window(chart, window, look)

        frame = Frame.filled(size, look.cell, theme.PAPER)
        frame.bar_rows = rows - map_rows
        if look.colourless:
            for row, letters in enumerate(_LETTERS[ground[::2]]):
                frame.write(0, row, "".join(letters), theme.TEXT, theme.PAPER)
        else:
            dots = _dots(ground, heights, _beam(world, who, window), who, look)
            picture = frame.pixels[frame.cell.pixels_of(0, 0, map_columns, map_rows)]
            picture[:] = resampled(dots, picture.shape)
        marks = [*chart.marks, _you(who, look)]
        _draw_marks(frame, window, marks, who, look)
        _draw_legend(frame, window, world.level.title, _legend(ground, marks, look))
        for row, text in enumerate(hint_lines, map_rows):
            frame.write(0, row, text, theme.TEXT, theme.PAPER)
        state = "Paused" if self._is_paused else f"Not paused. Health {who.health}"
        keys = f"{key} closes   ← ↑ ↓ → pan   + - zoom"
        frame.write(0, rows - 1, state, theme.GOLD, theme.PAPER)
        frame.write(len(state) + 3, rows - 1, keys, theme.FAINT, theme.PAPER)
        return frame

    def _window(self, chart: Chart, who: Character, columns: int, rows: int, look: Look) -> _Window:
        """Choose the zoom, unless the player has, and keep the window over what is known."""
        known_rows, known_columns = chart.ground.nonzero()
        xs = np.append(known_columns, [int(who.x), *(mark.column for mark in chart.marks)])
        ys = np.append(known_rows, [int(who.y), *(mark.row for mark in chart.marks)])
        west, east = int(xs.min()), int(xs.max()) + 1
        north, south = int(ys.min()), int(ys.max()) + 1

        def tall(zoom: int) -> int:
            return 2 * ceil(zoom / 2) if look.text_markers else zoom

        def fits(zoom: int) -> bool:
            return bool(
                (east - west) * zoom <= columns and (south - north) * tall(zoom) <= 2 * rows
            )

        self._zoom = self._zoom or max(filter(fits, _ZOOMS), default=1)
        wide, high = self._zoom, tall(self._zoom)
        x, y = self._centre or (who.x, who.y)
        x = _within(x, west, east, columns / wide)
        y = _within(y, north, south, 2 * rows / high)
        self._shown_centre = x, y
        self._centre = self._centre and (x, y)
        left, top = round(x * wide - columns / 2), round(y * high - rows)
        return _Window(columns, rows, wide, high, left, top if high % 2 else top - top % 2)


def _within(centre: float, low: float, high: float, span: float) -> float:
    """Move a window's centre so that it stays between `low` and `high`, or midway if it cannot."""
    if span >= high - low:
        return (low + high) / 2
    return min(max(centre, low - 1 + span / 2), high + 1 - span / 2)


def _in_window(chart: Chart, window: _Window, look: Look) -> tuple[NDArray[np.uint8], Floats]:
    """Look up each dot's ground and height. A floor beside a lower one is a step or a ledge."""
    x, y = window.points()
    rows, columns = chart.ground.shape
    is_inside = (x >= 0) & (x < columns) & (y >= 0) & (y < rows)
    cells = y.astype(np.intp).clip(0, rows - 1), x.astype(np.intp).clip(0, columns - 1)
    ground = chart.ground[cells] * is_inside
    heights = np.where(is_inside, chart.heights[cells], np.nan)
    is_floor = ground == Ground.FLOOR
    ledges = _rises(heights, ground != Ground.LIFT, look) > STEP
    steps = _rises(heights, is_floor, look)
    ground[is_floor & ledges.any(axis=0)] = Ground.LEDGE
    ground[is_floor & ((steps > _SHALLOW) & (steps <= STEP)).any(axis=0)] = Ground.STEP
    return ground, heights


def _rises(heights: Floats, counted: Mask, look: Look) -> Floats:
    """Give each dot's height above its neighbours, of those counted: shape (4, rows, columns)."""
    padded = np.pad(np.where(counted, heights, np.nan), 2, constant_values=np.nan)
    down = 2 if look.text_markers else 1  # dots to the next that can have a colour of its own
    shifts = (down, 0), (-down, 0), (0, 1), (0, -1)
    neighbours = np.array([np.roll(padded, shift, (0, 1))[2:-2, 2:-2] for shift in shifts])
    return np.asarray((heights - neighbours).round(6))


def _dots(
    ground: NDArray[np.uint8], heights: Floats, beam: Mask, who: Character, look: Look
) -> Pixels:
    """Colour the ground. Floors and steps are lighter where they are higher than the player's."""
    dots: Pixels = (_OF_SIXTEEN if look.high_contrast else _COLOURS)[ground]
    if not look.high_contrast:
        for kind, level_light, slope in (Ground.FLOOR, 160, 48), (Ground.STEP, 192, 32):
            is_kind = ground == kind
            light = level_light + slope * np.clip(heights[is_kind] - who.z, -1.5, 2)
            dots[is_kind] = lit(dots[is_kind], light.astype(np.uint32))
    # The beam covers nothing that the player might be looking for.
    dots[beam & (ground == Ground.FLOOR)] = _BEAM
    return dots


def _beam(world: World, who: Character, window: _Window) -> Mask:
    """Find the dots in a wedge ahead of the player, as far as whatever stops their sight."""
    x, y = window.points()
    eye = int(who.x) + 0.5, int(who.y) + 0.5, who.z + EYE
    dx, dy = x - eye[0], y - eye[1]
    dir_x, dir_y = who.dir
    ahead, aside = dx * dir_x + dy * dir_y, dy * dir_x - dx * dir_y
    beam: Mask = (np.abs(aside) <= 0.5 * ahead) & (ahead * window.wide <= _BEAM_COLUMNS)
    lines = np.stack(np.broadcast_arrays(dx, dy), axis=-1)[beam].tolist()  # at most a few dozen
    beam[beam.copy()] = [
        world.terrain.trace(eye, (east, south, 0), 1)[1] < 0 for east, south in lines
    ]
    return beam


def _you(who: Character, look: Look) -> Mark:
    letter = "@" if look.text_markers else "↑→↓←"[compass_point(who.angle, 4)]
    badge = Badge(
        letter, theme.PAPER, 0xFFFFFF, f"You, facing {_COMPASS[compass_point(who.angle, 8)]}"
    )
    return Mark(int(who.x), int(who.y), badge)


def _draw_marks(
    frame: Frame, window: _Window, marks: list[Mark], who: Character, look: Look
) -> None:
    """Draw the marks that are in the window. The last is the player's own."""

    def write(column: int, row: int, text: str, badge: Badge) -> None:
        if 0 <= column < window.columns and 0 <= row < window.rows:
            frame.write(column, row, text[: window.columns - column], badge.ink, badge.paper)

    if look.colourless:
        column, row = window.place_of(marks[-1])
        right, down, pointer = _POINTERS[compass_point(who.angle, 8)]
        write(column + right, row + down, pointer, marks[-1].badge)
    for mark in marks:
        column, row = window.place_of(mark)
        text = mark.badge.letter if look.colourless else mark.badge.letter.center(window.wide)
        write(column - text.index(mark.badge.letter), row, text, mark.badge)


def _legend(ground: NDArray[np.uint8], marks: list[Mark], look: Look) -> list[Badge]:
    """List the badges of all the marks, and the kinds of ground that are on the screen."""
    badges = list(dict.fromkeys(mark.badge for mark in reversed(marks)))
    for kind, style in reversed(_STYLES.items()):
        if style.meaning and (ground == kind).any():
            colour = style.of_sixteen if look.high_contrast else style.colour
            swatch = style.letter if look.colourless else "█"  # the Linux console has few papers
            badges.append(Badge(swatch, colour, colour, style.meaning))
    return badges


def _draw_legend(frame: Frame, window: _Window, title: str, badges: list[Badge]) -> None:
    left = window.columns + 1
    title_lines = wrap(title, frame.size.columns - left)[:_TITLE_ROWS]
    for row, text in enumerate(title_lines):
        frame.write(left, row, text, theme.GOLD, theme.PAPER)
    top = len(title_lines) + 1
    for row, (letter, ink, paper, meaning) in enumerate(badges[: max(0, window.rows - top)], top):
        frame.write(left, row, letter, ink, paper)
        frame.write(left + 2, row, meaning, theme.TEXT, theme.PAPER)

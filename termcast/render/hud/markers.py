"""Over the view: the crosshair, the target, tips, name tags, and where hits come from."""

from functools import lru_cache

import numpy as np

from termcast.arrays import Floats, Ints
from termcast.game import doors
from termcast.game.aiming import Target, elevator_at
from termcast.game.angles import QUARTER_TURN, direction
from termcast.game.character import Character
from termcast.game.world import World
from termcast.render.entity_sprites import ink_of
from termcast.render.frame import Frame
from termcast.render.hud import theme
from termcast.render.hud.status_bar import item_name
from termcast.render.visibility import Visibility
from termcast.text import displayable, fit_words, width_of

_TAG_RANGE = 14  # cells
_CROSS = np.array([(0, 0), (-3, 0), (3, 0), (0, -3), (0, 3)], np.float64)


def draw_crosshair(frame: Frame, on_target: bool, as_text: bool) -> None:
    colour = theme.GOLD if on_target else 0xFFFFFF
    if as_text:
        columns, rows = frame.size
        frame.write(columns // 2 - 1, rows // 2, "[X]" if on_target else "[o]", colour, theme.PAPER)
        return
    dots, shadow = _crosshair(*frame.pixels.shape)
    _dot(frame, shadow, 0)  # so that it shows on anything
    _dot(frame, dots, colour)


def caption_row(frame: Frame) -> int:
    """Where the target's name stands. The arrows of hits stay below it."""
    return frame.size.rows // 5


def draw_hit_arrow(frame: Frame, from_angle: int, as_text: bool) -> None:
    """An arrowhead on a ring round the crosshair; up is straight ahead."""
    out_x, out_y = direction(from_angle)
    height, width = frame.pixels.shape
    radius = min(0.36 * width, height // 2 - frame.cell.down * (caption_row(frame) + 1))
    if as_text:
        column = (width // 2 + round(out_x * radius)) // frame.cell.across
        row = (height // 2 + round(out_y * radius)) // frame.cell.down
        arrow = "^>v<"[(from_angle + QUARTER_TURN // 2) // QUARTER_TURN % 4]
        frame.write(column - 2, row, f" {arrow * 3} ", theme.RED, theme.PAPER)
        return
    length = max(2.5, radius / 5)
    back, side = np.mgrid[0 : length + 0.1 : 0.5, -2 * length : 2 * length + 0.1 : 0.5]
    inside = np.abs(side) <= 1.5 * back
    out, side = radius - back[inside], side[inside]
    x, y = out_x * out - out_y * side, out_y * out + out_x * side
    _dot(frame, _from_middle(height, width, x, y), 0xFF2818)


def draw_target(frame: Frame, world: World, who: Character, target: Target, key: str) -> None:
    """`key` is the one that opens doors."""
    if isinstance(target.entity, Character):
        other = target.entity
        text, ink = f"{other.name} {other.health}/{other.kind.max_health}", theme.TEXT
    else:
        text, ink = _prompt(world, who, target.entity, f"{key}: " if key else ""), theme.GOLD
    _write_centred(frame, caption_row(frame), text, ink, theme.PAPER)


def draw_tip(frame: Frame, text: str) -> None:
    _write_centred(frame, frame.size.rows - caption_row(frame), text, theme.PAPER, theme.GOLD)


def _write_centred(frame: Frame, row: int, text: str, ink: int, paper: int) -> None:
    columns = frame.size.columns
    if width_of(text := displayable(text)) > columns - 2:
        text = fit_words(text, columns - 2)
    if text:
        frame.write((columns - width_of(text) - 2) // 2, row, f" {text} ", ink, paper)


def draw_name_tags(frame: Frame, world: World, visibility: Visibility) -> None:
    """Over the heads of the other players in sight."""
    for other in world.players:
        spot = visibility.spot(other.x, other.y, width=0, nearest=0.8)
        if spot and spot.depth < _TAG_RANGE and not other.dead:
            column = int(spot.column) // frame.cell.across - width_of(other.name) // 2
            row = int(len(frame.pixels) / 2 - 0.45 * spot.span) // frame.cell.down - 1
            frame.write(column, row, other.name, ink_of(other.colour), theme.PAPER)


def _prompt(world: World, who: Character, cell: int, prefix: str) -> str:
    if elevator_at(world, cell):
        return f"{prefix}leave this level"
    if doors.kind_of(world, cell).secret and cell not in world.doors:
        return ""
    if key := doors.missing_key(world, who, cell):
        return f"Locked: needs the {item_name(world, key)}"
    if cell in world.doors and world.doors[cell].opening:
        return f"{prefix}close" if doors.is_open(world, cell) else ""
    return f"{prefix}open"


@lru_cache(maxsize=64)
def _crosshair(height: int, width: int) -> tuple[Ints, Ints]:
    x, y = (_CROSS if height >= 60 else _CROSS[:1]).T
    return _from_middle(height, width, x, y), _from_middle(height, width, x, y + 1)


def _from_middle(height: int, width: int, x: Floats, y: Floats) -> Ints:
    """Offsets in pixels to flat indices."""
    return np.asarray((np.rint(y) + height // 2) * width + np.rint(x) + width // 2, np.int64)


def _dot(frame: Frame, places: Ints, colour: int) -> None:
    frame.pixels.put(places, colour, mode="clip")
    if frame.salient is not None:
        frame.salient.put(places, True, mode="clip")

"""Draws marks over the view: prompts, tips, name tags, and the arrows of hits."""

from functools import lru_cache

import numpy as np

from termcast.game import doors
from termcast.game.aiming import lift_at
from termcast.game.angles import FULL_TURN, compass_point, direction
from termcast.game.character import Character
from termcast.game.world import World
from termcast.level.symbol_types import DoorType, ElevatorType, SwitchType
from termcast.render.blit import Cutout, blit
from termcast.render.entity_sprites import ink_of
from termcast.render.frame import Frame, Look
from termcast.render.hud import theme
from termcast.render.hud.monster_bars import row_of_bar
from termcast.render.hud.status_bar import item_name
from termcast.render.visibility import Visibility
from termcast.text import displayable, fit_words, width_of

_TEXT_ARROWS = "^^^", "^^>", ">>>", "vv>", "vvv", "<vv", "<<<", "<^^"
_TAG_RANGE = 14  # cells


def caption_row(frame: Frame) -> int:
    """Give the row of prompts and captions. The arrows of hits stay below it."""
    return frame.size.rows // 5


def draw_hit_arrow(frame: Frame, from_angle: int, as_text: bool) -> None:
    """Draw an arrow on an oval round the crosshair, on which up is straight ahead."""
    out_x, out_y = direction(from_angle)
    height, width = frame.pixels.shape
    across, down, stretch = frame.cell
    above = height // 2 - down * (caption_row(frame) + 1)
    x = width // 2 + round(out_x * min(0.36 * width, 1.6 * above * stretch))
    y = height // 2 + round(out_y * above)
    way = compass_point(from_angle, len(_TEXT_ARROWS))
    if as_text:
        frame.write(x // across - 2, y // down, f" {_TEXT_ARROWS[way]} ", theme.RED, theme.PAPER)
        return
    arrow = _arrow(way, max(3 * across, round(above * stretch / 5)), stretch)
    tall, wide = arrow.opaque.shape
    blit(frame.pixels, arrow, x - wide // 2, y - tall // 2)


@lru_cache(maxsize=64)
def _arrow(way: int, head: int, stretch: float) -> Cutout:
    """Make an outlined arrow whose tip is its middle pixel, and whose head is so many pixels long.

    It points one of eight ways, since only those give clean edges in so few pixels.
    """
    dir_x, dir_y = direction(way * FULL_TURN // len(_TEXT_ARROWS))
    reach = 3 * head
    y, x = np.ogrid[-reach : reach + 1, -reach : reach + 1]
    back = -(x * dir_x + y * stretch * dir_y)
    aside = np.abs(y * stretch * dir_x - x * dir_y)
    is_head = (aside <= back + 0.1) & (back <= head + 0.1)
    is_shaft = (aside <= head / 5) & (back > head) & (back <= 2.4 * head)
    shape = is_head | is_shaft
    outline = shape | np.roll(shape, 1, 0) | np.roll(shape, -1, 0)
    outline |= np.roll(shape, 1, 1) | np.roll(shape, -1, 1)
    return Cutout(shape * np.uint32(theme.BLOOD), outline)


def draw_prompt(frame: Frame, world: World, who: Character, cell: int, key: str) -> None:
    """Write what the keyboard `key` would do to the door, switch or lift in a cell."""
    text = _prompt(world, who, cell, f"{key}: " if key else "")
    _write_centred(frame, caption_row(frame), text, theme.GOLD, theme.PAPER)


def draw_tip(frame: Frame, text: str) -> None:
    if text:
        _write_centred(frame, frame.size.rows - caption_row(frame), text, theme.PAPER, theme.GOLD)


def _write_centred(frame: Frame, row: int, text: str, ink: int, paper: int) -> None:
    columns = frame.size.columns
    if width_of(text := displayable(text)) > columns - 2:
        text = fit_words(text, columns - 2)
    if text:
        frame.write((columns - width_of(text) - 2) // 2, row, f" {text} ", ink, paper)


def draw_name_tags(frame: Frame, world: World, visibility: Visibility, look: Look) -> None:
    """Write the names of the other players in sight over their heads."""
    eye = visibility.camera
    for other in world.players:
        spot = visibility.spot(other.x, other.y, width=0, nearest=0.8)
        if not spot or spot.depth >= _TAG_RANGE or other.dead:
            continue
        if world.terrain.exposed((eye.x, eye.y, eye.z), other.x, other.y, other.z) is not None:
            column = int(spot.column) // frame.cell.across - width_of(other.name) // 2
            row = row_of_bar(other, spot, visibility, look) // frame.cell.down - 1
            frame.write(column, max(0, row), other.name, ink_of(other.colour), theme.PAPER)


def _prompt(world: World, who: Character, cell: int, prefix: str) -> str:
    """Say what the key that opens doors would do to this cell, or why it would do nothing."""
    kind, is_aboard = world.level.kind_at(cell), cell == world.level.collision.index(who.x, who.y)
    if isinstance(kind, SwitchType):
        return "" if kind.sends in world.signals else f"{prefix}press"
    if isinstance(kind, ElevatorType):
        is_waiting = kind.awaits and kind.awaits not in world.signals
        return "Not working yet" if is_waiting else f"{prefix}leave this level"
    if is_aboard or not isinstance(kind, DoorType):
        lift = lift_at(world, cell)
        return (
            f"{prefix}{'ride' if is_aboard else 'call'} the lift"
            if lift and lift.is_at_rest
            else ""
        )
    if kind.secret and cell not in world.doors:
        return ""
    if kind.awaits:
        return "" if cell in world.doors else "Opens from elsewhere"
    if key := doors.missing_key(world, who, cell):
        return f"Locked: needs the {item_name(world, key)}"
    if cell in world.doors and world.doors[cell].opening:
        return f"{prefix}close" if doors.is_open(world, cell) else ""
    return f"{prefix}open"

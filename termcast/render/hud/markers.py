"""Draws marks over the view: the crosshair, the target, tips, name tags, and hit arrows."""

from functools import lru_cache

import numpy as np

from termcast.arrays import Ints
from termcast.game import doors
from termcast.game.aiming import Target, lift_at
from termcast.game.angles import QUARTER_TURN, direction
from termcast.game.character import Character
from termcast.game.world import World
from termcast.level.symbol_types import DoorType, ElevatorType, SwitchType
from termcast.render.blit import arrowhead, blit_shape
from termcast.render.entity_sprites import ink_of
from termcast.render.frame import CellGeometry, Frame
from termcast.render.hud import theme
from termcast.render.hud.status_bar import item_name
from termcast.render.visibility import Visibility
from termcast.text import displayable, fit_words, width_of

_TAG_RANGE = 14  # cells


def draw_crosshair(frame: Frame, on_target: bool, as_text: bool) -> None:
    colour = theme.GOLD if on_target else 0xFFFFFF
    if as_text:
        columns, rows = frame.size
        frame.write(columns // 2 - 1, rows // 2, "[X]" if on_target else "[o]", colour, theme.PAPER)
        return
    arms, shadow = _crosshair(*frame.pixels.shape, frame.cell)
    frame.pixels.put(shadow, 0, mode="clip")  # so that it shows on anything
    frame.pixels.put(arms, colour, mode="clip")
    if frame.salient is not None:
        frame.salient.put(shadow, True, mode="clip")


def caption_row(frame: Frame) -> int:
    """Give the row of the target's caption. The arrows of hits stay below it."""
    return frame.size.rows // 5


def draw_hit_arrow(frame: Frame, from_angle: int, as_text: bool) -> None:
    """Draw an arrowhead on a ring round the crosshair, on which up is straight ahead."""
    out_x, out_y = direction(from_angle)
    height, width = frame.pixels.shape
    across, down, stretch = frame.cell
    radius = min(0.36 * width, (height // 2 - down * (caption_row(frame) + 1)) * stretch)
    x, y = width // 2 + round(out_x * radius), height // 2 + round(out_y * radius / stretch)
    if as_text:
        arrow = "^>v<"[(from_angle + QUARTER_TURN // 2) // QUARTER_TURN % 4]
        frame.write(x // across - 2, y // down, f" {arrow * 3} ", theme.RED, theme.PAPER)
        return
    shape = arrowhead((out_x, out_y), max(3 * across, radius / 5), stretch)
    blit_shape(frame.pixels, shape, theme.BLOOD, x, y)


def draw_target(frame: Frame, world: World, who: Character, target: Target, key: str) -> None:
    """Caption what the player is aiming at. `key` is the one that opens doors."""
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
    """Write the names of the other players in sight over their heads."""
    eye = visibility.camera
    for other in world.players:
        spot = visibility.spot(other.x, other.y, width=0, nearest=0.8)
        if not spot or spot.depth >= _TAG_RANGE or other.dead:
            continue
        if world.terrain.exposed((eye.x, eye.y, eye.z), other.x, other.y, other.z) is not None:
            column = int(spot.column) // frame.cell.across - width_of(other.name) // 2
            row = int(visibility.row_of(other.z + other.z_lag + 0.95, spot)) // frame.cell.down - 1
            frame.write(column, row, other.name, ink_of(other.colour), theme.PAPER)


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


@lru_cache(maxsize=64)
def _crosshair(height: int, width: int, cell: CellGeometry) -> tuple[Ints, Ints]:
    """Give the flat indices of the crosshair's pixels, and of those with their shadow."""
    thickness, unit = min(2, cell.across), cell.across
    arms = [(0, 0)]
    if unit > 2 or height >= 60 * unit:  # or they would hide a far target
        gap = 3 if unit == 1 else 2 * unit
        for out in range(gap, gap + max(1, 2 * unit - 4)):
            up = round(out / cell.stretch)
            arms += [(-out, 0), (out, 0), (0, -up), (0, up)]
    centres = np.array([(height // 2 + y) * width + width // 2 + x for x, y in arms])
    dots = np.add.outer(centres, np.add.outer(np.arange(thickness) * width, np.arange(thickness)))
    shadows = [0, thickness * width] if unit < 3 else [0, -1, 1, -width, width]
    return dots.ravel(), np.add.outer(dots, shadows).ravel()

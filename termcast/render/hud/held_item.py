"""Draws the weapon or item in the player's hand, and the light that a shot throws."""

import numpy as np

from termcast.game.angles import FULL_TURN, direction
from termcast.game.character import Animation, Character
from termcast.game.world import World
from termcast.level.symbol_types import WeaponType
from termcast.render.blit import blit, icon, scaled
from termcast.render.frame import Frame
from termcast.render.pixels import brightened
from termcast.render.visibility import Visibility

_HAND_HEIGHT = 0.44  # of the view
_SWAY = 0.12  # of the hand's height
_STRIDE_TICKS = 56  # for one swing there and back
_FLASH_TICKS = 3
_FLASH_REACHES = 2.5, 4.5  # cells
_FLASH_GAIN = np.uint32(64)  # of 256
_STEADY_UNDER = 20  # ticks between shots; over three flashes a second can cause seizures


def draw_hand(frame: Frame, world: World, who: Character, sways: bool) -> None:
    """Draw the held item. It sways only during a walk, when the whole view changes anyway."""
    using = world.ticks < who.using_until
    symbol = who.last_used_item if using and who.held is None else who.held
    if symbol is None or who.dead:
        return
    item = world.items[symbol]
    height, width = frame.pixels.shape
    stretch = frame.cell.stretch
    tall = round(min(height, 0.7 * width / stretch) * _HAND_HEIGHT)
    if item.screen_sprite:
        bitmap, *use = item.screen_sprite.frames
        if using and use and symbol == who.last_used_item:
            bitmap = use[who.step_of_use(world.ticks, len(use))]
        cutout = scaled(bitmap, round(tall * stretch * bitmap.aspect), tall)
    elif who.is_player:
        cutout = icon(item.sprite.frames[0], tall // 2, tall // 2, stretch)
    else:
        return  # a monster's claws and teeth have no picture
    tall, wide = cutout.opaque.shape
    aside, down = _sway(who, world.ticks, tall) if sways else (0, 0)
    blit(
        frame.pixels,
        cutout,
        (width - wide) // 2 + round(aside * stretch),
        height - tall + round(down),
    )


def draw_flash(frame: Frame, world: World, who: Character, visibility: Visibility) -> None:
    """Brighten what is near, in two bands, for a moment after a shot that spends ammo."""
    weapon = world.items.get(who.last_used_item or "")
    if not (isinstance(weapon, WeaponType) and weapon.ammo_usage):
        return
    delay = who.ready_at - who.last_use
    if world.ticks - who.last_use > (delay if delay < _STEADY_UNDER else _FLASH_TICKS):
        return
    depths = visibility.pixel_depths()
    gain = np.add.reduce(
        [(depths < reach) * _FLASH_GAIN for reach in _FLASH_REACHES], dtype=np.uint32
    )
    frame.pixels = brightened(frame.pixels, gain)


def _sway(who: Character, now: int, tall: int) -> tuple[float, float]:
    """Give how far aside and down the hand has swung, like a pendulum that dips in the middle."""
    if who.animation(now) is not Animation.WALKING:
        return 0, 0
    swing, dip = direction(now * FULL_TURN // _STRIDE_TICKS)
    return swing * _SWAY * tall, dip * dip * _SWAY * tall / 2

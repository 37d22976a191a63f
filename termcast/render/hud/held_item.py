"""The weapon or item in the player's hand."""

from termcast.game.character import Character
from termcast.game.world import World
from termcast.render.blit import blit, icon, scaled
from termcast.render.frame import Frame

_HAND_HEIGHT = 0.44  # of the view


def draw_hand(frame: Frame, world: World, who: Character) -> None:
    """It stays still until it is used, so that it costs no bytes."""
    using = world.ticks < who.using_until
    symbol = who.last_used_item if using and who.held is None else who.held
    if symbol is None or who.dead:
        return
    item, (height, width) = world.items[symbol], frame.pixels.shape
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
    blit(frame.pixels, cutout, (width - wide) // 2, height - tall)

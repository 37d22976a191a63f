"""Shows the health of others: a thin bar over whoever is hurt, and a named one for a boss."""

from functools import lru_cache

from termcast.art.sprites import Bitmap
from termcast.game.character import Character
from termcast.game.collision.terrain import gap_squared
from termcast.game.world import World
from termcast.render.billboards import figure_height
from termcast.render.entity_sprites import standing_bitmap
from termcast.render.frame import Frame, Look
from termcast.render.hud import theme
from termcast.render.hud.health import is_low, share_of
from termcast.render.visibility import ScreenPosition, Visibility
from termcast.text import fit, width_of

_RANGE = 16  # cells
_WIDTH = 0.5  # of a cell, between these many columns:
_NARROWEST, _WIDEST = 6, 16
_EMPTY = 0x403838
_BOSS_COLUMNS = 0.75  # of the view


def draw_health_bars(
    frame: Frame, world: World, who: Character, visibility: Visibility, look: Look
) -> None:
    """Draw a bar over the head of each character in sight who has been hurt, but for a boss."""
    eye = visibility.camera
    for other in world.characters:
        if not 0 < other.health < other.kind.max_health or other is who or other.kind.boss:
            continue
        spot = visibility.spot(other.x, other.y, width=0)
        if not (spot and spot.depth < _RANGE and other.present):
            continue
        if world.terrain.exposed((eye.x, eye.y, eye.z), other.x, other.y, other.z) is not None:
            _draw_bar(frame, other, spot, row_of_bar(other, spot, visibility, look), look)


def row_of_bar(who: Character, spot: ScreenPosition, visibility: Visibility, look: Look) -> int:
    """Give the row of pixels for a character's bar: just clear of its head, as that is drawn."""
    tall = figure_height(spot.span * who.kind.scale, look) * _stature(standing_bitmap(who))
    head = round(visibility.row_of(who.z + who.z_lag, spot) - tall / look.cell.stretch)
    return head - look.cell.down - 1


@lru_cache(maxsize=256)
def _stature(bitmap: Bitmap) -> float:
    """Give how much of a picture's height its figure fills, from the bottom up."""
    return 1 - int(bitmap.pixels[..., 3].any(axis=1).argmax()) / len(bitmap.pixels)


def _draw_bar(frame: Frame, who: Character, spot: ScreenPosition, top: int, look: Look) -> None:
    across, down, _ = frame.cell
    top = max(0, top)
    wide = min(max(round(spot.span * _WIDTH), _NARROWEST * across), _WIDEST * across)
    left = round(spot.column - wide / 2)
    full = share_of(who.health, who.kind.max_health, wide)
    colour = theme.BLOOD if is_low(who.health, who.kind.max_health) else theme.GREEN
    if look.text_markers:
        frame.write(left, top // down, ("=" * full).ljust(wide, "."), colour, 0)
        return
    half_row = max(1, down // 2)
    top -= top % half_row  # astride two halves, it would be blurred
    rows = slice(top, top + half_row)
    whole = rows, slice(max(0, left), left + wide)
    frame.pixels[whole] = _EMPTY
    frame.pixels[rows, max(0, left) : max(0, left + full)] = colour
    if frame.salient is not None:
        frame.salient[whole] = True


def fighting_boss(world: World, who: Character) -> Character | None:
    """Find the nearest boss that is hunting someone, or has been hurt."""
    bosses = [
        monster
        for monster in world.monsters
        if monster.kind.boss and not monster.dead and monster is not who
        if monster.health < monster.kind.max_health or (monster.ai and monster.ai.prey is not None)
    ]
    return min(bosses, key=lambda boss: gap_squared(who.x, who.y, boss.x, boss.y), default=None)


def draw_boss_bar(frame: Frame, boss: Character) -> None:
    """Write a boss's name and health along the top row."""
    columns = frame.size.columns
    wide = round(columns * _BOSS_COLUMNS)
    name = f" {fit(boss.name, wide // 2)} "
    left = (columns - wide) // 2
    meter = wide - width_of(name) - 1
    full = share_of(boss.health, boss.kind.max_health, meter)
    frame.write(left, 0, name, theme.GOLD, theme.PAPER)
    frame.write(left + width_of(name), 0, f"{'█' * full:░<{meter}} ", theme.RED, theme.PAPER)

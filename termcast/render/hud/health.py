"""Shows the player's health where the eye cannot miss it. Its number is in the status bar."""

from termcast.game.character import Character
from termcast.render.frame import Frame, Look
from termcast.render.hud import theme

_LARGE_ROWS = 28  # of a view so large that the bar is far from where one looks
_ROWS_FOR_EACH_PIXEL = 14
_EMPTY = 0x301818


def is_low(health: int, most: int) -> bool:
    return 3 * health <= most


def share_of(health: int, most: int, whole: int) -> int:
    """Scale health to a meter's length. It rounds up, so that only the dead have an empty one."""
    return -(-health * whole // most)


def draw_health(frame: Frame, who: Character, look: Look) -> None:
    """Draw a meter along the bottom of a large view, and a red border when health is low."""
    pixels = frame.pixels
    rows = frame.size.rows
    most = who.kind.max_health
    thickness = max(1, rows // _ROWS_FOR_EACH_PIXEL) * frame.cell.across
    if is_low(who.health, most) and not look.colourless:
        edge = max(frame.cell.across, thickness // 2)
        pixels[:edge] = pixels[:, :edge] = pixels[:, -edge:] = theme.BLOOD
    if rows >= _LARGE_ROWS:
        colour = theme.GREEN if 3 * who.health > 2 * most else theme.GOLD
        pixels[-thickness:] = _EMPTY
        full = share_of(who.health, most, pixels.shape[1])
        pixels[-thickness:, :full] = theme.BLOOD if is_low(who.health, most) else colour

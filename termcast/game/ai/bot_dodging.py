"""Decides when a bot dodges, and which way."""

from termcast.game import threats
from termcast.game.ai.steering import THINK_TICKS
from termcast.game.angles import direction
from termcast.game.character import AiState, Character
from termcast.game.collision.terrain import RADIUS
from termcast.game.dodges import DODGE_TICKS, REST_TICKS
from termcast.game.entities import Projectile
from termcast.game.rules import DIFFICULTIES
from termcast.game.world import World

_WATCHED = 6  # cells within which a bot sees a projectile coming


def side_to_dodge(world: World, who: Character, ai: AiState) -> int:
    """Give the side to dodge to until the next thought: −1 for left, 1 for right, 0 for neither."""
    since = world.ticks - who.dodged_at
    if since < DODGE_TICKS:
        return ai.plan.strafe
    if since < REST_TICKS or not _is_in_danger(world, who):
        return 0
    if world.rng.below(100) >= DIFFICULTIES[world.rules.difficulty].dodging:
        return 0
    sides = threats.sides_with_room(world, who)
    return sides[world.rng.below(len(sides))] if sides else 0


def _is_in_danger(world: World, who: Character) -> bool:
    """Has it just been shot, or is a windup or a projectile coming its way?"""
    is_under_fire = who.last_hit_by is not None and world.ticks - who.last_hit <= THINK_TICKS
    return (
        is_under_fire
        or bool(threats.threats_to(world, who))
        or any(_is_coming_at(projectile, who) for projectile in world.projectiles)
    )


def _is_coming_at(projectile: Projectile, who: Character) -> bool:
    dir_x, dir_y = direction(projectile.angle)
    dx, dy = who.x - projectile.x, who.y - projectile.y
    return 0 < dx * dir_x + dy * dir_y < _WATCHED and abs(dy * dir_x - dx * dir_y) < 3 * RADIUS

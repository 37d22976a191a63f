"""Chooses the keys that get out of the way of a windup or a projectile."""

from math import hypot

from termcast.game.angles import QUARTER_TURN, direction
from termcast.game.dodges import DODGE_ACTIONS, DODGE_TICKS
from termcast.game.entities import Projectile
from termcast.game.threats import Threat, ThreatKind, threats_to
from termcast.game.world import World
from tools.autopilot.geometry import Point, is_walkable
from tools.autopilot.keyboard import LAG, WAIT, Keyboard
from tools.autopilot.perception import Perception

_MOVES = {  # each one's direction, and the cells that it may cover before something stops it
    "dodge-left": (-QUARTER_TURN, (2, 1.3, 0.7)),
    "dodge-right": (QUARTER_TURN, (2, 1.3, 0.7)),
    "keep-walking": (0, (0.8,)),
}
_GRAZE = 0.55  # cells from the path of a projectile


def dodge(world: World, keyboard: Keyboard, seen: Perception) -> str | None:
    """Return the move that best clears the soonest attack, if the player has seen one coming."""
    me = world.player
    if keyboard.since(*DODGE_ACTIONS) < LAG + DODGE_TICKS:
        return None
    threats = [each for each in threats_to(world, me) if seen.knows(each.attacker.attack)]
    shots = [shot for shot in world.projectiles if seen.knows(id(shot)) and _is_coming(world, shot)]
    if not (threats or shots):
        return None
    danger: Threat | Projectile = threats[0] if threats else shots[0]
    ends = {action: end for action in _MOVES if (end := _end_of(world, action))}
    best = max(ends, key=lambda action: _clearance(danger, ends[action]), default=None)
    return WAIT if best == "keep-walking" and keyboard.is_walking else best


def _end_of(world: World, action: str) -> Point | None:
    """Return where a move would end, or None if there is no room for it."""
    me = world.player
    turn, strides = _MOVES[action]
    dx, dy = direction(me.angle + turn)
    ends = ((me.x + dx * stride, me.y + dy * stride) for stride in strides)
    return next((end for end in ends if is_walkable(world, (me.x, me.y), end, [])), None)


def _clearance(danger: Threat | Projectile, point: Point) -> float:
    """Measure how far a point is from the middle of a slam, or from the line of another attack."""
    source = danger.attacker if isinstance(danger, Threat) else danger
    x, y = point[0] - source.x, point[1] - source.y
    if isinstance(danger, Threat) and danger.kind is ThreatKind.SLAM:
        return hypot(x, y)
    dx, dy = direction(source.angle)
    return abs(dx * y - dy * x)


def _is_coming(world: World, shot: Projectile) -> bool:
    me = world.player
    dx, dy = direction(shot.angle)
    is_ahead = dx * (me.x - shot.x) + dy * (me.y - shot.y) > 0
    return shot.owner != me.number and is_ahead and _clearance(shot, (me.x, me.y)) < _GRAZE

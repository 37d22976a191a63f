"""Places the camera for a character: at its eyes or, once it is dead, falling to the floor."""

from math import dist

from termcast.game.angles import FULL_TURN, bearing, direction, turn_between
from termcast.game.character import Character
from termcast.game.command import ticks_in
from termcast.game.world import World
from termcast.level.sectors import EYE
from termcast.render.camera import Camera, lens_for

_FALL_TICKS = ticks_in(0.7)
_FALLEN_EYE = 0.14  # above the floor
_LOOK_UP = 0.3  # of the view's height: how far the horizon sinks, so that the killer's face shows
_FROM_KILLER = 1.7  # of its height: from any nearer, it would not fit in the view
_FROM_WALLS = 0.25  # cells


def camera_of(world: World, who: Character, width: int, height: int, stretch: float) -> Camera:
    """Make the camera for a picture of this size. A dead character's turns to its killer.

    A raycaster looks up by moving the horizon down. So the lens may be taller than the picture,
    which is then the top of what it sees.
    """
    x, y, angle = who.x, who.y, who.angle
    eye = EYE
    if who.dead:
        fallen = min((world.ticks - who.died_at) / _FALL_TICKS, 1)
        eased = fallen * fallen * (3 - 2 * fallen)
        eye += (_FALLEN_EYE - EYE) * fallen * fallen
        height += 2 * round(height * _LOOK_UP * eased)
        if who.last_hit_by is not None and who.last_hit_by != who.number:
            killer = world.characters[who.last_hit_by]
            to_killer = bearing(killer.x - x, killer.y - y)
            angle = (angle + round(turn_between(angle, to_killer) * eased)) % FULL_TURN
            dx, dy = _fall_back(world, who, killer, to_killer)
            x, y = x + dx * eased, y + dy * eased
    lens = lens_for(width, height, who.plane_length, who.kind.rays, stretch)
    return Camera(x, y, angle, lens, who.z + eye + who.z_lag)


def _fall_back(
    world: World, who: Character, killer: Character, to_killer: int
) -> tuple[float, float]:
    """Give the step away from a killer that stands too near, as far as walls and steps allow."""
    wanted = _FROM_KILLER * killer.kind.scale - dist((who.x, who.y), (killer.x, killer.y))
    if wanted <= 0:
        return 0, 0
    dir_x, dir_y = direction(to_killer)
    start = who.x, who.y, who.z + _FALLEN_EYE
    free, _ = world.terrain.trace(start, (-dir_x, -dir_y, 0), wanted + _FROM_WALLS)
    back = min(max(free - _FROM_WALLS, 0), wanted)
    return -dir_x * back, -dir_y * back

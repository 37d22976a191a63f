"""Places the camera for a character: at its eyes or, once it is dead, falling to the floor."""

from termcast.game.angles import FULL_TURN, bearing, turn_between
from termcast.game.character import Character
from termcast.game.command import ticks_in
from termcast.game.world import World
from termcast.level.sectors import EYE
from termcast.render.camera import Camera, lens_for

_FALL_TICKS = ticks_in(0.7)
_FALLEN_EYE = 0.14  # above the floor
_LOOK_UP = 0.36  # of the view's height: how far the horizon sinks, so that the killer's face shows


def camera_of(world: World, who: Character, width: int, height: int, stretch: float) -> Camera:
    """Make the camera for a picture of this size. A dead character's turns to its killer.

    A raycaster looks up by moving the horizon down. So the lens may be taller than the picture,
    which is then the top of what it sees.
    """
    angle, eye = who.angle, EYE
    if who.dead:
        fallen = min((world.ticks - who.died_at) / _FALL_TICKS, 1)
        eased = fallen * fallen * (3 - 2 * fallen)
        angle = (angle + round(_turn_to_killer(world, who) * eased)) % FULL_TURN
        eye += (_FALLEN_EYE - EYE) * fallen * fallen
        height += 2 * round(height * _LOOK_UP * eased)
    lens = lens_for(width, height, who.plane_length, who.kind.rays, stretch)
    return Camera(who.x, who.y, angle, lens, who.z + eye + who.z_lag)


def _turn_to_killer(world: World, who: Character) -> int:
    """Give the shortest turn that faces whoever killed a character, or 0 if nobody else did."""
    if who.last_hit_by is None or who.last_hit_by == who.number:
        return 0
    killer = world.characters[who.last_hit_by]
    return turn_between(who.angle, bearing(killer.x - who.x, killer.y - who.y))

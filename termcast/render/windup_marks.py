"""Shows in the world where each windup will strike: a beam, a lane or a ring."""

from collections.abc import Iterator
from math import ceil, hypot

from termcast.art.sprites import Bitmap, flat_sprite
from termcast.game.aiming import pellet_angles
from termcast.game.angles import FULL_TURN, direction
from termcast.game.character import Attack, Character
from termcast.game.threats import CHARGE_REACH, ThreatKind, charge_left, kind_of
from termcast.game.world import World
from termcast.render.billboards import GLOWING, Billboard
from termcast.render.visibility import Visibility

COLOURS = {ThreatKind.AIMED: 0xFF3828, ThreatKind.CHARGE: 0xFFD648, ThreatKind.SLAM: 0x58C8FF}

_LONGEST = 24  # cells, of a beam or a lane
_BEAD, _BEAD_GAP, _BEAM_HEIGHT = 0.05, 0.3, 0.36  # under the eye, so as not to be seen end on
_BAR, _BAR_GAP = 0.06, 0.8
_POSTS, _POST_WIDTH = 28, 0.08
_MOST_BEAMS = 5
_NO_NEARER = 0.6  # cells: any closer, a mark would fill the view

_PIXELS = {
    kind: flat_sprite((colour >> 16, colour >> 8 & 255, colour & 255)).frames[0].pixels
    for kind, colour in COLOURS.items()
}
_BEAD_BITMAP = Bitmap(_PIXELS[ThreatKind.AIMED], aspect=1)
_BAR_BITMAP = Bitmap(_PIXELS[ThreatKind.CHARGE], aspect=1.5 * CHARGE_REACH / _BAR)
_POST_BITMAPS = {  # by their height, in widths
    height: Bitmap(_PIXELS[ThreatKind.SLAM], aspect=1 / height) for height in range(2, 7)
}

_Mark = tuple[float, float, float, Bitmap, float]  # x, y, z, its picture and its height


def windup_marks(visibility: Visibility, world: World) -> Iterator[Billboard]:
    """Yield the marks in view, none of which is less than a pixel tall."""
    stretch = visibility.camera.lens.stretch
    for who in world.characters:
        if not who.attack:
            continue
        marks = _MARKERS[kind_of(world.weapon(who.attack.weapon))](world, who, who.attack)
        for x, y, z, bitmap, height in marks:
            if spot := visibility.spot(x, y, height * bitmap.aspect, _NO_NEARER):
                height = max(height, stretch / spot.span)
                yield Billboard(spot, bitmap, height, z, GLOWING, salient=True)


def _beams(world: World, who: Character, attack: Attack) -> Iterator[_Mark]:
    """Yield beads along each line of fire. They slope to the height of the attack's target."""
    weapon = world.weapon(attack.weapon)
    slope = 0.0
    if attack.target is not None:
        target = world.characters[attack.target]
        slope = (target.z - who.z) / max(1, hypot(target.x - who.x, target.y - who.y))
    for angle in pellet_angles(weapon, who.angle)[:: ceil(weapon.pellets / _MOST_BEAMS)]:
        dx, dy = direction(angle)
        length = min(weapon.range, _LONGEST)
        if not slope:  # on a slope, the beam may graze a ledge that the shot will clear
            length = world.terrain.trace(who.eye, (dx, dy, 0), length)[0]
        for step in range(1, int(length / _BEAD_GAP) + 1):
            along = step * _BEAD_GAP
            z = who.z + _BEAM_HEIGHT + slope * along
            yield who.x + dx * along, who.y + dy * along, z, _BEAD_BITMAP, _BEAD


def _lane(world: World, who: Character, attack: Attack) -> Iterator[_Mark]:
    """Yield bars across the ground that a charge will cover, as far as it can run."""
    dx, dy = who.dir
    length = min(charge_left(world, attack), _LONGEST) + CHARGE_REACH
    x, y = who.x, who.y
    for _ in range(int(length / _BAR_GAP)):
        if not world.terrain.is_clear_run(x, y, x + dx * _BAR_GAP, y + dy * _BAR_GAP):
            return
        x, y = x + dx * _BAR_GAP, y + dy * _BAR_GAP
        yield x, y, world.terrain.floor_at(x, y), _BAR_BITMAP, _BAR


def _ring(world: World, who: Character, attack: Attack) -> Iterator[_Mark]:
    """Yield a fence round the ground that a slam will shake. It rises as the blow comes."""
    radius = world.weapon(attack.weapon).slam
    height = min(_POST_BITMAPS) + attack.step_of_windup(world.ticks, len(_POST_BITMAPS))
    for post in range(_POSTS):
        dx, dy = direction(FULL_TURN * post // _POSTS)
        along = world.terrain.trace(who.eye, (dx, dy, 0), radius + _POST_WIDTH)[0] - _POST_WIDTH
        x, y = who.x + dx * along, who.y + dy * along
        yield x, y, who.z, _POST_BITMAPS[height], height * _POST_WIDTH


_MARKERS = {ThreatKind.AIMED: _beams, ThreatKind.CHARGE: _lane, ThreatKind.SLAM: _ring}

"""The bloat: a glowing pink ball of spines on two flat feet, which swells and bursts."""

from collections.abc import Iterator
from dataclasses import replace

from ..palette import BONE, CORAL, CRIMSON, FIRE
from .figure import Figure
from .model import Block, Joint, flat
from .parts import HOLLOW, ball, flare, platter, rod, spike
from .pose import Limb, Pose
from .rig import SIDES, jointed

_RADIUS = 16
_SPINES = (  # degrees down from the top, and the headings of the spines at that height
    (0, (0,)),
    (40, range(30, 360, 60)),
    (80, range(90, 271, 45)),
    (118, range(68, 300, 45)),
)


def _face(centre: Joint, radius: float, pose: Pose) -> Iterator[Block]:
    for side in SIDES:
        eye = centre.yawed(side * 28).pitched(-18).moved(0, 0, radius - 2)
        yield ball(eye, 10, flat(BONE.shifted(2)))
        yield ball(eye.moved(-side, 0, 3.6), 4.6, HOLLOW)
        yield Block(eye.moved(0, 4, 2).rolled(side * 24), (11, 3, 6), 1.2, CRIMSON)
    mouth = centre.pitched(16).moved(0, 0, radius)
    yield Block(mouth, (10, 6 + pose.gape, 4), 2, CRIMSON)
    yield Block(mouth.moved(0, 0, 1.4), (6, 2.4 + pose.gape, 2.4), 1.1, HOLLOW)


def _whole(centre: Joint, pose: Pose) -> Iterator[Block]:
    radius = _RADIUS + pose.swell
    skin = CORAL if pose.swell < 5 else FIRE.shifted(1)
    yield ball(centre, 2 * radius, skin)
    yield ball(centre.moved(0, -4, 2.4), 2 * radius - 7, flat(FIRE.shifted(1 + (pose.swell > 2))))
    for down, headings in _SPINES:
        for heading in headings:
            root = centre.yawed(heading).pitched(down).moved(0, radius - 1, 0)
            yield spike(root, 7.5, 5, flat(FIRE.shifted(2)))
    yield from _face(centre, radius, pose)
    for side, limb in zip(SIDES, pose.legs, strict=True):
        leg = jointed(centre.moved(side * 7, 3 - radius, 0), side, limb, (4, 4), fold=1)
        yield rod(leg.upper, 0, -4, 4.4, CORAL.shifted(-1))
        yield rod(leg.lower, 0, -3, 4, CORAL.shifted(-1))
        yield Block(leg.end.yawed(side * 24).moved(0, 0, 2), (9, 3.4, 11), 1.5, CORAL.shifted(-1))


def _burst(ground: Joint, pose: Pose) -> Iterator[Block]:
    """Yield scraps of skin, flung out in a ring that then drops to the floor."""
    height = 1 - pose.crumble**2
    centre = Joint().moved(0, 27 * height, 0)
    yield from flare(centre, pose.blaze, FIRE)
    reach = min(20 + 12 * pose.crumble, 25)
    for turn in range(10, 360, 45):
        x, y, _ = Joint().rolled(turn).moved(0, reach * (0.8 if turn % 90 > 45 else 1), 0).origin
        scrap = centre.moved(x, y * height + 2, 6).rolled(turn)
        yield Block(scrap, (9, 6, 5), 2, CORAL, taper=0.6)
    yield from platter(ground.pitched(10), 14 + 26 * pose.crumble, 1.5, flat(CORAL.shifted(-2)))


def _body(ground: Joint, pose: Pose) -> Iterator[Block]:
    if pose.crumble:
        return _burst(ground, pose)
    return _whole(ground.pitched(pose.stoop).rolled(pose.sway), pose)


_STANCE = Pose(legs=(Limb(0, 0, 8), Limb(0, 0, 8)))
_WADDLE = (
    Pose(legs=(Limb(40, 30, 8), Limb(-24, 0, 8)), sway=-11),
    replace(_STANCE, swell=1, gape=2),
    Pose(legs=(Limb(-24, 0, 8), Limb(40, 30, 8)), sway=11),
    replace(_STANCE, swell=1, gape=2),
)

BLOAT = Figure(
    "bloat",
    _body,
    idle=(_STANCE,),
    walk=_WADDLE,
    use=tuple(replace(_STANCE, swell=swell, gape=swell / 2) for swell in (3, 5.5, 8)),
    hit=(replace(_STANCE, stoop=-16, sway=10, swell=-2, gape=4),),
    death=(
        Pose(crumble=0.05, blaze=21),
        Pose(crumble=0.2, blaze=24),
        Pose(crumble=0.5, blaze=12),
        Pose(crumble=0.8),
        Pose(crumble=1),
    ),
)

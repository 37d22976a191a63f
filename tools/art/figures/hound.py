"""The hound: low, pale and mostly jaws. A pose's arms are its forelegs."""

from collections.abc import Iterator
from dataclasses import replace

from ..palette import BONE, CRIMSON, FIRE, SAND
from .figure import Figure
from .model import Block, Joint, flat
from .parts import HOLLOW, rod, spike
from .pose import Limb, Pose
from .rig import SIDES, Bones, jointed

_EYES = flat(FIRE)
_FANG = flat(BONE.shifted(2))


def _head(head: Joint, pose: Pose) -> Iterator[Block]:
    yield Block(head, (20, 14, 13), 5, SAND)
    muzzle = head.moved(0, -2, 4).pitched(-pose.gape * 1.5)
    jaw = head.moved(0, -5, 2).pitched(pose.gape * 5)
    yield Block(muzzle.moved(0, 0, 4), (9, 5, 11), 2, SAND)
    yield Block(muzzle.moved(0, 1.4, 8.8), (4.4, 3, 3), 1, HOLLOW)
    yield Block(jaw.moved(0, -1.6, 5), (8.4, 3, 11), 1.4, SAND)
    yield Block(jaw.moved(0, 0.4, 4), (7, 2.4, 10), 1, flat(CRIMSON))
    yield Block(head.moved(0, -5.5, 4), (8, 2 + pose.gape, 5), 0.9, flat(CRIMSON.shifted(-1)))
    for side in SIDES:
        yield spike(head.moved(side * 6.4, 3.5, -2).rolled(-side * 20).pitched(-14), 10, 6.5, SAND)
        yield Block(muzzle.moved(side * 3, -3.4, 8), (2, 3.6, 2), 0.6, _FANG)
        socket = head.moved(side * 5.2, 2, 4.4).yawed(side * 30).rolled(side * 20)
        yield Block(socket, (7, 5.6, 4.4), 1.4, HOLLOW)
        if pose.eyes_lit:
            yield Block(socket.moved(0, 0, 1.2), (4.4, 3.2, 3.4), 0.8, _EYES)


def _leg(leg: Bones, haunch: float) -> Iterator[Block]:
    yield rod(leg.upper, 0, -3, haunch, SAND)
    yield rod(leg.upper, -3, -7, 6, SAND)
    yield rod(leg.lower, 0, -7, 5, SAND)
    yield Block(leg.end.moved(0, 0, 1.2), (6.4, 3.6, 7), 1.6, SAND)


def _body(ground: Joint, pose: Pose) -> Iterator[Block]:
    # Four legs fall over sideways, not backwards.
    back = ground.moved(0, 0, pose.advance - 2).rolled(pose.topple + pose.sway).pitched(pose.stoop)
    yield Block(back.moved(0, 1, 3), (23, 16, 17), 7, SAND)
    yield Block(back.moved(0, 2, -8), (13, 10, 18), 4.4, SAND)
    for z, height in ((2, 8), (-3, 6), (-8, 5)):
        yield spike(back.moved(0, height - 1, z).pitched(-30), height, 4, CRIMSON.shifted(1))
    tail = back.moved(0, 4, -15).pitched(-38).rolled(pose.sway * 5)
    yield spike(tail, 12, 4.4, SAND)
    neck = back.moved(0, 3, 9).pitched(pose.nod)
    yield Block(neck.moved(0, 0, 1), (21, 16, 4), 2, CRIMSON.shifted(1))
    yield from _head(neck.moved(0, 2, 5).rolled(pose.head_tilt), pose)
    for side, fore, hind in zip(SIDES, pose.arms, pose.legs, strict=True):
        yield from _leg(jointed(back.moved(side * 8, -2, 5), side, fore, (7, 7), fold=1), 7)
        yield from _leg(jointed(back.moved(side * 5, -0.5, -12), side, hind, (8, 8.5), fold=1), 8)


def _both(limb: Limb) -> tuple[Limb, Limb]:
    return limb, limb


_STANCE = Pose(arms=_both(Limb(0, -8, 14)), legs=_both(Limb(16, 44, 10)), gape=2)
_GALLOP = (
    Pose(
        arms=(Limb(62, 10, 14), Limb(30, 6, 12)),
        legs=_both(Limb(-30, 24, 10)),
        stoop=-6,
        sway=4,
        gape=4,
    ),
    Pose(arms=(Limb(50, 100, 14), Limb(4, 0, 8)), legs=_both(Limb(-6, 66, 14)), stoop=8, gape=2),
    Pose(
        arms=(Limb(-18, 10, 8), Limb(-34, 30, 8)),
        legs=_both(Limb(54, 44, 20)),
        stoop=4,
        sway=-4,
        gape=3,
    ),
    Pose(
        arms=(Limb(20, 10, 12), Limb(70, 110, 14)),
        legs=_both(Limb(10, 34, 10)),
        stoop=-10,
        nod=6,
        gape=4,
    ),
)
_LEAP = Pose(
    arms=_both(Limb(50, 20, 38)),
    legs=_both(Limb(-44, 16, 14)),
    stoop=-32,
    nod=20,
    gape=10,
    advance=3,
)
_BITE = (
    _LEAP,
    replace(_LEAP, stoop=-16, head_tilt=18, gape=0),
    Pose(arms=_both(Limb(-30, -100, 24)), legs=_both(Limb(44, 70, 14)), stoop=14, nod=-12, gape=4),
)
_YELP = replace(_STANCE, arms=_both(Limb(36, 60, 26)), stoop=-20, head_tilt=18, gape=7)
_CORPSE = Pose(
    arms=(Limb(30, 30, -10), Limb(6, 20, -24)),
    legs=(Limb(-10, 20, -8), Limb(20, 40, -20)),
    head_tilt=-30,
    gape=4,
    topple=88,
    twist=-60,
    pool=40,
    eyes_lit=False,
)
_DEATH = (
    replace(_YELP, stoop=-34, nod=-6),
    replace(_YELP, stoop=-12, topple=24, twist=-20),
    replace(_CORPSE, topple=56, twist=-40, pool=0),
    replace(_CORPSE, topple=104, twist=-54, pool=24),
    _CORPSE,
)

HOUND = Figure(
    "hound",
    _body,
    idle=(_STANCE,),
    walk=_GALLOP,
    use=_BITE,
    hit=(_YELP,),
    death=_DEATH,
)

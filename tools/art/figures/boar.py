"""The boar: a wedge of bristles behind two white tusks. A pose's arms are its forelegs."""

from collections.abc import Iterator
from dataclasses import replace

from ..palette import BONE, COPPER, CORAL, FIRE, IRON, MARBLE
from .figure import Figure
from .model import Block, Joint, flat
from .parts import HOLLOW, ball, rod, spike
from .pose import Limb, Pose
from .rig import SIDES, Bones, jointed

_EYES = flat(FIRE.shifted(1))
_TUSK = BONE.shifted(2)
_STEAM = flat(MARBLE.shifted(2))


def _head(head: Joint, pose: Pose) -> Iterator[Block]:
    yield Block(head, (23, 20, 16), 6, COPPER)
    snout = head.moved(0, -5, 9)
    yield Block(snout, (13, 11, 12), 4, COPPER)
    yield Block(snout.moved(0, 0, 5.5), (12, 9, 3), 1.4, CORAL)
    yield Block(snout.moved(0, -6, 0), (10, 2 + pose.gape, 9), 0.9, HOLLOW)
    for side in SIDES:
        yield Block(snout.moved(side * 2.6, 0, 6.6), (2.6, 4, 2), 0.6, HOLLOW)
        tusk = snout.moved(side * 6, -3, 1).rolled(-side * 72)
        yield rod(tusk, 0, 6, 5, _TUSK)
        yield spike(tusk.moved(0, 6, 0).rolled(side * 62).pitched(20), 15, 5, _TUSK)
        yield spike(head.moved(side * 8, 6, -3).rolled(-side * 44), 10, 7, COPPER.shifted(-1))
        socket = head.moved(side * 6, 3.5, 6).yawed(side * 24).rolled(side * 24)
        yield Block(socket, (7, 5, 4.4), 1.4, HOLLOW)
        if pose.eyes_lit:
            yield Block(socket.moved(0, 0, 1.2), (4.4, 2.8, 3.4), 0.8, _EYES)
        if pose.blaze:
            yield ball(snout.moved(side * (10 + pose.blaze), -3, 5), pose.blaze, _STEAM)


def _leg(leg: Bones) -> Iterator[Block]:
    yield rod(leg.upper, 0, -6, 9, COPPER)
    yield rod(leg.lower, 0, -5, 6, COPPER.shifted(-1))
    yield Block(leg.end, (6.6, 4, 7), 1.2, IRON)


def _body(ground: Joint, pose: Pose) -> Iterator[Block]:
    back = ground.moved(0, 0, pose.advance - 3).rolled(pose.topple + pose.sway).pitched(pose.stoop)
    yield Block(back.moved(0, 4, 2), (31, 28, 22), 10, COPPER)
    yield Block(back.moved(0, 2, -11), (23, 20, 22), 9, COPPER)
    for z, height, length in ((7, 15, 9), (1, 16, 11), (-5, 14, 9), (-12, 10, 7)):
        for lean in (-28, 0, 28):
            root = back.moved(0, 4, z).rolled(lean).moved(0, height - 5, 0).pitched(-20)
            yield spike(root, length + pose.shrug, 5, IRON.shifted(1))
    yield from _head(back.moved(0, 1, 12).pitched(pose.nod).rolled(pose.head_tilt), pose)
    for side, fore, hind in zip(SIDES, pose.arms, pose.legs, strict=True):
        yield from _leg(jointed(back.moved(side * 10, -6, 4), side, fore, (6, 7), fold=1))
        yield from _leg(jointed(back.moved(side * 7, -5, -15), side, hind, (7, 7.5), fold=1))


_STANCE = Pose(arms=(Limb(0, 0, 8), Limb(0, 0, 8)), legs=(Limb(14, 34, 8), Limb(14, 34, 8)))
_AHEAD, _BEHIND, _LIFTED = Limb(44, 14, 8), Limb(-30, 14, 8), Limb(50, 100, 8)
_TROT = (
    Pose(arms=(_AHEAD, _BEHIND), legs=(_BEHIND, _AHEAD), sway=5, nod=6),
    replace(_STANCE, arms=(_STANCE.arms[0], _LIFTED), stoop=4),
    Pose(arms=(_BEHIND, _AHEAD), legs=(_AHEAD, _BEHIND), sway=-5, nod=6),
    replace(_STANCE, arms=(_LIFTED, _STANCE.arms[0]), stoop=4),
)
_HEAD_DOWN = replace(_STANCE, stoop=14, nod=-2, shrug=5)
_PAW_THE_GROUND = tuple(
    replace(_HEAD_DOWN, arms=(hoof, Limb(30, 30, 26)), sway=sway, blaze=steam)
    for hoof, sway, steam in ((_LIFTED, -5, 6), (Limb(-20, 30, 26), 4, 9)) * 3
)
_TOSS = replace(_STANCE, arms=(_LIFTED, _LIFTED), stoop=-22, nod=-8, head_tilt=20, gape=4)
_CORPSE = Pose(
    arms=(Limb(30, 30, -10), Limb(6, 20, -24)),
    legs=(Limb(-10, 20, -8), Limb(20, 40, -20)),
    head_tilt=-40,
    gape=3,
    topple=88,
    twist=-60,
    pool=46,
    eyes_lit=False,
)

BOAR = Figure(
    "boar",
    _body,
    idle=(_STANCE,),
    walk=_TROT,
    windup=_PAW_THE_GROUND,
    use=(_TOSS, replace(_TOSS, stoop=-10, head_tilt=-16), replace(_STANCE, gape=2)),
    hit=(replace(_STANCE, stoop=-12, head_tilt=16, gape=4),),
    death=(
        _TOSS,
        replace(_STANCE, stoop=16, topple=22, twist=-20, gape=4),
        replace(_CORPSE, topple=56, twist=-40, pool=0),
        replace(_CORPSE, topple=100, twist=-54, pool=26),
        _CORPSE,
    ),
)

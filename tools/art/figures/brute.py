"""The brute: a wall of plate armour with a small horned head and a forge hammer."""

from collections.abc import Iterator
from dataclasses import replace

from ..palette import COPPER, CRIMSON, FIRE, GOLD, IRON, STEEL
from .figure import Figure
from .model import Block, Joint, flat
from .motions import BRACE, FALL, LUNGE, march
from .parts import HOLLOW, boot, flare, rod, spike
from .pose import Limb, Pose
from .rig import SIDES, Build

_BUILD = Build(spine=20, shoulder=(15, 17), hip=7, arm=(9, 9), leg=(7, 7))
_PLATE = STEEL._replace(light=STEEL.glint)
_CLOTH = CRIMSON.shifted(1)
_EYES = flat(FIRE)


def _helmet(head: Joint, pose: Pose) -> Iterator[Block]:
    yield Block(head, (14, 14, 14), 4.5, _PLATE)
    yield Block(head.moved(0, 0.5, 4.6), (12, 4.4, 6), 1.2, HOLLOW)
    yield Block(head.moved(0, -3, 5.6), (3, 6, 4), 0.8, HOLLOW)
    for side in SIDES:
        horn = head.moved(side * 6, 3, 0).rolled(-side * 66)
        yield rod(horn, 0, 3.5, 4.4, GOLD)
        yield spike(horn.moved(0, 4, 0).rolled(side * 58), 8, 4, GOLD)
        if pose.eyes_lit:
            yield Block(head.moved(side * 2.8, 0.5, 7), (3, 2.2, 2), 0.5, _EYES)


def _hammer(grip: Joint, pose: Pose) -> Iterator[Block]:
    yield rod(grip, -4, 16, 3.4, COPPER.shifted(-1))
    head = grip.moved(0, 18, 0).yawed(60)
    yield Block(head, (10, 11, 16), 1.6, COPPER.shifted(1))
    yield Block(head, (11, 12, 4), 1, IRON)
    yield from flare(Joint(head.origin).moved(0, 1, -6), pose.blaze, FIRE.shifted(1))


def _body(ground: Joint, pose: Pose) -> Iterator[Block]:
    hips, spine, neck, arms, legs, grip = _BUILD.posed(ground, pose)
    yield Block(spine.moved(0, 12, 0), (28, 20, 18), 7, _PLATE)
    for side in SIDES:
        chevron = spine.moved(side * 3.6, 12, 0).rolled(-side * 48)
        yield Block(chevron, (3.6, 13, 19), 1, _CLOTH)
    yield Block(spine.moved(0, 2.5, 0), (24, 4.6, 16), 2.2, IRON)
    yield Block(spine.moved(0, 2.5, 7.4), (6, 5.4, 3), 1, GOLD)
    yield Block(hips.moved(0, -4, 0), (10, 11, 14), 1.5, _CLOTH)
    yield from _helmet(neck.moved(0, 4.5, 4), pose)
    for side, arm, leg in zip(SIDES, arms, legs, strict=True):
        yield Block(arm.upper.moved(side, 0.5, 0), (13, 11, 14), 5, _PLATE)
        yield Block(arm.upper.moved(side, -4, 0), (13.4, 2.4, 14), 1.1, GOLD)
        yield rod(arm.upper, -3, -9, 7.5, _CLOTH)
        yield rod(arm.lower, -2.5, -8, 9, _PLATE)
        yield rod(leg.upper, 0, -6, 9.5, STEEL)
        yield from boot(leg, 9, _PLATE)
    yield from _hammer(grip, pose)


_STANCE = Pose(arms=(Limb(14, 76, 16), Limb(4, 24, 18)), stoop=6, nod=-6, aim=4, cant=-6)
_BLOW = Pose(
    arms=(Limb(66, 0, -44), Limb(66, 0, -44)), legs=LUNGE, stoop=30, nod=-24, advance=-15, aim=122
)
_SQUAT = (Limb(70, 130, 34), Limb(70, 130, 34))
_OVERHEAD = Pose(
    arms=(Limb(168, 0, -8), Limb(168, 0, -8)), legs=_SQUAT, shrug=1, stoop=-4, cant=90, aim=0
)
_RAISE = (
    replace(_OVERHEAD, arms=(Limb(110, 40, 0), Limb(110, 40, 0)), legs=BRACE, shrug=0, cant=60),
    _OVERHEAD,
    replace(_OVERHEAD, blaze=6),
    replace(_OVERHEAD, blaze=9),
)
_SMASH = (
    replace(_BLOW, blaze=13),
    replace(_BLOW, stoop=26, aim=112),
    Pose(
        arms=(Limb(34, 30, -12), Limb(20, 30, 10)),
        legs=LUNGE,
        stoop=16,
        nod=-12,
        advance=-9,
        aim=58,
    ),
)
# His arms are too heavy to fling out as others do, and the frame too narrow.
_DEATH = tuple(
    replace(
        pose,
        arms=(Limb(4, 10, 6), Limb(pose.arms[1].swing, 30, 14)),
        cant=6,
        advance=pose.advance * 0.8,
    )
    for pose in FALL
)

BRUTE = Figure(
    "brute",
    _body,
    idle=(_STANCE,),
    walk=march(_STANCE, stride=26, sway=4),
    windup=_RAISE,
    use=_SMASH,
    hit=(replace(_STANCE, stoop=-10, head_tilt=14, legs=BRACE),),
    death=_DEATH,
)

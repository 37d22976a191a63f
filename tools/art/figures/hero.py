"""The hero, as other players see them. The engine recolours the tunic and cap."""

from collections.abc import Iterator
from dataclasses import replace

from ..palette import BONE, COPPER, FIRE, GOLD, SKIN, STEEL, TUNIC
from .figure import Figure
from .model import Block, Joint, flat
from .motions import BRACE, FALL, flinch, march
from .parts import HOLLOW, ball, boot, flare, rod
from .pose import Limb, Pose
from .rig import SIDES, Build

_BUILD = Build(spine=16, shoulder=(9.5, 12.5), hip=4.2, arm=(8, 8), leg=(9, 9))
_LEATHER = COPPER.shifted(-1)


def _head(head: Joint, pose: Pose) -> Iterator[Block]:
    yield Block(head, (15, 15, 14), 5, SKIN.shifted(1))
    yield Block(head.moved(0, 1, -2.6), (16, 12, 11), 4, _LEATHER)
    yield ball(head.moved(0, -1.5, 7), 3, SKIN)
    yield Block(head.moved(0, -4.6, 6), (4, 1.2 + pose.gape / 3, 2), 0.5, flat(SKIN.shifted(-2)))
    for side in SIDES:
        yield Block(
            head.moved(side * 3, 0.5, 6.2), (2, 3 if pose.eyes_lit else 1.2, 2), 0.5, HOLLOW
        )
    cap = head.moved(0, 7, 0).pitched(-6)
    yield Block(cap.moved(0, 1, -0.5), (18, 8, 17), 3, TUNIC, taper=0.5)
    yield Block(cap.moved(0, -1.8, 7), (13, 2.4, 9), 1.1, TUNIC)
    yield rod(cap.moved(7.5, 0, -1).rolled(-22).pitched(-34), 0, 7, 3, BONE.shifted(1))


def _pistol(grip: Joint, pose: Pose) -> Iterator[Block]:
    slide = grip.moved(0, 4, -3)
    yield Block(slide, (3.6, 12, 4), 1, STEEL)
    yield Block(slide.moved(0, 5.6, 0), (2, 1.6, 2), 0.5, HOLLOW)
    yield from flare(slide.moved(0, 8, 0), pose.blaze, FIRE)


def _body(ground: Joint, pose: Pose) -> Iterator[Block]:
    hips, spine, neck, arms, legs, grip = _BUILD.posed(ground, pose)
    yield Block(spine.moved(0, 9, 0), (17, 15, 11), 4, TUNIC)
    yield Block(hips.moved(0, -2, 0), (19, 10, 13), 2.5, TUNIC, taper=0.35)
    yield Block(spine.moved(0, 3, 0), (16.6, 3, 11.6), 1.4, _LEATHER)
    yield Block(spine.moved(0, 3, 5.6), (4, 3.4, 2), 0.6, GOLD)
    yield from _head(neck.moved(0, 7, 1), pose)
    for arm, leg in zip(arms, legs, strict=True):
        yield rod(arm.upper, 0, -8, 6.4, TUNIC)
        yield rod(arm.lower, 0, -4, 5.8, TUNIC)
        yield ball(arm.end, 5.6, SKIN.shifted(1))
        yield rod(leg.upper, -2, -9, 6.2, BONE)
        yield rod(leg.lower, 0, -3, 5.4, BONE)
        yield from boot(leg, 6, _LEATHER)
    yield from _pistol(grip, pose)


_READY = Pose(arms=(Limb(14, 76, 18), Limb(2, 22, 14)), aim=40, cant=-14)
_AIM = Pose(arms=(Limb(84, 4, -10), Limb(-10, 50, 22)), legs=BRACE, advance=-5, aim=90)
_SHOOT = (
    replace(_AIM, blaze=8),
    replace(_AIM, arms=(Limb(76, 44, 6), _AIM.arms[1]), stoop=-4, aim=46, blaze=4),
    _AIM,
)

HERO = Figure(
    "hero",
    _body,
    idle=(_READY,),
    walk=march(_READY, stride=36),
    use=_SHOOT,
    hit=flinch(_READY),
    death=FALL,
)

"""The guard: a skeleton in a sky-blue coat, known by his wide hat and long musket."""

from collections.abc import Iterator
from dataclasses import replace

from ..palette import AZURE, BONE, COPPER, CRIMSON, FIRE, FROST, GOLD, STEEL
from .figure import Figure
from .model import Block, Joint, flat
from .motions import BRACE, FALL, flinch, march
from .parts import ball, boot, flare, platter, rod, skull
from .pose import Limb, Pose
from .rig import Build

_BUILD = Build(spine=15, shoulder=(8.5, 12), hip=3.8, arm=(8, 8), leg=(9, 9))
_COAT = FROST
_BONES = BONE.shifted(1)
_EYES = flat(FIRE.shifted(-1))


def _hat(crown: Joint) -> Iterator[Block]:
    yield from platter(crown, 30, 2.6, _COAT)
    yield Block(crown.moved(0, 4, 0), (14, 8, 13), 2.5, _COAT, taper=0.3)
    yield Block(crown.moved(0, 2.2, 0), (14.6, 2.4, 13.6), 1.1, AZURE.shifted(-1))
    yield rod(crown.moved(5, 4, 0).rolled(-52).pitched(-30), 1, 7, 4.6, CRIMSON.shifted(1))


def _musket(grip: Joint, pose: Pose) -> Iterator[Block]:
    yield Block(grip.moved(0, -5, 0.6), (4, 11, 6.4), 1.4, COPPER, taper=0.6)
    yield rod(grip, 0, 12, 4, COPPER)
    barrel = grip.moved(0, 0, -1.4)
    yield rod(barrel, 2, 23, 3.2, STEEL.shifted(1))
    yield rod(barrel, 23, 24, 4.4, GOLD)
    yield from flare(barrel.moved(0, 23, 0), pose.blaze, FIRE)


def _body(ground: Joint, pose: Pose) -> Iterator[Block]:
    hips, spine, neck, arms, legs, grip = _BUILD.posed(ground, pose)
    yield Block(spine.moved(0, 8.5, 0), (15, 13, 10), 3.5, _COAT)
    yield Block(hips.moved(0, -1, -0.5), (19, 10, 13), 2.5, _COAT, taper=0.5)
    yield Block(spine.moved(0, 8.5, 0).rolled(38), (3, 17, 10.8), 1.2, _BONES)
    yield Block(spine.moved(0, 3, 0), (14.6, 2.6, 10.6), 1.2, AZURE.shifted(-1))
    head = neck.moved(0, 7.5, 1)
    yield from skull(head, pose, _EYES)
    yield from _hat(head.moved(0, 5, -1).pitched(-6).rolled(8))
    for arm, leg in zip(arms, legs, strict=True):
        yield rod(arm.upper, 0, -8, 6, _COAT)
        yield rod(arm.lower, 0, -3, 6, _COAT)
        yield rod(arm.lower, -3, -7, 3, _BONES)
        yield ball(arm.end, 5, _BONES)
        yield rod(leg.upper, 0, -9, 4, _BONES)
        yield rod(leg.lower, 0, -6, 3.4, _BONES)
        yield from boot(leg, 5, AZURE)
    yield from _musket(grip, pose)


_PORT_ARMS = Pose(arms=(Limb(-4, 62, -4), Limb(24, 84, 8)), aim=14, cant=60)
_AIM = Pose(
    arms=(Limb(24, 100, -20), Limb(80, 14, -42)),
    legs=BRACE,
    stoop=6,
    head_tilt=8,
    advance=-9,
    aim=90,
)
_KNEEL = (Limb(80, 90, 22), Limb(-6, 96, 16))
_SHOOT = (
    replace(_AIM, advance=-15, blaze=13, gape=3),
    replace(_AIM, stoop=-8, head_tilt=0, aim=68, cant=14, blaze=6, gape=3),
    replace(_AIM, arms=_PORT_ARMS.arms, stoop=-2, head_tilt=0, advance=-4, aim=44, cant=50),
)
_DEATH = (*(replace(pose, aim=24, cant=66) for pose in FALL[:3]), *FALL[3:])

GUARD = Figure(
    "guard",
    _body,
    idle=(_PORT_ARMS,),
    walk=march(_PORT_ARMS),
    windup=tuple(replace(_AIM, legs=_KNEEL, blaze=glint) for glint in (0, 3, 4, 6)),
    use=_SHOOT,
    hit=flinch(_PORT_ARMS),
    death=_DEATH,
    spills=BONE.shifted(-2),
)

"""The cultist: a bell of saffron cloth, with two eyes in the dark of its hood."""

from collections.abc import Iterator
from dataclasses import replace

from ..palette import CRIMSON, FIRE, MARBLE, SAFFRON
from .figure import Figure
from .model import Block, Joint, flat
from .motions import FALL, flinch, march
from .parts import HOLLOW, boot, flare, wide_sleeve
from .pose import Limb, Pose
from .rig import SIDES, Build

_BUILD = Build(spine=15, shoulder=(8, 11.5), hip=4, arm=(8, 8), leg=(9, 9))
_TRIM = CRIMSON.shifted(1)
_EYES = flat(FIRE.shifted(2))


def _hood(head: Joint, pose: Pose) -> Iterator[Block]:
    yield Block(head, (19, 19, 17), 6.5, SAFFRON, taper=0.7)
    yield Block(head.moved(0, 4, -7).pitched(-70), (10, 14, 10), 2.5, SAFFRON, taper=1)
    yield Block(head.moved(0, -1, 5), (14.6, 14.6, 7.6), 3.6, _TRIM, taper=0.5)
    yield Block(head.moved(0, -1.4, 6.6), (11.6, 11.6, 5.6), 2.7, HOLLOW, taper=0.5)
    if pose.eyes_lit:
        for side in SIDES:
            yield Block(
                head.moved(side * 2.6, -1, 8.8).rolled(side * 20), (3.2, 2.2, 2), 0.6, _EYES
            )


def _body(ground: Joint, pose: Pose) -> Iterator[Block]:
    hips, spine, neck, arms, legs, grip = _BUILD.posed(ground, pose)
    skirt = hips.rolled(-pose.sway)
    depth = 19 - pose.topple / 12  # cloth settles once it lies on the floor
    yield Block(skirt.moved(0, -7, 0), (27, 23, depth), 3.5, SAFFRON, taper=0.7)
    yield Block(skirt.moved(0, -16.5, 0), (27, 3.4, depth), 1.6, _TRIM)
    yield Block(spine.moved(0, 8.5, 0), (16, 14, 11), 4, SAFFRON)
    yield Block(spine.moved(0, 2.5, 0), (16, 3, 12), 1.4, _TRIM)
    yield Block(spine.moved(0, 9, 0).rolled(45), (5, 5, 12), 0.8, _TRIM)
    yield from _hood(neck.moved(0, 7, 1), pose)
    for arm, leg in zip(arms, legs, strict=True):
        yield from wide_sleeve(arm, SAFFRON, _TRIM, MARBLE.shifted(1))
        yield from boot(leg, 4.6, CRIMSON)
    yield from flare(grip.moved(2, 3, 3), pose.blaze, FIRE.shifted(-1))


_STANCE = Pose(arms=(Limb(8, 66, 30), Limb(8, 66, 30)), legs=(Limb(0), Limb(0)), stoop=6, nod=-4)
# The robe hides the legs, so the arms have to show the walk.
_WALK = tuple(
    replace(step, arms=(Limb(8 + swing, 66 + swing, 30), Limb(8 - swing, 66 - swing, 30)))
    for step, swing in zip(march(_STANCE, stride=26, sway=6), (-22, 0, 22, 0), strict=True)
)
_CAST = replace(_STANCE, arms=(Limb(96, 0, -18), Limb(-20, 30, 44)), stoop=18, nod=-16, advance=-8)
_THROW = (
    replace(_CAST, blaze=10),
    replace(
        _CAST, arms=(Limb(140, 10, 30), Limb(10, 30, 44)), stoop=6, nod=-8, advance=-4, blaze=5
    ),
    replace(_STANCE, arms=(Limb(60, 50, 30), Limb(0, 40, 34))),
)

CULTIST = Figure(
    "cultist",
    _body,
    idle=(_STANCE,),
    walk=_WALK,
    use=_THROW,
    hit=flinch(_STANCE),
    death=FALL,
)

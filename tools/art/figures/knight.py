"""The drowned knight: all shield from the front, and all raw back from behind."""

from collections.abc import Iterator
from dataclasses import replace

from ..palette import BONE, CORAL, GOLD, MUSSEL, SEA_GLASS, STEEL, VERDIGRIS, WOOD
from .figure import Figure
from .model import Block, Joint, flat
from .motions import BRACE, FALL, LUNGE, march
from .parts import HOLLOW, ball, boot, rod, spike
from .pose import Limb, Pose
from .rig import SIDES, Build

_BUILD = Build(spine=19, shoulder=(10, 15), hip=4.6, arm=(8, 8), leg=(10, 10))
_ARMOUR = MUSSEL.shifted(1)
_EMBLEM = flat(STEEL.shifted(2))


def _helmet(head: Joint, pose: Pose) -> Iterator[Block]:
    yield Block(head, (14, 15, 14), 3, _ARMOUR)
    yield Block(head.moved(0, 1.5, 5), (12, 4, 5), 1, HOLLOW)
    yield Block(head.moved(0, 8, -1), (4, 5, 13), 1.8, VERDIGRIS.shifted(2))
    if pose.eyes_lit:
        for side in SIDES:
            yield Block(head.moved(side * 3, 1.5, 7), (3, 2.2, 2), 0.5, flat(SEA_GLASS.shifted(1)))


def _shield(centre: Joint) -> Iterator[Block]:
    """Yield a slab with an anchor on it. It is curved, so that it shows from the side."""
    for side in SIDES:
        half = centre.yawed(side * 18).moved(side * 8, 0, 0)
        yield Block(half, (18, 44, 4), 1.5, flat(STEEL.shifted(1)))
        yield Block(half.moved(-side * 1.5, 0, 1), (15, 38, 4), 1, flat(MUSSEL))
        yield Block(half.moved(0, 0, -1), (16, 42, 3.6), 1, flat(WOOD.shifted(-1)))
        yield Block(half.moved(-side * 4.5, 8, 2.5), (8, 3.6, 3), 0.6, _EMBLEM)
        fluke = half.moved(-side * 3, -9.5, 2.5).rolled(side * 38)
        yield Block(fluke, (12, 4, 3), 0.6, _EMBLEM)
    yield Block(centre.moved(0, 1, 3), (4, 28, 3), 0.6, _EMBLEM)


def _sword(grip: Joint) -> Iterator[Block]:
    yield Block(grip.moved(0, 3, 0), (8, 2.4, 8), 1, GOLD)
    yield rod(grip, 4, 14, 4, STEEL.shifted(1))
    yield spike(grip.moved(0, 14, 0), 7, 4, STEEL.shifted(1))


def _body(ground: Joint, pose: Pose) -> Iterator[Block]:
    hips, spine, neck, arms, legs, grip = _BUILD.posed(ground, pose)
    yield Block(spine.moved(0, 10, 1), (18, 18, 10), 4, _ARMOUR)
    yield Block(spine.moved(0, 10, -3), (20, 20, 11), 5, CORAL)
    yield Block(spine.moved(0, 10, -8), (3, 17, 3), 1, BONE.shifted(2))
    for height in (7, 13):
        yield Block(spine.moved(0, height, -7.5), (14, 2.4, 3), 1, BONE.shifted(2))
    yield Block(hips.moved(0, -2, 0), (18, 7, 12), 2.5, MUSSEL, taper=0.3)
    yield from _helmet(neck.moved(0, 8, 1), pose)
    for arm, leg in zip(arms, legs, strict=True):
        yield ball(arm.upper, 8, _ARMOUR)
        yield rod(arm.upper, 0, -8, 5, CORAL)
        yield rod(arm.lower, 0, -8, 5.4, _ARMOUR)
        yield rod(leg.upper, -3, -10, 6, CORAL)
        yield rod(leg.lower, 0, -4, 5.4, CORAL)
        yield from boot(leg, 6, _ARMOUR)
    yield from _sword(grip)
    # The shield hangs from the hips, so that it stays upright however he leans.
    yield from _shield(
        hips.rolled(pose.sway / 2).yawed(pose.parry).moved(0, 3, 14 - pose.topple / 20)
    )


_STANCE = Pose(arms=(Limb(-10, 70, 44), Limb(-14, 76, 4)), stoop=8, nod=-8, aim=6, cant=-12)
_CUT = replace(_STANCE, legs=LUNGE, stoop=16, nod=-14, advance=-5)
_STRIKE = (
    replace(_CUT, arms=(Limb(120, 10, 30), _STANCE.arms[1]), aim=50, cant=40, parry=30),
    replace(_CUT, arms=(Limb(70, 0, 20), _STANCE.arms[1]), aim=120, cant=-20, parry=36),
    replace(_CUT, arms=(Limb(20, 50, 30), _STANCE.arms[1]), aim=40, cant=-20, parry=14),
)

KNIGHT = Figure(
    "knight",
    _body,
    idle=(_STANCE,),
    walk=march(_STANCE, stride=24, sway=5),
    use=_STRIKE,
    hit=(replace(_STANCE, legs=BRACE, stoop=-10, sway=12, head_tilt=14, parry=16),),
    death=tuple(
        replace(pose, arms=(pose.arms[0], Limb(-4, 10, 20)), parry=parry, cant=50)
        for pose, parry in zip(FALL, (24, 30, 20, 14, 12), strict=True)
    ),
    spills=VERDIGRIS,
)

"""The king: a crowned lich who glides in a spreading cloak, and dies into a heap of it."""

from collections.abc import Iterator
from dataclasses import replace

from ..palette import BONE, CRIMSON, FROST, GOLD, IRON, MARBLE, SPECTRE, VIOLET
from .figure import Figure
from .model import Block, Joint, flat
from .parts import ball, flare, rod, skull, spike, wide_sleeve
from .pose import Limb, Pose
from .rig import SIDES, Build

_BUILD = Build(spine=15, shoulder=(12, 12), hip=4, arm=(8, 8), leg=(11, 11))
_LINING = VIOLET.shifted(-1)
_EYES = flat(FROST)


def _crown(band: Joint) -> Iterator[Block]:
    yield Block(band, (17, 4, 15), 1.9, GOLD.shifted(1))
    yield Block(band.moved(0, 0.4, 7.4).rolled(45), (3, 3, 2), 0.5, flat(CRIMSON))
    for turn in range(0, 360, 90):
        yield spike(band.yawed(turn).moved(0, 0.5, 6).pitched(14), 8, 5, GOLD.shifted(1))


def _staff(grip: Joint, pose: Pose) -> Iterator[Block]:
    yield rod(grip, -23 * (1 - 0.7 * pose.crumble), 15, 3, GOLD)
    for side in SIDES:
        yield spike(grip.moved(side, 14, 0).rolled(-side * 36), 8, 3.4, GOLD)
    orb = grip.moved(0, 21, 0)
    yield ball(orb, 8, FROST if pose.eyes_lit else IRON)
    yield from flare(orb, pose.blaze, FROST)


def _cloak(collar: Joint, length: float, billow: float) -> Iterator[Block]:
    for side in SIDES:
        fold = collar.moved(side * 6, 0, -6).rolled(side * billow).yawed(-side * 16).pitched(8)
        yield Block(fold.moved(0, -length / 2, 0), (24, length, 6), 2.5, SPECTRE, taper=0.55)
        lining = fold.moved(0, -length / 2, 2.2)
        yield Block(lining, (17, length - 3, 3), 1.2, _LINING, taper=0.6)


def _body(ground: Joint, pose: Pose) -> Iterator[Block]:
    left = 1 - 0.75 * pose.crumble
    build = replace(_BUILD, spine=_BUILD.spine * left, shoulder=(12, 12 * left))
    hips, spine, neck, arms, _, grip = build.posed(ground, pose)
    skirt, hem = hips.rolled(-pose.sway), 24 * left
    spread = 26 + 12 * pose.crumble
    yield Block(
        skirt.moved(0, 2 - hem / 2, 0), (spread, hem + 4, spread - 8), 3.5, SPECTRE, taper=0.6
    )
    yield Block(skirt.moved(0, 1.5 - hem, 0), (spread, 3, spread - 8), 1.4, GOLD.shifted(1))
    yield Block(spine.moved(0, 8 * left, 0), (19, 16 * left + 4, 12), 4, SPECTRE)
    yield Block(spine.moved(0, 2, 1), (17, 3, 11), 1.4, GOLD.shifted(1))
    yield Block(spine.moved(0, 13.5 * left, -1), (32, 7, 14), 3.4, MARBLE.shifted(1))
    yield from _cloak(
        spine.moved(0, 14 * left, 0), 35 * left, 16 + pose.shrug * 2 + 40 * pose.crumble
    )
    head = neck.moved(0, 6.5, 3)
    yield from skull(head, pose, _EYES)
    yield from _crown(head.moved(0, 5, 0))
    for arm in arms:
        yield from wide_sleeve(arm, SPECTRE, GOLD.shifted(1), BONE.shifted(1))
    yield from _staff(grip, pose)


_STANCE = Pose(arms=(Limb(30, 56, 32), Limb(10, 56, 40)), gape=1)
_GLIDE = tuple(
    replace(_STANCE, stoop=5, nod=-5, sway=sway, shrug=billow, cant=sway)
    for sway, billow in ((3, 0), (0, 1.5), (-3, 0), (0, -1.5))
)
_CAST = (
    Pose(
        arms=(Limb(62, 10, -8), Limb(120, 20, 50)),
        stoop=2,
        gape=6,
        advance=-6,
        aim=26,
        cant=16,
        blaze=11,
    ),
    Pose(arms=(Limb(40, 50, 26), Limb(110, 30, 50)), shrug=1, nod=-8, gape=4, aim=8, blaze=6),
    replace(_STANCE, gape=3, aim=6),
)
_ARMS_WIDE = Pose(arms=(Limb(40, 30, 46), Limb(130, 10, 50)), shrug=4, nod=-12, gape=7, cant=10)
_REEL = replace(_STANCE, stoop=-8, head_tilt=12, gape=6, cant=6)
_SPRAWL = (Limb(60, 30, 30), Limb(60, 30, 36))
_DEATH = (
    replace(_REEL, arms=(_STANCE.arms[0], Limb(130, 20, 44)), nod=-18, gape=8, blaze=7),
    replace(_REEL, crumble=0.25, head_tilt=-14, cant=16),
    replace(_REEL, arms=_SPRAWL, crumble=0.55, stoop=6, head_tilt=16, cant=40, advance=-2),
    Pose(
        arms=(Limb(50, 10, 8), _SPRAWL[1]),
        crumble=0.85,
        head_tilt=-12,
        gape=4,
        cant=76,
        eyes_lit=False,
    ),
    Pose(
        arms=(Limb(60, 0, 10), Limb(60, 0, 30)),
        crumble=1,
        head_tilt=-26,
        gape=2,
        cant=90,
        eyes_lit=False,
    ),
)

KING = Figure(
    "king",
    _body,
    idle=(_STANCE,),
    walk=_GLIDE,
    windup=tuple(replace(_ARMS_WIDE, blaze=blaze) for blaze in (3, 6, 9)),
    use=_CAST,
    hit=(_REEL,),
    death=_DEATH,
)

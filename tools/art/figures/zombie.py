"""The zombie: green, big-headed, and always reaching for you."""

from collections.abc import Iterator
from dataclasses import dataclass

from ..palette import BONE, CRIMSON, FIRE, ROT, VIOLET
from .figure import Figure
from .model import Block, Joint, flat
from .motions import FALL, LUNGE, RECOIL
from .parts import HOLLOW
from .pose import Limb, Pose
from .rig import Bones, Build

_BUILD = Build(spine=17, shoulder=(10, 13.5), hip=4.2, arm=(9, 8), leg=(8, 8))
_SHIRT = BONE
_TROUSERS = VIOLET
_GLOW = flat(FIRE.shifted(-1))  # darker than the skin, or the eyes vanish at a distance
_PUPIL = flat(FIRE.shifted(1))


def _head(neck: Joint, pose: Pose) -> Iterator[Block]:
    skull = neck.moved(0, 8.5, 2)
    yield Block(skull, (20, 16, 17), 5.5, ROT)
    yield Block(skull.moved(0, -5 - pose.gape, 2.5), (14, 6, 12), 2.5, ROT)
    yield Block(skull.moved(0, -4 - pose.gape / 2, 6), (10, 1 + pose.gape, 6), 1.2, HOLLOW)
    # The split scalp gives the back of the head something to be recognised by.
    yield Block(skull.moved(3, 4.2, -3.5), (11, 9, 11), 4.4, CRIMSON.shifted(1))
    for side in (-1, 1):
        socket = skull.moved(side * 4.8, 1, 6).yawed(side * 18)
        yield Block(socket.rolled(side * 12), (8, 7, 5.6), 2, HOLLOW)
        if pose.eyes_lit:
            yield Block(socket.moved(0, 0, 1.6), (4.4, 4, 3.6), 1, _GLOW)
            yield Block(socket.moved(-side * 0.6, 0, 2.8), (2, 2, 2), 0.4, _PUPIL)
        yield Block(skull.moved(side * 2.5, -4.2, 8.4), (2, 2, 2), 0.5, flat(BONE.shifted(2)))


def _arm(arm: Bones) -> Iterator[Block]:
    hand = arm.end.pitched(14)
    yield Block(arm.upper.moved(0, -1.5, 0), (7.5, 10, 7.5), 3.2, _SHIRT)
    yield Block(arm.upper.moved(0, -6, 0), (5, 10, 5), 2.5, ROT)
    yield Block(arm.lower.moved(0, -4, 0), (5, 12, 5), 2.5, ROT)
    yield Block(hand.moved(0, -1.5, 0), (8, 6, 5), 2, ROT)
    for finger in (-3, 0, 3):
        knuckle = hand.moved(finger, -3, 0).pitched(45).rolled(finger * 4)
        yield Block(knuckle.moved(0, -2, 0), (2.2, 6, 2.4), 1, ROT)


def _leg(leg: Bones) -> Iterator[Block]:
    yield Block(leg.upper.moved(0, -4, 0), (7.5, 13, 7.5), 3, _TROUSERS)
    yield Block(leg.lower.moved(0, -4, 0), (5.4, 10, 5.4), 2.5, ROT)
    yield Block(leg.lower.moved(0, -8, 2), (7, 4, 10), 1.8, ROT)


def _body(ground: Joint, pose: Pose) -> Iterator[Block]:
    hips, spine, neck, arms, legs, _ = _BUILD.posed(ground, pose)
    yield Block(hips.moved(0, 0.5, 0), (15, 7, 9), 3, _TROUSERS)
    yield Block(spine.moved(0, 10, 0), (18, 16, 11), 4, _SHIRT)
    for x, z in ((-5, 3), (4, -3), (-4, -3)):
        rag = spine.moved(x, 2.5, z).rolled(45)
        yield Block(rag, (5, 5, 4.6), 1, _SHIRT)
    yield Block(spine.moved(2, 7.5, 3.6).rolled(30), (6, 8, 4.6), 2, flat(CRIMSON))
    yield from _head(neck, pose)
    for arm, leg in zip(arms, legs, strict=True):
        yield from _arm(arm)
        yield from _leg(leg)


@dataclass(frozen=True)
class _Shamble(Pose):
    arms: tuple[Limb, Limb] = (Limb(100, 4, 8), Limb(88, 6, 8))
    legs: tuple[Limb, Limb] = (Limb(16, 14, 5), Limb(-2, 10, 5))
    stoop: float = 10
    nod: float = -8
    gape: float = 3


_WALK = (
    _Shamble(
        arms=(Limb(78, 6, 12), Limb(108, 4, 8)),
        legs=(Limb(38, 16, 5), Limb(-22, 20, 5)),
        stoop=14,
        sway=11,
    ),
    _Shamble(
        arms=(Limb(90, 6, 8), Limb(98, 4, 8)),
        legs=(Limb(2, 4, 2), Limb(68, 104, 10)),
        sway=3,
        head_tilt=6,
    ),
    _Shamble(
        arms=(Limb(108, 4, 8), Limb(78, 6, 12)),
        legs=(Limb(-22, 20, 5), Limb(38, 16, 5)),
        stoop=14,
        sway=-11,
    ),
    _Shamble(
        arms=(Limb(98, 4, 8), Limb(90, 6, 8)),
        legs=(Limb(68, 104, 10), Limb(2, 4, 2)),
        sway=-3,
        head_tilt=-6,
    ),
)

_STRIKE = (
    _Shamble(
        arms=(Limb(168, 0, 22), Limb(168, 0, 22)),
        shrug=7,
        legs=LUNGE,
        stoop=20,
        nod=-20,
        gape=8,
        advance=-3,
    ),
    _Shamble(
        arms=(Limb(84, 0, -12), Limb(78, 0, -12)),
        legs=(Limb(62, 72, 20), Limb(-30, 30, 18)),
        stoop=42,
        nod=-30,
        gape=6,
        advance=-5,
    ),
    _Shamble(arms=(Limb(52, 14, 14), Limb(46, 14, 14)), legs=LUNGE, stoop=22, nod=-14, gape=4),
)

ZOMBIE = Figure(
    "zombie",
    _body,
    idle=(_Shamble(),),
    walk=_WALK,
    use=_STRIKE,
    hit=(RECOIL,),
    death=FALL,
)

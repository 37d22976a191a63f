"""The zombie: one jointed model, posed for each frame and seen from eight sides."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from .canvas import Canvas
from .model import Block, Joint, flat, render
from .palette import BONE, CRIMSON, FIRE, INK, ROT, VIOLET, Ramp

FACINGS = ("s", "sw", "w", "nw", "n", "ne", "e", "se")
"""The way the zombie faces when the viewer looks north, in steps of 45 degrees."""

_SHIRT = BONE
_TROUSERS = VIOLET
_HOLLOW = flat(CRIMSON._replace(base=INK))
_GLOW = flat(FIRE.shifted(-1))  # darker than the skin, or the eyes vanish at a distance
_PUPIL = flat(FIRE.shifted(1))
_FLASH = Ramp(CRIMSON.light, CRIMSON.glint, BONE.glint, BONE.glint, BONE.glint)


class Limb(NamedTuple):
    """Degrees forwards from hanging straight down, at the middle joint, and out to the side."""

    swing: float
    bend: float = 0
    spread: float = 0


@dataclass(frozen=True)
class Pose:
    """Angles are in degrees and lengths in pixels."""

    arms: tuple[Limb, Limb] = (Limb(100, 4, 8), Limb(88, 6, 8))
    legs: tuple[Limb, Limb] = (Limb(16, 14, 5), Limb(-2, 10, 5))
    shrug: float = 0
    stoop: float = 10
    sway: float = 0
    nod: float = -8
    head_tilt: float = 0
    head_turn: float = 0
    gape: float = 3
    advance: float = 0
    topple: float = 0
    """How far the whole body has fallen over backwards."""
    twist: float = 0
    """Falling askew keeps the corpse from being seen end on by whoever it was facing."""
    pool: float = 0
    """The width of the blood on the floor."""
    eyes_lit: bool = True
    flashed: bool = False


def _head(neck: Joint, pose: Pose) -> Iterator[Block]:
    skull = neck.pitched(pose.nod).rolled(pose.head_tilt).yawed(pose.head_turn).moved(0, 8.5, 2)
    yield Block(skull, (20, 16, 17), 5.5, ROT)
    yield Block(skull.moved(0, -5 - pose.gape, 2.5), (14, 6, 12), 2.5, ROT)
    yield Block(skull.moved(0, -4 - pose.gape / 2, 6), (10, 1 + pose.gape, 6), 1.2, _HOLLOW)
    # The split scalp gives the back of the head something to be recognised by.
    yield Block(skull.moved(3, 4.2, -3.5), (11, 9, 11), 4.4, CRIMSON.shifted(1))
    for side in (-1, 1):
        socket = skull.moved(side * 4.8, 1, 6).yawed(side * 18)
        yield Block(socket.rolled(side * 12), (8, 7, 5.6), 2, _HOLLOW)
        if pose.eyes_lit:
            yield Block(socket.moved(0, 0, 1.6), (4.4, 4, 3.6), 1, _GLOW)
            yield Block(socket.moved(-side * 0.6, 0, 2.8), (2, 2, 2), 0.4, _PUPIL)
        yield Block(skull.moved(side * 2.5, -4.2, 8.4), (2, 2, 2), 0.5, flat(BONE.shifted(2)))


def _arm(shoulder: Joint, side: int, limb: Limb) -> Iterator[Block]:
    upper = shoulder.pitched(-limb.swing).rolled(side * limb.spread)
    fore = upper.moved(0, -9, 0).pitched(-limb.bend)
    hand = fore.moved(0, -8, 0).pitched(14)
    yield Block(upper.moved(0, -1.5, 0), (7.5, 10, 7.5), 3.2, _SHIRT)
    yield Block(upper.moved(0, -6, 0), (5, 10, 5), 2.5, ROT)
    yield Block(fore.moved(0, -4, 0), (5, 12, 5), 2.5, ROT)
    yield Block(hand.moved(0, -1.5, 0), (8, 6, 5), 2, ROT)
    for finger in (-3, 0, 3):
        knuckle = hand.moved(finger, -3, 0).pitched(45).rolled(finger * 4)
        yield Block(knuckle.moved(0, -2, 0), (2.2, 6, 2.4), 1, ROT)


def _leg(hip: Joint, side: int, limb: Limb) -> Iterator[Block]:
    thigh = hip.pitched(-limb.swing).rolled(side * limb.spread)
    shin = thigh.moved(0, -8, 0).pitched(limb.bend)
    yield Block(thigh.moved(0, -4, 0), (7.5, 13, 7.5), 3, _TROUSERS)
    yield Block(shin.moved(0, -4, 0), (5.4, 10, 5.4), 2.5, ROT)
    yield Block(shin.moved(0, -8, 2), (7, 4, 10), 1.8, ROT)


def _body(hips: Joint, pose: Pose) -> Iterator[Block]:
    spine = hips.pitched(pose.stoop).rolled(pose.sway)
    yield Block(hips.moved(0, 0.5, 0), (15, 7, 9), 3, _TROUSERS)
    yield Block(spine.moved(0, 10, 0), (18, 16, 11), 4, _SHIRT)
    for x, z in ((-5, 3), (4, -3), (-4, -3)):
        rag = spine.moved(x, 2.5, z).rolled(45)
        yield Block(rag, (5, 5, 4.6), 1, _SHIRT)
    yield Block(spine.moved(2, 7.5, 3.6).rolled(30), (6, 8, 4.6), 2, flat(CRIMSON))
    yield from _head(spine.moved(0, 17, 0), pose)
    for side, arm, leg in zip((-1, 1), pose.arms, pose.legs, strict=True):
        yield from _arm(spine.moved(side * 10, 13.5 + pose.shrug, 0), side, arm)
        yield from _leg(hips.moved(side * 4.2, -1, 0), side, leg)


def draw(pose: Pose, facing: str) -> Canvas:
    # A body on the floor is below the eye, and seen dead level it would be only a sliver.
    camera = Joint().pitched(pose.topple * 0.22)
    ground = camera.yawed(pose.twist - 45 * FACINGS.index(facing))
    blocks = list(_body(ground.moved(0, 0, pose.advance).pitched(-pose.topple), pose))
    if pose.flashed:
        blocks = [
            block if block.ramp in (_HOLLOW, _GLOW) else replace(block, ramp=_FLASH)
            for block in blocks
        ]
    if pose.pool:
        for turn in (0, 30, 60):
            puddle = ground.moved(0, -6, -4).yawed(turn)
            size = (pose.pool * 0.75, 1.5, pose.pool * 0.75)
            blocks.append(Block(puddle, size, 0.7, flat(CRIMSON.shifted(-1))))
    return render(blocks)


_WALK = (
    Pose(
        arms=(Limb(78, 6, 12), Limb(108, 4, 8)),
        legs=(Limb(38, 16, 5), Limb(-22, 20, 5)),
        stoop=14,
        sway=11,
    ),
    Pose(
        arms=(Limb(90, 6, 8), Limb(98, 4, 8)),
        legs=(Limb(2, 4, 2), Limb(68, 104, 10)),
        sway=3,
        head_tilt=6,
    ),
    Pose(
        arms=(Limb(108, 4, 8), Limb(78, 6, 12)),
        legs=(Limb(-22, 20, 5), Limb(38, 16, 5)),
        stoop=14,
        sway=-11,
    ),
    Pose(
        arms=(Limb(98, 4, 8), Limb(90, 6, 8)),
        legs=(Limb(68, 104, 10), Limb(2, 4, 2)),
        sway=-3,
        head_tilt=-6,
    ),
)

_LUNGE = (Limb(44, 40, 16), Limb(-24, 10, 14))
_STRIKE = (
    Pose(
        arms=(Limb(168, 0, 22), Limb(168, 0, 22)),
        shrug=7,
        legs=_LUNGE,
        stoop=20,
        nod=-20,
        gape=8,
        advance=-3,
    ),
    Pose(
        arms=(Limb(84, 0, -12), Limb(78, 0, -12)),
        legs=(Limb(62, 72, 20), Limb(-30, 30, 18)),
        stoop=42,
        nod=-30,
        gape=6,
        advance=-5,
    ),
    Pose(arms=(Limb(52, 14, 14), Limb(46, 14, 14)), legs=_LUNGE, stoop=22, nod=-14, gape=4),
)

_RECOIL = Pose(
    arms=(Limb(50, 60, 42), Limb(20, 50, 34)),
    legs=(Limb(32, 14, 10), Limb(-8, 22, 8)),
    stoop=-18,
    sway=6,
    nod=-2,
    head_tilt=12,
    gape=6,
    flashed=True,
)

_CORPSE = Pose(
    arms=(Limb(-4, 0, 30), Limb(-4, 10, 36)),
    legs=(Limb(0, 0, 20), Limb(26, 60, 14)),
    stoop=0,
    nod=4,
    head_turn=-50,
    advance=8,
    topple=90,
    twist=60,
    pool=44,
    eyes_lit=False,
)
_DEATH = (
    replace(_RECOIL, arms=(Limb(110, 40, 30), Limb(10, 40, 36)), nod=-16, flashed=False),
    Pose(
        arms=(Limb(30, 30, 40), Limb(16, 30, 34)),
        legs=(Limb(52, 104, 18), Limb(40, 96, 16)),
        stoop=-4,
        sway=-10,
        head_tilt=-20,
        gape=6,
        advance=2,
        topple=14,
        twist=12,
    ),
    Pose(
        arms=(Limb(80, 20, 26), Limb(56, 20, 34)),
        legs=(Limb(30, 60, 20), Limb(44, 70, 16)),
        stoop=0,
        nod=8,
        head_tilt=-10,
        gape=5,
        advance=5,
        topple=52,
        twist=36,
        eyes_lit=False,
    ),
    replace(
        _CORPSE,
        arms=(Limb(36, 30, 30), Limb(50, 30, 30)),
        legs=(Limb(34, 20, 20), Limb(48, 50, 14)),
        head_turn=-24,
        topple=84,
        twist=54,
        pool=26,
    ),
    _CORPSE,
)

ANIMATIONS = {
    "idle": (Pose(),),
    "walk": _WALK,
    "use": _STRIKE,
    "hit": (_RECOIL,),
    "death": _DEATH,
}

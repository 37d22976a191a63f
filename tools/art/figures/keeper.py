"""The keeper: a lighthouse in an orange oilskin. In his wrath it burns away in blue fire."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from ..palette import BONE, FIRE, FROST, GOLD, IRON, OILSKIN, SLATE, SOOT, STEEL, Ramp
from .figure import Figure
from .model import Block, Joint, flat
from .motions import BRACE, FALL, LUNGE, march
from .parts import HOLLOW, ball, boot, flare, rod, spike
from .pose import Limb, Pose
from .rig import SIDES, Build

_BUILD = Build(spine=15, shoulder=(9.5, 12), hip=4.4, arm=(10, 10), leg=(10, 9.5))
_BRASS = GOLD.shifted(-1)
_BLUE_FIRE = FROST.shifted(-1)


def _lantern(head: Joint, pose: Pose, light: Ramp) -> Iterator[Block]:
    glass = light.shifted(1) if pose.eyes_lit else STEEL.shifted(-1)
    yield Block(head, (15, 14, 15), 1, flat(glass))
    for height in (-7.5, 7.5):
        yield Block(head.moved(0, height, 0), (19, 2.6, 19), 1, _BRASS)
    for turn in range(0, 360, 90):
        pane = head.yawed(turn)
        yield rod(pane.moved(7.4, 0, 7.4), -6, 6, 2, _BRASS)
        core = flat(light.shifted(2)) if pose.eyes_lit else HOLLOW
        yield Block(pane.moved(0, 0, 4), (9, 10, 9), 3.6, core)
    if pose.topple:
        return
    # Like a flare, the beams face the viewer whichever way he does.
    for side in SIDES:
        beam = Joint(head.origin).moved(side * 15, 0, -10).rolled(side * 90)
        yield Block(beam, (13, 20, 1), 0.4, flat(light.shifted(1)), taper=0.8)
        yield Block(beam.moved(0, 0, 1), (6, 20, 1), 0.4, flat(light.shifted(2)), taper=0.8)


def _coated(ground: Joint, pose: Pose) -> Iterator[Block]:
    hips, spine, neck, arms, legs, grip = _BUILD.posed(ground, pose)
    yield Block(spine.moved(0, 8, 0), (17, 17, 12), 3.5, OILSKIN)
    yield Block(spine.moved(0, 12, 0), (29, 8, 16), 2.5, OILSKIN, taper=0.5)
    yield Block(hips.rolled(-pose.sway).moved(0, -6, 0), (22, 18, 16), 2.5, OILSKIN, taper=0.35)
    yield Block(spine.moved(0, 2, 0), (18, 3.4, 13.4), 1.2, IRON)
    yield Block(spine.moved(0, 2, 6.4), (5, 4.4, 2), 0.6, GOLD)
    yield Block(hips.moved(0, -8, 7), (2.4, 14, 3), 0.6, flat(OILSKIN.shifted(-2)))
    head = neck.moved(0, 8.5, 1)
    yield from _lantern(head, pose, FIRE)
    yield Block(head.moved(0, 9, 0), (13, 6, 13), 2.9, _BRASS)
    yield ball(head.moved(0, 12, 0), 3.4, GOLD)
    for arm, leg in zip(arms, legs, strict=True):
        yield rod(arm.upper, -2, -10, 6.4, OILSKIN)
        yield rod(arm.lower, 0, -6, 7, OILSKIN)
        yield ball(arm.end, 6.4, BONE.shifted(1))
        yield rod(leg.upper, 0, -10, 8.4, OILSKIN)
        yield rod(leg.lower, -2, -6, 6, SLATE)
        yield from boot(leg, 6.4, SLATE)
    yield from flare(grip.moved(2, 2, 3), pose.blaze, FROST)


def _flame(root: Joint, height: float, width: float, lean: float) -> Iterator[Block]:
    """Yield a tongue of fire that rises straight up, however its root is turned."""
    foot = Joint(root.origin).rolled(lean)
    for tone, scale in ((0, 1), (2, 0.6)):
        centre = foot.moved(0, height * scale / 2, tone / 2)
        size = (width * scale, height * scale, 2)
        yield Block(centre, size, 0.9, flat(_BLUE_FIRE.shifted(tone)), taper=1)


def _ablaze(ground: Joint, pose: Pose) -> Iterator[Block]:
    hips, spine, neck, arms, legs, grip = _BUILD.posed(ground, pose)
    yield Block(
        spine.moved(0, 8, 0), (16, 16, 10), 4, flat(FROST.shifted(1) if pose.eyes_lit else SOOT)
    )
    for height, width in ((2, 15), (7.5, 18), (13, 22)):
        yield Block(spine.moved(0, height, 0), (width, 2.6, 12), 1.2, _BRASS)
    for turn in range(30, 360, 60):
        tatter = hips.yawed(turn).moved(0, 1, 6).pitched(162)
        yield spike(tatter, 16 if turn % 120 > 60 else 11, 8, OILSKIN)
    head = neck.moved(0, 8.5, 1)
    yield from _lantern(head, pose, FROST)
    for arm, leg in zip(arms, legs, strict=True):
        yield rod(arm.upper, 0, -10, 4.4, GOLD)
        yield rod(arm.lower, 0, -8, 4.4, GOLD)
        yield ball(arm.end, 7, flat(FROST.shifted(1) if pose.eyes_lit else SOOT))
        yield rod(leg.upper, 0, -10, 4.6, GOLD)
        yield rod(leg.lower, 0, -6, 4.4, GOLD)
        yield from boot(leg, 6.4, SLATE)
    if pose.eyes_lit:
        for x, height in ((-5.5, 6), (0, 7.5), (5.5, 6)):
            crown = Joint(head.moved(0, 7.5, 0).origin).moved(x, 0, 12)
            yield from _flame(crown, height, 8, 2 * pose.sway - 2 * x)
        for side in SIDES:
            for out, height, lean in ((4, 26, 62), (2, 24, 104)):
                wing = Joint(spine.moved(0, 9, 0).origin).moved(side * out, 0, -14)
                yield from _flame(wing, height, 18, 2 * pose.sway - side * lean)
    yield from flare(grip.moved(2, 2, 3), pose.blaze, FROST)


_CAST = Pose(
    arms=(Limb(88, 0, -10), Limb(-16, 30, 36)), legs=LUNGE, stoop=12, nod=-12, advance=-7, blaze=12
)
_CROUCH = Pose(arms=(Limb(-40, 70, 50), Limb(-40, 70, 50)), legs=LUNGE, stoop=30, nod=-26)


def _keeper(name: str, body: Callable[[Joint, Pose], Iterator[Block]], stance: Pose) -> Figure:
    return Figure(
        name,
        body,
        idle=(stance,),
        walk=march(stance, stride=26, sway=3),
        windup=tuple(replace(_CROUCH, blaze=blaze) for blaze in (3, 6, 9)),
        use=(
            _CAST,
            replace(_CAST, arms=(Limb(70, 50, 24), _CAST.arms[1]), stoop=6, nod=-6, blaze=7),
            replace(stance, arms=(Limb(40, 50, 24), stance.arms[1]), legs=BRACE),
        ),
        hit=(replace(stance, legs=BRACE, stoop=-10, head_tilt=12),),
        death=tuple(replace(pose, nod=pose.nod / 3, advance=max(pose.advance, 6)) for pose in FALL),
        spills=SOOT,
    )


KEEPER = _keeper("keeper", _coated, Pose(arms=(Limb(4, 20, 14), Limb(4, 20, 14))))
KEEPER_WRATH = _keeper(
    "keeper_wrath", _ablaze, Pose(arms=(Limb(10, 50, 36), Limb(10, 50, 36)), stoop=8, nod=-8)
)

"""Pieces that more than one figure is built from."""

from collections.abc import Iterator

from ..palette import BONE, CRIMSON, INK, Ramp
from .model import Block, Joint, flat
from .pose import Pose
from .rig import SIDES, Bones

HOLLOW = flat(CRIMSON._replace(base=INK))


def ball(centre: Joint, diameter: float, ramp: Ramp) -> Block:
    return Block(centre, (diameter, diameter, diameter), diameter / 2, ramp)


def rod(root: Joint, start: float, end: float, width: float, ramp: Ramp) -> Block:
    """Return a capsule along the joint's y axis, with its round ends centred on the two heights."""
    size = (width, abs(end - start) + width, width)
    return Block(root.moved(0, (start + end) / 2, 0), size, width / 2, ramp)


def spike(root: Joint, length: float, width: float, ramp: Ramp) -> Block:
    return Block(root.moved(0, length / 2, 0), (width, length, width), 0.9, ramp, taper=1)


def platter(centre: Joint, diameter: float, thickness: float, ramp: Ramp) -> Iterator[Block]:
    """Yield three crossed squares, which at this size pass for a disc."""
    for turn in (0, 30, 60):
        yield Block(centre.yawed(turn), (diameter * 0.75, thickness, diameter * 0.75), 0.7, ramp)


def flare(at: Joint, radius: float, ramp: Ramp) -> Iterator[Block]:
    """Yield a star of light that faces the viewer whichever way the figure does."""
    if not radius:
        return
    for tone, scale in enumerate((1.45, 1.05, 0.65)):
        for turn in (0, 45):
            centre = Joint(at.origin).moved(0, 0, 2 + tone).rolled(turn)
            yield Block(centre, (radius * scale, radius * scale, 1), 0.4, flat(ramp.shifted(tone)))


def skull(centre: Joint, pose: Pose, eyes: Ramp) -> Iterator[Block]:
    yield Block(centre, (16, 13, 14), 5, BONE.shifted(1))
    yield Block(centre.moved(0, -6.5 - pose.gape / 2, 2.5), (10, 6, 9), 2, BONE.shifted(1))
    for x in (-2.4, 0, 2.4):
        gap = centre.moved(x, -6.4 - pose.gape / 3, 5.4)
        yield Block(gap, (1.2 + pose.gape / 4, 3 + pose.gape / 2, 4), 0.5, HOLLOW)
    for side in SIDES:
        socket = centre.moved(side * 3.8, -0.5, 5).yawed(side * 18)
        yield Block(socket.rolled(side * 14), (5.6, 5.4, 4.6), 1.6, HOLLOW)
        if pose.eyes_lit:
            yield Block(socket.moved(0, 0, 1.6), (2.4, 2.4, 2.4), 0.5, eyes)


def boot(leg: Bones, width: float, ramp: Ramp) -> Iterator[Block]:
    yield rod(leg.end, 1.5, 4.5, width, ramp)
    yield Block(leg.end.moved(0, 0, 1.8), (width + 0.6, 4.4, width + 4), 1.8, ramp)


def wide_sleeve(arm: Bones, cloth: Ramp, cuff: Ramp, hand: Ramp) -> Iterator[Block]:
    yield rod(arm.upper, 0, -8, 7, cloth)
    yield Block(arm.end.moved(0, 5.5, 0), (9, 10, 9), 2.6, cloth, taper=0.7)
    yield Block(arm.end.moved(0, 1.6, 0), (9.4, 2.6, 9.4), 1.2, cuff)
    yield ball(arm.end.moved(0, -1.5, 0), 5.4, hand)

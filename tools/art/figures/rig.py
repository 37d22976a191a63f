"""Turns a pose into the joints that a figure hangs its blocks on."""

from dataclasses import dataclass
from typing import NamedTuple

from .model import Joint
from .pose import Limb, Pose

SIDES = (-1, 1)
"""The figure's right and left."""


class Bones(NamedTuple):
    """The joints of one limb, from the body outwards. Each bone hangs down its joint's y axis."""

    upper: Joint
    lower: Joint
    end: Joint


def jointed(root: Joint, side: int, limb: Limb, lengths: tuple[float, float], fold: int) -> Bones:
    """Return a limb that bends like a knee if `fold` is 1, and like an elbow if it is -1."""
    upper = root.pitched(-limb.swing).rolled(side * limb.spread)
    lower = upper.moved(0, -lengths[0], 0).pitched(fold * limb.bend)
    return Bones(upper, lower, lower.moved(0, -lengths[1], 0))


class Skeleton(NamedTuple):
    """The joints of a two-legged figure in one pose."""

    hips: Joint
    spine: Joint
    neck: Joint
    arms: list[Bones]
    legs: list[Bones]
    grip: Joint
    """In the right hand, with y running along the weapon."""


@dataclass(frozen=True)
class Build:
    """The proportions of a two-legged figure, in pixels."""

    spine: float
    shoulder: tuple[float, float]
    """Out from the spine, and up from the hips."""
    hip: float
    arm: tuple[float, float]
    leg: tuple[float, float]

    def posed(self, ground: Joint, pose: Pose) -> Skeleton:
        hips = ground.moved(0, 0, pose.advance).pitched(-pose.topple)
        spine = hips.pitched(pose.stoop).rolled(pose.sway)
        neck = spine.moved(0, self.spine, 0)
        neck = neck.pitched(pose.nod).rolled(pose.head_tilt).yawed(pose.head_turn)
        out, up = self.shoulder
        arms = [
            jointed(spine.moved(side * out, up + pose.shrug, 0), side, arm, self.arm, fold=-1)
            for side, arm in zip(SIDES, pose.arms, strict=True)
        ]
        legs = [
            jointed(hips.moved(side * self.hip, -1, 0), side, leg, self.leg, fold=1)
            for side, leg in zip(SIDES, pose.legs, strict=True)
        ]
        # The weapon takes its heading from the hips, so that a pose can aim it directly.
        grip = Joint(arms[0].end.origin, hips.axes).rolled(-pose.cant).pitched(pose.aim)
        return Skeleton(hips, spine, neck, arms, legs, grip)

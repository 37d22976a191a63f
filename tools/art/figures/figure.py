"""A character's model and poses, and the camera that turns them into frames."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from ..canvas import Canvas
from ..palette import CRIMSON, Colour, Ramp
from .model import Block, Joint, flat, render
from .parts import platter
from .pose import Pose

FACINGS = ("s", "sw", "w", "nw", "n", "ne", "e", "se")
"""The way a figure faces when the viewer looks north, in steps of 45 degrees."""

_BLOOD = CRIMSON.shifted(-1)


@dataclass(frozen=True)
class Figure:
    """A character's model, and the poses of each of its animations."""

    name: str
    body: Callable[[Joint, Pose], Iterable[Block]]
    idle: Sequence[Pose]
    walk: Sequence[Pose]
    use: Sequence[Pose]
    """The blow itself, from the moment that it lands."""
    hit: Sequence[Pose]
    death: Sequence[Pose]
    spills: Ramp = _BLOOD
    """What the corpse lies in."""
    windup: Sequence[Pose] = ()
    rim: Colour | None = None
    """A glow round its outline, for as long as it lives."""

    @property
    def animations(self) -> dict[str, Sequence[Pose]]:
        animations = {
            "idle": self.idle,
            "walk": self.walk,
            "windup": self.windup,
            "use": self.use,
            "hit": self.hit,
            "death": self.death,
        }
        return {name: poses for name, poses in animations.items() if poses}

    def draw(self, pose: Pose, facing: str) -> Canvas:
        """Draw the figure in one pose, facing one way."""
        # A body on the floor is below the eye, and seen dead level it would be only a sliver.
        camera = Joint().pitched(pose.topple * 0.22)
        ground = camera.yawed(pose.twist - 45 * FACINGS.index(facing))
        blocks = list(self.body(ground, pose))
        if pose.pool:
            blocks += platter(ground.moved(0, -6, -4), pose.pool, 1.5, flat(self.spills))
        canvas = render(blocks)
        if self.rim and pose.eyes_lit:
            canvas.outline(self.rim)
        return canvas

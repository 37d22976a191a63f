"""How a figure stands in one frame, whatever it is made of."""

from dataclasses import dataclass
from typing import NamedTuple


class Limb(NamedTuple):
    """A limb's angles: forwards from hanging down, at its middle joint, and out to the side."""

    swing: float
    bend: float = 0
    spread: float = 0


@dataclass(frozen=True)
class Pose:
    """How a figure stands, in degrees and pixels. Of each pair, the right limb comes first."""

    arms: tuple[Limb, Limb] = (Limb(6, 20, 10), Limb(6, 20, 10))
    legs: tuple[Limb, Limb] = (Limb(10, 10, 7), Limb(-2, 6, 7))
    shrug: float = 0
    stoop: float = 0
    sway: float = 0
    nod: float = 0
    head_tilt: float = 0
    head_turn: float = 0
    gape: float = 0
    advance: float = 0
    aim: float = 0
    """How far the weapon is tipped forwards from upright."""
    cant: float = 0
    """How far the weapon leans across the body."""
    parry: float = 0
    """How far the shield is swung aside."""
    swell: float = 0
    """How much the body's radius has grown."""
    blaze: float = 0
    """The radius of the muzzle flash, the spell or the sparks."""
    crumble: float = 0
    """From 0 to 1, how far the body has turned to dust inside its clothes."""
    topple: float = 0
    """How far the whole body has fallen over backwards."""
    twist: float = 0
    """How far it has fallen askew, so that whoever it faced does not see the corpse end on."""
    pool: float = 0
    """The width of the puddle on the floor."""
    eyes_lit: bool = True

"""The stronger kinds of monster: each is a common one in other colours, with a burning rim."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from ..palette import (
    AZURE,
    BONE,
    COPPER,
    CRIMSON,
    FIRE,
    FROST,
    GOLD,
    IRON,
    LEAF,
    MARBLE,
    MUSSEL,
    ROT,
    SAFFRON,
    SAND,
    SPECTRE,
    STEEL,
    VIOLET,
    Ramp,
)
from .boar import BOAR
from .brute import BRUTE
from .cultist import CULTIST
from .figure import Figure
from .guard import GUARD
from .hound import HOUND
from .knight import KNIGHT
from .model import Block, Joint
from .pose import Pose
from .zombie import ZOMBIE


def _elite(name: str, common: Figure, materials: Mapping[Ramp, Ramp]) -> Figure:
    """Return a figure with some of its materials swapped, tone for tone."""
    colours = {old: new for pair in materials.items() for old, new in zip(*pair, strict=True)}

    def body(ground: Joint, pose: Pose) -> Iterator[Block]:
        for block in common.body(ground, pose):
            yield replace(block, ramp=Ramp(*(colours.get(tone, tone) for tone in block.ramp)))

    return replace(common, name=name, body=body, rim=FIRE.light)


ELITES = (
    _elite("ghoul", ZOMBIE, {ROT: VIOLET.shifted(1), BONE: IRON.shifted(1), VIOLET: CRIMSON}),
    _elite("hellhound", HOUND, {SAND: CRIMSON.shifted(1), CRIMSON: FIRE}),
    _elite("sniper", GUARD, {AZURE: IRON, FROST: LEAF}),
    _elite("warlock", CULTIST, {SAFFRON: VIOLET, CRIMSON: SPECTRE}),
    _elite("champion", KNIGHT, {MUSSEL: CRIMSON, STEEL: GOLD}),
    _elite("juggernaut", BRUTE, {STEEL: GOLD, CRIMSON: AZURE, GOLD: BONE, COPPER: STEEL}),
    _elite("razorback", BOAR, {COPPER: MARBLE.shifted(1), IRON: CRIMSON, BONE: GOLD}),
)

"""The movements that two-legged figures have in common."""

from dataclasses import replace

from .pose import Limb, Pose


def march(stance: Pose, stride: float = 32, sway: float = 4) -> tuple[Pose, ...]:
    """Return four steps that leave the weapon as `stance` holds it."""
    ahead, behind = Limb(stride, 12, 6), Limb(-0.7 * stride, 20, 6)
    # From the front a stride cannot be seen, so the passing knee is lifted high.
    planted, lifted = Limb(2, 4, 4), Limb(2 * stride, 3 * stride, 9)
    steps = ((ahead, behind), (planted, lifted), (behind, ahead), (lifted, planted))
    return tuple(
        replace(stance, legs=legs, sway=sway * lean, cant=stance.cant + sway * lean)
        for legs, lean in zip(steps, (1, 0.3, -1, -0.3), strict=True)
    )


def flinch(stance: Pose) -> tuple[Pose, ...]:
    """Return the recoil from a blow, keeping hold of the weapon."""
    arms = (stance.arms[0], RECOIL.arms[1])
    return (replace(RECOIL, arms=arms, stoop=-10, aim=stance.aim, cant=stance.cant),)


LUNGE = (Limb(44, 40, 16), Limb(-24, 10, 14))
BRACE = (Limb(-14, 6, 14), Limb(24, 20, 14))

RECOIL = Pose(
    arms=(Limb(50, 60, 42), Limb(20, 50, 34)),
    legs=(Limb(32, 14, 10), Limb(-8, 22, 8)),
    stoop=-18,
    sway=6,
    nod=-2,
    head_tilt=12,
    gape=6,
)

_CORPSE = Pose(
    arms=(Limb(-4, 0, 30), Limb(-4, 10, 36)),
    legs=(Limb(0, 0, 20), Limb(26, 60, 14)),
    stoop=0,
    nod=4,
    head_turn=-50,
    gape=3,
    advance=8,
    topple=90,
    twist=60,
    pool=44,
    eyes_lit=False,
)
FALL = (
    replace(RECOIL, arms=(Limb(110, 40, 30), Limb(10, 40, 36)), nod=-16),
    Pose(
        arms=(Limb(30, 30, 40), Limb(16, 30, 34)),
        legs=(Limb(52, 104, 18), Limb(40, 96, 16)),
        stoop=-4,
        sway=-10,
        nod=-8,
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

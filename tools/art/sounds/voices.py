"""The cries of the characters, each with a pitch and a material of its own."""

from itertools import cycle

import numpy as np

from .synth import Signal, clang, clock, cycles, glide, mix, noise, resonate, struck, thud


def _groan(time: Signal, pitch: Signal) -> Signal:
    """Return a rasping voice that closes from "ah" to "oo"."""
    phase = cycles(pitch * (1 + 0.15 * noise(time, 25, 20)))
    throat = (phase % 1 - 0.5) * (1 + 0.6 * np.sin(np.pi * phase)) + noise(time, 900, 900) / 5
    ah = resonate(throat, 680, 110) + 0.6 * resonate(throat, 1100, 130)
    oo = resonate(throat, 340, 80) + 0.4 * resonate(throat, 780, 100)
    closing = glide(time, 0, 1)
    return np.tanh(1.5 * (ah * (1 - closing) + oo * closing))


def _cry(time: Signal, *pitches: float) -> Signal:
    """Return a groan through `pitches` that starts sharply and trails away."""
    return _groan(time, glide(time, *pitches)) * glide(time, 1, 0.9, 0.6, 0) * struck(time, 0, 9)


def _rattle(time: Signal, *moments: float) -> Signal:
    """Return dry bones knocking together, more softly each time."""
    pitches = cycle((880, 1320, 700, 1100, 1560))
    return mix(
        clang(time, next(pitches), at, 0.014) * 0.88**index for index, at in enumerate(moments)
    )


def _whine(time: Signal, *pitches: float) -> Signal:
    phase = 2 * np.pi * cycles(glide(time, *pitches) * (1 + 0.03 * np.sin(70 * time)))
    return (np.sin(phase) + 0.5 * np.sin(2 * phase) + 0.2 * np.sin(3 * phase)) * struck(time, 0, 9)


def _wail(time: Signal, *pitches: float) -> Signal:
    """Return three voices at once, a tritone and an octave apart."""
    return mix(_cry(time, *(pitch * ratio for pitch in pitches)) for ratio in (1, 1.41, 2.02))


def zombie_hit() -> Signal:
    time = clock(0.3)
    grunt = _groan(time, glide(time, 150, 175, 105)) * glide(time, 0, 1, 0.9, 0.5, 0)
    return 0.7 * thud(time, 110, 0, 0.04) + grunt


def zombie_death() -> Signal:
    time = clock(0.95)
    moan = _groan(time, glide(time, 140, 150, 105, 70, 48))
    return moan * glide(time, 0.5, 1, 0.9, 0.7, 0.4, 0.15, 0) + thud(time, 70, 0.6, 0.08)


def hound_hit() -> Signal:
    time = clock(0.2)
    return _whine(time, 620, 1050, 880, 560) * glide(time, 0.5, 1, 0.6, 0) + 0.5 * thud(
        time, 140, 0, 0.03
    )


def hound_death() -> Signal:
    time = clock(0.8)
    whimper = _whine(time, 700, 980, 760, 620, 460, 330) * glide(
        time, 0.7, 1, 0.3, 0.6, 0.2, 0.2, 0
    )
    return whimper + 0.6 * thud(time, 90, 0.45, 0.05)


def boar_hit() -> Signal:
    time = clock(0.3)
    return _cry(time, 380, 620, 470) + 0.6 * thud(time, 100, 0, 0.04)


def boar_death() -> Signal:
    time = clock(1)
    return _cry(time, 460, 720, 560, 260, 110) + thud(time, 62, 0.55, 0.09)


def guard_hit() -> Signal:
    time = clock(0.24)
    return _rattle(time, 0, 0.035, 0.08, 0.13) + 0.4 * thud(time, 170, 0, 0.025)


def guard_death() -> Signal:
    time = clock(0.95)
    clatter = _rattle(time, 0, 0.05, 0.13, 0.24, 0.3, 0.34, 0.42, 0.47, 0.55, 0.66, 0.73, 0.84)
    return clatter + 0.5 * thud(time, 110, 0.3, 0.05)


def cultist_hit() -> Signal:
    time = clock(0.28)
    return _cry(time, 270, 340, 230) + 0.4 * noise(time, 3600, 900) * struck(time, 0, 0.06)


def cultist_death() -> Signal:
    time = clock(1)
    hiss = noise(time, 3200, 1200) * glide(time, 0, 0.1, 0.4, 0.2, 0)
    return _cry(time, 300, 420, 360, 240, 130) + hiss


def brute_hit() -> Signal:
    time = clock(0.4)
    return _cry(time, 82, 92, 60) + 0.8 * clang(time, 520, 0, 0.09)


def brute_death() -> Signal:
    time = clock(1.4)
    armour = clang(time, 310, 0.6, 0.14) + 0.6 * clang(time, 450, 0.78, 0.1)
    return _cry(time, 88, 96, 66, 46, 34) + 0.7 * armour + thud(time, 55, 0.6, 0.12)


def king_hit() -> Signal:
    time = clock(0.5)
    return _wail(time, 105, 125, 88) + _rattle(time, 0, 0.05)


def king_death() -> Signal:
    time = clock(2.4)
    crown = mix(
        clang(time, 1180, at, 0.1) * force for at, force in ((1.6, 1), (1.85, 0.6), (2, 0.4))
    )
    return _wail(time, 110, 170, 150, 100, 60, 36) + thud(time, 50, 1.1, 0.2) + 0.6 * crown


def _bubbles(time: Signal, *moments: float) -> Signal:
    """Return bubbles breaking, each of which rises in pitch."""
    return mix(
        np.sin(2 * np.pi * pitch * (time - at) * (1 + 9 * (time - at))) * struck(time, at, 0.025)
        for at, pitch in zip(moments, cycle((320, 480, 390, 560)))
    )


def _gargle(time: Signal, *pitches: float) -> Signal:
    return _cry(time, *pitches) * (0.65 + 0.35 * np.sin(2 * np.pi * 19 * time))


def _foghorn(time: Signal, *pitches: float) -> Signal:
    phase = cycles(glide(time, *pitches))
    reeds = phase % 1 + phase * 1.19 % 1 - 1
    return np.tanh(2 * resonate(reeds, 380, 260)) * struck(time, 0, 9)


def _shatter(time: Signal, *moments: float) -> Signal:
    return mix(
        clang(time, pitch, at, 0.05) * 0.85**index
        for index, (at, pitch) in enumerate(zip(moments, cycle((2300, 1850, 2600, 2050))))
    )


def knight_hit() -> Signal:
    time = clock(0.34)
    return _gargle(time, 115, 130, 85) + 0.5 * _bubbles(time, 0.04, 0.12, 0.2)


def knight_death() -> Signal:
    time = clock(1.3)
    shield = clang(time, 240, 0.6, 0.18) + thud(time, 64, 0.6, 0.08)
    bubbles = _bubbles(time, 0.2, 0.33, 0.45, 0.85, 0.97, 1.12)
    return _gargle(time, 120, 128, 84, 56, 42) + 0.7 * shield + 0.4 * bubbles


def bloat_hit() -> Signal:
    time = clock(0.22)
    squeak = _whine(time, 260, 520, 340) * glide(time, 0.6, 1, 0.5, 0)
    return 0.6 * squeak + _bubbles(time, 0, 0.07)


def bloat_death() -> Signal:
    time = clock(0.9)
    pop = 2 * thud(time, 60, 0, 0.1) + 3 * noise(time, 700, 900) * struck(time, 0, 0.09)
    spatter = noise(time, 2400, 1400) * struck(time, 0.08, 0.2)
    return np.tanh(pop + 0.5 * spatter) + 0.3 * _bubbles(time, 0.3, 0.39, 0.5, 0.58, 0.72)


def keeper_hit() -> Signal:
    time = clock(0.45)
    return _foghorn(time, 104, 110, 92) * glide(time, 1, 0.9, 0.5, 0) + 0.5 * _shatter(time, 0)


def keeper_death() -> Signal:
    time = clock(2.6)
    horn = _foghorn(time, 98, 110, 108, 92, 62, 38) * glide(time, 0.8, 1, 1, 0.7, 0.3, 0)
    glass = _shatter(time, 1.3, 1.34, 1.41, 1.5, 1.56, 1.7, 1.85, 2.05)
    return horn + 0.6 * glass + thud(time, 52, 1.3, 0.18)


def hero_hit() -> Signal:
    time = clock(0.22)
    return _cry(time, 205, 195, 140) + 0.6 * thud(time, 120, 0, 0.035)


def hero_death() -> Signal:
    time = clock(1)
    return _cry(time, 220, 250, 190, 130, 85) + 0.8 * thud(time, 75, 0.62, 0.07)


LOUDNESS = {
    zombie_hit: 0.65,
    zombie_death: 0.7,
    hound_hit: 0.45,
    hound_death: 0.5,
    boar_hit: 0.6,
    boar_death: 0.7,
    guard_hit: 0.65,
    guard_death: 0.7,
    cultist_hit: 0.6,
    cultist_death: 0.65,
    brute_hit: 0.7,
    brute_death: 0.8,
    king_hit: 0.75,
    king_death: 0.85,
    knight_hit: 0.65,
    knight_death: 0.75,
    bloat_hit: 0.55,
    bloat_death: 0.85,
    keeper_hit: 0.6,
    keeper_death: 0.8,
    hero_hit: 0.65,
    hero_death: 0.7,
}

"""The sounds of windups and dodges. Each windup has its own pitch and rhythm."""

import numpy as np

from .synth import Signal, clang, clock, cycles, glide, mix, noise, struck, thud


def aim() -> Signal:
    """Return a lock being cocked, and a thin whistle that rises."""
    time = clock(0.9)
    whistle = np.sin(2 * np.pi * cycles(glide(time, 1300, 1500, 2300))) * glide(time, 0, 0.3, 0.5)
    return clang(time, 1400, 0, 0.015) + clang(time, 1900, 0.08, 0.015) + whistle


def snort() -> Signal:
    """Return three snorts, each with the scrape of a hoof."""
    time = clock(0.9)
    flutter = noise(time, 520, 380) * (1 - 34 * time % 1)
    return mix(
        flutter * struck(time, at, 0.09) + 0.5 * thud(time, 95, at, 0.03) for at in (0, 0.3, 0.56)
    )


def heave() -> Signal:
    """Return a deep growl that swells as a weight goes up."""
    time = clock(1.1)
    growl = cycles(glide(time, 55, 70, 130)) % 1 - 0.5 + 0.5 * noise(time, 300, 200)
    return np.tanh(3 * growl) * glide(time, 0.2, 0.5, 0.8, 1, 0.3)


def gallop() -> Signal:
    time = clock(0.9)
    return mix(
        thud(time, 84 + 18 * (beat % 3), 0.2 * (beat // 3) + 0.05 * (beat % 3), 0.03)
        for beat in range(12)
    )


def dodge() -> Signal:
    time = clock(0.3)
    return noise(time, 1100, 700) * glide(time, 0, 1, 0.5, 0.15, 0)


LOUDNESS = {aim: 0.55, snort: 0.8, heave: 0.6, gallop: 0.8, dodge: 0.3}

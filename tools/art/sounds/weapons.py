"""Shots, blows and spells."""

import numpy as np

from .synth import Signal, clang, clock, cycles, glide, noise, struck, thud


def _shot(time: Signal, crack: float, boom: float, decay: float) -> Signal:
    """Return a gunshot, given the pitches of its two halves and how long it echoes."""
    report = noise(time, crack, 2600) * struck(time, 0, decay / 4)
    echo = noise(time, boom * 4, 400) * struck(time, 0, decay)
    return np.tanh(2.5 * report + 2 * echo + thud(time, boom, 0, decay / 2))


def pistol() -> Signal:
    time = clock(0.4)
    crack = noise(time, 2400, 2600) * struck(time, 0, 0.022)
    echo = noise(time, 450, 600) * struck(time, 0, 0.09)
    return np.tanh(2.5 * crack + 1.6 * echo + thud(time, 95, 0, 0.05))


def axe() -> Signal:
    time = clock(0.26)
    high = noise(time, 1900, 600) * glide(time, 0.2, 1, 0.3, 0, 0, 0, 0)
    low = noise(time, 650, 260) * glide(time, 0, 0.6, 1, 0.6, 0.25, 0.08, 0)
    return 0.6 * high + low


def shotgun() -> Signal:
    time = clock(0.8)
    cocking = clang(time, 900, 0.52, 0.015) + clang(time, 1250, 0.62, 0.015)
    return _shot(time, 1300, 58, 0.17) + 0.2 * cocking


def repeater() -> Signal:
    time = clock(0.16)
    return _shot(time, 2900, 130, 0.035) + 0.2 * clang(time, 1500, 0.08, 0.012)


def musket() -> Signal:
    time = clock(0.7)
    fizz = noise(time, 5200, 1400) * struck(time, 0, 0.12)
    return _shot(time, 1900, 78, 0.13) + 0.25 * fizz


def staff() -> Signal:
    time = clock(0.6)
    launch = np.sin(2 * np.pi * cycles(glide(time, 110, 330, 440, 480))) * struck(time, 0, 0.14)
    roar = noise(time, 520, 420) * glide(time, 0.5, 1, 0.6, 0.25, 0.1, 0)
    return 0.5 * launch + roar + 0.6 * thud(time, 70, 0, 0.06)


def fireball() -> Signal:
    time = clock(0.55)
    roar = (
        noise(time, 330, 260) * (1 + 0.5 * noise(time, 22, 10)) * glide(time, 0.1, 1, 0.7, 0.3, 0)
    )
    return roar + 0.3 * noise(time, 2600, 1500) * glide(time, 0, 1, 0.2, 0, 0)


def bite() -> Signal:
    time = clock(0.26)
    snarl = noise(time, 420, 260) * (1 - 48 * time % 1) * glide(time, 0.8, 1, 0.3, 0)
    teeth = noise(time, 2800, 1200) * struck(time, 0.1, 0.012) + thud(time, 210, 0.1, 0.02)
    return snarl + 0.8 * teeth


def hammer() -> Signal:
    time = clock(0.6)
    return np.tanh(1.6 * thud(time, 56, 0, 0.11) + 0.6 * clang(time, 370, 0, 0.13))


def blast() -> Signal:
    time = clock(1.2)
    rumble = noise(time, 110, 160) * struck(time, 0, 0.3)
    debris = noise(time, 1400, 1500) * struck(time, 0, 0.1)
    return np.tanh(4 * rumble + 1.6 * debris + thud(time, 46, 0, 0.16)) * glide(time, 1, 1, 0.7, 0)


def clang_() -> Signal:
    time = clock(0.4)
    ricochet = np.sin(2 * np.pi * cycles(glide(time, 3100, 1900, 1400))) * struck(time, 0.02, 0.08)
    strike = noise(time, 3400, 2000) * struck(time, 0, 0.008)
    return clang(time, 790, 0, 0.1) + 0.3 * ricochet + strike


def bolt() -> Signal:
    time = clock(0.45)
    arc = (cycles(glide(time, 1500, 420, 180, 110)) % 1 - 0.5) * struck(time, 0, 0.13)
    crackle = noise(time, 4200, 2400) * (noise(time, 45, 40) > 0) * struck(time, 0, 0.12)
    return np.tanh(2 * arc + 1.6 * crackle + 0.5 * thud(time, 84, 0, 0.05))


def crossbow() -> Signal:
    time = clock(0.45)
    twang = (cycles(glide(time, 240, 170, 160)) % 1 - 0.5) * struck(time, 0, 0.09)
    return (
        twang
        + 0.7 * thud(time, 150, 0, 0.025)
        + 0.3 * noise(time, 3000, 900) * struck(time, 0, 0.07)
    )


def wand() -> Signal:
    time = clock(0.35)
    chimes = clang(time, 2100, 0, 0.07) + 0.7 * clang(time, 2800, 0.04, 0.07)
    return chimes + 0.8 * noise(time, 5200, 1600) * struck(time, 0, 0.08)


def click() -> Signal:
    time = clock(0.12)
    return clang(time, 1700, 0, 0.008) + 0.6 * clang(time, 1050, 0.04, 0.01)


LOUDNESS = {
    pistol: 0.85,
    axe: 0.6,
    shotgun: 0.9,
    repeater: 0.65,
    musket: 0.8,
    staff: 0.75,
    fireball: 0.6,
    bite: 0.65,
    hammer: 0.85,
    blast: 0.9,
    clang_: 0.6,
    bolt: 0.55,
    crossbow: 0.75,
    wand: 0.5,
    click: 0.4,
}

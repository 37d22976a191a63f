"""Doors, machinery, and the chimes that tell the player something went well."""

import numpy as np

from .synth import Signal, clang, clock, cycles, glide, mix, noise, pitch_of, resonate, ring, thud


def _scrape(time: Signal, judder: Signal) -> Signal:
    """Return heavy wood dragging over stone, catching `judder` times a second."""
    catches = (1 - cycles(judder) % 1) ** 4
    return noise(time, 170, 120) + 0.6 * resonate(catches - catches.mean(), 620, 90)


def _chime(time: Signal, notes: str, gap: float, decay: float) -> Signal:
    return mix(
        ring(time, pitch, index * gap, decay) + 0.25 * ring(time, 2 * pitch, index * gap, decay / 2)
        for index, pitch in enumerate(map(pitch_of, notes.split()))
    )


def pickup() -> Signal:
    time = clock(0.42)
    notes = [
        ring(time, pitch, at, 0.07) + 0.25 * ring(time, 2 * pitch, at, 0.04)
        for at, pitch in ((0, 659.3), (0.06, 880), (0.12, 1318.5))
    ]
    return np.asarray(np.sum(notes, axis=0))


def door_open() -> Signal:
    time = clock(0.65)
    latch = ring(time, 1250, 0, 0.015) + thud(time, 160, 0.03, 0.025)
    return 0.6 * latch + _scrape(time, glide(time, 28, 70)) * glide(time, 0, 0.8, 1, 0.8, 0)


def door_close() -> Signal:
    time = clock(0.7)
    slide = _scrape(time, glide(time, 64, 20)) * glide(time, 0, 0.5, 0.6, 0.5, 0, 0)
    return slide + thud(time, 80, 0.44, 0.06) + 0.25 * ring(time, 1100, 0.47, 0.02)


def locked() -> Signal:
    time = clock(0.4)
    return mix(thud(time, 130, at, 0.03) + 0.6 * clang(time, 610, at, 0.03) for at in (0, 0.14))


def switch() -> Signal:
    time = clock(0.4)
    ratchet = clang(time, 1150, 0, 0.012) + clang(time, 980, 0.04, 0.012)
    return 0.4 * ratchet + thud(time, 92, 0.1, 0.055) + 0.6 * clang(time, 340, 0.1, 0.06)


def lift() -> Signal:
    time = clock(0.9)
    links = mix(
        clang(time, (820, 1090, 930)[index % 3], 0.03 + 0.075 * index, 0.018) for index in range(11)
    )
    rumble = noise(time, 90, 70) + 0.5 * _scrape(time, glide(time, 20, 30, 22))
    return (rumble + 0.45 * links) * glide(time, 0.5, 1, 1, 0.9, 0.6, 0) + thud(time, 66, 0, 0.06)


def heal() -> Signal:
    time = clock(0.8)
    return _chime(time, "F4 A4 C5 F5", 0.08, 0.14)


def secret() -> Signal:
    time = clock(1.4)
    return _chime(time, "D5 A5 F5 C#6 E6 D6", 0.11, 0.18)


def relic() -> Signal:
    time = clock(1.6)
    return _chime(time, "A3 E4 A4 C#5 E5 B5", 0.07, 0.35)


def exit_() -> Signal:
    time = clock(1.8)
    return _chime(time, "D4 A4 D5 F#5 A5", 0.13, 0.3) + 0.7 * thud(time, 73, 0, 0.1)


LOUDNESS = {
    pickup: 0.45,
    door_open: 0.5,
    door_close: 0.65,
    locked: 0.55,
    switch: 0.7,
    lift: 0.55,
    heal: 0.45,
    secret: 0.5,
    relic: 0.55,
    exit_: 0.6,
}

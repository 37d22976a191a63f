"""The theme: eight slow bars in D minor, whose last notes ring on into the first."""

from collections.abc import Iterator, Sequence

import numpy as np

from .synth import RATE, Signal, clock, mix, noise, pitch_of, thud

_BEAT = 60 / 64
_BEATS_IN_BAR = 4

_BARS = (  # bass, chord, melody as note:beats
    ("D2", "F3 A3", "A4:2 D5:1 E5:1"),
    ("D2", "F3 A3", "F5:1.5 E5:0.5 A4:2"),
    ("Bb1", "F3 Bb3", "Bb4:1 D5:1 F5:1.5 G5:0.5"),
    ("A1", "E3 A3", "E5:4"),
    ("G2", "G3 Bb3", "D5:1.5 Bb4:0.5 G4:2"),
    ("F2", "F3 A3", "A4:1 F4:1 D5:2"),
    ("Eb2", "G3 Bb3", "Eb5:1.5 D5:0.5 Bb4:2"),
    ("A1", "E3 G3", "A4:2 C#5:2"),
)


def _tone(note: str, beats: float, overtones: Sequence[float], vibrato: float = 0) -> Signal:
    time = clock(beats * _BEAT)
    phase = 2 * np.pi * pitch_of(note) * time + vibrato * np.minimum(time, 1) * np.sin(30 * time)
    return mix(level * np.sin(number * phase) for number, level in enumerate(overtones, 1))


def shaped(tone: Signal, attack: float, decay: float) -> Signal:
    """Swell the tone from silence and let it die back to silence."""
    time = clock(len(tone) / RATE)
    return tone * np.minimum(np.minimum(time, time[::-1]) / attack, 1) * np.exp(-time / decay)


def _bar(bass: str, chord: str, melody: str) -> Iterator[tuple[float, Signal]]:
    """Yield each sound in the bar, after the beat that it starts on."""
    # The bass is rich in overtones, which are all that small speakers will play of it.
    for beat, beats in ((0, 1.5), (1.5, 1), (2.5, 1.5)):
        yield beat, 0.5 * shaped(_tone(bass, beats, (1, 0.7, 0.4, 0.2)), 0.02, 0.7)
    for note in chord.split():
        yield 0, 0.13 * shaped(_tone(note, 4.6, (1, 0.3, 0.15)), 0.7, 9)

    beat = 0.0
    for note, length in (step.split(":") for step in melody.split()):
        flute = shaped(_tone(note, float(length) + 0.15, (1, 0.15, 0.1), vibrato=0.5), 0.1, 2)
        yield beat, 0.34 * flute
        yield beat + 0.75, 0.08 * flute  # the echo of a stone hall
        beat += float(length)

    time = clock(0.5)
    drum = shaped(thud(time, 62, 0, 0.09), 0.005, 1)
    brush = shaped(noise(time, 3000, 1800), 0.01, 0.05)
    yield from (
        (0, 0.4 * drum),
        (0.5, 0.2 * drum),
        (2, 0.3 * drum),
        (1, 0.12 * brush),
        (3, 0.16 * brush),
    )


def music() -> Signal:
    loop = np.zeros_like(clock(len(_BARS) * _BEATS_IN_BAR * _BEAT))
    for number, bar in enumerate(_BARS):
        for beat, sound in _bar(*bar):
            start = round((number * _BEATS_IN_BAR + beat) * _BEAT * RATE)
            loop[(start + np.arange(len(sound))) % len(loop)] += sound
    return loop

"""The spire's theme: sixteen bars of six-eight in A Dorian, for a squeezebox, boots and a bell."""

from collections.abc import Iterator

import numpy as np

from .music import shaped
from .synth import RATE, Signal, clock, glide, mix, noise, pitch_of, ring, thud

_QUAVER = 0.3
_QUAVERS_IN_BAR = 6

_CHORDS = {  # the bass on each of the two beats, and the notes between
    "Am": ("A2 E2", "A3 C4 E4"),
    "G": ("G2 D2", "G3 B3 D4"),
    "C": ("C3 G2", "G3 C4 E4"),
    "D": ("D2 A2", "F#3 A3 D4"),
    "Em": ("E2 B2", "G3 B3 E4"),
}
_BARS = (  # chord, melody as note:quavers
    ("Am", "A4:2 A4:1 C5:2 D5:1"),
    ("Am", "E5:3 E5:2 C5:1"),
    ("G", "D5:2 B4:1 G4:2 A4:1"),
    ("G", "B4:3 G4:2 E4:1"),
    ("Am", "A4:2 A4:1 C5:2 D5:1"),
    ("D", "E5:2 F#5:1 D5:3"),
    ("Em", "E5:1 D5:1 C5:1 B4:2 G4:1"),
    ("Am", "A4:5 E5:1"),
    ("Am", "A5:3 G5:2 E5:1"),
    ("C", "G5:3 E5:2 C5:1"),
    ("G", "D5:2 E5:1 D5:2 B4:1"),
    ("Em", "E5:3 B4:3"),
    ("Am", "C5:2 D5:1 E5:2 A5:1"),
    ("D", "F#5:2 E5:1 D5:3"),
    ("Em", "B4:1 C5:1 D5:1 B4:2 G4:1"),
    ("Am", "A4:5 E4:1"),
)


def _reed(note: str, quavers: float, decay: float) -> Signal:
    """Return two reeds tuned slightly apart, whose beating is the sound of a squeezebox."""
    time = clock(quavers * _QUAVER)
    tone = mix(
        level * np.sin(2 * np.pi * pitch_of(note) * tuning * number * time)
        for tuning, strength in ((1, 1), (1.005, 0.45))
        for number, level in enumerate(strength * np.array((1, 0.5, 0.45, 0.15, 0.15)), 1)
    )
    return shaped(tone, 0.03, decay)


def _bell(note: str) -> Signal:
    """Return a tower bell, whose third overtone is a minor third."""
    time = clock(5)
    partials = ((0.5, 0.5, 2), (1, 1, 1.5), (1.19, 0.6, 1.1), (2, 0.8, 0.8), (3.01, 0.4, 0.4))
    tone = mix(
        level * ring(time, pitch_of(note) * ratio, 0, decay) for ratio, level, decay in partials
    )
    return tone * glide(time, 1, 1, 1, 0)


def _bar(number: int, chord: str, melody: str) -> Iterator[tuple[float, Signal]]:
    """Yield each sound in the bar, after the quaver that it starts on."""
    bass, between = _CHORDS[chord]
    stamp = shaped(thud(clock(0.4), 70, 0, 0.06), 0.004, 1)
    for beat, note in zip((0, 3), bass.split(), strict=True):
        yield beat, 0.3 * _reed(note, 2, 0.5)
        yield beat, (0.2 if beat else 0.4) * stamp
        yield beat + 2, 0.08 * mix(_reed(tone, 0.8, 0.3) for tone in between.split())

    quaver = 0.0
    for note, length in (step.split(":") for step in melody.split()):
        yield quaver, 0.22 * _reed(note, float(length) * 0.94, 2)
        quaver += float(length)

    if number % 4 == 0:
        yield 0, 0.26 * _bell("A4")
    if number % 4 == 2:
        time = clock(4)
        yield 0, 0.12 * noise(time, 900, 900) * glide(time, 0, 0.4, 1, 0.4, 0.15, 0)  # surf


def music_spire() -> Signal:
    loop = np.zeros_like(clock(len(_BARS) * _QUAVERS_IN_BAR * _QUAVER))
    for number, bar in enumerate(_BARS):
        for quaver, sound in _bar(number, *bar):
            start = round((number * _QUAVERS_IN_BAR + quaver) * _QUAVER * RATE)
            loop[(start + np.arange(len(sound))) % len(loop)] += sound
    return loop

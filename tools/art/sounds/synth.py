"""What sounds are built from: noise, envelopes and decaying tones."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

RATE = 22_050

Signal = NDArray[np.float64]


def clock(seconds: float) -> Signal:
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


def glide(time: Signal, *values: float) -> Signal:
    """Return a line through `values`, spaced evenly over `time`."""
    return np.interp(time, np.linspace(0, time[-1], len(values)), values)


def cycles(pitch: Signal) -> Signal:
    return np.cumsum(pitch) / RATE


def struck(time: Signal, at: float, decay: float) -> Signal:
    """Return an envelope that rises for 2 ms from the moment `at`, then dies away."""
    since = np.maximum(time - at, 0)
    return np.minimum(since / 0.002, 1) * np.exp(-since / decay)


def resonate(signal: Signal, centre: float, width: float) -> Signal:
    """Keep the frequencies near `centre`, and scale the result to peak at 1."""
    frequencies = np.fft.rfftfreq(len(signal), 1 / RATE)
    gain = 1 / (1 + ((frequencies - centre) / width) ** 2)
    filtered = np.fft.irfft(np.fft.rfft(signal) * gain, len(signal))
    return np.asarray(filtered / np.abs(filtered).max())


def noise(time: Signal, centre: float, width: float) -> Signal:
    return resonate(np.random.default_rng(round(centre)).uniform(-1, 1, len(time)), centre, width)


def ring(time: Signal, pitch: float, at: float, decay: float) -> Signal:
    return np.sin(2 * np.pi * pitch * (time - at)) * struck(time, at, decay)


def thud(time: Signal, pitch: float, at: float, decay: float) -> Signal:
    # The knock of noise is for laptop speakers, which cannot play the tone beneath it.
    knock = noise(time, pitch * 4, 250) * struck(time, at, decay / 2)
    return ring(time, pitch, at, decay) + knock


def pitch_of(note: str) -> float:
    """Return the frequency of a note such as "A4", "Bb2" or "C#5"."""
    semitone = "C D EF G A B".index(note[0]) + note.count("#") - note.count("b")
    return 440 * 2 ** (int(note[-1]) - 4 + (semitone - 9) / 12)


def mix(signals: Iterable[Signal]) -> Signal:
    return np.asarray(np.sum(list(signals), axis=0))


def clang(time: Signal, pitch: float, at: float, decay: float) -> Signal:
    """Return struck metal, whose overtones are out of tune and die first."""
    return mix(
        ring(time, pitch * ratio, at, decay / ratio) / ratio for ratio in (1, 1.59, 2.76, 4.1)
    )

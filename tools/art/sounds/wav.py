"""Saving a signal as 16-bit mono."""

import wave
from pathlib import Path

import numpy as np

from .synth import RATE, Signal, clock


def faded(signal: Signal) -> Signal:
    """Fade both ends so that neither clicks. A loop must do without, or its seam would dip."""
    time = clock(len(signal) / RATE)
    fade = np.minimum(time / 0.001, 1) * np.minimum(time[::-1] / 0.03, 1)
    return np.asarray((signal - signal.mean()) * fade)


def write_wav(signal: Signal, loudness: float, path: Path) -> None:
    """Save the signal with its peak at `loudness`."""
    samples = np.round(signal / np.abs(signal).max() * loudness * 32767).astype(np.int16)
    with wave.open(str(path), "wb") as file:
        file.setnchannels(1)
        file.setsampwidth(2)
        file.setframerate(RATE)
        file.writeframes(samples.tobytes())

"""WAV files to arrays of one rate."""

import io
import wave
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from termcast.disk import TooLargeError, read_file

SAMPLE_RATE = 22_050
MAX_SECONDS = 600


@dataclass(frozen=True, eq=False)
class Sound:
    samples: NDArray[np.int16]  # mono


def read_sound(path: Path) -> Sound:
    """Raises OSError or ValueError."""
    try:
        with wave.open(io.BytesIO(read_file(path))) as file:
            channels, width, rate = file.getnchannels(), file.getsampwidth(), file.getframerate()
            data = file.readframes(file.getnframes())
    except (wave.Error, EOFError, RuntimeError):
        raise ValueError("it is not a WAV file of plain PCM samples") from None
    frames = len(data) // (channels * width)
    if not frames or not rate:
        raise ValueError("it holds no sound")
    if frames > MAX_SECONDS * rate:
        raise TooLargeError(f"it lasts over {MAX_SECONDS} seconds")
    raw = np.frombuffer(data, np.uint8, frames * channels * width).reshape(frames, channels, width)
    # The top two bytes of each sample. 8-bit samples alone are unsigned.
    wide = raw[..., -2:].copy().view("<i2") if width > 1 else (raw.astype(np.int16) - 128) << 8
    mono = wide.mean(axis=(1, 2), dtype=np.float32) if channels > 1 else wide.ravel()
    if rate != SAMPLE_RATE:
        mono = np.interp(np.arange(0, frames, rate / SAMPLE_RATE), np.arange(frames), mono)
    return Sound(mono.astype(np.int16))

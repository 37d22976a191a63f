"""Reads sound files into mono arrays of one sample rate."""

import io
from dataclasses import dataclass
from math import ceil
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from termcast.files import TooLargeError, read_file

SAMPLE_RATE = 22_050
SOUND_SUFFIXES = (".wav", ".ogg", ".oga", ".opus", ".flac", ".mp3", ".aiff")
MAX_SECONDS = 600
MAX_RATE = 768_000  # samples a second
MAX_SAMPLES = 64_000_000  # of all channels; a small file of silence may hold any number


@dataclass(frozen=True, eq=False)
class Sound:
    samples: NDArray[np.int16]  # mono

    @property
    def nbytes(self) -> int:
        return self.samples.nbytes


def read_sound(path: Path) -> Sound:
    """Read a sound file. Raises OSError or ValueError."""
    import soundfile  # only here, so that a map with no sounds does not wait for it

    try:
        with soundfile.SoundFile(io.BytesIO(read_file(path))) as file:
            if file.frames > MAX_SECONDS * file.samplerate:
                raise TooLargeError(f"it lasts over {MAX_SECONDS} seconds")
            if file.frames * file.channels > MAX_SAMPLES:
                raise TooLargeError(f"it has over {MAX_SAMPLES:,} samples")
            if file.samplerate > MAX_RATE:
                raise TooLargeError(f"it has over {MAX_RATE:,} samples a second")
            channels = file.read(dtype="float32", always_2d=True)
            rate = file.samplerate
    except soundfile.SoundFileError:
        raise ValueError("it is damaged, or not a WAV, Ogg, FLAC or MP3 file") from None
    mono = np.nan_to_num(channels).clip(-1, 1).mean(axis=1)
    if not mono.size:
        raise ValueError("it holds no sound")
    if rate != SAMPLE_RATE:
        mono = _resampled(mono, rate)
    return Sound(np.rint(mono * 2**15).clip(-(2**15), 2**15 - 1).astype(np.int16))


def _resampled(samples: NDArray[np.float32], rate: int) -> NDArray[np.float32]:
    """Change to SAMPLE_RATE by the Fourier method, which drops tones too high for the new rate."""
    seconds = ceil(len(samples) / rate)  # padding to whole seconds keeps the ratio exact
    spectrum = np.fft.rfft(samples, seconds * rate, norm="forward")
    padded = np.fft.irfft(spectrum, seconds * SAMPLE_RATE, norm="forward")
    return np.asarray(padded[: ceil(len(samples) * SAMPLE_RATE / rate)], np.float32)

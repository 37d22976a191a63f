"""Sound files to mono arrays of one rate."""

import io
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from termcast.files import TooLargeError, read_file

SAMPLE_RATE = 22_050
SOUND_SUFFIXES = (".wav", ".ogg", ".oga", ".opus", ".flac", ".mp3", ".aiff")
MAX_SECONDS = 600
MAX_SAMPLES = 64_000_000  # of all channels; a small file of silence may hold any number


@dataclass(frozen=True, eq=False)
class Sound:
    samples: NDArray[np.int16]  # mono

    @property
    def nbytes(self) -> int:
        return self.samples.nbytes


def read_sound(path: Path) -> Sound:
    """Raises OSError or ValueError."""
    import soundfile  # only here, so that a map with no sounds does not wait for it

    try:
        with soundfile.SoundFile(io.BytesIO(read_file(path))) as file:
            if file.frames > MAX_SECONDS * file.samplerate:
                raise TooLargeError(f"it lasts over {MAX_SECONDS} seconds")
            if file.frames * file.channels > MAX_SAMPLES:
                raise TooLargeError(f"it has over {MAX_SAMPLES:,} samples")
            channels = file.read(dtype="float32", always_2d=True)
            step = file.samplerate / SAMPLE_RATE
    except soundfile.SoundFileError:
        raise ValueError("it is damaged, or not a WAV, Ogg, FLAC or MP3 file") from None
    mono = np.nan_to_num(channels).clip(-1, 1).mean(axis=1)
    if not mono.size:
        raise ValueError("it holds no sound")
    if step != 1:
        mono = np.interp(np.arange(0, len(mono), step), np.arange(len(mono)), mono)
    return Sound(np.minimum(mono * 2**15, 2**15 - 1).astype(np.int16))

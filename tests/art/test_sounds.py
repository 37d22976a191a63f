import numpy as np
import pytest
import soundfile

from termcast.art.sounds import SAMPLE_RATE, read_sound
from termcast.files import TooLargeError


def read_tone(path, pitch, rate, seconds=0.7):
    """Write a tone at half of full scale, and read it back as samples from -1 to 1."""
    soundfile.write(path, np.sin(np.arange(seconds * rate) * 2 * np.pi * pitch / rate) / 2, rate)
    return read_sound(path).samples / 2**15


@pytest.mark.parametrize(("pitch", "rate"), [(15_000, 44_100), (12_000, 48_000), (30_000, 96_000)])
def test_a_tone_too_high_to_keep_does_not_come_back_lower(tmp_path, pitch, rate):
    assert read_tone(tmp_path / "a.wav", pitch, rate).std() < 0.005


@pytest.mark.parametrize(("pitch", "rate"), [(3000, 8000), (9000, 44_100), (9000, 48_000)])
def test_any_other_tone_keeps_its_shape_and_length(tmp_path, pitch, rate):
    samples = read_tone(tmp_path / "a.wav", pitch, rate)
    wanted = np.sin(np.arange(len(samples)) * 2 * np.pi * pitch / SAMPLE_RATE) / 2
    assert len(samples) == pytest.approx(0.7 * SAMPLE_RATE, abs=1)
    assert (samples - wanted).std() < 0.005


def test_a_sound_has_at_most_768_000_samples_a_second(tmp_path):
    soundfile.write(tmp_path / "a.wav", np.zeros(10), 768_001)
    with pytest.raises(TooLargeError, match="768,000"):
        read_sound(tmp_path / "a.wav")

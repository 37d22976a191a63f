"""Sound effects, built from noise, decaying tones and a crude throat."""

import wave
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

RATE = 22_050

Signal = NDArray[np.float64]


def _clock(seconds: float) -> Signal:
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


def _glide(time: Signal, *values: float) -> Signal:
    """Return a line through `values`, spaced evenly over `time`."""
    return np.interp(time, np.linspace(0, time[-1], len(values)), values)


def _cycles(pitch: Signal) -> Signal:
    return np.cumsum(pitch) / RATE


def _struck(time: Signal, at: float, decay: float) -> Signal:
    """Return an envelope that rises for 2 ms from the moment `at`, then dies away."""
    since = np.maximum(time - at, 0)
    return np.minimum(since / 0.002, 1) * np.exp(-since / decay)


def _resonate(signal: Signal, centre: float, width: float) -> Signal:
    """Keep the frequencies near `centre`, and scale the result to peak at 1."""
    frequencies = np.fft.rfftfreq(len(signal), 1 / RATE)
    gain = 1 / (1 + ((frequencies - centre) / width) ** 2)
    filtered = np.fft.irfft(np.fft.rfft(signal) * gain, len(signal))
    return np.asarray(filtered / np.abs(filtered).max())


def _noise(time: Signal, centre: float, width: float) -> Signal:
    return _resonate(np.random.default_rng(round(centre)).uniform(-1, 1, len(time)), centre, width)


def _ring(time: Signal, pitch: float, at: float, decay: float) -> Signal:
    return np.sin(2 * np.pi * pitch * (time - at)) * _struck(time, at, decay)


def _thud(time: Signal, pitch: float, at: float, decay: float) -> Signal:
    # The knock of noise is for laptop speakers, which cannot play the tone beneath it.
    knock = _noise(time, pitch * 4, 250) * _struck(time, at, decay / 2)
    return _ring(time, pitch, at, decay) + knock


def _groan(time: Signal, pitch: Signal) -> Signal:
    """Return a rasping voice that closes from "ah" to "oo"."""
    cycles = _cycles(pitch * (1 + 0.15 * _noise(time, 25, 20)))
    throat = (cycles % 1 - 0.5) * (1 + 0.6 * np.sin(np.pi * cycles)) + _noise(time, 900, 900) / 5
    ah = _resonate(throat, 680, 110) + 0.6 * _resonate(throat, 1100, 130)
    oo = _resonate(throat, 340, 80) + 0.4 * _resonate(throat, 780, 100)
    closing = _glide(time, 0, 1)
    return np.tanh(1.5 * (ah * (1 - closing) + oo * closing))


def _scrape(time: Signal, judder: Signal) -> Signal:
    """Return heavy wood dragging over stone, catching `judder` times a second."""
    catches = (1 - _cycles(judder) % 1) ** 4
    return _noise(time, 170, 120) + 0.6 * _resonate(catches - catches.mean(), 620, 90)


def zombie_hit() -> Signal:
    time = _clock(0.3)
    grunt = _groan(time, _glide(time, 150, 175, 105)) * _glide(time, 0, 1, 0.9, 0.5, 0)
    return 0.7 * _thud(time, 110, 0, 0.04) + grunt


def zombie_death() -> Signal:
    time = _clock(0.95)
    moan = _groan(time, _glide(time, 140, 150, 105, 70, 48))
    return moan * _glide(time, 0.5, 1, 0.9, 0.7, 0.4, 0.15, 0) + _thud(time, 70, 0.6, 0.08)


def pistol() -> Signal:
    time = _clock(0.4)
    crack = _noise(time, 2400, 2600) * _struck(time, 0, 0.022)
    echo = _noise(time, 450, 600) * _struck(time, 0, 0.09)
    return np.tanh(2.5 * crack + 1.6 * echo + _thud(time, 95, 0, 0.05))


def axe() -> Signal:
    time = _clock(0.26)
    high = _noise(time, 1900, 600) * _glide(time, 0.2, 1, 0.3, 0, 0, 0, 0)
    low = _noise(time, 650, 260) * _glide(time, 0, 0.6, 1, 0.6, 0.25, 0.08, 0)
    return 0.6 * high + low


def pickup() -> Signal:
    time = _clock(0.42)
    notes = [
        _ring(time, pitch, at, 0.07) + 0.25 * _ring(time, 2 * pitch, at, 0.04)
        for at, pitch in ((0, 659.3), (0.06, 880), (0.12, 1318.5))
    ]
    return np.asarray(np.sum(notes, axis=0))


def door_open() -> Signal:
    time = _clock(0.65)
    latch = _ring(time, 1250, 0, 0.015) + _thud(time, 160, 0.03, 0.025)
    return 0.6 * latch + _scrape(time, _glide(time, 28, 70)) * _glide(time, 0, 0.8, 1, 0.8, 0)


def door_close() -> Signal:
    time = _clock(0.7)
    slide = _scrape(time, _glide(time, 64, 20)) * _glide(time, 0, 0.5, 0.6, 0.5, 0, 0)
    return slide + _thud(time, 80, 0.44, 0.06) + 0.25 * _ring(time, 1100, 0.47, 0.02)


def write_wav(signal: Signal, loudness: float, path: Path) -> None:
    """Save the signal with its peak at `loudness`, fading both ends so that neither clicks."""
    time = _clock(len(signal) / RATE)
    fade = np.minimum(time / 0.001, 1) * np.minimum(time[::-1] / 0.03, 1)
    faded = (signal - signal.mean()) * fade
    samples = np.round(faded / np.abs(faded).max() * loudness * 32767).astype(np.int16)
    with wave.open(str(path), "wb") as file:
        file.setnchannels(1)
        file.setsampwidth(2)
        file.setframerate(RATE)
        file.writeframes(samples.tobytes())


LOUDNESS = {
    zombie_hit: 0.65,
    zombie_death: 0.7,
    pistol: 0.85,
    axe: 0.6,
    pickup: 0.45,
    door_open: 0.5,
    door_close: 0.65,
}

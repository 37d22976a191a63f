"""A small process that plays the sound which the game pipes to it.

It is a process of its own because ALSA blocks, prints to the terminal and can crash. Run with
`--check`, it prints why there can be no sound, if there cannot.
"""

import struct
import sys
import threading
import time
from contextlib import suppress

HEADER = struct.Struct("<?I")  # is it music?, and how many bytes of 16-bit stereo follow
RATE = 22_050

_MOST_VOICES = 12


def _loop(music: list[bytes]) -> None:
    """Keep playing `music[0]`, which may be replaced or empty."""
    import simpleaudio

    while True:
        track = music[0]
        ends = time.monotonic() + max(0.1, len(track) / 4 / RATE)
        voice = None
        with suppress(Exception):
            voice = simpleaudio.play_buffer(track, 2, 2, RATE) if track else None
        while music[0] is track and time.monotonic() < ends:
            time.sleep(0.01)
        if voice and music[0] is not track:
            voice.stop()


def _serve() -> None:
    """Play each packet from standard input, until it closes."""
    import simpleaudio

    music = [b""]
    voices: list[simpleaudio.PlayObject] = []
    threading.Thread(target=_loop, args=(music,), daemon=True).start()
    while len(header := sys.stdin.buffer.read(HEADER.size)) == HEADER.size:
        is_music, size = HEADER.unpack(header)
        samples = sys.stdin.buffer.read(size)
        voices = [voice for voice in voices if voice.is_playing()]
        if is_music:
            music[0] = samples
        elif len(voices) < _MOST_VOICES:
            with suppress(Exception):  # the device may be busy just now
                voices.append(simpleaudio.play_buffer(samples, 2, 2, RATE))


def _check() -> None:
    """Print why no sound can be played, if none can."""
    try:
        import simpleaudio

        simpleaudio.play_buffer(bytes(400), 2, 2, RATE).wait_done()
    except ImportError:
        print("simpleaudio is not installed; it comes with the `audio` extra")
    except Exception:
        print("there is no sound device that can be opened")


if __name__ == "__main__":
    if "--check" in sys.argv:
        _check()
    else:
        _serve()

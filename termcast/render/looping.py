"""The one beat that every looping animation keeps."""

from termcast.art.sprites import Picture

TICKS_PER_FRAME = 8


def frame_at(frames: tuple[Picture, ...], ticks: int) -> Picture:
    return frames[ticks // TICKS_PER_FRAME % len(frames)]

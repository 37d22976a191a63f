"""Pictures arranged by view and by frame."""

from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

import numpy as np

from termcast.art.images import read_frames, resized
from termcast.art.rgba import Rgba
from termcast.shipped import ROOT

Colour = tuple[int, int, int]

MAX_VIEWS = 360
MAX_BITMAP_SIDE = 256  # no terminal shows more of one texture

_COMPASS = ["s", "sw", "w", "nw", "n", "ne", "e", "se"]  # facings, for a viewer who looks north
_IMAGE_SUFFIXES = (".png", ".xpm", ".xpm42", ".gif", ".bmp", ".jpg", ".jpeg", ".webp", ".tga")
_MAX_FRAMES = 64


@dataclass(frozen=True, eq=False)
class Bitmap:
    """One picture, shrunk to a size that a terminal can show."""

    pixels: Rgba
    aspect: float  # width over height, before any shrinking

    @classmethod
    def of(cls, image: Rgba) -> "Bitmap":
        height, width = image.shape[:2]
        small = resized(image, min(width, MAX_BITMAP_SIDE), min(height, MAX_BITMAP_SIDE))
        return cls(small, width / height)


@dataclass(frozen=True, eq=False)
class Sprite:
    """The look of anything, from a wall to a monster."""

    views: tuple[tuple[Bitmap, ...], ...]  # each view's frames

    @property
    def frames(self) -> tuple[Bitmap, ...]:
        """The frames of the front view."""
        return self.views[0]

    @property
    def nbytes(self) -> int:
        return sum(frame.pixels.nbytes for frames in self.views for frame in frames)


def flat_sprite(colour: Colour) -> Sprite:
    """Make a sprite of one colour."""
    return Sprite(((Bitmap.of(np.array([[(*colour, 255)]], np.uint8)),),))


@lru_cache(maxsize=64)
def with_black_clear(sprite: Sprite) -> Sprite:
    """Make a sprite's pure black clear, as many games do, in each frame that has no clear pixel."""

    def cleared(frame: Bitmap) -> Bitmap:
        is_black = ~frame.pixels[..., :3].any(axis=2, keepdims=True)
        if not frame.pixels[..., 3].all() or is_black.all():
            return frame
        return Bitmap(frame.pixels * ~is_black, frame.aspect)

    return Sprite(tuple(tuple(map(cleared, frames)) for frames in sprite.views))


def read_sprite(path: Path) -> Sprite:
    """Read an image, an animation or a folder of views. Raises OSError or ValueError."""
    if not path.is_dir():
        return Sprite((tuple(map(Bitmap.of, read_frames(path))),))
    return Sprite(tuple(map(_read_strip, view_files(path))))


def view_files(folder: Path) -> list[Path]:
    """List a folder's views from the front, and then as the subject turns to the viewer's left."""
    by_name = {path.stem.lower(): path for path in folder.iterdir() if is_view_file(path)}
    if len(by_name) == 1:
        return list(by_name.values())
    for names in (_COMPASS, _COMPASS[::2]):
        if by_name.keys() == set(names):
            return [by_name[name] for name in names]
    if not (0 < len(by_name) <= MAX_VIEWS and all(map(str.isdecimal, by_name))):
        raise ValueError(
            "a folder of views holds one image, four or eight named s, w, n, e and so on, "
            f"or up to {MAX_VIEWS} numbered from 0"
        )
    by_number = {int(name): path for name, path in by_name.items()}
    if gaps := set(range(len(by_name))) - by_number.keys():
        raise ValueError(f"it has no view {min(gaps)}, and views are numbered from 0, the front")
    return [by_number[number] for number in sorted(by_number)]


def is_view_file(path: Path) -> bool:
    """Would this file count as a view, in a sprite's folder?"""
    return path.suffix.lower() in _IMAGE_SUFFIXES and not path.name.startswith(".")


def _read_strip(path: Path) -> tuple[Bitmap, ...]:
    """Read an image that is a row of square frames."""
    try:
        strip = np.hstack(read_frames(path)[: _MAX_FRAMES + 1])
    except ValueError as error:
        raise type(error)(f"in {path.name}, {error}") from None
    height, width = strip.shape[:2]
    if width % height or width // height > _MAX_FRAMES:
        raise ValueError(
            f"{path.name} is {width}x{height}, not a row of up to {_MAX_FRAMES} squares"
        )
    return tuple(Bitmap.of(frame) for frame in np.hsplit(strip, width // height))


@cache
def shipped_sprite(name: str) -> Sprite:
    """Read a sprite by its path under `assets/`."""
    return read_sprite(ROOT / "assets" / name)


TICKS_PER_FRAME = 8


def frame_at(frames: tuple[Bitmap, ...], ticks: int) -> Bitmap:
    """Choose the frame that a looping animation shows at that tick."""
    return frames[ticks // TICKS_PER_FRAME % len(frames)]

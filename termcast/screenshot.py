"""One rendered frame, in whichever form is wanted."""

import io
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from termcast.errors import UsageError
from termcast.render.frame import Frame, Label, Size
from termcast.render.pixels import unpack
from termcast.terminal.output.ansi_file import as_lines
from termcast.terminal.output.palettes import ASCII, PALETTES
from termcast.terminal.pictures import DEFAULT_PICTURE, PICTURES

SUFFIXES = (".png", ".ans", ".txt")
MAX_PNG_PIXELS = 64_000_000


@dataclass(frozen=True, eq=False, repr=False)
class Screenshot:
    """A frame of `columns` by `rows` cells. `color` is truecolor, 256, 16 or ascii."""

    _frame: Frame
    _ascii_frame: Frame  # the same moment, drawn for characters
    color: str = "truecolor"
    picture: str = DEFAULT_PICTURE

    def __repr__(self) -> str:
        return f"<Screenshot {self._frame.size}>"

    @property
    def size(self) -> Size:
        return self._frame.size

    @property
    def labels(self) -> list[Label]:
        return self._frame.labels

    def array(self) -> NDArray[np.uint8]:
        """RGB, with 1×2 pixels a cell for blocks, 4×8 for pixels, and otherwise 2×4.

        A letter counts as its background.
        """
        technique = PICTURES[self.picture].technique
        return unpack(technique.still_pixels(self._frame, PALETTES[self.color]))

    def png(self, scale: int = 1) -> bytes:
        """The array as a PNG file, with each pixel `scale` times as wide and tall."""
        if scale < 1 or self._frame.pixels.size * scale * scale > MAX_PNG_PIXELS:
            raise UsageError(
                f"the scale must be at least 1, and give at most {MAX_PNG_PIXELS:,} pixels"
            )
        file = io.BytesIO()
        Image.fromarray(self.array().repeat(scale, axis=0).repeat(scale, axis=1)).save(file, "PNG")
        return file.getvalue()

    def ansi(self) -> str:
        """Coloured block characters and words, to print on a terminal."""
        if not (still_lines := PICTURES[self.picture].technique.still_lines):
            raise self._only_as_png()
        return still_lines(self._frame, PALETTES[self.color])

    def text(self) -> str:
        """Plain ASCII: the picture by brightness, and the words as they are."""
        return as_lines(self._ascii_frame, ASCII)

    def save(self, path: str | Path, scale: int = 1) -> None:
        """Write a `.png`, `.ans` or `.txt` file, by its suffix."""
        suffix = Path(path).suffix.lower()
        if suffix not in SUFFIXES:
            raise UsageError(f"a screenshot's name ends in {', '.join(SUFFIXES)}")
        if suffix != ".png" and PICTURES[self.picture].is_image:
            raise self._only_as_png()
        data = (
            self.png(scale)
            if suffix == ".png"
            else (self.ansi() if suffix == ".ans" else self.text()).encode()
        )
        Path(path).write_bytes(data)

    def _only_as_png(self) -> UsageError:
        return UsageError(
            f"the picture `{self.picture}` is an image, so it can be saved only as .png"
        )

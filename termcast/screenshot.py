"""One rendered frame, as an array, a PNG or text."""

import io
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from termcast.arrays import enlarged
from termcast.errors import UsageError
from termcast.lettering import draw_words
from termcast.render.frame import CellGeometry, Frame, Label, Size
from termcast.render.pixels import unpack
from termcast.terminal.output.ansi_file import as_lines
from termcast.terminal.output.palettes import ASCII, PALETTES
from termcast.terminal.pictures import DEFAULT_PICTURE, PICTURES

SUFFIXES = (".png", ".ans", ".txt")
MAX_PNG_PIXELS = 64_000_000


class Screenshot:
    """The screen at one tick. It stays as it is when the game moves on."""

    def __init__(
        self,
        frame: Frame,
        draw_for_ascii: Callable[[], Frame] | None = None,
        color: str = "truecolor",
        picture: str = DEFAULT_PICTURE,
    ) -> None:
        """Keep a frame. ASCII needs more contrast, so `text` may have the moment drawn again."""
        self._frame = frame
        self._ascii_frame = frame
        self._draw_for_ascii = draw_for_ascii
        self.color = color
        self.picture = picture

    def __repr__(self) -> str:
        return f"<Screenshot {self._frame.size}>"

    def __getstate__(self) -> dict[str, Any]:
        self.detach()
        return vars(self)

    @property
    def size(self) -> Size:
        return self._frame.size

    @property
    def cell(self) -> CellGeometry:
        return self._frame.cell

    @property
    def labels(self) -> list[Label]:
        return self._frame.labels

    def array(self) -> NDArray[np.uint8]:
        """Return the RGB pixels, in which a letter shows only its background.

        A cell is 1×2 pixels in `blocks`, 2×4 in `quadrants` and `octants`, and 4×8 in `pixels`.
        """
        technique = PICTURES[self.picture].technique
        return unpack(technique.still_pixels(self._frame, PALETTES[self.color]))

    def depth(self) -> NDArray[np.float32]:
        """Return the distance in cells at each pixel of the view, along the direction of view.

        It lines up with `array`, but stops above the status bar. The sky is infinitely far.
        """
        if contents := self._frame.contents:
            return contents.depths()
        return np.empty((0, self._frame.pixels.shape[1]), np.float32)  # the window is too small

    def visible(self) -> list[int]:
        """Return the sorted indexes of the characters that show in at least one pixel."""
        return self._frame.contents.characters() if self._frame.contents else []

    def image(self, scale: int = 1) -> Image.Image:
        """Return the array enlarged `scale` times, with the words drawn if its cells hold them."""
        if scale < 1 or self._frame.pixels.size * scale * scale > MAX_PNG_PIXELS:
            raise UsageError(
                f"the scale must be at least 1, and give at most {MAX_PNG_PIXELS:,} pixels"
            )
        rgb = enlarged(self.array(), scale)
        cell = CellGeometry(self.cell.across * scale, self.cell.down * scale)
        draw_words(rgb, self.labels, cell, PALETTES[self.color])
        return Image.fromarray(rgb)

    def png(self, scale: int = 1) -> bytes:
        """Return a PNG file of the array enlarged `scale` times, with the words if they fit."""
        file = io.BytesIO()
        self.image(scale).save(file, "PNG")
        return file.getvalue()

    def ansi(self) -> str:
        """Return coloured block characters and words, to print on a terminal."""
        if not (still_lines := PICTURES[self.picture].technique.still_lines):
            raise self._only_as_png()
        return still_lines(self._frame, PALETTES[self.color])

    def text(self) -> str:
        """Return plain ASCII: the picture by brightness, and the words as they are."""
        self.detach()
        return as_lines(self._ascii_frame, ASCII)

    def save(self, path: str | Path, scale: int = 1) -> None:
        """Write a `.png`, `.ans` or `.txt` file, by its suffix."""
        suffix = Path(path).suffix.lower()
        if suffix not in SUFFIXES:
            raise UsageError(f"a screenshot's name ends in {', '.join(SUFFIXES)}")
        if suffix == ".png":
            data = self.png(scale)
        elif PICTURES[self.picture].is_image:
            raise self._only_as_png()
        else:
            data = (self.ansi() if suffix == ".ans" else self.text()).encode()
        Path(path).write_bytes(data)

    def detach(self) -> None:
        """Draw what `text` needs, if that is still to do. The game calls it before moving on."""
        if self._draw_for_ascii:
            self._ascii_frame = self._draw_for_ascii()
            self._draw_for_ascii = None

    def _only_as_png(self) -> UsageError:
        return UsageError(
            f"the picture `{self.picture}` is an image, so it can be saved only as .png"
        )

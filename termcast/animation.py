"""Encodes an animated GIF one frame at a time, so that a long one needs little memory."""

from collections.abc import Iterable, Iterator

import numpy as np
from PIL import GifImagePlugin, Image

from termcast.arrays import enlarged
from termcast.lettering import scale_for_words
from termcast.screenshot import Screenshot
from termcast.terminal.output.palettes import PALETTES
from termcast.terminal.pictures import PICTURES

_COLOURS = 127  # in one frame, which leaves one for what has not changed
_CLEAR = _COLOURS
_KEEP_PREVIOUS = 1  # GIF's disposal method


def cell_for(picture: str) -> tuple[int, int]:
    """Return the width and height in pixels of a cell in a GIF of that picture, at scale 1."""
    cell = PICTURES[picture].technique.still_look(PALETTES["truecolor"]).cell
    scale = scale_for_words(cell)
    return cell.across * scale, cell.down * scale


def still(screenshot: Screenshot) -> Image.Image:
    """Return a screenshot as a frame for `gif`: just large enough to show its words."""
    return screenshot.image(scale_for_words(screenshot.cell))


def gif(frames: Iterable[tuple[Image.Image, int]], scale: int) -> Iterator[bytes]:
    """Yield a GIF file piece by piece. Each frame comes with its hundredths of a second."""
    shown = None
    for frame, hundredths in frames:
        picture = enlarged(np.asarray(frame), scale)
        image = Image.fromarray(picture).quantize(
            _COLOURS, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE
        )
        palette = image.getpalette() or []
        image.putpalette(palette + [0] * (3 * (_COLOURS + 1) - len(palette)))
        if shown is None:
            yield from GifImagePlugin.getheader(image.copy(), info={"loop": 0})[0]
        else:
            image.paste(_CLEAR, mask=Image.fromarray((picture == shown).all(axis=2)))
        shown = picture
        yield from GifImagePlugin.getdata(
            image,
            duration=10 * hundredths,
            transparency=_CLEAR,
            disposal=_KEEP_PREVIOUS,
            include_color_table=True,
        )
    yield b";"

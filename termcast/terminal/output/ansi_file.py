"""Writes one frame as lines of text, to be shown with `cat`."""

import numpy as np

from termcast.render.frame import Frame
from termcast.terminal.output.cell_encoder import write_cells, write_mosaic
from termcast.terminal.output.labels import set_pen
from termcast.terminal.output.mosaic import Mosaic, fit
from termcast.terminal.output.palettes import ASCII, Palette
from termcast.text import width_of


def as_lines(frame: Frame, palette: Palette, mosaic: Mosaic | None = None) -> str:
    """Write a frame as lines with no cursor movement, and in ASCII with no escapes at all."""
    cells = fit(frame.pixels, mosaic, palette) if mosaic else None
    pixels = frame.pixels if mosaic else palette.reduce(frame.pixels)
    columns, rows = frame.size

    def picture(row: int, start: int, stop: int) -> bytes:
        places = np.arange(stop - start)  # as if at the top left, so that no move is needed
        if mosaic and cells:
            run = cells.take(places + row * columns + start)
            painted = write_mosaic(places, run, mosaic, frame.size, palette)
        else:
            top, bottom = pixels[2 * row : 2 * row + 2, start:stop]
            painted = write_cells(places, top, bottom, frame.size, palette)
        return painted.removeprefix(b"\x1b[1;1H")

    out = b""
    for row in range(rows):
        cursor = 0
        for column, _, text, ink, paper in sorted(x for x in frame.labels if x.row == row):
            out += picture(row, cursor, column) + set_pen(ink, paper, palette)
            out += palette.spell(text).encode()
            cursor = column + width_of(text)
        out += picture(row, cursor, columns) + (b"\n" if palette is ASCII else b"\x1b[m\n")
    return out.decode()

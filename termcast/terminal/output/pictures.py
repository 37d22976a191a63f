"""The kinds of picture that a player may choose, from the coarsest to the finest."""

from termcast.render.frame import Frame, Look, Size
from termcast.render.pixels import Pixels
from termcast.terminal.output.half_block_painter import HalfBlockPainter
from termcast.terminal.output.image_painter import FINEST_CELL, ImagePainter
from termcast.terminal.output.mosaic import (
    OCTANTS,
    QUADRANTS,
    as_pixels,
    fit,
    mosaic_look,
)
from termcast.terminal.output.mosaic_painter import MosaicPainter
from termcast.terminal.output.painter import Painter
from termcast.terminal.output.palettes import Palette

PICTURES = ("blocks", "quadrants", "octants", "pixels")
MOSAICS = {"quadrants": QUADRANTS, "octants": OCTANTS}


def painter_for(picture: str, palette: Palette, size: Size, always_exact: bool = False) -> Painter:
    if picture == "pixels":
        return ImagePainter(palette, size, always_exact)
    if picture in MOSAICS:
        return MosaicPainter(MOSAICS[picture], palette)
    return HalfBlockPainter(palette)


def resting_look(picture: str, palette: Palette) -> Look:
    """How to draw a still frame."""
    if picture == "pixels":
        return Look(FINEST_CELL)
    return mosaic_look(palette) if picture in MOSAICS else palette.look


def resting_pixels(frame: Frame, picture: str, palette: Palette) -> Pixels:
    """What a terminal shows of a still frame. A letter counts as its background."""
    if picture in MOSAICS:
        mosaic = MOSAICS[picture]
        return as_pixels(fit(frame.pixels, mosaic, palette), mosaic, frame.size.columns)
    return frame.pixels if picture == "pixels" else palette.reduce(frame.pixels)

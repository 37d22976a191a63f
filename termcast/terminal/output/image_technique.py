"""The picture `pixels`, which is sent as images."""

from termcast.render.frame import Look
from termcast.terminal.output.image_painter import FINEST_CELL, ImagePainter
from termcast.terminal.output.painter import Technique

IMAGE_TECHNIQUE = Technique(
    painter=lambda canvas: ImagePainter(*canvas),
    still_look=lambda palette: Look(FINEST_CELL),
    still_pixels=lambda frame, palette: frame.pixels,
    still_lines=None,
)

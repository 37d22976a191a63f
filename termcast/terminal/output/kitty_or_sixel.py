"""The picture `pixels`, which goes as kitty's images or as sixel."""

from termcast.render.frame import Look
from termcast.terminal.output.image_planner import FINEST_CELL
from termcast.terminal.output.kitty_painter import KittyPainter
from termcast.terminal.output.painter import Canvas, Painter, Technique
from termcast.terminal.output.sixel_painter import SixelPainter


def _painter(canvas: Canvas) -> Painter:
    return SixelPainter(canvas, canvas.sixel) if canvas.sixel else KittyPainter(canvas)


IMAGE_TECHNIQUE = Technique(
    painter=_painter,
    still_look=lambda palette: Look(FINEST_CELL),
    still_pixels=lambda frame, palette: frame.pixels,
    still_lines=None,
)

"""Draws one small scene in each picture, side by side, for `--doctor` to print."""

from termcast.api import load
from termcast.render.frame import Size
from termcast.render.pixels import pack
from termcast.screenshot import Screenshot
from termcast.terminal.capabilities import Capabilities
from termcast.terminal.image_capabilities import ImageProtocol
from termcast.terminal.output import kitty_graphics, sixel
from termcast.terminal.output.quantiser import FINEST_STEP, Quantiser
from termcast.terminal.pictures import DEFAULT_PICTURE, PICTURES

_SAMPLE = Size(18, 5)
_GAP = "  "
_SAVE_CURSOR, _RESTORE_CURSOR = "\x1b7", "\x1b8"


def samples(able: Capabilities, columns: int) -> str:
    """Return the samples that fit, with any picture that is in doubt, since the eye can tell."""
    shown = [picture for picture in PICTURES if not able.if_insisting_on(picture).why_not(picture)]
    if able.wide_blocks:
        shown.remove(DEFAULT_PICTURE)
    shown = shown[: columns // (_SAMPLE.columns + len(_GAP))]
    if shown in ([], [DEFAULT_PICTURE]):
        return ""
    game = load("gatehouse", at=(16.5, 29.2, 0))
    panels, images = [], ""
    for place, picture in enumerate(shown):
        frame = game.frame(*_SAMPLE, hud=False, color=able.colours, picture=picture)
        if PICTURES[picture].is_image:
            column = place * (_SAMPLE.columns + len(_GAP)) + 1
            image = _image(frame, able.if_insisting_on(picture)).decode()
            images += f"{_SAVE_CURSOR}\x1b[{_SAMPLE.rows}A\x1b[{column}G{image}{_RESTORE_CURSOR}"
        else:
            panels.append(frame.ansi().splitlines())
    names = _GAP.join(name.ljust(_SAMPLE.columns) for name in shown)
    rows = ["".join(panel[row] + _GAP for panel in panels) for row in range(_SAMPLE.rows)]
    return "\n".join(["", names, *rows, images])  # images go last, since the rows may scroll


def _image(frame: Screenshot, able: Capabilities) -> bytes:
    if able.image_protocol() is ImageProtocol.KITTY:
        return kitty_graphics.show(frame.png(), *_SAMPLE)
    limits = able.images.sixel_limits
    indices, colours = Quantiser(FINEST_STEP, limits.registers).reduce(pack(frame.array()))
    return sixel.encode(indices, colours, *limits.pixels_in(*_SAMPLE))

"""One small scene in each kind of picture, side by side, for `--doctor` to print."""

from termcast.api import load
from termcast.render.frame import Size
from termcast.terminal.capabilities import Capabilities
from termcast.terminal.output import kitty_graphics
from termcast.terminal.pictures import DEFAULT_PICTURE, PICTURES

_SAMPLE = Size(18, 5)
_GAP = "  "


def samples(able: Capabilities, columns: int) -> str:
    """Octants are shown even if in doubt, since only the eye can tell."""
    shown = list(filter(able.may_draw, PICTURES))
    if able.wide_blocks:
        shown.remove(DEFAULT_PICTURE)
    shown = shown[: columns // (_SAMPLE.columns + len(_GAP))]
    if shown in ([], [DEFAULT_PICTURE]):
        return ""
    game = load("gatehouse", at=(16.5, 29.2, 0))
    frames = {p: game.frame(*_SAMPLE, hud=False, color=able.colours, picture=p) for p in shown}
    image = next((frames[p] for p in shown if PICTURES[p].is_image), None)
    panels = [frame.ansi().splitlines() for frame in frames.values() if frame is not image]
    rows = ["".join(panel[row] + _GAP for panel in panels) for row in range(_SAMPLE.rows)]
    text = "\n".join(["", _GAP.join(name.ljust(_SAMPLE.columns) for name in shown), *rows, ""])
    if image:  # after its rows have been printed, since they may scroll
        column = len(panels) * (_SAMPLE.columns + len(_GAP)) + 1
        placed = kitty_graphics.show(image.png(), *_SAMPLE).decode()
        text += f"\x1b[{_SAMPLE.rows}A\x1b[{column}G{placed}\x1b[{_SAMPLE.rows}B\r"
    return text

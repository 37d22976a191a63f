"""Draws a script as a GIF, for `--script FILE --record FILE.gif`."""

from argparse import Namespace
from collections.abc import Iterator

from PIL.Image import Image

from termcast.animation import cell_for, gif, still
from termcast.api import Game
from termcast.commands.common import frame_options, show_progress, writing
from termcast.commands.game_setup import GameSetup
from termcast.errors import UsageError
from termcast.files import write_atomically
from termcast.game.command import TICKS_PER_SECOND
from termcast.render.frame import Size

_USUAL_FPS = 15
_MOST_FPS = 50  # viewers slow down a GIF that is any quicker
_MOST_PIXELS = 4096  # a side


def record_gif(flags: Namespace, setup: GameSetup, game: Game) -> None:
    """Play the script in `game`, and write what the player sees to the GIF."""
    size = Size(*flags.size or (80, 24))
    scale = flags.scale or 1
    if not (ticks := sum(count for count, _ in setup.script.steps)):
        raise UsageError("a GIF is made from a --script, which you can make with --record FILE.txt")
    if flags.color == "ascii":
        raise UsageError("a GIF cannot be in --color ascii")
    options = frame_options(flags)
    wide, tall = cell_for(options["picture"])
    if max(size.columns * wide, size.rows * tall) * scale > _MOST_PIXELS:
        raise UsageError(
            f"a GIF is at most {_MOST_PIXELS:,} pixels a side, at {wide}x{tall} a cell"
        )
    fps = min(flags.fps or _USUAL_FPS, _MOST_FPS)

    def frames() -> Iterator[tuple[Image, int]]:
        shot = 0
        for done, command in enumerate(setup.script.commands(), 1):
            game.tick(command)
            if (done - 1) * fps >= shot * TICKS_PER_SECOND:
                frame = still(game.frame(*size, **options))
                yield frame, 100 * (shot + 1) // fps - 100 * shot // fps
                shot += 1
            show_progress(done, ticks)

    with writing(flags.record, setup.inputs):
        write_atomically(flags.record, gif(frames(), scale))

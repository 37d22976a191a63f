"""CPU time and bytes for each frame, beside the peers, frame by frame in turn."""

from collections import defaultdict
from collections.abc import Callable
from math import inf
from time import thread_time
from typing import NamedTuple

import numpy as np
from gambaterm.termblit import blit

from benchmarks.measures import psnr
from benchmarks.peers import Batgrl, TerminalDungeon
from benchmarks.scene import SCENES
from termcast.game.world import World
from termcast.render.frame import Frame, Size
from termcast.render.hud.overlay import bare_frame
from termcast.render.view import Renderer
from termcast.terminal.painter import Painter
from termcast.terminal.palettes import PALETTES

TRUECOLOR = PALETTES["truecolor"]
GOOD_ENOUGH = 35  # dB


class Result(NamedTuple):
    times: dict[str, list[float]]  # by contender, in seconds
    sizes: dict[str, list[int]]


def race(scene: str, size: Size, peers: bool = True) -> Result:
    result = Result(defaultdict(list), defaultdict(list))

    def timed(name: str, work: Callable[[], object]) -> None:
        start = thread_time()
        work()
        result.times[name].append(thread_time() - start)

    def ours(world: World) -> None:
        frames.append(bare_frame(renderer, world, world.player, size))
        result.sizes["termcast"].append(len(painter.paint(frames[-1], inf)))

    frames: list[Frame] = []
    painter, previous = Painter(TRUECOLOR), None
    for number, world in enumerate(SCENES[scene]()):
        if number == 0:
            renderer = Renderer(world.level)
            batgrl, dungeon = Batgrl(world, size), TerminalDungeon(world, size)
        timed("termcast", lambda world=world: ours(world))  # type: ignore[misc]
        current = frames.pop().pixels | np.uint32(0xFF000000)
        if peers:
            timed("batgrl", batgrl.prepare(world))
            result.sizes["batgrl"].append(batgrl.bytes_written())
            timed("terminal_dungeon", dungeon.prepare(world))
            sent = blit(current, previous, 1, 1, size.columns + 1, size.rows + 1, 4)
            result.sizes["gambaterm"].append(len(sent))
            previous = current
    return result


def bytes_at_good_enough(scene: str, size: Size) -> tuple[float, float]:
    """The mean bytes and the PSNR at the smallest budget that is good enough."""
    frames: list[Frame] = []
    renderer = None
    for world in SCENES[scene]():
        renderer = Renderer.for_level(world.level, renderer)
        frames.append(bare_frame(renderer, world, world.player, size))
    low, high, best = 2_000, 66_000, (inf, inf)
    while high - low > 1000:
        budget, painter = (low + high) // 2, Painter(TRUECOLOR)
        sent, shown = zip(*((len(painter.paint(frame, budget)), painter.shown) for frame in frames), strict=True)
        quality = psnr(np.array(shown), np.array([frame.pixels for frame in frames]))
        if quality >= GOOD_ENOUGH:
            high, best = budget, (float(np.mean(sent)), quality)
        else:
            low = budget
    return best

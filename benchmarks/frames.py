"""CPU time and bytes for each frame, beside the peers."""

from collections import defaultdict
from collections.abc import Callable
from math import inf
from time import thread_time
from typing import NamedTuple

import numpy as np
from gambaterm.termblit import blit

from benchmarks.link_simulator import LINKS
from benchmarks.measures import decibels, squared_error
from benchmarks.peers import Batgrl, TerminalDungeon
from benchmarks.scenes import SCENES
from termcast.game.world import World
from termcast.render.frame import Frame, Size
from termcast.render.hud.hud import bare_frame
from termcast.render.pixels import Pixels
from termcast.render.renderer import Renderer
from termcast.terminal.output.half_block_painter import HalfBlockPainter
from termcast.terminal.output.pacer import budget_at
from termcast.terminal.output.palettes import PALETTES

TRUECOLOR = PALETTES["truecolor"]
GOOD_ENOUGH = 35  # dB


class Result(NamedTuple):
    times: dict[str, list[float]]  # by contender, in seconds
    sizes: dict[str, list[int]]


class Termcast:
    budget = inf

    def __init__(self, world: World, size: Size) -> None:
        self._renderer, self._painter, self._size = (
            Renderer(world.level),
            HalfBlockPainter(TRUECOLOR),
            size,
        )
        self._before: Pixels | None = None

    def prepare(self, world: World) -> Callable[[], None]:
        def draw() -> None:
            self._frame = bare_frame(self._renderer, world, world.player, self._size)
            self._sent = self._painter.paint(self._frame, self.budget)

        return draw

    def bytes_written(self) -> dict[str, int]:
        """With what gambaterm's encoder makes of the same frame."""
        before, self._before = self._before, self._frame.pixels | np.uint32(0xFF000000)
        theirs = blit(self._before, before, 1, 1, self._size.columns + 1, self._size.rows + 1, 4)
        return {"termcast": len(self._sent), "gambaterm": len(theirs)}


class Budgeted(Termcast):
    """As on the hotel link, where most frames are painted lossily."""

    budget = budget_at(LINKS["hotel"].rate)

    def bytes_written(self) -> dict[str, int]:
        return {}


_CONTENDERS: dict[str, type[Termcast | Batgrl | TerminalDungeon]] = {
    "termcast": Termcast,
    "budgeted": Budgeted,
    "batgrl": Batgrl,
    "terminal_dungeon": TerminalDungeon,
}


def race(scene: str, size: Size, peers: bool = True) -> Result:
    """Each contender draws the whole scene in its turn, twice over, to even out the machine."""
    result = Result(defaultdict(list), defaultdict(list))
    for name, contender in [*_CONTENDERS.items()][: None if peers else 1] * 2:
        drawer = None
        for world in SCENES[scene]():
            drawer = drawer or contender(world, size)
            draw = drawer.prepare(world)
            start = thread_time()
            draw()
            result.times[name].append(thread_time() - start)
            for encoder, sent in drawer.bytes_written().items():
                result.sizes[encoder].append(sent)
    return result


def bytes_at_good_enough(scene: str, size: Size) -> tuple[float, float]:
    """The mean bytes and the PSNR at the smallest budget that is good enough."""
    frames: list[Frame] = []
    renderer = None
    for world in SCENES[scene]():
        renderer = Renderer.for_level(world.level, renderer)
        frames.append(bare_frame(renderer, world, world.player, size))
    low, high, best = 2_000, 66_000, (inf, inf)
    while high - low > 125:
        budget, painter = (low + high) // 2, HalfBlockPainter(TRUECOLOR)
        sent, shown = zip(
            *((len(painter.paint(frame, budget)), painter.shown) for frame in frames), strict=True
        )
        quality = decibels(
            squared_error(np.array(shown), np.array([each.pixels for each in frames]))
        )
        if quality >= GOOD_ENOUGH:
            high, best = budget, (float(np.mean(sent)), quality)
        else:
            low = budget
    return best

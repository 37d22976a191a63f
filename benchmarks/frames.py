"""Measures the CPU time and the bytes of each frame, for termcast and its peers."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from math import inf
from statistics import median
from time import thread_time
from typing import NamedTuple

import numpy as np
from gambaterm.termblit import blit

from benchmarks.link_simulator import LINKS
from benchmarks.measures import MeanBytes, decibels, mean_bytes, squared_error
from benchmarks.peers import Batgrl, TerminalDungeon
from benchmarks.scenes import SCENES, Moment
from termcast.render.frame import Size
from termcast.render.pixels import Pixels
from termcast.terminal.output.half_block_painter import HalfBlockPainter
from termcast.terminal.output.pacer import budget_at
from termcast.terminal.output.palettes import PALETTES

TRUECOLOR = PALETTES["truecolor"]
GOOD_PSNR = 35  # dB


class Termcast:
    """Renders and encodes exact frames in half blocks."""

    budget = inf

    def __init__(self, moment: Moment, size: Size) -> None:
        self._painter = HalfBlockPainter(TRUECOLOR)
        self._size = size

    def prepare(self, moment: Moment) -> Callable[[], None]:
        def draw() -> None:
            self.output = self._painter.paint(moment.frame(self._size), self.budget)

        return draw


class Budgeted(Termcast):
    """Keeps to the hotel link's budget, so that most frames are painted lossily."""

    budget = budget_at(LINKS["hotel"].rate)


class Gambaterm:
    """Encodes termcast's frames, since it has no renderer of its own."""

    def __init__(self, moment: Moment, size: Size) -> None:
        self._size = size
        self._shown: Pixels | None = None

    def prepare(self, moment: Moment) -> Callable[[], None]:
        pixels = moment.frame(self._size).pixels | np.uint32(0xFF000000)
        columns, rows = self._size

        def draw() -> None:
            self.output = bytes(blit(pixels, self._shown, 1, 1, columns + 1, rows + 1, 4))
            self._shown = pixels

        return draw


_CONTENDERS: dict[str, type[Termcast | Gambaterm | Batgrl | TerminalDungeon]] = {
    "termcast": Termcast,
    "budgeted": Budgeted,
    "gambaterm": Gambaterm,
    "batgrl": Batgrl,
    "terminal_dungeon": TerminalDungeon,
}


class Cost(NamedTuple):
    """What one contender spent on the frames of a scene."""

    seconds: list[float]  # of CPU time, for each frame

    @property
    def median_ms(self) -> float:
        return 1000 * median(self.seconds)

    @property
    def p99_ms(self) -> float:
        return 1000 * float(np.percentile(self.seconds, 99))


def _drawn(scene: str, size: Size, name: str) -> Iterator[tuple[float, bytes]]:
    """Have a contender draw a scene, and yield each frame's CPU time and its output."""
    contender = None
    for moment in SCENES[scene]():
        contender = contender or _CONTENDERS[name](moment, size)
        draw = contender.prepare(moment)
        start = thread_time()
        draw()
        yield thread_time() - start, contender.output


def race(scene: str, size: Size, contenders: Iterable[str] = _CONTENDERS) -> dict[str, Cost]:
    """Have each contender draw the whole scene in its turn, twice over to even out the machine.

    No output is kept, as none is in play. A heap full of old frames would slow every later one.
    """
    costs = {name: Cost([]) for name in contenders}
    for name, cost in [*costs.items()] * 2:
        cost.seconds.extend(seconds for seconds, _ in _drawn(scene, size, name))
    return costs


@cache
def bytes_sent(scene: str, size: Size, name: str) -> MeanBytes:
    return mean_bytes([output for _, output in _drawn(scene, size, name)])


def termcast_cost(scene: str, size: Size) -> Cost:
    return race(scene, size, ["termcast"])["termcast"]


def bytes_at_good_psnr(scene: str, size: Size) -> MeanBytes:
    """Bisect for the smallest budget that keeps GOOD_PSNR, and return the bytes that it sends."""
    frames = [moment.frame(size) for moment in SCENES[scene]()]
    exact = np.array([frame.pixels for frame in frames])
    low, high = 2_000, 66_000
    best: list[bytes] = []
    while high - low > 125:
        budget = (low + high) // 2
        painter = HalfBlockPainter(TRUECOLOR)
        outputs, shown = [], []
        for frame in frames:
            outputs.append(painter.paint(frame, budget))
            shown.append(painter.shown)
        if decibels(squared_error(np.array(shown), exact)) >= GOOD_PSNR:
            high, best = budget, outputs
        else:
            low = budget
    return mean_bytes(best)

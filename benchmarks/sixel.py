"""What `pixels` costs as sixel, in the scene `level`, at 80×24 with cells of 8×16."""

import re
from collections import Counter
from math import inf
from pathlib import Path
from statistics import median
from time import thread_time

import numpy as np

from benchmarks.link_simulator import LINKS, Measures, Player
from benchmarks.measures import TERMCAST, mean_bytes, table
from benchmarks.scenes import LEVEL, SCENES
from termcast.render.frame import Size
from termcast.terminal.output.painter import Canvas, SixelLimits
from termcast.terminal.output.palettes import PALETTES
from termcast.terminal.output.sixel_painter import SixelPainter
from tools.sixel_emulator import USUAL_CELL, SixelTerminal, decode

_SIZE = Size(80, 24)
_IMAGE = re.compile(rb"\x1bP[\d;]*q[^\x1b]*\x1b\\")
_LINKS = {
    "lan": LINKS["lan"],
    "hotel, compressed": LINKS["hotel"]._replace(is_compressed=True),
    "hotel": LINKS["hotel"],
    "tether, compressed": LINKS["tether"]._replace(is_compressed=True),
}
# A frame's width, by the greatest common divisor of the columns at which its colours change.
_WIDTHS = {8: 80, 4: 160, 1: 240, 2: 320}


def sixel(_: Path) -> None:
    _print_cost()
    rows = []
    for name, link in _LINKS.items():
        command = [*TERMCAST, str(LEVEL), "--seed=0", "--picture=pixels"]
        player = Player(command, link, "modern", _SIZE, SixelTerminal(*_SIZE, draws=False))
        found = player.measure()
        faults = ", ".join(found.exit_faults) or "none"
        rows.append([name, f"{found.fps:.1f}", found.lag_ms, _widths(player, found), faults])
    heads = "Link", "fps", "Lag ms, median / worst", "Pixels across", "Exit faults"
    table("Sixel over links", heads, rows)


def _print_cost() -> None:
    """Print the CPU time and the bytes of a frame, with no budget."""
    limits = SixelLimits(USUAL_CELL.across, USUAL_CELL.down, 256, widest=4096, tallest=4096)
    painter = SixelPainter(Canvas(PALETTES["truecolor"], _SIZE), limits)
    outputs, times = [], []
    for moment in SCENES["level"]():
        frame = moment.frame(_SIZE, painter.look)
        start = thread_time()
        outputs.append(painter.paint(frame, inf))
        times.append(1000 * (thread_time() - start))
    row = f"{median(times):.2f} / {np.percentile(times, 99):.2f}", mean_bytes(outputs)
    table("Sixel", ("Encoding ms, median / p99", "kB, raw / through zlib"), [row])


def _widths(player: Player, found: Measures) -> str:
    """List the widths of the frames shown while turning, with the share of each."""
    widths: Counter[int] = Counter()
    for at, data in player.shown:
        is_turning = any(start < at < stop for start, stop in found.turns)
        if is_turning and (images := _IMAGE.findall(data)):
            edges = np.flatnonzero(np.diff(decode(max(images, key=len))).any(axis=0)) + 1
            widths[_WIDTHS[int(np.gcd.reduce(edges, initial=USUAL_CELL.across))]] += 1
    if not widths:
        raise RuntimeError("the game sent no sixel")
    return ", ".join(f"{width}: {n / widths.total():.0%}" for width, n in widths.most_common())

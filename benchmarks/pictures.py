"""What each kind of picture gains and costs, in the fight at 80×24."""

import base64
import re
import struct
from collections import Counter
from itertools import product
from math import inf
from pathlib import Path
from statistics import mean, median
from time import thread_time
from typing import NamedTuple

import chafa
import pyghostty

from benchmarks.answerer import played
from benchmarks.link_simulator import Measures, Player
from benchmarks.links import HEADS, play
from benchmarks.measures import RATIOS, decibels, squared_error, table
from benchmarks.scenes import fight
from termcast.render.frame import CellGeometry, Frame, Look, Size
from termcast.render.hud.hud import bare_frame
from termcast.render.pixels import Pixels, unpack
from termcast.render.renderer import Renderer
from termcast.terminal.output.mosaic import MOSAIC_CELL
from termcast.terminal.output.painter import Canvas, Painter
from termcast.terminal.output.palettes import PALETTES
from termcast.terminal.pictures import PICTURES
from tools.emulator import screen_pixels

SIZE, REFERENCE_CELL = Size(80, 24), CellGeometry(8, 16)
_JUDGE_EVERY = 5  # frames


class _Chafa:
    """Its quadrants, from the frames that ours are made from. It has no diffs, so draws all."""

    look, is_exact = Look(MOSAIC_CELL), True

    def __init__(self) -> None:
        config, symbols = chafa.CanvasConfig(), chafa.SymbolMap()
        config.width, config.height = SIZE
        for tag in ("SPACE", "SOLID", "HALF", "QUAD"):
            symbols.add_by_tags(chafa.SymbolTags[f"CHAFA_SYMBOL_TAG_{tag}"])
        config.set_symbol_map(symbols)
        config.preprocessing = False
        self._canvas = chafa.Canvas(config)

    def paint(self, frame: Frame, budget: float) -> bytes:
        height, width = frame.pixels.shape
        rgb = unpack(frame.pixels).tobytes()
        self._canvas.draw_all_pixels(
            chafa.PixelType.CHAFA_PIXEL_RGB8, rgb, width, height, 3 * width
        )
        return b"\x1b[H" + bytes(self._canvas.print(fallback=True)).replace(b"\n", b"\r\n")

    def forget(self) -> None: ...

    def erase(self) -> bytes:
        return b""


class _Result(NamedTuple):
    psnr: float
    bytes: float
    render_ms: float
    encode_ms: float


def _life_size(look: Look) -> Look:
    """Coarse pictures enlarge far monsters on purpose, which would count against them."""
    return look._replace(small_figure=0)


def _references() -> list[Pixels]:
    frames, renderer = [], None
    for number, world in enumerate(fight()):
        renderer = Renderer.for_level(world.level, renderer)
        if number % _JUDGE_EVERY == 0:
            frames.append(
                bare_frame(
                    renderer, world, world.player, SIZE, _life_size(Look(REFERENCE_CELL))
                ).pixels
            )
    return frames


def _measure(painter: Painter, references: list[Pixels]) -> _Result:
    renderer, sent, rendering, encoding = None, [], [], []
    for world in fight():
        renderer = Renderer.for_level(world.level, renderer)
        start = thread_time()
        frame = bare_frame(renderer, world, world.player, SIZE, _life_size(painter.look))
        middle = thread_time()
        sent.append(painter.paint(frame, inf))
        rendering.append(1000 * (middle - start))
        encoding.append(1000 * (thread_time() - middle))
    screen, qualities = pyghostty.Terminal(*SIZE), []
    screen.feed("\x1b[?7l")
    for number, painted in enumerate(sent):
        screen.feed(painted)
        if number % _JUDGE_EVERY == 0:
            shown = screen_pixels(screen, REFERENCE_CELL)
            qualities.append(decibels(squared_error(shown, references[number // _JUDGE_EVERY])))
    return _Result(median(qualities), mean(map(len, sent)), median(rendering), median(encoding))


def picture_costs(_: Path) -> None:
    painters: dict[str, Painter] = {
        p: PICTURES[p].technique.painter(Canvas(PALETTES["truecolor"], SIZE)) for p in PICTURES
    }
    painters["chafa's quadrants"] = _Chafa()
    references = _references()
    results = {name: _measure(painter, references) for name, painter in painters.items()}
    blocks = results["blocks"]
    RATIOS["pixel_bytes_vs_blocks"] = round(results["pixels"].bytes / blocks.bytes, 3)
    table(
        "Pictures, in the fight at 80×24",
        ("Picture", "PSNR dB", "Gain", "kB a frame", "To blocks", "Render ms", "Encode ms"),
        [
            (
                name,
                f"{each.psnr:.2f}",
                f"{each.psnr - blocks.psnr:.2f}",
                f"{each.bytes / 1000:.1f}",
                f"{each.bytes / blocks.bytes:.2f}",
                f"{each.render_ms:.2f}",
                f"{each.encode_ms:.2f}",
            )
            for name, each in results.items()
        ],
    )


def _image_sizes(player: Player, found: Measures) -> str:
    """Of the moving images that were sent, with the share of each. A PNG's header has its size."""
    sent = b"".join(data for at, data in player.shown if at > found.turns[0][0])
    headers = re.findall(rb"i=1,[^;]*;(.{32})", sent)
    sizes = Counter(
        "{}×{}".format(*struct.unpack_from(">II", base64.b64decode(header), 16))
        for header in headers
    )
    return ", ".join(f"{size}: {n / len(headers):.0%}" for size, n in sizes.most_common()) or "–"


def pictures(folder: Path) -> None:
    rows = []
    for picture, link in product(PICTURES, ("lan", "hotel", "tether")):
        player, found, figures = play(folder, "fight", link, "modern", SIZE, picture)
        rows.append([picture, link, *figures, _image_sizes(player, found)])
    heads = "Picture", "Link", *HEADS, "Images"
    table("Pictures over links, in the fight at 80×24", heads, rows)
    fps, memory = played(Size(240, 67), "--picture=pixels")
    table("`pixels` in a 240×67 window", ("fps", "MB"), [(f"{fps:.1f}", f"{memory:.0f}")])

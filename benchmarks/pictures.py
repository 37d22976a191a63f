"""Measures what each kind of picture gains and costs, at 80×24."""

import base64
import re
import struct
from collections import Counter
from itertools import islice, product
from math import inf
from pathlib import Path
from statistics import median
from time import thread_time
from typing import NamedTuple

import chafa
import pyghostty

from benchmarks.answerer import play_hall
from benchmarks.link_simulator import Measures, Player
from benchmarks.links import HEADS, play
from benchmarks.measures import RATIOS, MeanBytes, decibels, mean_bytes, squared_error, table
from benchmarks.scenes import SCENES
from termcast.render.frame import CellGeometry, Frame, Look, Size
from termcast.render.pixels import Pixels, unpack
from termcast.terminal.output.mosaic import MOSAIC_CELL
from termcast.terminal.output.painter import Canvas, Painter
from termcast.terminal.output.palettes import PALETTES
from termcast.terminal.pictures import PICTURES
from tools.emulator import screen_pixels

SIZE = Size(80, 24)
REFERENCE_CELL = CellGeometry(8, 16)
_JUDGE_EVERY = {"level": 20, "fight": 5}  # frames, in each scene that is measured


class _Chafa:
    """Paints quadrants with chafa, which has no diffs and so sends every cell of every frame."""

    look = Look(MOSAIC_CELL)
    is_exact = True

    def __init__(self) -> None:
        config = chafa.CanvasConfig()
        symbols = chafa.SymbolMap()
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
    sent: MeanBytes
    render_ms: float
    encode_ms: float


def _life_size(look: Look) -> Look:
    """Stop a look from enlarging far monsters, which would count against coarse pictures."""
    return look._replace(small_figure=0)


def _references(scene: str) -> list[Pixels]:
    """Draw the frames that will be judged, at a finer size than any picture has."""
    judged = islice(SCENES[scene](), 0, None, _JUDGE_EVERY[scene])
    return [moment.frame(SIZE, _life_size(Look(REFERENCE_CELL))).pixels for moment in judged]


def _measure(scene: str, painter: Painter, references: list[Pixels]) -> _Result:
    outputs, rendering, encoding = [], [], []
    for moment in SCENES[scene]():
        start = thread_time()
        frame = moment.frame(SIZE, _life_size(painter.look))
        middle = thread_time()
        outputs.append(painter.paint(frame, inf))
        rendering.append(1000 * (middle - start))
        encoding.append(1000 * (thread_time() - middle))
    psnr = _median_psnr(outputs, references, _JUDGE_EVERY[scene])
    return _Result(psnr, mean_bytes(outputs), median(rendering), median(encoding))


def _median_psnr(outputs: list[bytes], references: list[Pixels], judge_every: int) -> float:
    """Feed the outputs to an emulator, and compare its screen with the references."""
    screen = pyghostty.Terminal(*SIZE)
    screen.feed("\x1b[?7l")
    qualities = []
    for number, output in enumerate(outputs):
        screen.feed(output)
        if number % judge_every == 0:
            shown = screen_pixels(screen, REFERENCE_CELL)
            qualities.append(decibels(squared_error(shown, references[number // judge_every])))
    return median(qualities)


def _compare_pictures(scene: str) -> dict[str, _Result]:
    canvas = Canvas(PALETTES["truecolor"], SIZE)
    painters = {name: picture.technique.painter(canvas) for name, picture in PICTURES.items()}
    painters["chafa's quadrants"] = _Chafa()
    references = _references(scene)
    return {name: _measure(scene, painter, references) for name, painter in painters.items()}


def picture_costs(_: Path) -> None:
    by_scene = {scene: _compare_pictures(scene) for scene in _JUDGE_EVERY}
    for prefix, results in (("level_", by_scene["level"]), ("", by_scene["fight"])):
        key = f"{prefix}pixel_bytes_vs_blocks"
        RATIOS.update(results["pixels"].sent.ratios(key, results["blocks"].sent))
    heads = "Scene", "Picture", "PSNR dB", "kB, raw / through zlib", "Rendering ms", "Encoding ms"
    rows = [
        (scene, name, f"{psnr:.1f}", sent, f"{render_ms:.2f}", f"{encode_ms:.2f}")
        for scene, results in by_scene.items()
        for name, (psnr, sent, render_ms, encode_ms) in results.items()
    ]
    table("Pictures at 80×24", heads, rows)


def _image_sizes(player: Player, found: Measures) -> str:
    """List the sizes of the moving images sent, from their PNG headers, with the share of each."""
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
    fps, memory = play_hall(Size(240, 67), "--picture=pixels")
    table("`pixels` in a 240×67 window", ("fps", "MB"), [(f"{fps:.1f}", f"{memory:.0f}")])

"""The tables of frame time and bytes, and the ratios to the peers."""

from pathlib import Path
from statistics import mean, median

import numpy as np

from benchmarks.answerer import played
from benchmarks.frames import bytes_at_good_enough, race
from benchmarks.measures import RATIOS, table
from benchmarks.pictures import picture_costs
from benchmarks.scenes import FLAT_SCENES, SCENES
from termcast.render.frame import Size

SIZES = [Size(80, 24), Size(160, 48), Size(240, 67)]


def peers(folder: Path) -> None:
    rows, ratio_rows = [], []
    for scene, size in ((scene, size) for scene in FLAT_SCENES for size in SIZES):
        times, sizes = race(scene, size)
        ms = {name: 1000 * median(each) for name, each in times.items()}
        sent = {name: mean(each) for name, each in sizes.items()}
        slowest = f"{1000 * np.percentile(times['termcast'], 99):.2f}"
        kilobytes = (f"{sent[name] / 1000:.1f}" for name in ("termcast", "gambaterm", "batgrl"))
        rows.append(
            [
                scene,
                "{}×{}".format(*size),
                *(f"{each:.2f}" for each in ms.values()),
                slowest,
                *kilobytes,
            ]
        )
        if size == Size(160, 48):
            ratios = {
                "budgeted_cpu_vs_exact": ms["budgeted"] / ms["termcast"],
                "cpu_vs_batgrl": ms["termcast"] / ms["batgrl"],
                "cpu_vs_terminal_dungeon": ms["termcast"] / ms["terminal_dungeon"],
                "exact_bytes_vs_gambaterm": sent["termcast"] / sent["gambaterm"],
                "bytes_at_35db_vs_batgrl": bytes_at_good_enough(scene, size)[0] / sent["batgrl"],
            }
            ratio_rows.append([scene, *(f"{ratio:.3f}" for ratio in ratios.values())])
            RATIOS.update(
                {key: max(round(ratio, 3), RATIOS.get(key, 0)) for key, ratio in ratios.items()}
            )
    heads = [
        "termcast ms",
        "At the hotel's budget",
        "batgrl ms",
        "terminal_dungeon ms",
        "termcast p99 ms",
        "termcast kB",
        "gambaterm kB",
        "batgrl kB",
    ]
    table("Beside the peers", ["Scene", "Cells", *heads], rows)
    table("Ratios at 160×48", ["Scene", *(f"`{key}`" for key in RATIOS)], ratio_rows)
    _heights()
    picture_costs(folder)


def _heights() -> None:
    rows = []
    for size in SIZES:
        flat, zoned = (
            1000 * median(race(scene, size, peers=False).times["termcast"])
            for scene in ("hall", "stairs")
        )
        rows.append(["{}×{}".format(*size), f"{flat:.2f}", f"{zoned:.2f}", f"{zoned / flat:.2f}"])
        if size == Size(160, 48):
            RATIOS["zones_cpu_vs_flat"] = round(zoned / flat, 3)
    table("With heights", ["Cells", "hall ms", "stairs ms", "Ratio"], rows)


def sizes(_: Path) -> None:
    rows = []
    for size in (Size(110, 40), Size(400, 110)):
        times = [race(scene, size, peers=False).times["termcast"] for scene in SCENES]
        figures = (
            f"{1000 * median(each):.2f} / {1000 * np.percentile(each, 99):.2f}" for each in times
        )
        rows.append(["{}×{}".format(*size), *figures, f"{played(size)[0]:.1f}"])
    heads = ["Cells", *(f"{scene} ms, median / p99" for scene in SCENES), "fps, played on a pty"]
    table("Ten times the cells", heads, rows)

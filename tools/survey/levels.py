"""Validates generated levels in bulk, and draws what a player first sees of them."""

from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time

from PIL import Image

import termcast
from termcast.generate import generate
from termcast.level.options import ValidationOptions
from termcast.level.validate import Report, check

_DEEPEST = 16
_VIEWS_ACROSS, _GUTTER = 3, 4


def validated(seed: int, depth: int, text: str = "") -> Report:
    """Return the validator's report on a generated level."""
    return check(Path(f"{seed}-{depth}.cub"), ValidationOptions(), text or generate(seed, depth))


def survey_validity(seeds: range) -> None:
    """Print how many levels have a diagnostic, taking the seeds at depths 1 to 16 by turns."""
    times = []
    faults = 0
    for seed in seeds:
        depth = 1 + seed % _DEEPEST
        start = process_time()
        text = generate(seed, depth)
        times.append(1000 * (process_time() - start))
        if diagnostics := validated(seed, depth, text).diagnostics:
            faults += 1
            print(f"  seed {seed}, depth {depth}: {diagnostics[0].message}", flush=True)
    print(
        f"{faults} of {len(times)} levels have a diagnostic. Each took "
        f"{median(times):.0f} ms of CPU time at the median, and {max(times):.0f} ms at worst."
    )


def draw_openings(seeds: range, picture: Path) -> None:
    """Draw the first frame of each seed's level at 80×24, at depths 1 to 3 by turns."""
    views = []
    with TemporaryDirectory() as folder:
        for seed in seeds:
            path = Path(folder, f"{seed}.cub")
            path.write_text(generate(seed, 1 + seed % 3), encoding="utf-8")
            views.append(termcast.load(path).frame(80, 24).image(6))
    width, height = (side + _GUTTER for side in views[0].size)
    sheet = Image.new("RGB", (width * _VIEWS_ACROSS, height * -(-len(views) // _VIEWS_ACROSS)))
    for number, view in enumerate(views):
        row, column = divmod(number, _VIEWS_ACROSS)
        sheet.paste(view, (column * width, row * height))
    sheet.save(picture)

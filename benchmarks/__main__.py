"""Prints each part's tables, and then a line of JSON with the ratios to the peers.

python -m benchmarks [PART...]
"""

import json
import platform
import sys
from collections.abc import Callable
from compileall import compile_dir
from pathlib import Path

import numpy as np

from benchmarks.compression import compression
from benchmarks.crowds import crowds
from benchmarks.links import links
from benchmarks.measures import RATIOS
from benchmarks.passes import passes
from benchmarks.pictures import pictures
from benchmarks.ratios import peers, sizes
from benchmarks.scaling import frame_growth, ticks, validation
from benchmarks.sixel import sixel
from benchmarks.soak import soak
from benchmarks.visitors import visitors
from termcast.shipped import ROOT

PARTS: list[Callable[[Path], None]] = [
    peers,
    passes,
    pictures,
    sixel,
    sizes,
    frame_growth,
    ticks,
    validation,
    links,
    crowds,
    visitors,
    compression,
]

if __name__ == "__main__":
    by_name = {part.__name__: part for part in [*PARTS, soak]}
    if not by_name.keys() >= set(sys.argv[1:]):
        sys.exit(f"the parts are {', '.join(by_name)}")
    compile_dir(ROOT / "termcast", quiet=1)  # as pip does, or each start would be timed compiling
    folder = ROOT / "build" / "bench"
    folder.mkdir(parents=True, exist_ok=True)
    print(f"{platform.machine()}, Python {platform.python_version()}, numpy {np.__version__}")
    for part in [by_name[name] for name in sys.argv[1:]] or PARTS:
        part(folder)
    print(f"\n{json.dumps({key: round(ratio, 3) for key, ratio in RATIOS.items()})}")

"""Ways of measuring and printing that the benchmarks share."""

import os
import subprocess
import sys
from collections.abc import Sequence
from math import inf, log10, nan
from pathlib import Path
from statistics import mean
from time import perf_counter
from typing import NamedTuple

import numpy as np

from termcast.render.pixels import Pixels, unpack
from termcast.serve.ssh.tuning import QuickZlib

TERMCAST = [sys.executable, "-m", "termcast"]
RATIOS: dict[str, float] = {}  # for the last line of the output


class MeanBytes(NamedTuple):
    """The size of a frame as it is written, and as the server's zlib sends it."""

    raw: float
    zlib: float

    def __str__(self) -> str:
        return f"{self.raw / 1000:.1f} / {self.zlib / 1000:.1f}"

    def ratios(self, key: str, other: "MeanBytes") -> dict[str, float]:
        """Return both ratios to `other`, under `key` and `key_zlib`."""
        return {key: self.raw / other.raw, f"{key}_zlib": self.zlib / other.zlib}


def mean_bytes(outputs: Sequence[bytes]) -> MeanBytes:
    """Measure frames that are sent one after another down one connection."""
    stream = QuickZlib()
    packed = [len(stream.compress(output)) if output else 0 for output in outputs]
    return MeanBytes(mean(map(len, outputs)), mean(packed))


def squared_error(shown: Pixels, exact: Pixels) -> float:
    return float(np.mean((unpack(shown).astype(np.float32) - unpack(exact)) ** 2))


def decibels(error: float) -> float:
    """Convert a mean squared error to a PSNR."""
    return 10 * log10(255**2 / error) if error else inf


def quality_text(psnr: float) -> str:
    return "exact" if psnr == inf else f"{psnr:.1f}"


def run_timed(*arguments: str | Path, status: int = 0) -> tuple[float, float]:
    """Run termcast three times, and return the best run's seconds and peak megabytes.

    Raises RuntimeError unless it ends with that status and says nothing on stderr.
    """
    # A child's peak memory starts at its parent's, so a small process stands between.
    code = (
        "import os, sys; child = os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ);"
        "_, status, usage = os.wait4(child, 0); print(usage.ru_maxrss, file=sys.stderr);"
        "sys.exit(os.waitstatus_to_exitcode(status))"
    )
    runs = []
    for _ in range(3):
        start = perf_counter()
        done = subprocess.run(
            [sys.executable, "-Sc", code, *TERMCAST, *arguments], capture_output=True
        )
        seconds = perf_counter() - start
        # A traceback ends with status 1, as an invalid map does, so the status is not enough.
        if done.returncode != status or not done.stderr.strip().isdigit():
            raise RuntimeError(
                f"termcast ended with status {done.returncode}, where {status} and no complaint "
                f"were expected:\n{done.stderr.decode(errors='replace')}"
            )
        runs.append((seconds, int(done.stderr) / 1024))
    return min(runs)


def megabytes(pid: int, field: str = "VmRSS") -> float:
    """Read a process's memory: VmRSS for the present size, or VmHWM for the peak."""
    if sys.platform != "linux":  # only Linux tells the peak of another process
        return nan
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.partition(f"{field}:")[2].split()[0]) / 1024


def cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def table(title: str, heads: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    """Print a table in Markdown, ready for the docs."""
    print(f"\n### {title}\n\n| {' | '.join(heads)} |\n|{'---|' * len(heads)}")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)

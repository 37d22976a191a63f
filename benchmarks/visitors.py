"""What a server of the whole game holds, and how evenly: each visitor plays a level alone."""

import asyncio
import os
import random
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import count, cycle, pairwise
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory
from time import monotonic, process_time

import numpy as np
import psutil

from benchmarks import visitor
from benchmarks.crowds import spread
from benchmarks.hosting import OTHER_CORES, behind, memory_of, serving_title_screen
from benchmarks.link_simulator import LINKS
from benchmarks.measures import cpu_seconds, table
from benchmarks.visitor import Visitor
from termcast.serve.storage.boards import Boards
from termcast.serve.storage.database import Database

_ALL_CORES = OTHER_CORES | {0}
_CROWDS = 14, 16, 20
_WANTED_FPS = 30
_SECONDS = 15
_STEADY, _COMING_AND_GOING = 10, 2
_GAPS_SECONDS = 45
_SPREAD_WORKERS = 4
_IDLERS = 16
_BOARD_ENTRIES = 100_000

_numbers = count()


@asynccontextmanager
async def _crowd(
    folder: Path, port: int, size: int, way: bytes = visitor.DROWNED_SPIRE
) -> AsyncIterator[list[Visitor]]:
    """Bring so many visitors in, each over a hotel link of their own, and let them settle."""
    async with behind(LINKS["hotel"], port) as entrance:
        crowd = [Visitor(folder, next(_numbers)) for _ in range(size)]
        try:
            await asyncio.gather(*(each.arrive(entrance, way) for each in crowd))
            await asyncio.sleep(5)
            yield crowd
        finally:
            await asyncio.gather(*(each.vanish() for each in crowd))


async def _watch(
    hub: psutil.Process, crowd: list[Visitor], seconds: float
) -> tuple[list[float], list[float]]:
    """Return each visitor's frames a second, and the load of the hub and of each worker."""

    def cpu_used() -> list[float]:
        with_loaders = ([worker, *worker.children()] for worker in hub.children())
        return [sum(cpu_seconds(each.pid) for each in group) for group in ([hub], *with_loaders)]

    frames = [each.frames for each in crowd]
    cpu = cpu_used()
    start = monotonic()
    await asyncio.sleep(seconds)
    took = monotonic() - start
    rates = [(each.frames - old) / took for each, old in zip(crowd, frames, strict=True)]
    loads = [(new - old) / took for new, old in zip(cpu_used(), cpu, strict=True)]
    return rates, loads


async def _one_core(folder: Path, size: int) -> list[object]:
    with serving_title_screen(1, {0}) as (hub, port):
        await asyncio.sleep(1)
        empty = memory_of(hub)
        async with _crowd(folder, port, size) as crowd:
            rates, loads = await _watch(hub, crowd, _SECONDS)
            each = (memory_of(hub) - empty) / size
    if not min(rates):
        raise RuntimeError("a visitor is not playing")
    frame_ms = 1000 * sum(loads) / sum(rates)
    return [
        size,
        spread(rates),
        f"{sum(loads):.0%}",
        f"{frame_ms:.2f}",
        f"{empty:.0f}",
        f"{each:.1f}",
    ]


async def _come_and_go(folder: Path, port: int, visits: list[int]) -> None:
    """Join, load or generate a level, play for a second, and quit, which saves. For ever."""
    async with behind(LINKS["hotel"], port) as entrance:
        for way in cycle([visitor.ENDLESS, visitor.HOLLOW_KING, visitor.DROWNED_SPIRE]):
            one = Visitor(folder, next(_numbers))
            try:
                await one.arrive(entrance, way)
                await one.see_frames(_WANTED_FPS)
                await one.quit()
            finally:
                await one.vanish()
            visits.append(1)


async def _with_others_joining(
    folder: Path, workers: int, cores: set[int], seconds: float
) -> tuple[list[float], list[float], int]:
    """Return the gaps between steady players' frames, each process's load, and others' visits."""
    visits: list[int] = []
    with serving_title_screen(workers, cores) as (hub, port):
        async with _crowd(folder, port, _STEADY if workers == 1 else 2 * workers) as crowd:
            others = [
                asyncio.create_task(_come_and_go(folder, port, visits))
                for _ in range(_COMING_AND_GOING)
            ]
            start = monotonic()
            _, loads = await _watch(hub, crowd, seconds)
            times = [
                [*(at for at in each.frame_times if at > start), monotonic()] for each in crowd
            ]
            for task in others:
                task.cancel()
            await asyncio.wait(others)
    gaps = [later - earlier for own in times for earlier, later in pairwise([start, *own])]
    return gaps, loads, len(visits)


async def _idle_load(folder: Path) -> float:
    """Return the share of a core that one visitor takes at the title screen."""
    with serving_title_screen(1, {0}) as (hub, port):
        async with _crowd(folder, port, _IDLERS, visitor.NOWHERE) as crowd:
            return sum((await _watch(hub, crowd, 10))[1]) / _IDLERS


def _board_seconds() -> float:
    """Time all that opening one full board reads, for the visitor who is last on it."""
    with TemporaryDirectory() as folder:
        database = Database(Path(folder), 2**40)
        boards = Boards(database)
        with database.transaction():
            for number in range(_BOARD_ENTRIES):
                boards.set_name(f"key {number}", f"name {number}")
                boards.add("board", f"key {number}", random.randrange(10**5))
            boards.set_name("last", "last")
            boards.add("board", "last", 10**6)
        database.close()  # so that nothing is cached
        start = process_time()
        entry = boards.entry_of("board", "last")
        assert entry and boards.top("board")
        assert boards.place_of("board", entry) == boards.size_of("board") == _BOARD_ENTRIES + 1
        took = process_time() - start
        database.close()
    return took


def visitors(folder: Path) -> None:
    os.sched_setaffinity(0, OTHER_CORES)
    try:
        _report_capacity(folder)
        _report_gaps(folder)
        rows = [
            ["CPU of a visitor idle at a menu", f"{asyncio.run(_idle_load(folder)):.2%} of a core"],
            [f"CPU to open a board of {_BOARD_ENTRIES:,}", f"{1000 * _board_seconds():.0f} ms"],
        ]
        table("Other costs", ("What", "Cost"), rows)
    finally:
        os.sched_setaffinity(0, _ALL_CORES)


def _report_capacity(folder: Path) -> None:
    rows = [asyncio.run(_one_core(folder, size)) for size in _CROWDS]
    heads = "Visitors", "fps each", "CPU", "CPU ms a frame", "MB when empty", "MB a visitor"
    table("Each alone in The Harbour at 80×24, on one core, over hotel links", heads, rows)

    _, loads, visits = asyncio.run(_with_others_joining(folder, _SPREAD_WORKERS, _ALL_CORES, 20))
    hub_share, *shares = (load / sum(loads) for load in loads)
    table(
        f"Shares of all CPU time, with {2 * _SPREAD_WORKERS} playing and {visits} short visits",
        ("Hub", *(f"Worker {number + 1}" for number in range(_SPREAD_WORKERS))),
        [[f"{share:.1%}" for share in (hub_share, *shares)]],
    )
    # The hub is one process, so by Amdahl's law its share bounds what more cores can add.
    on_one = 1000 / (_WANTED_FPS * mean(float(str(row[3])) for row in rows))
    estimates = [int(on_one / (hub_share + (1 - hub_share) / cores)) for cores in (1, 4, 8)]
    table(f"An estimate of the players at {_WANTED_FPS} fps", ("1 core", "4", "8"), [estimates])


def _report_gaps(folder: Path) -> None:
    gaps, _, visits = asyncio.run(_with_others_joining(folder, 1, {0}, _GAPS_SECONDS))
    within = mean(gap <= 0.1 for gap in gaps)
    percentiles = (f"{1000 * gap:.0f}" for gap in np.percentile(gaps, [50, 99, 99.9, 100]))
    table(
        f"Gaps between frames for {_STEADY} on one core, as {visits} others join, load and save",
        ("Frames", "Within 100 ms", "Median ms", "99% ms", "99.9% ms", "Longest ms"),
        [[len(gaps), f"{within:.2%}", *percentiles]],
    )

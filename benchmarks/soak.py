"""Whether a server's memory stays level while visitors come and go."""

import asyncio
import random
import signal
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from benchmarks import visitor
from benchmarks.hosting import OTHER_CORES, memory_of, serving_title_screen
from benchmarks.measures import table
from benchmarks.visitor import Visitor

_VISITS = 2000
_READINGS = 8
_AT_ONCE = 4
_GAMES = visitor.HOLLOW_KING, visitor.DROWNED_SPIRE, visitor.ENDLESS, visitor.DEATHMATCH
_MENUS = visitor.LEADERBOARDS, visitor.NOWHERE


async def _visit(keys: Path, port: int, number: int) -> None:
    """Come with a new key, do one thing briefly, and quit, vanish or freeze."""
    one = Visitor(keys, number)
    way = random.choice(_GAMES + _MENUS)
    await one.arrive(port, way)
    if way in _GAMES:
        await one.see_frames(5)
        for _ in range(random.choice((0, 2))):  # on to `pixels`
            one.type(b"v")
            await one.see_frames(2)
    way_out = random.choice(["quit", "vanish", "freeze"])
    if way_out == "quit":
        await one.quit()
    elif way_out == "freeze":
        one.process.send_signal(signal.SIGSTOP)
        await asyncio.sleep(0.3)
    await one.vanish()


async def _churn(keys: Path, hub: psutil.Process, port: int) -> list[list[object]]:
    async def visit_each(numbers: Iterator[int]) -> None:
        for number in numbers:
            await _visit(keys, port, number)

    rows: list[list[object]] = []
    step = _VISITS // _READINGS
    for first in range(0, _VISITS, step):
        numbers = iter(range(first, first + step))
        await asyncio.gather(*(visit_each(numbers) for _ in range(_AT_ONCE)))
        await asyncio.sleep(4)  # for the last connections to be collected
        rows.append([first + step, f"{memory_of(hub):.0f}"])
    return rows


def soak(folder: Path) -> None:
    with (
        TemporaryDirectory() as keys,
        serving_title_screen(2, OTHER_CORES | {0}) as (hub, port),
    ):
        rows = asyncio.run(_churn(Path(keys), hub, port))
    table("The memory of a hub and two workers, as visitors come and go", ("Visits", "MB"), rows)

"""How many players one core can serve in one shared game."""

import asyncio
import os
from contextlib import nullcontext
from pathlib import Path
from statistics import mean
from time import monotonic
from typing import NamedTuple

from benchmarks.hosting import OTHER_CORES, Client, Server, behind, serving, ticks_and_quality
from benchmarks.link_simulator import LINKS
from benchmarks.measures import cpu_seconds, megabytes, quality_text, table
from termcast.render.frame import Size
from termcast.shipped import ROOT

_COUNTS = {"loopback": (8, 12, 16, 32), "hotel": (8, 12, 16)}
_PIT = ROOT / "maps" / "pit.cub"
_SMALL, _LARGE = Size(80, 24), Size(250, 80)


class _Crowd(NamedTuple):
    fps: list[float]  # for each player
    others: list[object]


async def _measure(server: Server, port: int, sizes: list[Size]) -> _Crowd:
    clients = [Client(size) for size in sizes]
    tasks = []
    for number, client in enumerate(clients):
        tasks.append(asyncio.create_task(client.play(port, f"p{number}")))
        await asyncio.sleep(0.15)
    await asyncio.sleep(8)
    ticks_and_quality(server)
    before = [client.frames for client in clients]
    cpu = cpu_seconds(server.pid)
    start = monotonic()
    await asyncio.sleep(15)
    took = monotonic() - start
    ticks, psnr = ticks_and_quality(server)
    rates = [(client.frames - old) / took for client, old in zip(clients, before, strict=True)]
    load = (cpu_seconds(server.pid) - cpu) / took
    for client in clients:
        client.process.kill()
    await asyncio.gather(*tasks)
    memory = megabytes(server.pid, "VmHWM")
    return _Crowd(
        rates, [quality_text(psnr), f"{ticks / took:.1f}", f"{load:.0%}", f"{memory:.0f}"]
    )


def _crowd(folder: Path, link: str, sizes: list[Size], path: Path = _PIT) -> _Crowd:
    async def measure(server: Server, port: int) -> _Crowd:
        async with behind(LINKS[link], port) if link in LINKS else nullcontext(port) as entrance:
            return await _measure(server, entrance, sizes)

    with serving(folder, str(path), "--deathmatch", "--frag-limit=0") as (server, port):
        return asyncio.run(measure(server, port))


def _flat_pit(folder: Path) -> Path:
    """Write the map again without its heights, to show what they cost."""
    lines = _PIT.read_text().partition("\nZONES")[0].splitlines()
    path = folder / "flat_pit.cub"
    path.write_text("".join(f"{line}\n" for line in lines if not line.startswith("ZONE_")))
    return path


def spread(rates: list[float]) -> str:
    return f"{mean(rates):.0f} ({min(rates):.0f} to {max(rates):.0f})"


def crowds(folder: Path) -> None:
    rows = []
    os.sched_setaffinity(0, OTHER_CORES)
    for link, count in ((link, count) for link, counts in _COUNTS.items() for count in counts):
        fps, others = _crowd(folder, link, [_SMALL] * count)
        rows.append([link, count, spread(fps), *others])
    fps, others = _crowd(folder, "hotel", [_SMALL] * 16, _flat_pit(folder))
    rows.append(["hotel, with no heights", 16, spread(fps), *others])
    mixed = _crowd(folder, "loopback", [_SMALL] * 2 + [_LARGE] * 14).fps
    os.sched_setaffinity(0, OTHER_CORES | {0})
    heads = "Link", "Players", "fps each", "PSNR dB", "Ticks a second", "CPU", "MB"
    table("A deathmatch on one core, with every window 80×24", heads, rows)
    rows = [["2 at 80×24", spread(mixed[:2])], ["14 at 250×80", spread(mixed[2:])]]
    table("Small windows beside large ones, on loopback", ("Players", "fps each"), rows)

"""How many players one core can serve."""

import asyncio
import os
from contextlib import nullcontext
from pathlib import Path
from time import monotonic

from benchmarks.hosting import OTHER_CORES, Client, Server, behind, serving, ticks_and_quality
from benchmarks.link_simulator import LINKS
from benchmarks.measures import cpu_seconds, megabytes, quality_text, table

_COUNTS = {"loopback": (8, 12, 16, 20, 32), "hotel": (8, 12, 16, 20)}


async def _measure(server: Server, port: int, count: int) -> list[object]:
    clients, tasks = [Client() for _ in range(count)], []
    for number, client in enumerate(clients):
        tasks.append(asyncio.create_task(client.play(port, f"p{number}")))
        await asyncio.sleep(0.15)
    await asyncio.sleep(5)
    ticks_and_quality(server)
    before, cpu, start = [client.frames for client in clients], cpu_seconds(server.pid), monotonic()
    await asyncio.sleep(15)
    took, (ticks, psnr) = monotonic() - start, ticks_and_quality(server)
    rates = [(client.frames - old) / took for client, old in zip(clients, before, strict=True)]
    load = (cpu_seconds(server.pid) - cpu) / took
    for client in clients:
        client.process.kill()
    await asyncio.gather(*tasks)
    return [
        f"{min(rates):.0f} to {max(rates):.0f}",
        quality_text(psnr),
        f"{ticks / took:.1f}",
        f"{load:.0%}",
        f"{megabytes(server.pid, 'VmHWM'):.0f}",
    ]


async def _crowd(server: Server, port: int, link: str, count: int) -> list[object]:
    async with behind(LINKS[link], port) if link in LINKS else nullcontext(port) as entrance:
        return [link, count, *await _measure(server, entrance, count)]


def crowds(folder: Path) -> None:
    rows = []
    os.sched_setaffinity(0, OTHER_CORES)
    for link, count in ((link, count) for link, counts in _COUNTS.items() for count in counts):
        with serving(folder, "--deathmatch") as (server, port):
            rows.append(asyncio.run(_crowd(server, port, link, count)))
    os.sched_setaffinity(0, OTHER_CORES | {0})
    heads = "Link", "Players", "fps each", "PSNR dB", "Ticks a second", "CPU", "MB"
    table("A deathmatch on one core, with every window 80×24", heads, rows)

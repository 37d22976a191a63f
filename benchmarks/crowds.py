"""How many players one core can serve."""

import asyncio
import os
from pathlib import Path
from time import monotonic

from benchmarks.hosting import OTHER_CORES, Client, Server, serving, ticks_of
from benchmarks.measures import cpu_seconds, megabytes, table


async def _crowd(server: Server, port: int, count: int) -> list[object]:
    os.sched_setaffinity(0, OTHER_CORES)
    clients, tasks = [Client() for _ in range(count)], []
    for number, client in enumerate(clients):
        tasks.append(asyncio.create_task(client.play(port, f"p{number}")))
        await asyncio.sleep(0.15)
    await asyncio.sleep(5)
    frames = [client.frames for client in clients]
    ticks, cpu, start = ticks_of(server), cpu_seconds(server.pid), monotonic()
    await asyncio.sleep(15)
    took = monotonic() - start
    rates = [
        (client.frames - before) / took for client, before in zip(clients, frames, strict=True)
    ]
    load, clock = (cpu_seconds(server.pid) - cpu) / took, (ticks_of(server) - ticks) / took
    for client in clients:
        client.process.kill()
    await asyncio.gather(*tasks)
    os.sched_setaffinity(0, OTHER_CORES | {0})
    return [
        count,
        f"{min(rates):.0f} to {max(rates):.0f}",
        f"{clock:.1f}",
        f"{load:.0%}",
        f"{megabytes(server.pid, 'VmHWM'):.0f}",
    ]


def crowds(folder: Path) -> None:
    rows = []
    for count in (16, 18, 19, 20, 22, 24, 32):
        with serving(folder, "--deathmatch") as (server, port):
            rows.append(asyncio.run(_crowd(server, port, count)))
    table(
        "A deathmatch on one core, at 80×24",
        ("Players", "fps each", "Ticks a second", "CPU", "MB"),
        rows,
    )

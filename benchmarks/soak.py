"""Whether a server's memory stays level while players come and go."""

import asyncio
import random
import signal
from contextlib import suppress
from pathlib import Path
from time import monotonic

from benchmarks.hosting import Client, Server, serving, ticks_and_quality
from benchmarks.measures import cpu_seconds, megabytes, table


async def _churn(server: Server, port: int, minutes: int) -> list[list[object]]:
    visits, end = 0, monotonic() + 60 * minutes

    async def regular(name: str) -> None:
        nonlocal visits
        while monotonic() < end:
            client = Client()
            task = asyncio.create_task(client.play(port, name))
            await asyncio.sleep(1)
            for _ in range(random.choice((0, 2))):  # on to `pixels`
                client.type(b"v")
                await asyncio.sleep(0.2)
            await asyncio.sleep(random.uniform(0, 5))
            way_out, visits = random.choice(["quit", "killed", "frozen"]), visits + 1
            if way_out == "quit":
                client.type(b"\x03")
            elif way_out == "frozen":
                with suppress(ProcessLookupError):
                    client.process.send_signal(signal.SIGSTOP)
            await asyncio.sleep(1)
            with suppress(ProcessLookupError):
                client.process.kill()
            await task

    regulars, rows = asyncio.gather(*(regular(f"p{number}") for number in range(12))), []
    for minute in range(1, minutes + 1):
        await asyncio.sleep(60)
        ticks_and_quality(server)  # which also reads its log, so that the pipe never fills
        rows.append([minute, visits, f"{megabytes(server.pid):.0f}"])
    await regulars
    before = cpu_seconds(server.pid)
    await asyncio.sleep(5)
    rows.append(
        [
            "then empty for 5 s",
            f"{cpu_seconds(server.pid) - before:.2f} s of CPU",
            f"{megabytes(server.pid):.0f}",
        ]
    )
    return [list(row) for row in rows]


def soak(folder: Path) -> None:
    with serving(folder, "--deathmatch", "--max-players=8", "--time-limit=0.4") as (server, port):
        table(
            "Joins, leaves, cut connections, watchers and changes of map",
            ("Minute", "Visits", "MB"),
            asyncio.run(_churn(server, port, 10)),
        )

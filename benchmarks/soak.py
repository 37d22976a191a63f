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
            await asyncio.sleep(random.uniform(1, 6))
            way_out, visits = random.choice(["quit", "killed", "frozen"]), visits + 1
            if way_out == "quit" and client.process.stdin:
                client.process.stdin.write(b"\x03")
            elif way_out == "frozen":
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
    with serving(folder, "--deathmatch") as (server, port):
        table(
            "Joins, leaves and cut connections",
            ("Minute", "Visits", "MB"),
            asyncio.run(_churn(server, port, 10)),
        )

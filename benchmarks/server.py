"""A real server on one core, and real ssh clients on loopback that answer like terminals."""

import asyncio
import os
import random
import re
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from time import monotonic

import termcast
from benchmarks.answerer import Answerer
from benchmarks.links import SIZE, Witness, linkprobe, view_of
from benchmarks.measures import cpu_seconds, megabytes, table
from benchmarks.scene import HALL

_OTHER_CORES = os.sched_getaffinity(0) - {0} or {0}  # the server has core 0 to itself
_SERVER = """
import os, signal, sys
from termcast.cli import main
from termcast.game.party import Party
import termcast.serve.server

ticks, tick = [0], Party.tick
Party.tick = lambda *arguments: ticks.__setitem__(0, ticks[0] + 1) or tick(*arguments)
signal.signal(signal.SIGUSR1, lambda *_: print("ticks", ticks[0], flush=True))
if os.environ.get("NO_ZLIB"):
    termcast.serve.server.Greeting = lambda *_: None
os.sched_setaffinity(0, {0})
main()
"""


@contextmanager
def _serving(
    folder: Path, *flags: str, **env: str
) -> Iterator[tuple["subprocess.Popen[str]", int]]:
    command = [sys.executable, "-c", _SERVER, "--serve=0", "--public", "--max-players=64", *flags]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        text=True,
        env=os.environ | env | {"XDG_DATA_HOME": str(folder)},
    ) as server:
        try:
            yield server, int(_read(server, r"ssh -p (\d+)"))
        finally:
            server.terminate()
            server.communicate()


def _read(server: "subprocess.Popen[str]", pattern: str) -> str:
    assert server.stdout
    return next(found[1] for line in server.stdout if (found := re.search(pattern, line)))


def _ticks(server: "subprocess.Popen[str]") -> int:
    server.send_signal(signal.SIGUSR1)
    return int(_read(server, r"^ticks (\d+)"))


def _ssh(port: int, name: str) -> list[str]:
    options = (
        "StrictHostKeyChecking=no",
        "UserKnownHostsFile=/dev/null",
        "LogLevel=QUIET",
        "PubkeyAuthentication=no",
    )
    return [
        "ssh",
        "-tt",
        "-F/dev/null",
        *(f"-o{option}" for option in options),
        f"-p{port}",
        f"{name}@127.0.0.1",
    ]


class _Client(Answerer):
    """At 80×24, over ssh."""

    async def play(self, port: int, name: str) -> None:
        pipe, env = subprocess.PIPE, os.environ | {"TERM": "xterm-direct"}
        self.process = await asyncio.create_subprocess_exec(
            *_ssh(port, name), stdin=pipe, stdout=pipe, env=env
        )
        os.sched_setaffinity(self.process.pid, _OTHER_CORES)
        keys, screen = self.process.stdin, self.process.stdout
        assert keys and screen
        while data := await screen.read(1 << 18):
            keys.write(self.answer(data))
        await self.process.wait()


async def _crowd(server: "subprocess.Popen[str]", port: int, count: int) -> list[object]:
    os.sched_setaffinity(0, _OTHER_CORES)
    clients, tasks = [_Client() for _ in range(count)], []
    for number, client in enumerate(clients):
        tasks.append(asyncio.create_task(client.play(port, f"p{number}")))
        await asyncio.sleep(0.15)
    await asyncio.sleep(5)
    frames, ticks, cpu, start = (
        [c.frames for c in clients],
        _ticks(server),
        cpu_seconds(server.pid),
        monotonic(),
    )
    await asyncio.sleep(15)
    took = monotonic() - start
    rates = [
        (client.frames - before) / took for client, before in zip(clients, frames, strict=True)
    ]
    load, clock = (cpu_seconds(server.pid) - cpu) / took, (_ticks(server) - ticks) / took
    for client in clients:
        client.process.kill()
    await asyncio.gather(*tasks)
    os.sched_setaffinity(0, _OTHER_CORES | {0})
    return [
        count,
        f"{min(rates):.0f} to {max(rates):.0f}",
        f"{clock:.1f}",
        f"{load:.0%}",
        f"{megabytes(server.pid, 'VmHWM'):.0f}",
    ]


def crowds(folder: Path) -> None:
    rows = []
    for count in (16, 18, 20, 24, 32):
        with _serving(folder, "--deathmatch") as (server, port):
            rows.append(asyncio.run(_crowd(server, port, count)))
    table(
        "A deathmatch on one core, at 80×24",
        ("Players", "fps each", "Ticks a second", "CPU", "MB"),
        rows,
    )


async def _churn(server: "subprocess.Popen[str]", port: int, minutes: int) -> list[list[object]]:
    visits, end = 0, monotonic() + 60 * minutes

    async def regular(name: str) -> None:
        nonlocal visits
        while monotonic() < end:
            client = _Client()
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
        _ticks(server)  # which also reads its log, so that the pipe never fills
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
    with _serving(folder, "--deathmatch") as (server, port):
        table(
            "Joins, leaves and cut connections",
            ("Minute", "Visits", "MB"),
            asyncio.run(_churn(server, port, 10)),
        )


async def _throttle(port: int, listening: "list[int]", ready: threading.Event) -> None:
    """The hotel link, applied to the encrypted stream."""
    megabits, round_trip = linkprobe.LINKS["hotel"]

    async def carry(source: asyncio.StreamReader, sink: asyncio.StreamWriter) -> None:
        loop, free_at = asyncio.get_running_loop(), 0.0
        with suppress(OSError):
            while packet := await source.read(linkprobe.PACKET):
                free_at = max(free_at, loop.time()) + len(packet) / (megabits * 125_000)
                loop.call_at(free_at + round_trip / 2000, sink.write, packet)
        await asyncio.sleep(1)
        sink.close()

    async def relay(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(carry(reader, far_writer), carry(far_reader, writer))
        done.set()

    done = asyncio.Event()
    async with await asyncio.start_server(relay, "127.0.0.1", 0) as proxy:
        listening.append(proxy.sockets[0].getsockname()[1])
        ready.set()
        await done.wait()


def compression(folder: Path) -> None:
    game = termcast.load(HALL)
    every_angle = [view_of(game.run("1 turn=0.25")) for _ in range(1440)]
    rows = []
    for name, env in (("none", {"NO_ZLIB": "1"}), ("zlib", {})):
        with _serving(folder, str(HALL), **env) as (_, port):
            listening: list[int] = []
            ready = threading.Event()
            threading.Thread(
                target=asyncio.run, args=(_throttle(port, listening, ready),), daemon=True
            ).start()
            ready.wait()
            player = Witness(_ssh(listening[0], "p"), "lan", "modern", SIZE)
            player.wait(10, lambda player=player: "Health" in player.screen.text())
            player.wait(6)  # for the welcome to go
            found = linkprobe.measure(player)
        rows.append(
            [
                name,
                found["fps"],
                found["kb_per_frame"],
                found["lag_ms_median"],
                f"{player.quality(every_angle):.1f}",
            ]
        )
    table(
        "`--serve` over the hotel link, at 120×40",
        ("Compression", "fps", "kB a frame, unpacked", "Lag ms", "PSNR dB"),
        rows,
    )

"""A real server on one core, and real ssh clients on loopback that answer like terminals."""

import asyncio
import os
import re
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.answerer import Answerer

Server = subprocess.Popen[str]

OTHER_CORES = os.sched_getaffinity(0) - {0} or {0}  # the server has core 0 to itself
_SERVER = """
import os, signal, sys
from termcast.cli import main
from termcast.game.match import Match
import termcast.serve.server

ticks, tick = [0], Match.tick
Match.tick = lambda *arguments: ticks.__setitem__(0, ticks[0] + 1) or tick(*arguments)
signal.signal(signal.SIGUSR1, lambda *_: print("ticks", ticks[0], flush=True))
if os.environ.get("NO_ZLIB"):
    termcast.serve.server.Greeting = lambda *_: None
os.sched_setaffinity(0, {0})
main()
"""


@contextmanager
def serving(folder: Path, *flags: str, **env: str) -> Iterator[tuple[Server, int]]:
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


def _read(server: Server, pattern: str) -> str:
    assert server.stdout
    return next(found[1] for line in server.stdout if (found := re.search(pattern, line)))


def ticks_of(server: Server) -> int:
    server.send_signal(signal.SIGUSR1)
    return int(_read(server, r"^ticks (\d+)"))


def ssh_command(port: int, name: str) -> list[str]:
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


class Client(Answerer):
    """At 80×24, over ssh."""

    async def play(self, port: int, name: str) -> None:
        pipe, env = subprocess.PIPE, os.environ | {"TERM": "xterm-direct"}
        self.process = await asyncio.create_subprocess_exec(
            *ssh_command(port, name), stdin=pipe, stdout=pipe, env=env
        )
        os.sched_setaffinity(self.process.pid, OTHER_CORES)
        keys, screen = self.process.stdin, self.process.stdout
        assert keys and screen
        while data := await screen.read(1 << 18):
            keys.write(self.answer(data))
        await self.process.wait()

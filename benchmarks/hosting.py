"""A real server on one core, and real ssh clients on loopback that answer like terminals."""

import asyncio
import os
import re
import signal
import subprocess
import termios
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from pathlib import Path

from benchmarks.answerer import Answerer
from benchmarks.instrumented import command_line
from benchmarks.link_simulator import PACKET, Link
from termcast.render.frame import Size

Server = subprocess.Popen[str]

OTHER_CORES = os.sched_getaffinity(0) - {0} or {0}  # the server has core 0 to itself

_USUAL_SIZE = Size(80, 24)


@contextmanager
def serving(
    folder: Path, *flags: str, log: Path = Path(os.devnull), **options: object
) -> Iterator[tuple[Server, int]]:
    """The options are those of `instrumented`."""
    flags = ("--serve=0", "--public", "--max-players=64", *flags)
    with subprocess.Popen(
        command_line(log, *flags, core=0, **options),
        stdout=subprocess.PIPE,
        text=True,
        env=os.environ | {"XDG_DATA_HOME": str(folder)},
    ) as server:
        try:
            yield server, int(_read(server, r"ssh -p (\d+)")[1])
        finally:
            server.terminate()
            server.communicate()


def _read(server: Server, pattern: str) -> re.Match[str]:
    assert server.stdout
    return next(found for line in server.stdout if (found := re.search(pattern, line)))


def ticks_and_quality(server: Server) -> tuple[int, float]:
    """Since the last call. The quality is a PSNR."""
    server.send_signal(signal.SIGUSR1)
    found = _read(server, r"^since last asked: (\d+) ticks, (\S+) dB")
    return int(found[1]), float(found[2])


@asynccontextmanager
async def behind(link: Link, port: int) -> AsyncIterator[int]:
    """A port that leads to `port`. Each connection's encrypted stream has such a link to itself."""

    async def carry(source: asyncio.StreamReader, sink: asyncio.StreamWriter) -> None:
        loop, free_at = asyncio.get_running_loop(), 0.0
        with suppress(OSError):
            while packet := await source.read(PACKET):
                free_at = max(free_at, loop.time()) + len(packet) / link.rate
                loop.call_at(free_at + link.round_trip / 2, _write_if_open, sink, packet)
        await asyncio.sleep(link.round_trip)
        sink.close()

    async def relay(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(carry(reader, far_writer), carry(far_reader, writer))

    async with await asyncio.start_server(relay, "127.0.0.1", 0) as proxy:
        yield proxy.sockets[0].getsockname()[1]
        await asyncio.sleep(0.5)  # for the relays to end


def _write_if_open(sink: asyncio.StreamWriter, packet: bytes) -> None:
    if not sink.is_closing():
        sink.write(packet)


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
    """Over ssh, whose input is a pty, since that is where it finds the window's size."""

    def __init__(self, size: Size = _USUAL_SIZE) -> None:
        self._master, self._slave = os.openpty()
        termios.tcsetwinsize(self._master, (size.rows, size.columns))
        os.set_blocking(self._master, False)

    def type(self, keys: bytes) -> None:
        with suppress(OSError):  # it has been frozen, or has gone
            os.write(self._master, keys)

    async def play(self, port: int, name: str) -> None:
        env = os.environ | {"TERM": "xterm-direct"}
        self.process = await asyncio.create_subprocess_exec(
            *ssh_command(port, name), stdin=self._slave, stdout=subprocess.PIPE, env=env
        )
        os.sched_setaffinity(self.process.pid, OTHER_CORES)
        assert self.process.stdout
        while data := await self.process.stdout.read(1 << 18):
            self.type(self.answer(data))
        await self.process.wait()
        os.close(self._slave)
        os.close(self._master)
        self._master = -1

"""A real server, and real ssh clients on loopback that answer like terminals."""

import asyncio
import os
import re
import signal
import subprocess
import termios
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from benchmarks.answerer import Answerer
from benchmarks.instrumented import command_line
from benchmarks.link_simulator import PACKET, Link
from benchmarks.measures import TERMCAST
from termcast.render.frame import Size

Server = subprocess.Popen[str]

OTHER_CORES = os.sched_getaffinity(0) - {0} or {0}  # the server has core 0 to itself

_USUAL_SIZE = Size(80, 24)


@contextmanager
def serving(
    folder: Path, *flags: str, log: Path = Path(os.devnull), **options: object
) -> Iterator[tuple[Server, int]]:
    """Serve a named game on one core, and give its port. The options are `instrumented`'s."""
    flags = ("--serve=0", "--public", "--max-players=64", *flags)
    with _running(command_line(log, *flags, core=0, **options), folder) as running:
        yield running


@contextmanager
def serving_title_screen(workers: int, cores: set[int]) -> Iterator[tuple[psutil.Process, int]]:
    """Serve the whole game on those cores, with nothing stored yet, and give its port."""
    command = [*TERMCAST, "--serve=0", "--public", f"--workers={workers}", "--max-visitors=64"]
    with TemporaryDirectory() as folder, _running(command, Path(folder)) as (server, port):
        hub = psutil.Process(server.pid)
        for process in (hub, *hub.children(recursive=True)):
            os.sched_setaffinity(process.pid, cores)
        yield hub, port


def memory_of(hub: psutil.Process) -> float:
    """Return the megabytes that a server's processes have allocated, counting shared pages once.

    Libraries' own pages are left out, since their share changes as other programs come and go.
    """
    processes = hub, *hub.children(recursive=True)
    rollups = (Path(f"/proc/{each.pid}/smaps_rollup").read_text() for each in processes)
    return sum(int(text.partition("Pss_Anon:")[2].split()[0]) for text in rollups) / 1024


@contextmanager
def _running(command: list[str], folder: Path) -> Iterator[tuple[Server, int]]:
    env = os.environ | {"XDG_DATA_HOME": str(folder)}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=env) as server:
        try:
            yield server, int(_read(server, r"ssh -p (\d+)")[1])
        finally:
            server.terminate()
            log = server.communicate()[0]
    if "Traceback" in log:
        raise RuntimeError(f"the server failed:\n{log}")


def _read(server: Server, pattern: str) -> re.Match[str]:
    assert server.stdout
    return next(found for line in server.stdout if (found := re.search(pattern, line)))


def ticks_and_quality(server: Server) -> tuple[int, float]:
    """Return the server's ticks since the last call, and the PSNR of its frames."""
    server.send_signal(signal.SIGUSR1)
    found = _read(server, r"^since last asked: (\d+) ticks, (\S+) dB")
    return int(found[1]), float(found[2])


@asynccontextmanager
async def behind(link: Link, port: int) -> AsyncIterator[int]:
    """Open a port that leads to `port`, with such a link for each connection's encrypted stream."""

    async def carry(source: asyncio.StreamReader, sink: asyncio.StreamWriter) -> None:
        loop = asyncio.get_running_loop()
        free_at = 0.0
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


def ssh_command(port: int, name: str, key: Path | None = None) -> list[str]:
    options = (
        "StrictHostKeyChecking=no",
        "UserKnownHostsFile=/dev/null",
        "LogLevel=QUIET",
        "IdentitiesOnly=yes",
        f"IdentityFile={key}" if key else "PubkeyAuthentication=no",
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
    """Plays over ssh, whose input is a pty, since that is where it finds the window's size."""

    def __init__(self, size: Size = _USUAL_SIZE) -> None:
        self._master, self._slave = os.openpty()
        termios.tcsetwinsize(self._master, (size.rows, size.columns))
        os.set_blocking(self._master, False)

    def type(self, keys: bytes) -> None:
        with suppress(OSError):  # it has been frozen, or has gone
            os.write(self._master, keys)

    async def play(self, port: int, name: str, key: Path | None = None) -> None:
        """Run ssh, and answer it until it ends."""
        env = os.environ | {"TERM": "xterm-direct"}
        self.process = await asyncio.create_subprocess_exec(
            *ssh_command(port, name, key), stdin=self._slave, stdout=subprocess.PIPE, env=env
        )
        os.sched_setaffinity(self.process.pid, OTHER_CORES)
        assert self.process.stdout
        while data := await self.process.stdout.read(1 << 18):
            self.type(self.answer(data))
        await self.process.wait()
        os.close(self._slave)
        os.close(self._master)
        self._master = -1

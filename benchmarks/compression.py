"""What zlib gains in picture quality on a slow link."""

import asyncio
import threading
from contextlib import suppress
from pathlib import Path

import termcast
from benchmarks.hosting import serving, ssh_command
from benchmarks.links import SIZE, Witness, linkprobe, view_of
from benchmarks.measures import table
from benchmarks.scene import HALL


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
        with serving(folder, str(HALL), **env) as (_, port):
            listening: list[int] = []
            ready = threading.Event()
            threading.Thread(
                target=asyncio.run, args=(_throttle(port, listening, ready),), daemon=True
            ).start()
            ready.wait()
            player = Witness(ssh_command(listening[0], "p"), "lan", "modern", SIZE)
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

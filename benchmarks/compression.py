"""Measures what zlib gains in picture quality on a slow link."""

import asyncio
from pathlib import Path

import termcast
from benchmarks.hosting import behind, serving, ssh_command
from benchmarks.instrumented import read_log
from benchmarks.link_simulator import LINKS, Measures, Player
from benchmarks.links import SIZE, quality
from benchmarks.measures import quality_text, table
from benchmarks.scenes import HALL


def _play(port: int) -> tuple[Player, Measures]:
    player = Player(ssh_command(port, "p"), LINKS["lan"], "modern", SIZE)
    player.wait(7)  # for the welcome to go
    return player, player.measure()


async def _play_from_a_hotel(port: int) -> tuple[Player, Measures]:
    async with behind(LINKS["hotel"], port) as slow_port:
        return await asyncio.to_thread(_play, slow_port)


def compression(folder: Path) -> None:
    rows = []
    log = folder / "ticks.pickle"
    for name, zlib in (("none", "no"), ("zlib", "yes")):
        with serving(folder, str(HALL), log=log, zlib=zlib) as (_, port):
            player, found = asyncio.run(_play_from_a_hotel(port))
        game = termcast.load(HALL)
        psnr = quality_text(quality(player, found, LINKS["hotel"], game, read_log(log)))
        kilobytes = f"{found.bytes_a_frame / 1000:.1f}"
        rows.append([name, f"{found.fps:.1f}", psnr, kilobytes, found.lag_ms])
    heads = "Compression", "fps", "PSNR dB", "kB a frame, unpacked", "Lag ms, median / worst"
    table("`--serve` over the hotel link, at 120×40", heads, rows)

"""Runs termcast with a log of its ticks. On SIGUSR1 it prints their count and the PSNR.

python -m benchmarks.instrumented LOG [zlib=no] [core=N] -- FLAGS...
"""

import atexit
import os
import pickle
import signal
import sys
from collections.abc import Mapping
from itertools import count
from pathlib import Path
from statistics import mean
from time import monotonic
from unittest.mock import patch

from benchmarks.measures import decibels, squared_error
from termcast.cli import main
from termcast.game import match, progression
from termcast.game.character import Character
from termcast.game.command import IDLE, Command
from termcast.game.events import Event
from termcast.game.tick import tick
from termcast.game.world import World
from termcast.render.frame import Frame
from termcast.serve.ssh.tuning import PREFERRED
from termcast.terminal.output.half_block_painter import HalfBlockPainter

TickLog = list[tuple[float, Command]]  # when each tick ran, and the first player's command

_JUDGE_EVERY = 53  # frames; a prime, so that every player is sampled


def command_line(log: Path, *flags: str, **options: object) -> list[str]:
    """Return the command that runs termcast with those flags under this module."""
    settings = (f"{name}={value}" for name, value in options.items())
    return [sys.executable, "-m", "benchmarks.instrumented", str(log), *settings, "--", *flags]


def read_log(log: Path) -> TickLog:
    return list(pickle.loads(log.read_bytes()))


def _log_ticks(path: Path) -> TickLog:
    """Return a list that fills with each tick, and is written to `path` at exit."""
    log: TickLog = []

    def logged(world: World, commands: Mapping[Character, Command]) -> list[Event]:
        log.append((monotonic(), next(iter(commands.values()), IDLE)))
        return tick(world, commands)

    for module in (match, progression):
        patch.object(module, "tick", logged).start()
    if path != Path(os.devnull):
        atexit.register(lambda: path.write_bytes(pickle.dumps(log)))
    return log


def _judge_frames() -> list[float]:
    """Return a list that fills with the squared errors of a sample of the painted frames."""
    errors: list[float] = []
    paint = HalfBlockPainter.paint
    frames = count()

    def judged(painter: HalfBlockPainter, frame: Frame, budget: float) -> bytes:
        painted = paint(painter, frame, budget)
        if next(frames) % _JUDGE_EVERY == 0 and painter.shown is not None:
            errors.append(squared_error(painter.shown[:-4], frame.pixels[:-4]))  # without the bar
        return painted

    patch.object(HalfBlockPainter, "paint", judged).start()
    return errors


def _run(path: Path, options: dict[str, str], flags: list[str]) -> None:
    log = _log_ticks(path)
    errors = _judge_frames()

    def report(*_: object) -> None:
        if not errors:
            sys.exit("no frame has been judged since last asked, so the quality is unknown")
        quality = decibels(mean(errors))
        print(f"since last asked: {len(log)} ticks, {quality} dB", flush=True)
        log.clear()
        errors.clear()

    signal.signal(signal.SIGUSR1, report)
    if options.get("zlib") == "no":
        del PREFERRED["_cmp_algs"]
    if "core" in options:
        os.sched_setaffinity(0, {int(options["core"])})
    sys.exit(main(flags))


if __name__ == "__main__":
    end = sys.argv.index("--")
    _run(Path(sys.argv[1]), dict(each.split("=") for each in sys.argv[2:end]), sys.argv[end + 1 :])

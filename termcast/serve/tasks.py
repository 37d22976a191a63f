"""Running things in the background of a process's event loop, until a signal ends it."""

import asyncio
import signal
from collections.abc import Callable, Coroutine
from typing import Any

STOP_SIGNALS = signal.SIGINT, signal.SIGTERM, signal.SIGHUP

_running: set[asyncio.Task[Any]] = set()  # the loop holds a task only weakly


def start_task(work: Coroutine[Any, Any, object]) -> asyncio.Task[Any]:
    """Run a coroutine to its end, though nobody keeps its task."""
    task = asyncio.create_task(work)
    _running.add(task)
    task.add_done_callback(_running.discard)
    return task


def on_stop_signal(stop: Callable[[], object]) -> None:
    """Call `stop` on any signal that asks this process to end."""
    for number in STOP_SIGNALS:
        if signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
            asyncio.get_running_loop().add_signal_handler(number, stop)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)  # a worker starts with them blocked

"""The worker processes: it starts them, replaces any that dies, and stops them."""

import asyncio
import gc
import multiprocessing
import os
import signal
import socket
from collections.abc import Callable, Mapping
from itertools import pairwise
from multiprocessing.process import BaseProcess
from time import monotonic

from termcast.files import reason
from termcast.serve.hub.hub import Hub, WorkerHandle
from termcast.serve.hub_protocol import WorkerCalls
from termcast.serve.ipc import Channel, Door
from termcast.serve.log import log
from termcast.serve.tasks import STOP_SIGNALS

# What a worker does, given its end of the channel to the hub, the door by which its connections
# come, and the names of the shared games that it runs.
Work = Callable[[socket.socket, Door, tuple[str, ...]], None]

_LEAST_LIFE = 1.0  # seconds between two starts of one worker, in case it fails at once
_STOPPING_SECONDS = 10


class WorkerPool:
    """Workers are forked, so that they share the levels and art that are already loaded."""

    def __init__(self, hub: Hub, size: int, games: Mapping[str, Door], work: Work) -> None:
        self._hub = hub
        self._size = size
        self._games = games
        self._work = work
        self._processes: dict[int, BaseProcess] = {}
        self._is_stopping = False
        for index in range(size):
            self._start(index)

    async def stop(self) -> None:
        """Have each worker save its visitors and give their terminals back, and wait for it."""
        self._is_stopping = True
        for process in self._processes.values():
            process.terminate()
        deadline = monotonic() + _STOPPING_SECONDS
        while self._processes and monotonic() < deadline:
            await asyncio.sleep(0.02)
        for process in self._processes.values():
            process.kill()

    def _start(self, index: int) -> None:
        if self._is_stopping:
            return
        games = tuple(self._games)[index :: self._size]
        door = Door()
        own_end, far_end = socket.socketpair()
        process = multiprocessing.get_context("fork").Process(
            target=self._become_worker, args=(far_end, door, games)
        )
        gc.freeze()  # a collection would write to every object, and so copy its page
        # A signal that came before the worker had its own handlers would reach the hub's loop.
        signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
        try:
            process.start()
        except OSError as error:
            log.warning("Cannot start worker %d: %s", index + 1, reason(error))
            own_end.close()
            door.close()
            asyncio.get_running_loop().call_later(_LEAST_LIFE, self._start, index)
            return
        finally:
            signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)
            far_end.close()
        started_at = monotonic()

        def on_death() -> None:
            self._hub.remove_worker(worker)
            door.close()
            self._replace(index, started_at)

        calls = Channel(own_end, self._hub, on_death).peer(WorkerCalls)
        worker = WorkerHandle(calls, door.send, games)
        self._hub.add_worker(worker)
        self._processes[index] = process
        log.info("Worker %d is process %d", index + 1, process.pid)

    def _replace(self, index: int, started_at: float) -> None:
        process = self._processes.pop(index)
        process.join()
        if not self._is_stopping:
            log.warning(
                "Worker %d ended with status %s, and is replaced", index + 1, process.exitcode
            )
            delay = started_at + _LEAST_LIFE - monotonic()
            asyncio.get_running_loop().call_later(delay, self._start, index)
        process.close()

    def _become_worker(self, end: socket.socket, door: Door, games: tuple[str, ...]) -> None:
        """Close the hub's sockets in the new process, or it would hold them open, and work."""
        signal.set_wakeup_fd(-1)
        doors = door, *self._games.values()
        kept = {2, end.fileno(), *(number for each in doors for number in each.descriptors)}
        for low, high in pairwise([*sorted(kept), os.sysconf("SC_OPEN_MAX")]):
            os.closerange(low + 1, high)
        self._work(end, door, games)

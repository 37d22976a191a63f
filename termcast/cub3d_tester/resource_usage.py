"""Measures a running program's memory, and its time in a way that other load does not change."""

from contextlib import suppress

import psutil

POLL_SECONDS = 0.02

_HELD_UP = (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)


class ResourceUsage:
    """What a program and its children have used.

    `seconds` counts the CPU time of the program and its X server, and the time for which they all
    sleep by choice. It leaves out any wait for a core or a disk. A limit in these seconds thus
    lets a program do as much on a busy machine as on a quiet one.
    """

    def __init__(self, pid: int, server_pid: int | None) -> None:
        self.seconds = 0.0
        self.cpu_seconds = 0.0  # the part of `seconds` that was work
        self.resident_bytes = 0
        self._program = psutil.Process(pid)
        self._servers = [psutil.Process(server_pid)] if server_pid else []
        self._cpu_totals = {server.pid: _cpu_seconds(server) for server in self._servers}

    def update(self, elapsed: float) -> None:
        """Take a sample, `elapsed` seconds by the wall clock after the last."""
        family = [self._program, *self._program.children(recursive=True)]
        worked = 0.0
        is_asleep = True
        self.resident_bytes = 0
        for process in family + self._servers:
            with suppress(psutil.Error):  # a child or a thread may end at any moment
                total = _cpu_seconds(process)
                worked += total - self._cpu_totals.get(process.pid, 0.0)
                self._cpu_totals[process.pid] = total
                if process in family:
                    self.resident_bytes += process.memory_info().rss
                is_asleep = is_asleep and _is_asleep(process)
        # A late sample says nothing of the time that it missed.
        slept = min(elapsed, 2 * POLL_SECONDS) if is_asleep else 0.0
        self.seconds += max(worked, slept)
        self.cpu_seconds += worked


def _cpu_seconds(process: psutil.Process) -> float:
    times = process.cpu_times()
    return times.user + times.system


def _is_asleep(process: psutil.Process) -> bool:
    """Are all of its threads waiting for something other than a core or a disk?"""
    return all(psutil.Process(thread.id).status() not in _HELD_UP for thread in process.threads())

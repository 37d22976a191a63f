"""Shares one process's time between the games that run in it."""

import asyncio
from dataclasses import dataclass
from math import inf
from time import monotonic, thread_time

from termcast.play.session.loop import GameLoop


@dataclass
class _Share:
    """When a game is next due, and how much time it has had."""

    due_at: float = 0.0
    served_until: float = 0.0  # on the scheduler's clock of work done


class Scheduler:
    """Steps one game at a time, by start-time fair queueing, as a GameLoop draws its sessions.

    Each player gets a like share of the time, so a large window does not starve a small one.
    """

    def __init__(self) -> None:
        self._games: dict[GameLoop, _Share] = {}
        self._work_done = 0.0
        self._alarm = asyncio.Event()
        self._is_running = True

    def add(self, game: GameLoop) -> None:
        self._games[game] = _Share()
        self._alarm.set()

    def remove(self, game: GameLoop) -> None:
        self._games.pop(game, None)

    def wake(self, game: GameLoop) -> None:
        """Have a game look at once for what is due, as when bytes have arrived."""
        if share := self._games.get(game):
            share.due_at = 0.0
            self._alarm.set()

    def stop(self) -> None:
        self._is_running = False
        self._alarm.set()

    async def run(self) -> None:
        """Step the games until `stop` is called. Sockets are served between any two steps."""
        while self._is_running:
            now = monotonic()
            if due := [game for game, share in self._games.items() if share.due_at <= now]:
                self._step(min(due, key=lambda game: self._games[game].served_until), now)
                await asyncio.sleep(0)
            else:
                soonest = min((share.due_at for share in self._games.values()), default=inf)
                await self._sleep(soonest - now)

    def _step(self, game: GameLoop, now: float) -> None:
        share = self._games[game]
        self._work_done = max(self._work_done, share.served_until)
        started = thread_time()
        share.due_at = game.step(now)
        cost = (thread_time() - started) / max(1, len(game.sessions))
        share.served_until = self._work_done + cost

    async def _sleep(self, seconds: float) -> None:
        self._alarm.clear()
        loop = asyncio.get_running_loop()
        timer = None if seconds == inf else loop.call_later(seconds, self._alarm.set)
        await self._alarm.wait()
        if timer:
            timer.cancel()

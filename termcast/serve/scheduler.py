"""Shares one process's time between the games that run in it."""

import asyncio
from functools import partial
from math import inf
from time import monotonic

from termcast.play.session.fair_queue import FairQueue
from termcast.play.session.loop import GameLoop


class Scheduler:
    """Steps one game at a time. A game has a share of the time for each of its players."""

    def __init__(self) -> None:
        self._due_at: dict[GameLoop, float] = {}
        self._turns = FairQueue()
        self._alarm = asyncio.Event()
        self._is_running = True

    def add(self, game: GameLoop) -> None:
        self._due_at[game] = 0.0
        self._alarm.set()

    def remove(self, game: GameLoop) -> None:
        self._due_at.pop(game, None)

    def wake(self, game: GameLoop) -> None:
        """Have a game look at once for what is due, as when bytes have arrived."""
        if game in self._due_at:
            self.add(game)

    def stop(self) -> None:
        self._is_running = False
        self._alarm.set()

    async def run(self) -> None:
        """Step the games until `stop` is called. Sockets are served between any two steps."""
        while self._is_running:
            now = monotonic()
            if due := [game for game, at in self._due_at.items() if at <= now]:
                self._step(self._turns.in_turn(due)[0], now)
                await asyncio.sleep(0)
            else:
                await self._sleep(min(self._due_at.values(), default=inf) - now)

    def _step(self, game: GameLoop, now: float) -> None:
        due_at = self._turns.serve(game, partial(game.step, now), len(game.sessions) or 1)
        if game in self._due_at:  # it may have ended meanwhile
            self._due_at[game] = due_at

    async def _sleep(self, seconds: float) -> None:
        self._alarm.clear()
        loop = asyncio.get_running_loop()
        timer = None if seconds == inf else loop.call_later(seconds, self._alarm.set)
        await self._alarm.wait()
        if timer:
            timer.cancel()

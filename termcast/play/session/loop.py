"""The loop that every game runs in: tick the world on time, and draw whoever has room."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from math import inf
from time import monotonic

from termcast.game.character import Character
from termcast.game.command import TICKS_PER_SECOND
from termcast.game.world import World
from termcast.play.session.fair_queue import FairQueue
from termcast.play.session.menu import Menu
from termcast.play.session.session import Session
from termcast.render.frame import Frame
from termcast.render.hud.hud import bare_frame
from termcast.render.renderer import Renderer
from termcast.terminal.input.events import Key

_TICK = 1 / TICKS_PER_SECOND
_IDLE_TICK = 0.25  # seconds between ticks, while nothing can change but by a key
_MOST_OWED = 0.5  # seconds of ticks made up after a hold-up; any more are let go


class GameLoop(ABC):
    """Ticks a world on time, and draws it for the sessions whose Host it is."""

    is_shared = False
    has_speakers = False

    def __init__(self) -> None:
        self.sessions: list[Session] = []
        self.shows_hud = True
        self.is_running = True
        self.served_until = 0.0  # in a FairQueue of games, on a server
        self._renderer: Renderer | None = None
        self._next_tick_at = inf
        self._turns = FairQueue()
        self._alarm = asyncio.Event()

    @property
    @abstractmethod
    def world(self) -> World: ...

    @abstractmethod
    def player_of(self, session: Session) -> Character: ...

    @abstractmethod
    def tick(self, now: float) -> None: ...

    @abstractmethod
    def menu_for(self, session: Session) -> Menu: ...

    def intercept(self, session: Session, key: Key, action: str | None) -> bool:
        return False

    @abstractmethod
    def is_news(self, session: Session, topic: str) -> bool: ...

    def is_typing(self, session: Session) -> bool:
        return False

    def preference_changed(self, session: Session, name: str) -> None:
        return

    def is_idle(self, now: float) -> bool:
        """Is the world standing still until someone presses a key?"""
        return False

    @contextmanager
    def guarding(self, session: Session) -> Iterator[None]:
        """Wrap all work done for one session, so that a server can contain its failure."""
        yield

    def frame_for(self, session: Session) -> Frame:
        world = self.world
        self._renderer = Renderer.for_level(world.level, self._renderer)
        bare = not self.shows_hud or (session.menus and session.menus[-1].backdrop)
        draw = bare_frame if bare else session.hud.frame
        return draw(
            self._renderer,
            world,
            self.player_of(session),
            session.screen.size,
            session.screen.look(),
        )

    def wake(self) -> None:
        """Have the loop look at once for what is due, as when bytes have arrived."""
        self._alarm.set()

    def stop(self) -> None:
        self.is_running = False
        self.wake()

    async def run(self) -> None:
        """Tick and draw until `stop` is called."""
        while self.is_running:
            self._alarm.clear()
            wait = self.step(monotonic()) - monotonic()
            if wait <= 0:
                await asyncio.sleep(0)
                continue
            timer = None if wait == inf else asyncio.get_running_loop().call_later(wait, self.wake)
            await self._alarm.wait()
            if timer:
                timer.cancel()

    def step(self, now: float) -> float:
        """Do what is due, and say when to call again.

        Ticks come first, and then one frame, so under load the game's clock does not slow.
        """
        if not self.sessions:
            self._next_tick_at = inf
            return inf
        if not -_MOST_OWED < self._next_tick_at - now < inf:
            self._next_tick_at = now
        while self._next_tick_at <= now:
            self._next_tick_at += _TICK
            for session in tuple(self.sessions):
                with self.guarding(session):
                    session.receive(b"", now)
            if not self.is_running:
                return now
            self.tick(now)
        soonest = self._next_tick_at
        if self.is_idle(now):
            soonest = now + _IDLE_TICK
            self._next_tick_at = inf  # no ticks are owed for the rest
        for session in self._turns.in_turn(self.sessions):
            with self.guarding(session):
                if (due := session.due_at(now)) <= now:
                    self._turns.serve(session, partial(session.draw, now))
                    return now
                soonest = min(soonest, due)
        return soonest

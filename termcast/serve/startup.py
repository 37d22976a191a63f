"""Puts a server together: one process for a named game, or a hub and its workers.

                  ┌─ worker 1: visitors' connections and games ─ Deathmatch
port ─ hub ─ Door ┤                                                  ↕ relays
                  └─ worker 2: visitors' connections and games ─ Co-op
"""

import asyncio
import gc
import socket
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import asyncssh

from termcast.play.modes.mode_table import Mode
from termcast.play.settings import Preferences
from termcast.serve.access.admission import Admission
from termcast.serve.games.multiplayer import Multiplayer, SharedGame
from termcast.serve.games.one_game import OneGame
from termcast.serve.games.relay import RelayedTerminal
from termcast.serve.hub.hub import Hub, WorkerHandle
from termcast.serve.hub.listener import listen
from termcast.serve.hub.worker_pool import WorkerPool
from termcast.serve.hub_protocol import HubCalls
from termcast.serve.ipc import Channel, Door
from termcast.serve.limits import Limits
from termcast.serve.log import start_log
from termcast.serve.scheduler import Scheduler
from termcast.serve.storage.database import Database
from termcast.serve.tasks import on_stop_signal, start_task
from termcast.serve.visits.descents import Descents, sample_levels
from termcast.serve.visits.loader import SharedArt, fork_loader
from termcast.serve.visits.offerings import Offerings
from termcast.serve.visits.title_visit import TitleScreens
from termcast.serve.worker import Worker
from termcast.serve.worker_context import WorkerContext

_FLUSH_SECONDS = 30


@dataclass(frozen=True)
class ServerSetup:
    """What the host has asked for, whatever the games."""

    host: str
    port: int
    folder: Path  # of the server's own files
    admission: Admission
    host_key: asyncssh.SSHKey
    limits: Limits
    preferences: Preferences
    on_listening: Callable[[int], None]  # is given the port

    def context(self, hub: HubCalls, port: int, scheduler: Scheduler) -> WorkerContext:
        return WorkerContext(hub, self.admission, self.limits, self.preferences, port, scheduler)

    def database(self) -> Database:
        return Database(self.folder, self.limits.stored_bytes)


async def serve_one_game(setup: ServerSetup, game: SharedGame) -> None:
    """Host one shared game in this process, until a signal ends it."""
    hub = Hub(setup.admission, setup.limits, has_profiles=False)
    listener, port = await _open(setup, hub)
    context = setup.context(hub, port, Scheduler())
    worker = Worker(context, OneGame(Multiplayer(game, context), context), setup.host_key)
    hub.add_worker(WorkerHandle(worker, worker.ssh.adopt))
    on_stop_signal(context.scheduler.stop)
    gc.freeze()  # all that is loaded stays, so collections need never walk it again
    setup.on_listening(port)
    try:
        await worker.run()
    finally:
        listener.close()


async def serve_title_screen(
    setup: ServerSetup, modes: Sequence[Mode], games: Sequence[SharedGame], workers: int
) -> None:
    """Give each visitor the title screen, in one of so many workers, until a signal ends it."""
    setup.database().prepare()
    # Every level is loaded now, so that the workers share it and no visitor waits for it.
    levels = [level for mode in modes if mode.keeps_times for level in mode.new_levels(None)]
    art = SharedArt([*levels, *sample_levels()])
    hub = Hub(setup.admission, setup.limits, has_profiles=True)
    listener, port = await _open(setup, hub)
    stopped = asyncio.Event()
    on_stop_signal(stopped.set)
    doors = {game.name: Door() for game in games}
    pool = WorkerPool(hub, workers, doors, _WorkerProgram(setup, port, modes, art, games, doors))
    try:
        setup.on_listening(port)
        await stopped.wait()
    finally:
        listener.close()
        await pool.stop()


async def _open(setup: ServerSetup, hub: Hub) -> tuple[asyncio.Server, int]:
    """Start the hub listening, and give its port."""
    listener = await listen(setup.host, setup.port, setup.limits.connections, hub.accept)
    start_task(hub.follow_files())
    return listener, listener.sockets[0].getsockname()[1]


@dataclass(frozen=True)
class _WorkerProgram:
    """What each worker process runs, until a signal ends it or the hub has gone."""

    setup: ServerSetup
    port: int
    modes: Sequence[Mode]
    art: SharedArt
    games: Sequence[SharedGame]
    doors: Mapping[str, Door]

    def __call__(self, to_hub: socket.socket, door: Door, own_games: tuple[str, ...]) -> None:
        to_loader = fork_loader(self.art)
        log_writer = start_log()
        try:
            asyncio.run(self._run(to_hub, to_loader, door, own_games))
        finally:
            log_writer.flush()

    async def _run(
        self, to_hub: socket.socket, to_loader: socket.socket, door: Door, own_games: Sequence[str]
    ) -> None:
        scheduler = Scheduler()
        on_stop_signal(scheduler.stop)
        channel = Channel(to_hub, None, on_lost=scheduler.stop)
        context = self.setup.context(channel.peer(HubCalls), self.port, scheduler)
        database = self.setup.database()
        descents = Descents(to_loader, self.art)
        offerings = Offerings(
            context, [descents.adapted(mode) for mode in self.modes], self.doors, database
        )
        worker = channel.callee = Worker(context, TitleScreens(offerings), self.setup.host_key)
        door.listen(worker.ssh.adopt)
        for game in self.games:
            if game.name in own_games:
                self.doors[game.name].listen(partial(_admit, Multiplayer(game, context)))
        start_task(_keep_flushing(database))
        try:
            await worker.run()
        finally:
            database.close()


def _admit(game: Multiplayer, end: socket.socket, _: object) -> None:
    RelayedTerminal(game, end)


async def _keep_flushing(database: Database) -> None:
    while True:
        await asyncio.sleep(_FLUSH_SECONDS)
        await asyncio.to_thread(database.flush)

"""Accepts connections for the workers, and applies the limits and bans that span them all."""

import asyncio
import socket
from collections import Counter
from collections.abc import Callable
from ipaddress import ip_address, ip_network
from itertools import count
from time import monotonic
from typing import NamedTuple

from termcast.serve.access.admission import Admission
from termcast.serve.hub.directory import Directory
from termcast.serve.hub.moderation import Moderation
from termcast.serve.hub_protocol import Crowds, Ticket, WorkerCalls
from termcast.serve.identity import Login, Origin, Visitor
from termcast.serve.limits import Limits
from termcast.serve.log import log
from termcast.text import counted

_FILE_POLL_SECONDS = 0.35


class WorkerHandle(NamedTuple):
    """How the hub reaches a worker."""

    calls: WorkerCalls
    hand_over: Callable[[socket.socket, Ticket], bool]  # False if it cannot take a connection
    games: tuple[str, ...] = ()  # the shared games that it draws for others' visitors


class _Connection(NamedTuple):
    ticket: Ticket
    worker: WorkerHandle


class Hub:
    """Answers the workers' `HubCalls`. No frame and no key passes through it."""

    def __init__(self, admission: Admission, limits: Limits, has_profiles: bool) -> None:
        """Start with no workers. With `has_profiles`, a key has saves, so one visit at a time."""
        self._admission = admission
        self._limits = limits
        self._has_profiles = has_profiles
        self._workers: list[WorkerHandle] = []
        self._connections: dict[int, _Connection] = {}
        self._numbers = count(1)
        self._directory = Directory()
        self._moderation = Moderation(self._directory, admission)
        self._crowds: Crowds = {}

    def add_worker(self, worker: WorkerHandle) -> None:
        self._workers.append(worker)
        worker.calls.note_crowds(self._crowds)

    def remove_worker(self, worker: WorkerHandle) -> None:
        """Forget a worker that has died, and its visitors."""
        self._workers = [each for each in self._workers if each is not worker]
        for number, connection in tuple(self._connections.items()):
            if connection.worker is worker:
                self.leave(number, "Their worker died.")
                self.disconnect(number)

    def accept(self, client: socket.socket, address: str) -> None:
        """Give a new connection to the least busy worker, to be served, or refused for a limit."""
        if not self._workers:
            client.close()
            return
        origin = _origin_of(address)
        ticket = Ticket(next(self._numbers), origin, self._refusal_of(origin))
        worker = min(self._workers, key=self._load_of)
        if worker.hand_over(client, ticket) and not ticket.refusal:
            self._connections[ticket.number] = _Connection(ticket, worker)

    async def follow_files(self) -> None:
        """Keep up with the lists of keys and bans, and eject whoever they now shut out."""
        keys, admins = self._admission.keys, self._admission.admins
        while True:
            await asyncio.sleep(_FILE_POLL_SECONDS)
            for name, listed in (("admins", admins), ("keys", keys)):
                if listed is not None and listed.refresh(monotonic()):
                    log.info("Read the %s again: %s", name, counted(len(listed), "key"))
                    for worker in self._workers:
                        worker.calls.read_keys()
                    self._eject_the_unwelcome()
            self._follow_bans()

    async def arrive(self, number: int, login: Login) -> Visitor | str:
        self._follow_bans()
        if refusal := self._admission.refusal_of(login):
            return refusal
        if self._has_profiles and login.key:
            await self._directory.take_over(login.key)
        if number not in self._connections:
            return "The connection was lost."
        if len(self._directory) >= self._limits.visitors and not self._admission.is_admin(login):
            return f"The server is full: it takes {counted(self._limits.visitors, 'visitor')}."
        return self._directory.add(number, login, self._connections[number].worker.calls)

    def move(self, number: int, game: str) -> None:
        if who := self._directory.get(number):
            who.game = game
            self._publish_crowds()

    def say(self, number: int, text: str, ink: int) -> None:
        if not (who := self._directory.get(number)):
            return
        if self._moderation.is_muted(who):
            who.tell("You are muted.")
        else:
            log.info("<%s> %s", who.name, text)
            self._directory.tell_game(who.game, f"{who.name}: {text}", ink)

    def command(self, number: int, line: str) -> None:
        if (who := self._directory.get(number)) and (answer := self._moderation.run(who, line)):
            who.tell(answer)

    def leave(self, number: int, reason: str) -> None:
        self._directory.remove(number, reason)
        self._publish_crowds()

    def disconnect(self, number: int) -> None:
        self._connections.pop(number, None)

    def _refusal_of(self, origin: Origin) -> str:
        counts = Counter(each.ticket.origin.network for each in self._connections.values())
        most = self._limits.connections_from(ip_address(origin.address).is_loopback)
        if counts[origin.network] >= most:
            return f"Too many connections from your address: the limit is {most}."
        if len(self._connections) >= self._limits.connections:
            return "The server has too many connections."
        return ""

    def _load_of(self, worker: WorkerHandle) -> int:
        """Count those whom a worker draws for: its own lone visitors, and its games' players."""
        own = (number for number, each in self._connections.items() if each.worker is worker)
        alone = sum(not ((who := self._directory.get(number)) and who.game) for number in own)
        return alone + sum(len(self._crowds.get(game, ())) for game in worker.games)

    def _follow_bans(self) -> None:
        if self._admission.bans.refresh():
            self._eject_the_unwelcome()

    def _eject_the_unwelcome(self) -> None:
        for who in self._directory:
            if refusal := self._admission.refusal_of(who.login):
                who.eject(refusal)

    def _publish_crowds(self) -> None:
        if (crowds := self._directory.crowds()) != self._crowds:
            self._crowds = crowds
            for worker in self._workers:
                worker.calls.note_crowds(crowds)


def _origin_of(address: str) -> Origin:
    """Give an address with its network. One IPv6 subscriber has a whole /64."""
    host = ip_address(address.partition("%")[0])
    return Origin(address, str(ip_network((host, 32 if host.version == 4 else 64), strict=False)))

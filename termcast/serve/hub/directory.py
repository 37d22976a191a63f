"""Who is on the server, under which names, and where."""

import asyncio
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain, count

from termcast.game.match import BOT_NAMES
from termcast.play.modes.match_display import NAME_CELLS
from termcast.render.hud import theme
from termcast.serve.hub_protocol import Crowds, WorkerCalls
from termcast.serve.identity import Login, Visitor
from termcast.serve.log import log
from termcast.serve.visitor_terminal import TAKEN_OVER
from termcast.text import fit

_SAVING_SECONDS = 5  # to wait for a visit that is being taken over
_DEPARTURES_KEPT = 256


@dataclass(eq=False)
class Presence:
    """A visitor, as the hub reaches them."""

    visitor: Visitor
    worker: WorkerCalls
    game: str = ""  # the shared game that they are in
    has_left: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def name(self) -> str:
        return self.visitor.name

    @property
    def login(self) -> Login:
        return self.visitor.login

    def tell(self, text: str, ink: int = theme.GOLD) -> None:
        self.worker.tell(self.visitor.number, text, ink)

    def eject(self, reason: str) -> None:
        self.worker.eject(self.visitor.number, reason)


class Directory:
    """The visitors, by the numbers of their connections."""

    def __init__(self) -> None:
        self._present: dict[int, Presence] = {}
        self._departed: deque[str] = deque(maxlen=_DEPARTURES_KEPT)  # names, in lower case

    def __iter__(self) -> Iterator[Presence]:
        return iter(tuple(self._present.values()))  # a copy, since ejecting someone changes it

    def __len__(self) -> int:
        return len(self._present)

    def get(self, number: int) -> Presence | None:
        return self._present.get(number)

    def add(self, number: int, login: Login, worker: WorkerCalls) -> Visitor:
        visitor = Visitor(number, self._unique(login.name), login)
        self._present[number] = Presence(visitor, worker)
        log.info("%s joined from %s", visitor.name, login.origin.address)
        return visitor

    def remove(self, number: int, reason: str) -> None:
        if presence := self._present.pop(number, None):
            log.info("%s left%s", presence.name, f": {reason}" if reason else "")
            self._departed.append(presence.name.lower())
            presence.has_left.set()

    def has_left(self, name: str) -> bool:
        """Is this the whole name of someone who has lately left, and of nobody who is here?"""
        name = name.lower()
        return name in self._departed and all(each.name.lower() != name for each in self)

    async def take_over(self, key: str) -> None:
        """End any visit with this key, and wait until its game is saved."""
        while earlier := next((each for each in self if each.login.key == key), None):
            earlier.eject(TAKEN_OVER)
            with suppress(TimeoutError):
                await asyncio.wait_for(earlier.has_left.wait(), _SAVING_SECONDS)
            self.remove(earlier.visitor.number, TAKEN_OVER)

    def crowds(self) -> Crowds:
        crowds: Crowds = {}
        for each in self:
            if each.game:
                crowds.setdefault(each.game, []).append(each.name)
        return crowds

    def tell_game(self, game: str, text: str, ink: int = theme.GOLD) -> None:
        """Show a message to all who are in a shared game."""
        for each in self:
            if game and each.game == game:
                each.tell(text, ink)

    def _unique(self, name: str) -> str:
        """Add a number to a name that is taken, in any case, since commands ignore case."""
        taken = {each.lower() for each in (*BOT_NAMES, *(other.name for other in self))}
        numbered = (f"{fit(name, NAME_CELLS - 3)} {number}" for number in count(2))
        return next(each for each in chain([name], numbered) if each.lower() not in taken)

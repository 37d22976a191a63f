"""A server that hosts one named game, which its visitors join as they log in."""

import asyncio
from dataclasses import replace
from functools import partial
from time import monotonic

from termcast.serve.games.multiplayer import Multiplayer
from termcast.serve.games.participant import Entrance
from termcast.serve.identity import Login
from termcast.serve.visitor_terminal import TAKEN_OVER, Activity, Terminal
from termcast.serve.worker_context import WorkerContext

_KNOCK_SECONDS = 1.5


class OneGame:
    """The Destination of such a server. It stores no settings, but remembers each key's picture."""

    def __init__(self, game: Multiplayer, context: WorkerContext) -> None:
        self._game = game
        self._context = context
        self._pictures: dict[str, str] = {}  # the latest choices, by the player's key

    async def make_room(self, login: Login) -> str:
        await self._eject_dead_twins(login)
        return self._game.refusal()

    def open(self, terminal: Terminal) -> Activity:
        key = terminal.visitor.login.key
        usual = self._context.preferences
        preferences = replace(usual, picture=self._pictures.get(key or "", usual.picture))
        entrance = Entrance(terminal.quit, partial(self._remember, key), key in self._pictures)
        self._context.hub.move(terminal.visitor.number, self._game.name)
        return self._game.join(terminal, preferences, entrance)

    def _remember(self, key: str | None, name: str, value: object) -> None:
        if key and name == "picture":
            self._pictures.pop(key, None)
            self._pictures[key] = str(value)
            if len(self._pictures) > self._context.limits.seats_kept:
                del self._pictures[next(iter(self._pictures))]

    async def _eject_dead_twins(self, login: Login) -> None:
        """Free this player's seat if their last link is dead. A cut one looks alive for a while."""
        participants = self._game.participants
        twins = [
            session
            for session, participant in participants.items()
            if login.owner and participant.visitor.login.owner == login.owner
        ]
        for twin in twins:
            twin.link.write(twin.screen.knock(monotonic()))
        heard = {twin: twin.screen.pacer.heard_at for twin in twins if twin.screen.has_answered}
        deadline = monotonic() + _KNOCK_SECONDS
        while (
            silent := [
                t for t in heard if t in participants and t.screen.pacer.heard_at == heard[t]
            ]
        ) and monotonic() < deadline:
            await asyncio.sleep(0.02)
        for twin in silent:
            participants[twin].terminal.end(TAKEN_OVER)

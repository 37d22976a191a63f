"""Who plays and who watches, under which names, and the seats that are kept for those away."""

from collections import deque
from collections.abc import Callable
from itertools import chain, count
from math import inf
from time import monotonic
from typing import NamedTuple

from termcast.game.match import BOT_NAMES, Match, Seat
from termcast.play.modes.match_display import NAME_CELLS
from termcast.play.session.session import Session
from termcast.render.hud import theme
from termcast.serve.client import Client, Login
from termcast.serve.limits import Limits
from termcast.serve.log import log
from termcast.text import fit


class _KeptSeat(NamedTuple):
    since: float
    login: Login
    seat: Seat


class Roster:
    def __init__(self, match: Match, limits: Limits) -> None:
        self.match, self.limits = match, limits
        self.clients: dict[Session, Client] = {}
        self._away: deque[_KeptSeat] = deque(maxlen=limits.seats_kept)
        self._left_at = inf  # when the last to leave did so

    @property
    def has_a_place(self) -> bool:
        return len(self.match.people) < self.limits.players

    @property
    def has_room_to_watch(self) -> bool:
        return len(self.clients) - len(self.match.people) < self.limits.watchers

    def add(
        self,
        session: Session,
        login: Login,
        eject: Callable[[str], None],
        is_admin: Callable[[], bool],
    ) -> Client:
        """If the game is full, they watch until it is not."""
        if not self.clients and monotonic() - self._left_at >= self.limits.seat_kept_seconds:
            self.match.gather()
        kept = self._kept_seat(login)
        seat = kept or Seat(login.name)
        seat.name, seat.owner = self._unique(login.name), login.owner
        client = Client(login, seat, eject, is_admin, is_watching=True, is_queued=True)
        role = "" if self.has_a_place else ", to watch"
        self.tell_all(f"{seat.name} is back{role}" if kept else f"{seat.name} has joined{role}")
        log.info("%s joined from %s%s", seat.name, login.address, role)
        self.clients[session] = client
        self._fill_places()
        return client

    def remove(self, session: Session, reason: str) -> None:
        client, self._left_at = self.clients.pop(session), monotonic()
        if not client.is_watching:
            self.match.leave(client.seat)
        if client.login.key:
            self._away.append(_KeptSeat(monotonic(), client.login, client.seat))
        log.info("%s left%s", client.name, f": {reason}" if reason else "")
        self.tell_all(f"{client.name} has left")
        self._fill_places()

    def watch(self, client: Client, seat: Seat | None = None) -> str:
        """Gives what to tell them, as `play` does."""
        if not client.is_watching:
            if not self.has_room_to_watch:
                return f"There is room for only {self.limits.watchers} to watch."
            client.is_watching = True
            self.match.leave(client.seat)
            self.tell_all(f"{client.name} is watching")
        client.watched, client.is_queued = seat, False
        self._fill_places()
        return ""

    def play(self, client: Client) -> str:
        client.is_queued = client.is_watching
        self._fill_places()
        return "The game is full. You will play when a place is free." if client.is_watching else ""

    def eyes_of(self, client: Client, step: int = 0) -> Seat | None:
        """The seat that they see from. For a watcher, `step` moves on to another."""
        seats = sorted(self.match.seats, key=lambda seat: seat.is_bot)
        if not client.is_watching or not seats:
            return None if client.is_watching else client.seat
        at = seats.index(client.watched) if client.watched in seats else 0
        client.watched = seats[(at + step) % len(seats)]
        return client.watched

    def tell_all(self, text: str, ink: int = theme.TEXT, seconds: float = 4) -> None:
        for session in self.clients:
            session.hud.messages.say(text, ink, seconds)

    def _fill_places(self) -> None:
        for client in self.clients.values():
            if client.is_queued and self.has_a_place:
                client.is_watching = client.is_queued = False
                client.playing_since = monotonic()
                self.match.join(client.seat)

    def _kept_seat(self, login: Login) -> Seat | None:
        """One left by the same key: under the same name if there is one, or else the latest."""
        while self._away and monotonic() - self._away[0].since >= self.limits.seat_kept_seconds:
            self._away.popleft()
        if not (own := [kept for kept in self._away if kept.login.key == login.key]):
            return None
        kept = max(own, key=lambda kept: (kept.login.name == login.name, kept.since))
        self._away.remove(kept)
        return kept.seat

    def _unique(self, name: str) -> str:
        """Whatever their case, since commands ignore it."""
        taken = {each.lower() for each in (*BOT_NAMES, *(c.name for c in self.clients.values()))}
        numbered = (f"{fit(name, NAME_CELLS - 3)} {number}" for number in count(2))
        return next(each for each in chain([name], numbered) if each.lower() not in taken)

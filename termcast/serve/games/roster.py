"""Who plays and who watches, and the seats that are kept for those away."""

from collections import deque
from math import inf
from time import monotonic
from typing import NamedTuple

from termcast.game.match import Match, Seat
from termcast.play.session.session import Session
from termcast.render.hud import theme
from termcast.serve.games.client import Client
from termcast.serve.limits import Limits
from termcast.serve.visitor import Login


class _KeptSeat(NamedTuple):
    since: float
    login: Login
    seat: Seat


class Roster:
    """Gives the clients of one game their places in its match."""

    def __init__(self, match: Match, limits: Limits) -> None:
        self.match = match
        self.limits = limits
        self.clients: dict[Session, Client] = {}
        self._away: deque[_KeptSeat] = deque(maxlen=limits.seats_kept)
        self._left_at = inf  # when the last to leave did so

    @property
    def has_a_place(self) -> bool:
        return len(self.match.people) < self.limits.players

    @property
    def has_room_to_watch(self) -> bool:
        return len(self.clients) - len(self.match.people) < self.limits.watchers

    def add(self, session: Session, client: Client) -> None:
        """Take in a client. If the game is full, they watch until it is not."""
        if not self.clients and monotonic() - self._left_at >= self.limits.seat_kept_seconds:
            self.match.gather()
        kept = self._kept_seat(client.visitor.login)
        seat = client.seat = kept or Seat(client.name)
        seat.name = client.name
        seat.owner = client.visitor.login.owner
        role = "" if self.has_a_place else ", to watch"
        self.tell_all(f"{seat.name} is back{role}" if kept else f"{seat.name} has joined{role}")
        self.clients[session] = client
        self._fill_places()

    def remove(self, session: Session) -> None:
        client = self.clients.pop(session)
        self._left_at = monotonic()
        if not client.is_watching:
            self.match.leave(client.seat)
        if client.visitor.login.key:
            self._away.append(_KeptSeat(monotonic(), client.visitor.login, client.seat))
        self.tell_all(f"{client.name} has left")
        self._fill_places()

    def watch(self, client: Client, seat: Seat | None = None) -> str:
        """Make a client a watcher, and give anything that they should be told."""
        if not client.is_watching:
            if not self.has_room_to_watch:
                return f"There is room for only {self.limits.watchers} to watch."
            client.is_watching = True
            self.match.leave(client.seat)
            self.tell_all(f"{client.name} is watching")
        client.watched = seat
        client.is_queued = False
        self._fill_places()
        return ""

    def play(self, client: Client) -> str:
        """Queue a watcher for a place, and give anything that they should be told."""
        client.is_queued = client.is_watching
        self._fill_places()
        return "The game is full. You will play when a place is free." if client.is_watching else ""

    def eyes_of(self, client: Client, step: int = 0) -> Seat | None:
        """Give the seat that a client sees from. For a watcher, `step` moves on to another."""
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
        """Find a seat left by the same key: under the same name, or else the latest."""
        while self._away and monotonic() - self._away[0].since >= self.limits.seat_kept_seconds:
            self._away.popleft()
        if not (own := [kept for kept in self._away if kept.login.key == login.key]):
            return None
        kept = max(own, key=lambda kept: (kept.login.name == login.name, kept.since))
        self._away.remove(kept)
        return kept.seat

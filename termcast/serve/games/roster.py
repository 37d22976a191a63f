"""Who plays and who watches, and the seats that are kept for those away."""

from collections import deque
from math import inf
from time import monotonic
from typing import NamedTuple

from termcast.game.match import Match, Seat
from termcast.play.session.session import Session
from termcast.render.hud import theme
from termcast.serve.games.participant import Participant
from termcast.serve.identity import Login
from termcast.serve.limits import Limits


class _KeptSeat(NamedTuple):
    """The seat of someone who has left, in case they come back."""

    since: float
    login: Login
    seat: Seat


class Roster:
    """Gives the participants of one game their places in its match."""

    def __init__(self, match: Match, limits: Limits) -> None:
        self.match = match
        self.limits = limits
        self.participants: dict[Session, Participant] = {}
        self._away: deque[_KeptSeat] = deque(maxlen=limits.seats_kept)
        self._left_at = inf  # when the last to leave did so

    @property
    def has_a_place(self) -> bool:
        return len(self.match.people) < self.limits.players

    @property
    def has_room_to_watch(self) -> bool:
        return len(self.participants) - len(self.match.people) < self.limits.watchers

    def add(self, session: Session, participant: Participant) -> None:
        """Take in a participant. If the game is full, they watch until it is not."""
        if not self.participants and monotonic() - self._left_at >= self.limits.seat_kept_seconds:
            self.match.gather()
        kept = self._kept_seat(participant.visitor.login)
        seat = participant.seat = kept or Seat(participant.name)
        seat.name = participant.name
        seat.owner = participant.visitor.login.owner
        role = "" if self.has_a_place else ", to watch"
        self.tell_all(f"{seat.name} is back{role}" if kept else f"{seat.name} has joined{role}")
        self.participants[session] = participant
        self._fill_places()

    def remove(self, session: Session) -> None:
        participant = self.participants.pop(session)
        self._left_at = monotonic()
        if not participant.is_watching:
            self.match.leave(participant.seat)
        if participant.visitor.login.key:
            self._away.append(_KeptSeat(monotonic(), participant.visitor.login, participant.seat))
        self.tell_all(f"{participant.name} has left")
        self._fill_places()

    def watch(self, participant: Participant, seat: Seat | None = None) -> str:
        """Make a participant a watcher, and give anything that they should be told."""
        if not participant.is_watching:
            if not self.has_room_to_watch:
                return f"There is room for only {self.limits.watchers} to watch."
            participant.is_watching = True
            self.match.leave(participant.seat)
            self.tell_all(f"{participant.name} is watching")
        participant.watched = seat
        participant.is_queued = False
        self._fill_places()
        return ""

    def play(self, participant: Participant) -> str:
        """Queue a watcher for a place, and give anything that they should be told."""
        participant.is_queued = participant.is_watching
        self._fill_places()
        return (
            "The game is full. You will play when a place is free."
            if participant.is_watching
            else ""
        )

    def eyes_of(self, participant: Participant, step: int = 0) -> Seat | None:
        """Give the seat that a participant sees from. For a watcher, `step` moves on to another."""
        seats = sorted(self.match.seats, key=lambda seat: seat.is_bot)
        if not participant.is_watching or not seats:
            return None if participant.is_watching else participant.seat
        at = seats.index(participant.watched) if participant.watched in seats else 0
        participant.watched = seats[(at + step) % len(seats)]
        return participant.watched

    def tell_all(self, text: str, ink: int = theme.TEXT, seconds: float = 4) -> None:
        for session in self.participants:
            session.hud.messages.say(text, ink, seconds)

    def _fill_places(self) -> None:
        for participant in self.participants.values():
            if participant.is_queued and self.has_a_place:
                participant.is_watching = participant.is_queued = False
                participant.playing_since = monotonic()
                self.match.join(participant.seat)

    def _kept_seat(self, login: Login) -> Seat | None:
        """Find a seat left by the same key: under the same name, or else the latest."""
        while self._away and monotonic() - self._away[0].since >= self.limits.seat_kept_seconds:
            self._away.popleft()
        if not (own := [kept for kept in self._away if kept.login.key == login.key]):
            return None
        kept = max(own, key=lambda kept: (kept.login.name == login.name, kept.since))
        self._away.remove(kept)
        return kept.seat

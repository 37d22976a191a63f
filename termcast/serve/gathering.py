"""The shared stage: seats for those who join, chat, and the scoreboard."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from time import monotonic
from typing import NamedTuple

from termcast.game.character import Character
from termcast.game.party import Party, Seat
from termcast.game.world import World
from termcast.play.menu import Choice, Menu
from termcast.play.session import Session
from termcast.play.stage import Stage
from termcast.render.actors import ink_of
from termcast.render.frame import Frame
from termcast.render.hud import theme
from termcast.render.hud.panel import Line, draw_panel
from termcast.serve.chat import ChatLine
from termcast.serve.journal import log
from termcast.serve.limits import CHAT_CELLS, NAME_CELLS, Limits, cleaned
from termcast.terminal.events import Key, Stroke
from termcast.text import fit, width_of


class Identity(NamedTuple):
    key: str  # the fingerprint of one that has been proven
    name: str  # as asked for


class _KeptSeat(NamedTuple):
    since: float
    identity: Identity
    seat: Seat


@dataclass
class Guest:
    seat: Seat
    identity: Identity | None
    eject: Callable[[str], None]
    draft: ChatLine | None = None  # while a message is being typed
    spoke_at: float = 0.0
    shows_scores: bool = False


class Gathering(Stage):
    is_shared = True

    def __init__(self, party: Party, limits: Limits) -> None:
        super().__init__()
        self.party, self.limits = party, limits
        self.guests: dict[Session, Guest] = {}
        self._away: deque[_KeptSeat] = deque(maxlen=limits.seats_kept)

    @property
    def world(self) -> World:
        return self.party.world

    def player_of(self, session: Session) -> Character:
        return self.guests[session].seat.who

    def join(
        self, session: Session, name: str, key: str | None, eject: Callable[[str], None]
    ) -> None:
        identity = Identity(key, name) if key else None
        seat = self._kept_seat(identity)
        self._tell_all(f"{name} is back" if seat else f"{name} has joined")
        seat = seat or Seat(name)
        seat.name = self._unique(name)
        self.party.join(seat)
        self.guests[session] = Guest(seat, identity, eject)
        self.sessions.append(session)
        session.hud.news.say(f"Welcome, {seat.name}. h help, Enter chat, Tab scores", theme.GOLD, 6)
        self.wake()

    def leave(self, session: Session) -> None:
        if (guest := self.guests.pop(session, None)) is None:
            return
        self.sessions.remove(session)
        self.party.leave(guest.seat)
        if guest.identity:
            self._away.append(_KeptSeat(monotonic(), guest.identity, guest.seat))
        self._tell_all(f"{guest.seat.name} has left")

    def tick(self, now: float) -> None:
        commands = {}
        for session, guest in tuple(self.guests.items()):
            with self.guarding(session):
                if reason := self._overstayed(session, now):
                    guest.eject(reason)
                else:
                    commands[guest.seat] = session.command()
        world, events = self.world, self.party.tick(commands)
        for session, guest in tuple(self.guests.items()):
            with self.guarding(session):
                session.observe(world, guest.seat.who, events)
        while self.party.announcements:
            self._tell_all(self.party.announcements.pop(0), theme.GOLD, seconds=6)

    @contextmanager
    def guarding(self, session: Session) -> Iterator[None]:
        try:
            yield
        except Exception:
            log.exception("a session failed")
            if guest := self.guests.get(session):
                guest.eject("Something went wrong in your session. Please join again.")

    def menu_for(self, session: Session) -> Menu:
        resume, leave = Choice("Resume", session.close_menu), Choice("Leave", session.link.quit)
        choices = [resume, *session.usual_choices(), leave]
        return Menu("Menu", [Line("The game goes on.", theme.FAINT)], choices)

    def is_typing(self, session: Session) -> bool:
        return self.guests[session].draft is not None

    def intercept(self, session: Session, key: Key, action: str | None) -> bool:
        guest, pressed = self.guests[session], key.stroke is Stroke.PRESS
        if guest.draft is None:
            if action == "scores" and pressed:
                guest.shows_scores ^= True
            guest.draft = ChatLine() if action == "chat" and pressed else None
            return guest.draft is not None
        if key.name == "enter" and pressed:
            self._chat(guest, cleaned(guest.draft.text, CHAT_CELLS))
        elif key.name == "esc":
            guest.draft = None
        else:
            guest.draft.press(key)
        return True

    def frame_for(self, session: Session) -> Frame:
        frame, guest = super().frame_for(session), self.guests[session]
        if guest.shows_scores or guest.seat.who.dead:
            draw_panel(frame, "Scores", self._scores())
        if guest.draft is not None:
            guest.draft.draw(frame)
        return frame

    def _scores(self) -> list[Line]:
        lines = [Line(f"{'':<{NAME_CELLS}} Kills Deaths  Score", theme.FAINT)]
        for seat in sorted(self.party.seats, key=lambda seat: (-seat.kills, seat.deaths)):
            name = seat.name + " " * (NAME_CELLS - width_of(seat.name))
            lines.append(
                Line(
                    f"{name}{seat.kills:>6}{seat.deaths:>7}{seat.who.score:>7}", ink_of(seat.colour)
                )
            )
        return lines

    def _chat(self, guest: Guest, text: str) -> None:
        if text and monotonic() - guest.spoke_at < self.limits.chat_gap_seconds:
            return  # the line stays, to be sent in a moment
        guest.draft = None
        if text:
            guest.spoke_at = monotonic()
            self._tell_all(f"{guest.seat.name}: {text}", ink_of(guest.seat.colour), seconds=10)

    def _tell_all(self, text: str, ink: int = theme.TEXT, seconds: float = 4) -> None:
        for session in self.sessions:
            session.hud.news.say(text, ink, seconds)

    def _overstayed(self, session: Session, now: float) -> str | None:
        if now - session.key_at > self.limits.idle_seconds:
            return f"You pressed no key for {self.limits.idle_seconds:g} seconds."
        if session.screen.pacer.silence(now) > self.limits.dead_seconds:
            return f"Your terminal did not answer for {self.limits.dead_seconds:g} seconds."
        return None

    def _kept_seat(self, identity: Identity | None) -> Seat | None:
        """One left by the same key: under the same name if there is one, or else the latest."""
        while self._away and monotonic() - self._away[0].since >= self.limits.seat_kept_seconds:
            self._away.popleft()
        own = [kept for kept in self._away if identity and kept.identity.key == identity.key]
        if not own:
            return None
        kept = max(own, key=lambda kept: (kept.identity == identity, kept.since))
        self._away.remove(kept)
        return kept.seat

    def _unique(self, name: str) -> str:
        taken = {seat.name for seat in self.party.seats}
        numbered = (f"{fit(name, NAME_CELLS - 3)} {number}" for number in count(2))
        return name if name not in taken else next(each for each in numbered if each not in taken)

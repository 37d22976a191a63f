"""The game that a server runs for its sessions: joining and leaving, chat, and the scoreboard."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from time import monotonic
from typing import NamedTuple

from termcast.game.character import Character
from termcast.game.match import Match, Seat
from termcast.game.world import World
from termcast.play.loop import GameLoop
from termcast.play.menus.menu import Choice, Menu
from termcast.play.session import Session
from termcast.render.entity_sprites import ink_of
from termcast.render.frame import Frame
from termcast.render.hud import theme
from termcast.render.hud.panel import Line, draw_panel
from termcast.serve.chat import ChatLine
from termcast.serve.limits import CHAT_CELLS, NAME_CELLS, Limits, cleaned
from termcast.serve.log import log
from termcast.terminal.input.events import Key, KeyPhase
from termcast.text import fit, width_of


class Identity(NamedTuple):
    key: str  # the fingerprint of one that has been proven
    name: str  # as asked for


class _KeptSeat(NamedTuple):
    since: float
    identity: Identity
    seat: Seat


@dataclass
class Client:
    seat: Seat
    identity: Identity | None
    eject: Callable[[str], None]
    draft: ChatLine | None = None  # while a message is being typed
    spoke_at: float = 0.0
    shows_scores: bool = False


class Multiplayer(GameLoop):
    is_shared = True

    def __init__(self, match: Match, limits: Limits) -> None:
        super().__init__()
        self.match, self.limits = match, limits
        self.clients: dict[Session, Client] = {}
        self.pictures: dict[str, str] = {}  # the latest choices, by the player's key
        self._away: deque[_KeptSeat] = deque(maxlen=limits.seats_kept)

    @property
    def world(self) -> World:
        return self.match.world

    def player_of(self, session: Session) -> Character:
        return self.clients[session].seat.who

    def join(
        self, session: Session, name: str, key: str | None, eject: Callable[[str], None]
    ) -> None:
        identity = Identity(key, name) if key else None
        seat = self._kept_seat(identity)
        self._tell_all(f"{name} is back" if seat else f"{name} has joined")
        seat = seat or Seat(name)
        seat.name = self._unique(name)
        self.match.join(seat)
        self.clients[session] = Client(seat, identity, eject)
        self.sessions.append(session)
        session.hud.messages.say(
            f"Welcome, {seat.name}. h help, Enter chat, Tab scores", theme.GOLD, 6
        )
        self.wake()

    def leave(self, session: Session) -> None:
        if (client := self.clients.pop(session, None)) is None:
            return
        self.sessions.remove(session)
        self.match.leave(client.seat)
        if client.identity:
            self._away.append(_KeptSeat(monotonic(), client.identity, client.seat))
        self._tell_all(f"{client.seat.name} has left")

    def tick(self, now: float) -> None:
        commands = {}
        for session, client in tuple(self.clients.items()):
            with self.guarding(session):
                if reason := self._reason_to_eject(session, now):
                    client.eject(reason)
                else:
                    commands[client.seat] = session.command()
        world, events = self.world, self.match.tick(commands)
        for session, client in tuple(self.clients.items()):
            with self.guarding(session):
                session.observe(world, client.seat.who, events)
        while self.match.announcements:
            self._tell_all(self.match.announcements.pop(0), theme.GOLD, seconds=6)

    @contextmanager
    def guarding(self, session: Session) -> Iterator[None]:
        try:
            yield
        except Exception:
            log.exception("a session failed")
            if client := self.clients.get(session):
                client.eject("Something went wrong in your session. Please join again.")

    def menu_for(self, session: Session) -> Menu:
        resume, leave = Choice("Resume", session.close_menu), Choice("Leave", session.link.quit)
        choices = [resume, *session.usual_choices(), leave]
        return Menu("Menu", [Line("The game goes on.", theme.FAINT)], choices)

    def is_news(self, session: Session, topic: str) -> bool:
        """A player who has ever chosen a picture here knows how."""
        identity = self.clients[session].identity
        return identity is None or identity.key not in self.pictures

    def preference_changed(self, session: Session, name: str) -> None:
        if name == "picture" and (identity := self.clients[session].identity):
            self.pictures.pop(identity.key, None)
            self.pictures[identity.key] = session.preferences.picture
            if len(self.pictures) > self.limits.seats_kept:
                del self.pictures[next(iter(self.pictures))]

    def is_typing(self, session: Session) -> bool:
        return self.clients[session].draft is not None

    def intercept(self, session: Session, key: Key, action: str | None) -> bool:
        client, pressed = self.clients[session], key.phase is KeyPhase.PRESS
        if client.draft is None:
            if action == "scores" and pressed:
                client.shows_scores ^= True
            client.draft = ChatLine() if action == "chat" and pressed else None
            return client.draft is not None
        if key.name == "enter" and pressed:
            self._chat(client, cleaned(client.draft.text, CHAT_CELLS))
        elif key.name == "esc":
            client.draft = None
        else:
            client.draft.press(key)
        return True

    def frame_for(self, session: Session) -> Frame:
        frame, client = super().frame_for(session), self.clients[session]
        if client.shows_scores or client.seat.who.dead:
            draw_panel(frame, "Scores", self._scores())
        if client.draft is not None:
            client.draft.draw(frame)
        return frame

    def _scores(self) -> list[Line]:
        lines = [Line(f"{'':<{NAME_CELLS}} Kills Deaths  Score", theme.FAINT)]
        for seat in sorted(self.match.seats, key=lambda seat: (-seat.kills, seat.deaths)):
            name = seat.name + " " * (NAME_CELLS - width_of(seat.name))
            lines.append(
                Line(
                    f"{name}{seat.kills:>6}{seat.deaths:>7}{seat.who.score:>7}", ink_of(seat.colour)
                )
            )
        return lines

    def _chat(self, client: Client, text: str) -> None:
        if text and monotonic() - client.spoke_at < self.limits.chat_gap_seconds:
            return  # the line stays, to be sent in a moment
        client.draft = None
        if text:
            client.spoke_at = monotonic()
            self._tell_all(f"{client.seat.name}: {text}", ink_of(client.seat.colour), seconds=10)

    def _tell_all(self, text: str, ink: int = theme.TEXT, seconds: float = 4) -> None:
        for session in self.sessions:
            session.hud.messages.say(text, ink, seconds)

    def _reason_to_eject(self, session: Session, now: float) -> str | None:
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
        taken = {seat.name for seat in self.match.seats}
        numbered = (f"{fit(name, NAME_CELLS - 3)} {number}" for number in count(2))
        return name if name not in taken else next(each for each in numbered if each not in taken)

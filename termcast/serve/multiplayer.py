"""The game that a server runs for its sessions: their commands, their chat, and what each sees."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic

from termcast.game.character import Character
from termcast.game.match import Match, Results, Stage
from termcast.game.world import World
from termcast.play.modes.match_display import draw_match
from termcast.play.session.loop import GameLoop
from termcast.play.session.menu import Choice, Menu
from termcast.play.session.session import Session
from termcast.render.entity_sprites import ink_of
from termcast.render.frame import Frame
from termcast.render.hud import theme
from termcast.render.hud.panel import Line
from termcast.serve.bans import Bans
from termcast.serve.chat import ChatLine
from termcast.serve.chat_commands import ChatCommands
from termcast.serve.client import Client, Login
from termcast.serve.limits import CHAT_CELLS, Limits, cleaned
from termcast.serve.log import log
from termcast.serve.progress_file import ProgressFile
from termcast.serve.roster import Roster
from termcast.terminal.input.events import Key, KeyPhase

_WATCHERS_STEPS = {"turn-left": -1, "turn-right": 1, "use": 1}


class Multiplayer(GameLoop):
    is_shared = True

    def __init__(self, match: Match, limits: Limits, bans: Bans) -> None:
        super().__init__()
        self.match, self.limits = match, limits
        self.progress_file: ProgressFile | None = None
        self.pictures: dict[str, str] = {}  # the latest choices, by the player's key
        self._roster = Roster(match, limits)
        self._commands = ChatCommands(self._roster, bans)
        self._logged: Results | None = None
        self.clients = self._roster.clients

    @property
    def world(self) -> World:
        return self.match.world

    def player_of(self, session: Session) -> Character:
        seat = self._roster.eyes_of(self.clients[session])
        return seat.who if seat else self.world.player

    def refusal(self) -> str:
        """Why nobody more can come, if so."""
        if self._roster.has_a_place or self._roster.has_room_to_watch:
            return ""
        players, watchers = self.limits.players, self.limits.watchers
        return f"The server is full: it takes {players} players, and {watchers} who watch."

    def join(
        self,
        session: Session,
        login: Login,
        eject: Callable[[str], None],
        is_admin: Callable[[], bool],
    ) -> None:
        client = self._roster.add(session, login, eject, is_admin)
        self.sessions.append(session)
        say = session.hud.messages.say
        say(f"Welcome, {client.name}. h help, Enter chat, Tab scores", theme.GOLD, 6)
        self._show_hint(session)
        if client.is_watching:
            say(
                "The game is full. You are watching, and will play when a place is free.",
                theme.GOLD,
                8,
            )
        if is_admin():
            say("You are an admin. /help in chat lists your commands.", theme.GOLD, 6)
        self.wake()

    def leave(self, session: Session, reason: str = "") -> None:
        if session in self.clients:
            self.sessions.remove(session)
            self._roster.remove(session, reason)

    def tick(self, now: float) -> None:
        commands = {}
        for session, client in tuple(self.clients.items()):
            with self.guarding(session):
                if reason := self._reason_to_eject(session, now):
                    client.eject(reason)
                elif not client.is_watching:
                    commands[client.seat] = session.command()
        world, events = self.world, self.match.tick(commands)
        for session in tuple(self.clients):
            with self.guarding(session):
                session.observe(
                    self.world, self.player_of(session), events if self.world is world else []
                )
                if self.world is not world:
                    self._show_hint(session)
        self._report()

    @contextmanager
    def guarding(self, session: Session) -> Iterator[None]:
        try:
            yield
        except Exception:
            log.exception("a session failed")
            if client := self.clients.get(session):
                client.eject("Something went wrong in your session. Please join again.")

    def menu_for(self, session: Session) -> Menu:
        def change_role() -> None:
            session.close_menu()
            self._command(session, "/play" if self.clients[session].is_watching else "/watch")

        role = Choice("Play" if self.clients[session].is_watching else "Watch", change_role)
        resume, leave = Choice("Resume", session.close_menu), Choice("Leave", session.link.quit)
        choices = [resume, *session.usual_choices(), role, leave]
        return Menu("Menu", [Line("The game goes on.", theme.FAINT)], choices)

    def is_news(self, session: Session, topic: str) -> bool:
        """A player who has ever chosen a picture here knows how."""
        return self.clients[session].login.key not in self.pictures

    def preference_changed(self, session: Session, name: str) -> None:
        if name == "picture" and (key := self.clients[session].login.key):
            self.pictures.pop(key, None)
            self.pictures[key] = session.preferences.picture
            if len(self.pictures) > self.limits.seats_kept:
                del self.pictures[next(iter(self.pictures))]

    def is_typing(self, session: Session) -> bool:
        return self.clients[session].draft is not None

    def intercept(self, session: Session, key: Key, action: str | None) -> bool:
        client, pressed = self.clients[session], key.phase is KeyPhase.PRESS
        if client.draft is None:
            return pressed and self._press(session, client, action or "")
        if key.name == "enter" and pressed:
            self._send(session, client, cleaned(client.draft.text, CHAT_CELLS))
        elif key.name == "esc":
            client.draft = None
        else:
            client.draft.press(key)
        return True

    def frame_for(self, session: Session) -> Frame:
        frame, client = super().frame_for(session), self.clients[session]
        seat, key = self._roster.eyes_of(client), session.keymap.name_of
        if client.is_watching:
            name = seat.name if seat else "nobody"
            text = f" Watching {name}. {key('use')}: next  {key('interact')}: play "
            frame.write(0, frame.view_rows - 2, text, theme.PAPER, theme.BLUE)
        draw_match(
            frame, self.match, seat, client.shows_scores, "" if client.is_watching else key("ready")
        )
        if client.draft is not None:
            client.draft.draw(frame)
        return frame

    def _press(self, session: Session, client: Client, action: str) -> bool:
        """Is the key taken?"""
        client.shows_scores ^= action == "scores"
        if action == "chat":
            client.draft = ChatLine()
        elif client.is_watching and action in _WATCHERS_STEPS:
            self._roster.eyes_of(client, _WATCHERS_STEPS[action])
        elif client.is_watching and action == "interact":
            self._command(session, "/play")
        elif action == "ready" and self.match.stage in (Stage.GATHERING, Stage.RESULTS):
            client.seat.is_ready = True
        else:
            return False
        return True

    def _send(self, session: Session, client: Client, text: str) -> None:
        is_too_soon = monotonic() - client.spoke_at < self.limits.chat_gap_seconds
        if text and is_too_soon and not (text.startswith("/") and client.is_admin()):
            return  # the line stays, to be sent in a moment
        client.draft = None
        if not text:
            return
        client.spoke_at = monotonic()
        if text.startswith("/"):
            self._command(session, text)
        elif self._commands.is_muted(client):
            session.hud.messages.say("You are muted.", theme.GOLD)
        else:
            log.info("<%s> %s", client.name, text)
            self._roster.tell_all(f"{client.name}: {text}", ink_of(client.seat.colour), seconds=10)

    def _command(self, session: Session, line: str) -> None:
        if answer := self._commands.run(self.clients[session], line):
            session.hud.messages.say(answer, theme.GOLD, seconds=8)

    def _show_hint(self, session: Session) -> None:
        if hint := self.world.level.settings.hint:
            session.hud.messages.say(session.hud.with_keys(hint), theme.TEXT, seconds=6)

    def _report(self) -> None:
        """Tell the players, the log and the disk of whatever the match has come to."""
        while self.match.announcements:
            log.info("%s", text := self.match.announcements.pop(0))
            self._roster.tell_all(text, theme.GOLD, seconds=6)
        if (results := self.match.results) and results is not self._logged:
            self._logged = results
            rows = (f"{s.name} {s.kills} kills, {s.deaths} deaths" for s in results.standings)
            log.info("%s: %s", results.title, "; ".join(rows))
        if self.progress_file:
            self.progress_file.keep_up()

    def _reason_to_eject(self, session: Session, now: float) -> str | None:
        client = self.clients[session]
        most = self.limits.watcher_idle_seconds if client.is_watching else self.limits.idle_seconds
        if now - max(session.key_at, client.playing_since) > most:
            return f"You pressed no key for {most:g} seconds."
        if session.screen.pacer.silence(now) > self.limits.dead_seconds:
            return f"Your terminal did not answer for {self.limits.dead_seconds:g} seconds."
        return None

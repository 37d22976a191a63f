"""A shared game on a server: its players' commands, their chat, and what each one sees."""

from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic
from typing import NamedTuple

from termcast.game.character import Character
from termcast.game.coop import Coop
from termcast.game.match import Match, Results, Stage
from termcast.game.world import World
from termcast.play.modes.match_display import draw_match
from termcast.play.modes.table import Mode
from termcast.play.session.loop import GameLoop
from termcast.play.session.menu import Choice, Menu
from termcast.play.session.session import Session
from termcast.play.settings import Preferences
from termcast.render.entity_sprites import ink_of
from termcast.render.frame import Frame
from termcast.render.hud import theme
from termcast.render.hud.panel import Line
from termcast.serve.context import Context
from termcast.serve.games.chat_commands import ChatCommands
from termcast.serve.games.client import Client, Entrance
from termcast.serve.games.progress_file import ProgressFile
from termcast.serve.games.roster import Roster
from termcast.serve.limits import CHAT_CELLS, cleaned
from termcast.serve.line_input import LineInput
from termcast.serve.log import log
from termcast.serve.venue import FAILED, MESSAGE_SECONDS, Activity, Terminal, Window, new_session
from termcast.terminal.input.events import Key, KeyPhase

_WATCHERS_STEPS = {"turn-left": -1, "turn-right": 1, "use": 1}


class SharedGame(NamedTuple):
    """A game that a server is to host."""

    match: Match
    mode: Mode | None = None  # of a co-op game, whose progress is stored

    @property
    def name(self) -> str:
        return "Deathmatch" if self.match.rules.deathmatch else "Co-op"


class Multiplayer(GameLoop):
    """Runs a match for the sessions of those who have joined it."""

    is_shared = True

    def __init__(self, game: SharedGame, context: Context) -> None:
        super().__init__()
        self.match = game.match
        self._name = game.name
        self._context = context
        self._limits = context.limits
        self._progress_file = None
        if isinstance(game.match, Coop) and game.mode:
            self._progress_file = ProgressFile(game.match, game.mode, context.port)
        self._roster = Roster(game.match, context.limits)
        self._commands = ChatCommands(self._roster, context.hub)
        self._logged: Results | None = None
        self._hinted = self.world  # whose hint has been shown
        self.clients = self._roster.clients
        context.scheduler.add(self)

    @property
    def world(self) -> World:
        return self.match.world

    def player_of(self, session: Session) -> Character:
        seat = self._roster.eyes_of(self.clients[session])
        return seat.who if seat else self.world.player

    def wake(self) -> None:
        self._context.scheduler.wake(self)

    def refusal(self) -> str:
        """Say why nobody more can come, if so."""
        if self._roster.has_a_place or self._roster.has_room_to_watch:
            return ""
        players, watchers = self._limits.players, self._limits.watchers
        return f"The game is full: it takes {players} players, and {watchers} who watch."

    def join(self, terminal: Terminal, preferences: Preferences, entrance: Entrance) -> Activity:
        """Take over a visitor's terminal, and give them a place."""
        visitor = terminal.visitor
        session = new_session(self, terminal, preferences)
        session.start(monotonic())
        client = Client(terminal, entrance, lambda: self._context.admission.is_admin(visitor.login))
        self._roster.add(session, client)
        self.sessions.append(session)
        self._context.hub.move(visitor.number, self._name)
        say = session.hud.messages.say
        say(f"Welcome, {client.name}. h help, Enter chat, Tab scores", theme.GOLD, 6)
        self._show_hint(session)
        if client.is_watching:
            text = "The game is full. You are watching, and will play when a place is free."
            say(text, theme.GOLD, 8)
        if client.is_admin():
            say("You are an admin. /help in chat lists your commands.", theme.GOLD, 6)
        self.wake()
        return _Playing(self, session)

    def leave(self, session: Session) -> None:
        if session in self.clients:
            self.sessions.remove(session)
            self._roster.remove(session)

    def tick(self, now: float) -> None:
        commands = {}
        for session, client in tuple(self.clients.items()):
            with self.guarding(session):
                idle_for = now - max(session.key_at, client.playing_since)
                if why := self._limits.reason_to_eject(session, idle_for, client.is_watching, now):
                    client.terminal.end(why)
                elif not client.is_watching:
                    commands[client.seat] = session.command()
        world = self.world
        events = self.match.tick(commands)
        for session in tuple(self.clients):
            with self.guarding(session):
                session.observe(
                    self.world, self.player_of(session), events if self.world is world else []
                )
                if self.world is not self._hinted:
                    self._show_hint(session)
        self._hinted = self.world
        self._report()

    @contextmanager
    def guarding(self, session: Session) -> Iterator[None]:
        try:
            yield
        except Exception:
            log.exception("a session failed")
            if client := self.clients.get(session):
                client.terminal.end(FAILED)

    def menu_for(self, session: Session) -> Menu:
        client = self.clients[session]

        def change_role() -> None:
            session.close_menu()
            self._command(session, "/play" if client.is_watching else "/watch")

        choices = [
            Choice("Resume", session.close_menu),
            *session.usual_choices(),
            Choice("Play" if client.is_watching else "Watch", change_role),
            Choice("Leave", client.entrance.leave),
        ]
        return Menu("Menu", [Line("The game goes on.", theme.FAINT)], choices)

    def is_news(self, session: Session, topic: str) -> bool:
        return not self.clients[session].entrance.knows_pictures

    def preference_changed(self, session: Session, name: str) -> None:
        self.clients[session].entrance.keep_preference(name, getattr(session.preferences, name))

    def is_typing(self, session: Session) -> bool:
        return self.clients[session].draft is not None

    def intercept(self, session: Session, key: Key, action: str | None) -> bool:
        client = self.clients[session]
        pressed = key.phase is KeyPhase.PRESS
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
        frame = super().frame_for(session)
        client = self.clients[session]
        seat = self._roster.eyes_of(client)
        key = session.keymap.name_of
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
        """Act on a key that only a shared game has, and say whether it is used up."""
        if action == "scores":
            client.shows_scores = not client.shows_scores
        if action == "chat":
            client.draft = LineInput("Say", CHAT_CELLS)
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
        is_too_soon = monotonic() - client.spoke_at < self._limits.chat_gap_seconds
        if text and is_too_soon and not (text.startswith("/") and client.is_admin()):
            return  # the line stays, to be sent in a moment
        client.draft = None
        if not text:
            return
        client.spoke_at = monotonic()
        if text.startswith("/"):
            self._command(session, text)
        else:
            self._context.hub.say(client.visitor.number, text, ink_of(client.seat.colour))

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
        if self._progress_file:
            self._progress_file.keep_up()


class _Playing(NamedTuple):
    """The Activity of someone who is in a shared game."""

    game: Multiplayer
    session: Session

    @property
    def has_answered(self) -> bool:
        return self.session.screen.has_answered

    def receive(self, data: bytes) -> None:
        with self.game.guarding(self.session):
            self.session.receive(data, monotonic())
        self.game.wake()

    def resize(self, window: Window) -> None:
        self.session.screen.resize(*window)

    def tell(self, text: str, ink: int) -> None:
        self.session.hud.messages.say(text, ink, MESSAGE_SECONDS)

    def close(self) -> bytes:
        self.game.leave(self.session)
        return self.session.restore_sequence()

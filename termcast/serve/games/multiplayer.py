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
from termcast.play.modes.mode_table import Mode
from termcast.play.session.loop import GameLoop
from termcast.play.session.menu import Choice, Menu
from termcast.play.session.session import Session
from termcast.play.settings import Preferences
from termcast.render.entity_sprites import ink_of
from termcast.render.frame import Frame
from termcast.render.hud import theme
from termcast.render.hud.panel import Line
from termcast.serve.games.game_commands import GameCommands
from termcast.serve.games.participant import Entrance, Participant
from termcast.serve.games.progress_file import ProgressFile
from termcast.serve.games.roster import Roster
from termcast.serve.limits import CHAT_CELLS, cleaned
from termcast.serve.log import log
from termcast.serve.text_field import TextField
from termcast.serve.visitor_terminal import (
    FAILED,
    MESSAGE_SECONDS,
    Activity,
    Terminal,
    Window,
    new_session,
)
from termcast.serve.worker_context import WorkerContext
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

    def __init__(self, game: SharedGame, context: WorkerContext) -> None:
        super().__init__()
        self.match = game.match
        self.name = game.name
        self._context = context
        self._limits = context.limits
        self._progress_file = None
        if isinstance(game.match, Coop) and game.mode:
            self._progress_file = ProgressFile(game.match, game.mode, context.port)
        self._roster = Roster(game.match, context.limits)
        self._commands = GameCommands(self._roster, context.hub)
        self._logged: Results | None = None
        self._hinted = self.world  # whose hint has been shown
        self.participants = self._roster.participants
        context.scheduler.add(self)

    @property
    def world(self) -> World:
        return self.match.world

    def player_of(self, session: Session) -> Character:
        seat = self._roster.eyes_of(self.participants[session])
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
        participant = Participant(
            terminal, entrance, lambda: self._context.admission.is_admin(visitor.login)
        )
        self._roster.add(session, participant)
        self.sessions.append(session)
        say = session.hud.messages.say
        say(f"Welcome, {participant.name}. h help, Enter chat, Tab scores", theme.GOLD, 6)
        self._show_hint(session)
        if participant.is_watching:
            text = "The game is full. You are watching, and will play when a place is free."
            say(text, theme.GOLD, 8)
        if participant.is_admin():
            say("You are an admin. /help in chat lists your commands.", theme.GOLD, 6)
        self.wake()
        return _Playing(self, session)

    def leave(self, session: Session) -> None:
        if session in self.participants:
            self.sessions.remove(session)
            self._roster.remove(session)

    def tick(self, now: float) -> None:
        commands = {}
        for session, participant in tuple(self.participants.items()):
            with self.guarding(session):
                idle_for = now - max(session.key_at, participant.playing_since)
                if why := self._limits.reason_to_eject(
                    session, idle_for, participant.is_watching, now
                ):
                    participant.terminal.end(why)
                elif not participant.is_watching:
                    commands[participant.seat] = session.command()
        world = self.world
        events = self.match.tick(commands)
        for session in tuple(self.participants):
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
            if participant := self.participants.get(session):
                participant.terminal.end(FAILED)

    def menu_for(self, session: Session) -> Menu:
        participant = self.participants[session]

        def change_role() -> None:
            session.close_menu()
            self._command(session, "/play" if participant.is_watching else "/watch")

        choices = [
            Choice("Resume", session.close_menu),
            *session.usual_choices(),
            Choice("Play" if participant.is_watching else "Watch", change_role),
            Choice("Leave", participant.entrance.leave),
        ]
        return Menu("Menu", [Line("The game goes on.", theme.FAINT)], choices)

    def is_news(self, session: Session, topic: str) -> bool:
        return not self.participants[session].entrance.knows_pictures

    def preference_changed(self, session: Session, name: str) -> None:
        self.participants[session].entrance.keep_preference(
            name, getattr(session.preferences, name)
        )

    def is_typing(self, session: Session) -> bool:
        return self.participants[session].draft is not None

    def intercept(self, session: Session, key: Key, action: str | None) -> bool:
        participant = self.participants[session]
        pressed = key.phase is KeyPhase.PRESS
        if participant.draft is None:
            return pressed and self._press(session, participant, action or "")
        if key.name == "enter" and pressed:
            self._send(session, participant, cleaned(participant.draft.text, CHAT_CELLS))
        elif key.name == "esc":
            participant.draft = None
        else:
            participant.draft.press(key)
        return True

    def frame_for(self, session: Session) -> Frame:
        frame = super().frame_for(session)
        participant = self.participants[session]
        seat = self._roster.eyes_of(participant)
        key = session.keymap.name_of
        if participant.is_watching:
            name = seat.name if seat else "nobody"
            text = f" Watching {name}. {key('use')}: next  {key('interact')}: play "
            frame.write(0, frame.view_rows - 2, text, theme.PAPER, theme.BLUE)
        draw_match(
            frame,
            self.match,
            seat,
            participant.shows_scores,
            "" if participant.is_watching else key("ready"),
        )
        if participant.draft is not None:
            participant.draft.draw(frame)
        return frame

    def _press(self, session: Session, participant: Participant, action: str) -> bool:
        """Act on a key that only a shared game has, and say whether it is used up."""
        if action == "scores":
            participant.shows_scores = not participant.shows_scores
        if action == "chat":
            participant.draft = TextField("Say", CHAT_CELLS)
        elif participant.is_watching and action in _WATCHERS_STEPS:
            self._roster.eyes_of(participant, _WATCHERS_STEPS[action])
        elif participant.is_watching and action == "interact":
            self._command(session, "/play")
        elif action == "ready" and self.match.stage in (Stage.GATHERING, Stage.RESULTS):
            participant.seat.is_ready = True
        else:
            return False
        return True

    def _send(self, session: Session, participant: Participant, text: str) -> None:
        is_too_soon = monotonic() - participant.spoke_at < self._limits.chat_gap_seconds
        if text and is_too_soon and not (text.startswith("/") and participant.is_admin()):
            return  # the line stays, to be sent in a moment
        participant.draft = None
        if not text:
            return
        participant.spoke_at = monotonic()
        if text.startswith("/"):
            self._command(session, text)
        else:
            self._context.hub.say(participant.visitor.number, text, ink_of(participant.seat.colour))

    def _command(self, session: Session, line: str) -> None:
        if answer := self._commands.run(self.participants[session], line):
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

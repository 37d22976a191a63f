"""A deathmatch against bots, with no server."""

from termcast.game.character import Character
from termcast.game.deathmatch import Deathmatch
from termcast.game.match import Seat
from termcast.game.world import World
from termcast.play.modes.local_game import LocalGame, Sitting
from termcast.play.modes.match_display import draw_match
from termcast.play.session.session import Session
from termcast.render.frame import Frame
from termcast.render.hud import theme
from termcast.terminal.input.events import Key, KeyPhase


class Skirmish(LocalGame):
    def __init__(self, sitting: Sitting, match: Deathmatch) -> None:
        super().__init__(sitting)
        self._match, self._seat, self._shows_scores = match, Seat("Player"), False
        match.join(self._seat)

    @property
    def world(self) -> World:
        return self._match.world

    def player_of(self, session: Session) -> Character:
        return self._seat.who

    def play(self) -> None:
        match, session = self._match, self.session
        if not session.input.has_played:
            return
        world, command = self.world, session.command()
        self.observe(world, command, match.tick({self._seat: command}))
        while match.announcements:
            session.hud.messages.say(match.announcements.pop(0), theme.GOLD, seconds=6)

    def intercept(self, session: Session, key: Key, action: str | None) -> bool:
        if key.phase is KeyPhase.PRESS:
            self._shows_scores ^= action == "scores"
            self._seat.is_ready |= action in ("ready", "chat") and bool(self._match.results)
        return False

    def frame_for(self, session: Session) -> Frame:
        frame = super().frame_for(session)
        draw_match(
            frame, self._match, self._seat, self._shows_scores, session.keymap.name_of("ready")
        )
        return frame

"""What every game on this terminal shares: one session, pausing, warnings, and its hooks."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from termcast.files import reason
from termcast.game.character import Character
from termcast.game.command import Command
from termcast.game.events import Event
from termcast.game.world import World
from termcast.play.session.loop import GameLoop
from termcast.play.session.menu import Choice, Menu
from termcast.play.session.session import Session
from termcast.play.storage.config import is_first_time, store_preference
from termcast.render.hud import theme
from termcast.render.hud.panel import Line
from termcast.text import printable

DEAD_LINK_SECONDS = 3


class Hook:
    """Something that goes along with the game, such as its sound or its recording."""

    def open(self, game: "LocalGame") -> None: ...

    def poll(self, game: "LocalGame", now: float) -> None:
        """Sixty times a second, paused or not."""

    def ticked(self, world: World, command: Command, events: list[Event]) -> None: ...

    def pause(self) -> None:
        """The player has gone away."""

    def close(self, game: "LocalGame") -> None: ...


@dataclass
class Sitting:
    """What lasts from the program's start to its end, through one game after another."""

    config: Path
    shows_hud: bool = True
    hooks: list[Hook] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)  # printed once the terminal is restored
    title_screen: Callable[[], "LocalGame"] | None = None
    session: Session | None = None

    def warn(self, text: str) -> None:
        """Say it now, and again after the game, when it cannot be missed."""
        if text not in self.warnings:
            self.warnings.append(text)
            self.show_warning(text)

    def show_warning(self, text: str) -> None:
        if self.session:
            self.session.hud.messages.say(printable(text), theme.RED, seconds=8)
            self.session.dirty = True


class LocalGame(GameLoop):
    """It pauses whenever a menu is open."""

    def __init__(self, sitting: Sitting) -> None:
        super().__init__()
        self.sitting, self.shows_hud = sitting, sitting.shows_hud
        self.successor: LocalGame | None = None

    @property
    def session(self) -> Session:
        return self.sessions[0]

    def player_of(self, session: Session) -> Character:
        return self.world.player

    def open(self, session: Session) -> None:
        self.sessions.append(session)
        self.announce_level()

    def close(self) -> None:
        """The last thing that is called."""

    def hand_over(self, successor: "LocalGame") -> None:
        """End this game, and give the terminal to another."""
        self.close()
        session = self.sessions.pop()
        session.move_to(successor)
        successor.open(session)
        self.successor = successor
        self.stop()

    def pause(self) -> None:
        if not self.session.menus:
            self.session.open_menu(self.menu_for(self.session))
        for hook in self.sitting.hooks:
            hook.pause()

    def announce_level(self) -> None:
        settings = self.world.level.settings
        for text, ink in ((settings.title, theme.GOLD), (settings.hint, theme.TEXT)):
            if text:
                self.session.hud.messages.say(self.session.hud.with_keys(text), ink, seconds=6)

    def tick(self, now: float) -> None:
        session = self.session
        for hook in self.sitting.hooks:
            hook.poll(self, now)
        if session.screen.pacer.silence(now) > DEAD_LINK_SECONDS and not session.menus:
            # Only Enter works here: the keys that were pressed meanwhile are yet to arrive.
            text = Line("The terminal stopped answering.")
            resume = Choice("Resume", session.close_menu)
            session.open_menu(Menu("Paused", [text], [resume], closable=False))
            self.pause()
        if not session.menus:
            self.play()

    def play(self) -> None:
        """One tick, unpaused."""

    def observe(self, world: World, command: Command, events: list[Event]) -> None:
        self.session.observe(world, world.body_of(self.player_of(self.session)), events)
        for hook in self.sitting.hooks:
            hook.ticked(world, command, events)

    def menu_for(self, session: Session) -> Menu:
        resume = Choice("Resume", session.close_menu)
        return Menu("Paused", choices=[resume, *session.usual_choices(), *self.ways_out()])

    def ways_out(self) -> list[Choice]:
        title_screen = self.sitting.title_screen
        back = (
            [Choice("Title screen", lambda: self.hand_over(title_screen()))] if title_screen else []
        )
        return [*back, Choice("Quit", self.stop)]

    def is_news(self, session: Session, topic: str) -> bool:
        return is_first_time(topic)

    def preference_changed(self, session: Session, name: str) -> None:
        try:
            store_preference(self.sitting.config, name, getattr(session.preferences, name))
        except (OSError, ValueError) as error:
            self.sitting.warn(f"Could not store the setting: {reason(error)}")

"""A game for one, which pauses whenever a menu is open."""

from collections.abc import Iterator
from pathlib import Path

from termcast.files import reason
from termcast.game.character import Character
from termcast.game.command import Command
from termcast.game.events import Event
from termcast.game.progression import Playthrough
from termcast.game.world import World
from termcast.play.config import is_first_time, store_preference
from termcast.play.loop import GameLoop
from termcast.play.menus.menu import Choice, Menu
from termcast.play.menus.summary import summary_lines
from termcast.play.session import Session
from termcast.render.hud import theme
from termcast.render.hud.panel import Line
from termcast.text import printable

DEAD_LINK_SECONDS = 3


class Hook:
    """Something that goes along with the game, such as its sound or its recording."""

    def open(self, game: "SinglePlayer") -> None: ...

    def poll(self, game: "SinglePlayer", now: float) -> None:
        """Sixty times a second, paused or not."""

    def ticked(self, world: World, command: Command, events: list[Event]) -> None: ...

    def pause(self) -> None:
        """The player has gone away."""

    def close(self, game: "SinglePlayer") -> None: ...


class SinglePlayer(GameLoop):
    def __init__(self, playthrough: Playthrough, config: Path) -> None:
        super().__init__()
        self.playthrough = playthrough
        self.script: Iterator[Command] | None = None  # drives the player until it ends
        self.hooks: list[Hook] = []
        self.warnings: list[str] = []  # to print once the terminal is restored
        self._config = config

    @property
    def world(self) -> World:
        return self.playthrough.world

    @property
    def session(self) -> Session:
        return self.sessions[0]

    def player_of(self, session: Session) -> Character:
        return self.world.player

    def open(self, session: Session) -> None:
        self.sessions.append(session)
        self.announce_level()
        for text in self.warnings:
            self._show_warning(text)
        for hook in self.hooks:
            hook.open(self)

    def close(self) -> None:
        for hook in self.hooks:
            hook.close(self)

    def pause(self) -> None:
        if not self.session.menus:
            self.session.open_menu(self.menu_for(self.session))
        for hook in self.hooks:
            hook.pause()

    def warn(self, text: str) -> None:
        """Say it now, and again after the game, when it cannot be missed."""
        if text not in self.warnings:
            self.warnings.append(text)
            self._show_warning(text)

    def _show_warning(self, text: str) -> None:
        self.session.hud.messages.say(printable(text), theme.RED, seconds=8)
        self.session.dirty = True

    def announce_level(self) -> None:
        settings = self.world.level.settings
        for text, ink in ((settings.title, theme.GOLD), (settings.hint, theme.TEXT)):
            if text:
                self.session.hud.messages.say(self.session.hud.with_keys(text), ink, seconds=6)

    def tick(self, now: float) -> None:
        session = self.session
        for hook in self.hooks:
            hook.poll(self, now)
        if session.screen.pacer.silence(now) > DEAD_LINK_SECONDS and not session.menus:
            # Only Enter works here: the keys that were pressed meanwhile are yet to arrive.
            text = Line("The terminal stopped answering.")
            resume = Choice("Resume", session.close_menu)
            session.open_menu(Menu("Paused", [text], [resume], closable=False))
            self.pause()
        # A level waits for the first key, so that there is time to read its hint.
        if session.menus or not (session.input.has_played or self.script):
            return
        world, command = self.world, session.command()
        if self.script is not None:
            command = next(self.script, command)
        events = self.playthrough.tick(command)
        session.observe(world, world.body_of(world.player), events)
        session.input.has_played &= self.world is world
        for hook in self.hooks:
            hook.ticked(world, command, events)
        if world.exit and not world.player.dead:
            self.level_done(world)

    def level_done(self, world: World) -> None:
        if self.playthrough.finished:
            self.session.open_menu(self.ending(world))
            return
        self.announce_level()
        if self.script is None:
            onward = [Choice(f"On to {self.world.level.title}", self.session.close_menu)]
            self.session.open_menu(
                Menu(f"{world.level.title} is done", summary_lines(world), onward, closable=False)
            )

    def ending(self, world: World) -> Menu:
        return Menu(
            "You have won", summary_lines(world), [Choice("Quit", self.stop)], closable=False
        )

    def menu_for(self, session: Session) -> Menu:
        resume, leave = Choice("Resume", session.close_menu), Choice("Quit", self.stop)
        return Menu("Paused", choices=[resume, *session.usual_choices(), leave])

    def is_news(self, session: Session, topic: str) -> bool:
        return is_first_time(topic)

    def preference_changed(self, session: Session, name: str) -> None:
        try:
            store_preference(self._config, name, getattr(session.preferences, name))
        except (OSError, ValueError) as error:
            self.warn(f"Could not store the setting: {reason(error)}")

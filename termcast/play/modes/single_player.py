"""One player's way through some levels, by keyboard or by script."""

from collections.abc import Iterator

from termcast.game.command import Command
from termcast.game.events import Event
from termcast.game.progression import Playthrough
from termcast.game.world import World
from termcast.play.modes.local_game import LocalGame, Sitting
from termcast.play.modes.summary import ending_lines, summary_lines
from termcast.play.session.menu import Choice, Menu
from termcast.render.hud.panel import Line


class SinglePlayer(LocalGame):
    def __init__(self, sitting: Sitting, playthrough: Playthrough) -> None:
        super().__init__(sitting)
        self.playthrough = playthrough
        self.script: Iterator[Command] | None = None  # drives the player until it ends

    @property
    def world(self) -> World:
        return self.playthrough.world

    def play(self) -> None:
        session = self.session
        # A level waits for the first key, so that there is time to read its hint.
        if not (session.input.has_played or self.script):
            return
        world, command = self.world, session.command()
        if self.script is not None:
            command = next(self.script, command)
        events = self.playthrough.tick(command)
        self.observe(world, command, events)
        session.input.has_played &= self.world is world
        self.follow(world, events)

    def follow(self, world: World, events: list[Event]) -> None:
        """Do what comes of a tick in that world, which may since have given way to another."""
        if not world.exit or world.player.dead:
            return
        lines = self.level_done(world)
        if self.playthrough.finished:
            self.session.open_menu(self.ending(world, lines))
            return
        self.announce_level()
        if self.script is None:
            onward = [Choice(f"On to {self.world.level.title}", self.session.close_menu)]
            self.session.open_menu(
                Menu(f"{world.level.title} is done", lines, onward, closable=False)
            )

    def level_done(self, world: World) -> list[Line]:
        """Gives what there is to say of it."""
        return summary_lines(world, best=None)

    def ending(self, world: World, last_level: list[Line]) -> Menu:
        has_several = len(self.playthrough.tallies) > 1
        lines = ending_lines(world, self.playthrough) if has_several else last_level
        return Menu("You have won", lines, self.ways_out(), closable=False)

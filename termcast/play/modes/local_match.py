"""A deathmatch against bots, with no server, and the menus that start one."""

from dataclasses import replace
from functools import partial

from termcast.game.character import Character
from termcast.game.deathmatch import Deathmatch, MatchLimits
from termcast.game.match import Seat
from termcast.game.rules import GameRules
from termcast.game.world import World
from termcast.level.linked_maps import LinkedMaps
from termcast.level.model import Level
from termcast.level.options import ValidationOptions
from termcast.play.modes.app import App, Scene
from termcast.play.modes.difficulty_menu import ask_difficulty
from termcast.play.modes.match_display import draw_match
from termcast.play.session.menu import Choice, Menu
from termcast.render.frame import Frame
from termcast.render.hud import theme
from termcast.render.hud.panel import Line
from termcast.shipped import ARENAS


class LocalMatch(Scene):
    """Runs a match in which one seat is the player's."""

    def __init__(self, app: App, match: Deathmatch) -> None:
        super().__init__(app)
        self._match = match
        self._seat = Seat("Player")
        self._shows_scores = False
        match.join(self._seat)

    @property
    def world(self) -> World:
        return self._match.world

    @property
    def player(self) -> Character:
        return self._seat.who

    def play(self) -> None:
        if not self.session.input.has_played:
            return
        world = self.world
        command = self.session.command()
        self.app.observe(world, command, self._match.tick({self._seat: command}))
        while self._match.announcements:
            self.session.hud.messages.say(self._match.announcements.pop(0), theme.GOLD, seconds=6)

    def press(self, action: str | None) -> None:
        if action == "scores":
            self._shows_scores = not self._shows_scores
        elif action in ("ready", "chat") and self._match.results:
            self._seat.is_ready = True

    def draw(self, frame: Frame) -> None:
        ready_key = self.session.keymap.name_of("ready")
        draw_match(frame, self._match, self._seat, self._shows_scores, ready_key)


def deathmatch_choices(app: App, rules: GameRules) -> list[Choice]:
    """Give the title screen's way into a match against bots."""

    def choose_arena() -> None:
        arenas = [LinkedMaps(path, ValidationOptions()).first for path in ARENAS]
        rotations = [arenas[first:] + arenas[:first] for first in range(len(arenas))]
        choices = [
            Choice(
                rotation[0].title, partial(ask_difficulty, app.session, partial(start, rotation))
            )
            for rotation in rotations
        ]
        text = [Line(f"You and three bots, to {MatchLimits().frags} frags.")]
        app.session.open_submenu(Menu("Deathmatch", text, choices))

    def start(rotation: list[Level], difficulty: str) -> None:
        chosen = replace(rules, difficulty=difficulty, deathmatch=True)
        app.show(LocalMatch(app, Deathmatch(rotation, chosen, MatchLimits())))

    return [Choice("Deathmatch", choose_arena)]

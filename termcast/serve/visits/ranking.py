"""Puts a visitor's finished levels and runs on the boards, under a name that they confirm."""

from collections.abc import Callable
from functools import partial

from termcast.files import reason
from termcast.formats.runs import Recording, RunResult
from termcast.game.world import World
from termcast.play.modes.app import App, Hook
from termcast.play.modes.descent import day_of, depth_of, today
from termcast.play.modes.match_display import NAME_CELLS
from termcast.play.modes.mode_table import Mode
from termcast.play.modes.solo_game import SoloGame
from termcast.play.session.menu import Choice, Menu
from termcast.play.storage.save_slot import SavedGame
from termcast.render.hud import theme
from termcast.render.hud.panel import Line
from termcast.serve.identity import Visitor
from termcast.serve.limits import cleaned_name
from termcast.serve.log import log
from termcast.serve.storage.boards import Boards, Entry, daily_board, endless_board, level_board
from termcast.serve.text_field import TextField
from termcast.serve.visits.prompt_menu import PromptMenu

_TITLE = "Your name on the leaderboards"


class Ranking(Hook):
    """Enters the results of a visitor who has a key. They are listed once the key has a name."""

    def __init__(self, boards: Boards, visitor: Visitor, key: str) -> None:
        self.key = key
        self._boards = boards
        self._visitor = visitor
        self._should_ask = False
        self._has_asked = False

    def open(self, app: App) -> None:
        self._app = app

    def poll(self, app: App, now: float) -> None:
        """Ask for a name once the tally or the death screen is up, and never during play."""
        if self._should_ask and app.session.menus:
            self._should_ask = False
            self.offer_name()

    def level_done(self, mode: Mode, world: World) -> None:
        if mode.keeps_times:
            board = level_board(mode.record_name(world.level), world.rules.difficulty)
            self._enter(board, partial(self._boards.add, board, self.key, world.ticks))
        elif mode.is_daily and isinstance(scene := self._app.scene, SoloGame):
            self._enter_daily_so_far(scene.game)

    def run_ended(self, result: RunResult, recording: Recording | None) -> None:
        if not result.is_practice:
            board = daily_board(result.day) if result.day else endless_board(result.difficulty)
            add = partial(self._boards.add_run, board, self.key, result, recording, today())
            self._enter(board, add)

    def offer_name(self) -> None:
        """Offer the login's name, which ssh sent unasked. Only Enter works: keys may be held."""
        session = self._app.session
        name = self._visitor.login.name
        text = [Line("Everyone who visits this server will see it.")]
        choices = [
            Choice("Choose another name", partial(self._instead, self.ask_name)),
            Choice("Stay off the boards for now", session.close_menu),
        ]
        if self._boards.is_taken(name, but_by=self.key):
            text.append(Line(f"The name {name} is taken.", theme.GOLD))
        else:
            choices.insert(0, Choice(f"Use the name {name}", partial(self._take_name, name)))
        self._has_asked = True
        session.open_submenu(Menu(_TITLE, text, choices, closable=False))

    def ask_name(self, complaint: str = "") -> None:
        session = self._app.session
        text = [Line(complaint, theme.GOLD)] if complaint else []
        new_field = partial(TextField, "Name", NAME_CELLS)
        session.open_submenu(PromptMenu(session, _TITLE, text, new_field, self._take_name))

    def _enter_daily_so_far(self, game: SavedGame) -> None:
        """Enter the depth that a Daily has reached, since it counts even if it is given up."""
        if game.run and not game.run.is_practice:
            world = game.playthrough.world
            board = daily_board(day_of(game.run.seed))
            figures = game.playthrough.ticks, depth_of(world.level) + 1, world.player.score
            self._enter(board, partial(self._boards.add, board, self.key, *figures, game.run.id))

    def _instead(self, action: Callable[[], None]) -> None:
        self._app.session.close_menu()
        action()

    def _take_name(self, typed: str) -> None:
        if not (name := cleaned_name(typed)):
            return
        self._app.session.close_menu()
        try:
            if self._boards.set_name(self.key, name):
                log.info("%s is %s on the boards", self._visitor.name, name)
            else:
                self.ask_name(f"The name {name} is taken.")
        except OSError as error:
            self._fail("the name", error)

    def _enter(self, board: str, add: Callable[[], Entry | None]) -> None:
        try:
            if not (entry := add()):
                return
            if entry.name:
                place = self._boards.place_of(board, entry)
                text = f"Place {place:,} of {self._boards.size_of(board):,} on the leaderboard"
                self._app.session.hud.messages.say(text, theme.GOLD, seconds=5)
            elif not self._has_asked:
                self._should_ask = True
        except OSError as error:
            self._fail("the result", error)

    def _fail(self, what: str, error: OSError) -> None:
        log.warning("Could not enter %s of %s: %s", what, self._visitor.name, reason(error))
        self._app.profile.warn(f"Could not enter {what} on the leaderboard: {reason(error)}")

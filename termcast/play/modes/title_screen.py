"""The title screen, and the menus that lead from it into a game."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from termcast.art.sprites import shipped_sprite
from termcast.game.rules import GameRules
from termcast.game.world import World
from termcast.play.modes.app import App, Scene
from termcast.play.modes.descent import today
from termcast.play.modes.difficulty_menu import ask_difficulty
from termcast.play.modes.latest_save import latest_save, save_of
from termcast.play.modes.mode_table import Mode
from termcast.play.modes.records_menu import note_levels_reached, records_menu
from termcast.play.modes.solo_game import SoloGame
from termcast.play.session.menu import Choice, Menu
from termcast.render.blit import blit, scaled
from termcast.render.frame import Frame
from termcast.render.hud import theme
from termcast.render.hud.panel import Line
from termcast.text import wrap

_MENU_ROWS = 13


class TitleScreen(Scene):
    """Offers the modes, with the first one's first level behind the menu."""

    def __init__(
        self,
        app: App,
        modes: Sequence[Mode],
        rules: GameRules,
        more_choices: Callable[[App], list[Choice]],
        seed: int | None = None,
    ) -> None:
        """Offer `modes`, and then `more_choices` such as Deathmatch. `seed` is for Endless."""
        super().__init__(app)
        self._profile = app.profile
        self._modes = modes
        self._rules = rules
        self._more_choices = more_choices
        self._seed = seed
        self._scenery = World(modes[0].new_levels(None).first, rules)

    @property
    def world(self) -> World:
        return self._scenery

    def open(self) -> None:
        choices = [Choice(self._label(mode), partial(self._choose, mode)) for mode in self._modes]
        if latest := latest_save(self._profile, self._modes):
            go_on = partial(self._continue, latest.mode)
            choices.insert(0, Choice(f"Continue: {latest.label}", go_on))
        choices += self._more_choices(self.app)
        choices.append(Choice("Levels and records", self._show_records))
        choices += [*self.session.usual_choices(), Choice("Quit", self.session.link.quit)]
        warnings = [
            Line(line, theme.RED) for text in self._profile.warnings for line in wrap(text, 60)
        ]
        self.session.menus.clear()
        self.session.open_menu(Menu("", warnings, choices, closable=False, backdrop=_draw_logo))

    def _label(self, mode: Mode) -> str:
        if mode.is_daily and today() in self._profile.records().days:
            return f"{mode.title} (practice)"
        return f"New Game: {mode.title}" if mode.keeps_times else mode.title

    def _continue(self, mode: Mode) -> None:
        if game := SoloGame.continued(self.app, mode):
            self.app.show(game)
        else:
            self.open()  # which says why

    def _choose(self, mode: Mode) -> None:
        """Start a mode, after asking before its saved game is replaced."""
        begin = partial(self._choose_difficulty, mode)
        if not (saved := save_of(self._profile, mode)):
            begin()
            return
        text = [Line(f"This replaces your game in {saved.label}.")]
        choices = [Choice("Keep it", self.session.close_menu), Choice("Replace it", begin)]
        if (latest := latest_save(self._profile, self._modes)) and latest.mode is not mode:
            choices.insert(0, Choice("Continue that game", partial(self._continue, mode)))
        self.session.open_submenu(Menu(f"A new game of {mode.title}", text, choices))

    def _choose_difficulty(self, mode: Mode) -> None:
        if mode.has_fixed_rules:
            self._start(mode, self._rules.difficulty)
        else:
            ask_difficulty(self.session, partial(self._start, mode))

    def _start(self, mode: Mode, difficulty: str) -> None:
        note_levels_reached(self._profile, mode)
        rules = replace(self._rules, difficulty=difficulty)
        self.app.show(SoloGame.new(self.app, mode, rules, self._seed))

    def _show_records(self) -> None:
        self.session.open_submenu(records_menu(self.app, self._modes, self._rules))


def _draw_logo(frame: Frame) -> int:
    """Draw the logo as large as fits, and give the first row below it."""
    logo = shipped_sprite("title/logo.png").frames[0]
    columns, rows = frame.size
    tall, wide = logo.pixels.shape[:2]
    zoom = max(1, min(3, columns // (wide + 4), 2 * rows // (3 * tall))) * frame.cell.across
    wide, tall = wide * zoom, round(tall * zoom / frame.cell.stretch)
    top = max(0, (rows - _MENU_ROWS) * frame.cell.down - tall) // 3
    blit(frame.pixels, scaled(logo, wide, tall), (frame.pixels.shape[1] - wide) // 2, top)
    return int(top + tall) // frame.cell.down + 1

"""The shipped campaign: a solo game with a title screen and a save."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from termcast.art.sprites import shipped_sprite
from termcast.game.journey import Journey
from termcast.game.rules import DIFFICULTIES
from termcast.game.world import World
from termcast.play.keeper import Keeper
from termcast.play.menu import Choice, Menu
from termcast.play.saves import SaveFile
from termcast.play.session import Session
from termcast.play.solo import DEAD_LINK_SECONDS, Solo
from termcast.play.tally import tally_lines
from termcast.render.frame import Frame
from termcast.render.hud import theme
from termcast.render.hud.automap import Automap
from termcast.render.hud.panel import Line
from termcast.render.stamps import press, scaled
from termcast.text import wrap

_BLURBS = {
    "easy": "monsters dither, and hit softly",
    "normal": "a fair fight",
    "hard": "quick, and they hurt",
}


class Campaign(Solo):
    def __init__(self, journey: Journey, config: Path, file: SaveFile) -> None:
        super().__init__(journey, config)
        self._first, self._rules = journey.world.level, journey.rules
        self._keeper = Keeper(file, journey.levels, self.warn)
        self._under_way = False
        self._unsaved: tuple[Journey, Automap] | None = None  # left for the title, on a bad disk
        self._rested_since = 0.0

    def open(self, session: Session) -> None:
        super().open(session)
        self._show_title()

    def close(self) -> None:
        self._save()
        super().close()

    def pause(self) -> None:
        super().pause()
        self._save()

    def tick(self, now: float) -> None:
        super().tick(now)
        # A still view sends nothing, so a dead link would go unnoticed. Hands off is sign enough.
        session = self.session
        if now - session.key_at > DEAD_LINK_SECONDS and self._rested_since != session.key_at:
            self._rested_since = session.key_at
            self._save()

    def level_done(self, world: World) -> None:
        super().level_done(world)
        self._save()

    def ending(self, world: World) -> Menu:
        choices = [Choice("Title screen", self._show_title), Choice("Quit", self.stop)]
        return Menu("The End", tally_lines(world), choices, closable=False, backdrop=_draw_logo)

    def menu_for(self, session: Session) -> Menu:
        menu = super().menu_for(session)
        menu.choices = [
            *menu.choices[:-1],
            Choice("Title screen", self._show_title),
            Choice("Save and quit", self.stop),
        ]
        return menu

    def _save(self) -> None:
        if self._under_way:
            game = self.journey, self.session.hud.automap
            self._unsaved = None if self._keeper.save(*game) or self.journey.finished else game

    def _latest(self) -> tuple[Journey, Automap] | None:
        return self._unsaved or self._keeper.load()

    def _show_title(self) -> None:
        self._save()
        self._under_way, session = False, self.session
        self.journey = Journey(self._first, self.journey.levels, self._rules)
        saved = self._latest()
        choices = [
            *([Choice(f"Continue: {saved[0].world.level.title}", self._continue)] if saved else []),
            Choice("New Game", self._confirm_new_game),
            *session.usual_choices(),
            Choice("Quit", self.stop),
        ]
        warnings = [Line(line, theme.RED) for text in self.last_words for line in wrap(text, 60)]
        session.menus.clear()
        session.open_menu(Menu("", warnings, choices, closable=False, backdrop=_draw_logo))

    def _continue(self) -> None:
        if saved := self._latest():  # again: another game may have saved meanwhile
            self._begin(*saved)
        else:
            self._show_title()

    def _confirm_new_game(self) -> None:
        if not (saved := self._latest()):
            self._choose_difficulty()
            return
        text = [Line(f"This replaces your game in {saved[0].world.level.title}.")]
        choices = [
            Choice("Keep it", self.session.close_menu),
            Choice("Replace it", self._choose_difficulty),
        ]
        self.session.open_menu(Menu("New Game", text, choices, backdrop=_draw_logo))

    def _choose_difficulty(self) -> None:
        choices = [
            Choice(f"{name.title():<8}{_BLURBS[name]}", partial(self._new_game, name))
            for name in DIFFICULTIES
        ]
        usual = list(DIFFICULTIES).index(self._rules.difficulty)
        self.session.open_menu(Menu("Difficulty", (), choices, backdrop=_draw_logo, cursor=usual))

    def _new_game(self, difficulty: str) -> None:
        journey = Journey(
            self._first, self.journey.levels, replace(self._rules, difficulty=difficulty)
        )
        self._begin(journey, Automap(self._first))

    def _begin(self, journey: Journey, automap: Automap) -> None:
        self.journey, self.session.hud.automap, self._under_way = journey, automap, True
        self.session.menus.clear()
        self.session.has_played = False
        self.announce_level()
        self._save()  # which claims the file, so that an older process cannot replace it


def _draw_logo(frame: Frame) -> int:
    logo = shipped_sprite("title/logo.png").frames[0]
    (height, width), (tall, wide) = frame.pixels.shape, logo.pixels.shape[:2]
    zoom = max(1, min(3, width // (wide + 4), height // (3 * tall)))
    top = height // 8
    press(frame.pixels, scaled(logo, wide * zoom, tall * zoom), (width - wide * zoom) // 2, top)
    return int(top + tall * zoom) // 2 + 2

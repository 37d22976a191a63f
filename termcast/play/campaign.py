"""The shipped campaign: a single-player game with a title screen and a save."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from termcast.art.sprites import shipped_sprite
from termcast.game.progression import Playthrough
from termcast.game.rules import DIFFICULTIES
from termcast.game.world import World
from termcast.play.menus.menu import Choice, Menu
from termcast.play.menus.summary import summary_lines
from termcast.play.saves import CampaignSaves, SaveFile
from termcast.play.session import Session
from termcast.play.single_player import DEAD_LINK_SECONDS, SinglePlayer
from termcast.render.blit import blit, scaled
from termcast.render.frame import Frame
from termcast.render.hud import theme
from termcast.render.hud.panel import Line
from termcast.text import wrap

_BLURBS = {
    "easy": "monsters dither, and hit softly",
    "normal": "a fair fight",
    "hard": "quick, and they hurt",
}


class Campaign(SinglePlayer):
    def __init__(self, playthrough: Playthrough, config: Path, file: SaveFile) -> None:
        super().__init__(playthrough, config)
        self._first, self._rules = playthrough.world.level, playthrough.rules
        self._saves = CampaignSaves(file, playthrough.levels, self.warn)
        self._under_way = False
        self._unsaved: Playthrough | None = None  # left for the title, on a bad disk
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
        return Menu("The End", summary_lines(world), choices, closable=False, backdrop=_draw_logo)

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
            is_safe = self._saves.save(self.playthrough) or self.playthrough.finished
            self._unsaved = None if is_safe else self.playthrough

    def _latest(self) -> Playthrough | None:
        return self._unsaved or self._saves.load()

    def _show_title(self) -> None:
        self._save()
        self._under_way, session = False, self.session
        self.playthrough = Playthrough(self._first, self.playthrough.levels, self._rules)
        saved = self._latest()
        choices = [
            Choice("New Game", self._confirm_new_game),
            *session.usual_choices(),
            Choice("Quit", self.stop),
        ]
        if saved:
            choices.insert(0, Choice(f"Continue: {saved.world.level.title}", self._continue))
        warnings = [Line(line, theme.RED) for text in self.warnings for line in wrap(text, 60)]
        session.menus.clear()
        session.open_menu(Menu("", warnings, choices, closable=False, backdrop=_draw_logo))

    def _continue(self) -> None:
        if saved := self._latest():  # again: another game may have saved meanwhile
            self._begin(saved)
        else:
            self._show_title()

    def _confirm_new_game(self) -> None:
        if not (saved := self._latest()):
            self._choose_difficulty()
            return
        text = [Line(f"This replaces your game in {saved.world.level.title}.")]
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
        playthrough = Playthrough(
            self._first, self.playthrough.levels, replace(self._rules, difficulty=difficulty)
        )
        self._begin(playthrough)

    def _begin(self, playthrough: Playthrough) -> None:
        self.playthrough, self._under_way = playthrough, True
        self.session.menus.clear()
        self.session.input.has_played = False
        self.announce_level()
        self._save()  # which claims the file, so that an older process cannot replace it


def _draw_logo(frame: Frame) -> int:
    logo = shipped_sprite("title/logo.png").frames[0]
    (columns, rows), (tall, wide) = frame.size, logo.pixels.shape[:2]
    zoom = max(1, min(3, columns // (wide + 4), 2 * rows // (3 * tall))) * frame.cell.across
    wide, tall = wide * zoom, round(tall * zoom / frame.cell.stretch)
    top = rows // 4 * frame.cell.down // 2
    blit(frame.pixels, scaled(logo, wide, tall), (frame.pixels.shape[1] - wide) // 2, top)
    return int(top + tall) // frame.cell.down + 2

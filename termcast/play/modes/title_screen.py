"""The title screen, and the menus that lead from it into a game."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from termcast.art.sprites import shipped_sprite
from termcast.formats.records import Records
from termcast.game.deathmatch import Deathmatch, MatchLimits
from termcast.game.progression import Levels, Playthrough
from termcast.game.rules import DIFFICULTIES, GameRules
from termcast.game.world import World
from termcast.level.model import Level
from termcast.level.options import ValidationOptions
from termcast.level.validate import check
from termcast.play.modes.campaigns import DescentPlay, EpisodePlay, LevelReplay
from termcast.play.modes.courses import Course, DailyCourse, EndlessCourse, EpisodeCourse
from termcast.play.modes.local_game import LocalGame, Sitting
from termcast.play.modes.records_menu import records_menu
from termcast.play.modes.saves import SavedGame, SaveSlot, latest_in
from termcast.play.modes.skirmish import Skirmish
from termcast.play.session.menu import Choice, Menu
from termcast.play.session.session import Session
from termcast.play.storage.record_book import RecordBook
from termcast.render.blit import blit, scaled
from termcast.render.frame import Frame
from termcast.render.hud import theme
from termcast.render.hud.panel import Line
from termcast.shipped import ARENAS
from termcast.text import wrap

_BLURBS = {
    "easy": "enemies dither, and hit softly",
    "normal": "a fair fight",
    "hard": "quick, and they hurt",
}
_MENU_ROWS = 13


def play_for(sitting: Sitting, slot: SaveSlot, game: SavedGame) -> LocalGame:
    if isinstance(slot.course, EndlessCourse):
        return DescentPlay(sitting, game, slot, slot.course)
    return EpisodePlay(sitting, game, slot)


class TitleScreen(LocalGame):
    def __init__(self, sitting: Sitting, slots: list[SaveSlot], rules: GameRules) -> None:
        """The first slot's first level stands behind the menu."""
        super().__init__(sitting)
        self._slots, self._rules, self._book = slots, rules, RecordBook(sitting.warn)
        self._scenery = World(slots[0].course.route().first, rules)

    @property
    def world(self) -> World:
        return self._scenery

    def open(self, session: Session) -> None:
        self.sessions.append(session)
        self._show()

    def _show(self) -> None:
        session, latest = self.session, latest_in(self._slots)
        choices = [Choice(_label(slot.course), partial(self._choose, slot)) for slot in self._slots]
        choices += [
            Choice("Deathmatch", self._choose_arena),
            Choice("Levels and records", self._show_records),
        ]
        if latest:
            label = f"Continue: {latest[1].playthrough.world.level.title}"
            choices.insert(0, Choice(label, partial(self._continue, latest[0])))
        choices += [*session.usual_choices(), Choice("Quit", self.stop)]
        warnings = [
            Line(line, theme.RED) for text in self.sitting.warnings for line in wrap(text, 60)
        ]
        session.menus.clear()
        session.open_menu(Menu("", warnings, choices, closable=False, backdrop=_draw_logo))

    def _continue(self, slot: SaveSlot) -> None:
        if game := slot.load():  # again: another game may have saved meanwhile
            self.hand_over(play_for(self.sitting, slot, game))
        else:
            self._show()

    def _choose(self, slot: SaveSlot) -> None:
        start = partial(self._start, slot)
        begin = (
            partial(start, "normal")
            if isinstance(slot.course, DailyCourse)
            else partial(self._choose_difficulty, start)
        )
        if not (saved := slot.load()):
            begin()
            return
        text = [Line(f"This replaces your game in {saved.playthrough.world.level.title}.")]
        choices = [Choice("Keep it", self.session.close_menu), Choice("Replace it", begin)]
        if (latest := latest_in(self._slots)) and latest[0] is not slot:
            choices.insert(0, Choice("Continue that game", partial(self._continue, slot)))
        self._open(Menu(f"A new game of {slot.course.title}", text, choices))

    def _choose_difficulty(self, then: Callable[[str], None]) -> None:
        choices = [
            Choice(f"{name.title():<8}{_BLURBS[name]}", partial(then, name))
            for name in DIFFICULTIES
        ]
        usual = list(DIFFICULTIES).index(self.session.preferences.difficulty)
        self._open(Menu("Difficulty", (), choices, cursor=usual))

    def _start(self, slot: SaveSlot, difficulty: str) -> None:
        self._note_levels_reached(slot)
        playthrough = slot.course.start(replace(self._rules, difficulty=difficulty))
        self.hand_over(play_for(self.sitting, slot, SavedGame(playthrough)))

    def _choose_arena(self) -> None:
        arenas = [level for path in ARENAS if (level := check(path, ValidationOptions()).level)]
        choices = [
            Choice(
                level.title,
                partial(self._choose_difficulty, partial(self._skirmish, arenas[n:] + arenas[:n])),
            )
            for n, level in enumerate(arenas)
        ]
        self._open(Menu("Deathmatch", [Line("You and three bots, to 20 frags.")], choices))

    def _skirmish(self, rotation: list[Level], difficulty: str) -> None:
        rules = replace(self._rules, difficulty=difficulty, deathmatch=True)
        self.hand_over(Skirmish(self.sitting, Deathmatch(rotation, rules, MatchLimits())))

    def _show_records(self) -> None:
        episodes = [slot for slot in self._slots if isinstance(slot.course, EpisodeCourse)]
        for slot in episodes:
            self._note_levels_reached(slot)
        routes = [slot.course.route() for slot in episodes]
        self._open(records_menu(self._book.read(), routes, self._replay, self.session.close_menu))

    def _note_levels_reached(self, slot: SaveSlot) -> None:
        """A save may be older than the records."""
        if not (isinstance(slot.course, EpisodeCourse) and slot.saved_at):
            return
        levels, game = list(slot.course.route().levels.values()), slot.load()
        count = (
            levels.index(game.playthrough.world.level) + 1 if game else len(levels) * slot.was_won
        )
        for level in levels[:count]:
            if level.name not in self._book.read().levels:
                self._book.note(partial(Records.reach, name=level.name))

    def _replay(self, level: Level, levels: Levels) -> None:
        def start(difficulty: str) -> None:
            playthrough = Playthrough(level, levels, replace(self._rules, difficulty=difficulty))
            self.hand_over(LevelReplay(self.sitting, SavedGame(playthrough), slot=None))

        self._choose_difficulty(start)

    def _open(self, menu: Menu) -> None:
        menu.backdrop = _draw_logo
        self.session.open_menu(menu)


def _label(course: Course) -> str:
    return f"New Game: {course.title}" if isinstance(course, EpisodeCourse) else course.title


def _draw_logo(frame: Frame) -> int:
    logo = shipped_sprite("title/logo.png").frames[0]
    (columns, rows), (tall, wide) = frame.size, logo.pixels.shape[:2]
    zoom = max(1, min(3, columns // (wide + 4), 2 * rows // (3 * tall))) * frame.cell.across
    wide, tall = wide * zoom, round(tall * zoom / frame.cell.stretch)
    top = max(0, (rows - _MENU_ROWS) * frame.cell.down - tall) // 3
    blit(frame.pixels, scaled(logo, wide, tall), (frame.pixels.shape[1] - wide) // 2, top)
    return int(top + tall) // frame.cell.down + 1

"""The games that set records: an episode, one of its levels again, and a descent."""

from termcast.game.events import Event
from termcast.game.progression import RESTART_TICKS, Tally
from termcast.game.world import World
from termcast.play.modes.courses import EndlessCourse
from termcast.play.modes.descent import depth_of
from termcast.play.modes.local_game import Sitting
from termcast.play.modes.saved_play import SavedPlay
from termcast.play.modes.saves import SavedGame, SaveSlot
from termcast.play.modes.summary import descent_lines, ending_lines, summary_lines
from termcast.play.session.menu import Menu
from termcast.play.session.session import Session
from termcast.play.storage.record_book import RecordBook
from termcast.render.hud.panel import Line


class EpisodePlay(SavedPlay):
    def open(self, session: Session) -> None:
        super().open(session)
        self._book = RecordBook(self.sitting.warn)
        self._book.note(lambda records: records.reach(self.world.level.name))

    def level_done(self, world: World) -> list[Line]:
        name, best = world.level.name, self._book.read().levels.get(world.level.name)
        self._book.note(lambda records: records.finish(name, Tally.of(world)))
        self._book.note(lambda records: records.reach(self.world.level.name))
        return summary_lines(world, best)

    def ending(self, world: World, last_level: list[Line]) -> Menu:
        lines = ending_lines(world, self.playthrough)
        return Menu("The End", lines, self.ways_out(), closable=False)


class LevelReplay(EpisodePlay):
    """One level by itself. It replaces no save."""

    def follow(self, world: World, events: list[Event]) -> None:
        if world.exit and not world.player.dead:
            title, lines = f"{world.level.title} is done", self.level_done(world)
            self.playthrough.world = world
            self.session.open_menu(Menu(title, lines, self.ways_out(), closable=False))
        else:
            super().follow(world, events)


class DescentPlay(SavedPlay):
    """One life."""

    has_checkpoints = False

    def __init__(
        self, sitting: Sitting, game: SavedGame, slot: SaveSlot, course: EndlessCourse
    ) -> None:
        super().__init__(sitting, game, slot)
        self._book, self._day = RecordBook(sitting.warn), course.day_of(game.playthrough.levels)
        self._record = self._book.read().deepest  # before this sitting

    def follow(self, world: World, events: list[Event]) -> None:
        super().follow(world, events)
        if not world.player.dead:
            return
        if world.player.died_at == world.ticks:
            self._note_depth()
            self.save()
        if world.ticks - world.player.died_at == RESTART_TICKS - 1:
            lines = descent_lines(world, self.playthrough, self._record, self._day)
            title = f"You fell at depth {depth_of(world.level)}"
            self.session.open_menu(Menu(title, lines, self.ways_out(), closable=False))

    def save(self) -> None:
        """To quit while dying is still to die."""
        self.playthrough.finished = self.world.player.dead
        super().save()
        self.playthrough.finished = False

    def level_done(self, world: World) -> list[Line]:
        self._note_depth()
        return super().level_done(world)

    def preference_changed(self, session: Session, name: str) -> None:
        super().preference_changed(session, name)
        if self._day:
            self._next_difficulty = None  # Daily is the same for everyone

    def _note_depth(self) -> None:
        self._book.note(lambda records: records.descend(depth_of(self.world.level), self._day))

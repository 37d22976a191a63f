"""Follows a run of Endless or Daily: records it, notes its depths, and ends it just once."""

from collections.abc import Callable
from dataclasses import replace

from termcast.formats.runs import Run, RunResult, new_id
from termcast.game.command import Command
from termcast.game.damage import cause_of_death
from termcast.game.progression import LevelSource, Playthrough, Tally
from termcast.game.rules import GameRules
from termcast.play.modes.app import App
from termcast.play.modes.descent import day_of, depth_of
from termcast.play.modes.mode_table import Mode
from termcast.play.modes.summary import run_lines, run_name, share_line
from termcast.play.session.menu import Choice, Menu
from termcast.play.storage.profile import Profile
from termcast.play.storage.save_slot import SavedGame
from termcast.render.hud import theme
from termcast.render.hud.panel import Line
from termcast.text import wrap


def start_run(profile: Profile, mode: Mode, levels: LevelSource, rules: GameRules) -> SavedGame:
    """Begin a run. Its seed decides everything, so that a friend can play the same one."""
    descent = levels.origin()["descent"]
    seed = descent["seed"]
    rules = replace(rules, seed=seed)
    is_practice = False
    if mode.is_daily:
        rules = replace(rules, difficulty="normal")
        is_practice = day_of(seed) in profile.records().days
        profile.note_record(lambda records: records.descend(1, day_of(seed)))  # the try is used
    run = Run.start(seed, descent["map"], rules, is_practice)
    return SavedGame(Playthrough(levels.first, levels, rules), run=run)


class LiveRun:
    """A run while it is being played."""

    def __init__(self, app: App, mode: Mode, run: Run) -> None:
        self._app = app
        self._profile = app.profile
        self._slot = app.profile.slot(mode.name)
        self._run = run
        self._day = day_of(run.seed) if mode.is_daily else ""
        self._deepest = (
            app.profile.records().deepest
        )  # the record to beat, as it stood at the start
        self._result: RunResult | None = None
        self._has_ended_elsewhere = False

    @property
    def name(self) -> str:
        return run_name(self._run.seed, self._day, self._run.is_practice)

    def is_over(self) -> bool:
        """Has the run ended, here or in another window? If so it must never be saved again."""
        if not (self._result or self._has_ended_elsewhere) and self._is_known_to_be_over():
            self._has_ended_elsewhere = True
            self._run.id = new_id()
            self._run.is_practice = True
            self._profile.warn("This run has ended in another window, so the rest is practice")
        return self._has_ended_elsewhere or self._result is not None

    def record(self, command: Command, playthrough: Playthrough) -> None:
        """Note a tick. A death ends the run at once, so to quit while dying is still to die."""
        if self._result:
            return
        if self._run.recording:
            self._run.recording.current.script.append(command)
        if playthrough.world.player.dead:
            self._end(playthrough)

    def descend(self, playthrough: Playthrough) -> None:
        """Note that the next level has begun."""
        self._run.descend(playthrough.levels.origin()["descent"]["map"], playthrough.rules)
        self._note_depth(playthrough)

    def show_death(self, play_again: Callable[[], None]) -> None:
        """Open the panel that says how the run ended."""
        assert self._result
        lines = [*run_lines(self._result, self._deepest), Line("")]
        columns = self._app.session.screen.size.columns - 4
        lines += [Line(text, theme.BLUE) for text in wrap(share_line(self._result), columns)]
        again = Choice("Again, for practice" if self._day else "Again", play_again)
        title = f"You fell at depth {self._result.depth}"
        self._app.session.open_menu(
            Menu(title, lines, [again, *self._app.exit_choices()], closable=False)
        )

    def _is_known_to_be_over(self) -> bool:
        ended = (result.id for result in self._profile.records().runs)
        return self._slot.was_erased or self._run.id in ended

    def _note_depth(self, playthrough: Playthrough) -> None:
        if not self.is_over() and not self._run.is_practice:
            depth = depth_of(playthrough.world.level)
            self._profile.note_record(lambda records: records.descend(depth, self._day))

    def _end(self, playthrough: Playthrough) -> None:
        self._note_depth(playthrough)
        run = self._run
        self._slot.erase(run)
        world = playthrough.world
        self._result = self._app.last_run = RunResult(
            id=run.id,
            seed=run.seed,
            day=self._day,
            difficulty=run.difficulty,
            depth=depth_of(world.level),
            score=world.player.score,
            ticks=playthrough.ticks,
            slain=Tally.sum([*playthrough.tallies, Tally.of(world)]).slain,
            killer=cause_of_death(world, world.player),
            relics=[relic.name for relic in world.player.relics],
            is_practice=run.is_practice,
        )
        self._profile.keep_run(self._result, run.recording)
        for hook in self._app.hooks:
            hook.run_ended(self._result, run.recording)

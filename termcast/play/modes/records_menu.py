"""The menus of records, from which a level can be played again and a run can be watched."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from termcast.formats.records import Best, Records
from termcast.formats.runs import RunResult
from termcast.game.command import TICKS_PER_SECOND, clock_text
from termcast.game.progression import Playthrough
from termcast.game.rules import GameRules
from termcast.level.model import Level
from termcast.play.modes.app import App
from termcast.play.modes.descent import today
from termcast.play.modes.difficulty_menu import ask_difficulty
from termcast.play.modes.mode_table import Mode, one_level
from termcast.play.modes.replay import Replay
from termcast.play.modes.solo_game import SoloGame
from termcast.play.modes.summary import run_lines, run_name
from termcast.play.session.menu import Choice, Menu
from termcast.play.storage.profile import Profile
from termcast.play.storage.save_slot import SavedGame
from termcast.render.hud import theme
from termcast.render.hud.panel import Line
from termcast.text import padded

_LEVEL_ROW = "{}{:>7}{:>7}{:>10}{:>9}"
_RUN_ROW = "{:<36}{:>6}{:>8}{:>8}"
_TITLE_CELLS = 18


def records_menu(app: App, modes: Sequence[Mode], rules: GameRules) -> Menu:
    """Make the menu of every level that has been reached, with a way to the finished runs."""
    episodes = [mode for mode in modes if mode.keeps_times]
    for mode in episodes:
        note_levels_reached(app.profile, mode)
    records = app.profile.records()
    choices = [
        Choice(_level_row(level, records.levels[name]), partial(_play, app, mode, level, rules))
        for mode in episodes
        for level in mode.new_levels(None)
        if (name := mode.record_name(level)) in records.levels
    ]
    daily = records.days.get(today(), "-")
    heading = _LEVEL_ROW.format(" " * (_TITLE_CELLS + 2), "Best", "Par", "Monsters", "Secrets")
    text = [
        Line(f"Deepest descent: {records.deepest or '-'}     Today's Daily: {daily}"),
        Line(heading if choices else "Levels appear here as you reach them.", theme.FAINT),
    ]
    if records.runs:
        choices.append(Choice("Runs and replays", partial(_show_runs, app, records.runs)))
    return Menu("Levels and records", text, [*choices, Choice("Back", app.session.close_menu)])


def note_levels_reached(profile: Profile, mode: Mode) -> None:
    """Put the levels of an episode's save in the records, since it may be older than they are."""
    slot = profile.slot(mode.name)
    if not (mode.keeps_times and (summary := slot.summary())):
        return
    levels = list(mode.new_levels(None))
    if not summary.is_finished:
        game = slot.load(mode.saved_levels)
        levels = levels[: levels.index(game.playthrough.world.level) + 1] if game else []
    for name in {mode.record_name(level) for level in levels} - profile.records().levels.keys():
        profile.note_record(partial(Records.reach, name=name))


def _level_row(level: Level, best: Best | None) -> str:
    title = padded(level.title, _TITLE_CELLS)
    par = clock_text(level.settings.par * TICKS_PER_SECOND)
    if best is None:
        return _LEVEL_ROW.format(title, "-", par, "-", "-")
    slain, found = f"{best.slain}/{best.monsters}", f"{best.found}/{best.secrets}"
    return _LEVEL_ROW.format(title, clock_text(best.ticks), par, slain, found)


def _play(app: App, mode: Mode, level: Level, rules: GameRules) -> None:
    """Ask for a difficulty, and then play one level by itself."""

    def start(difficulty: str) -> None:
        levels = mode.new_levels(None)
        playthrough = Playthrough(level, levels, replace(rules, difficulty=difficulty))
        app.show(SoloGame(app, one_level(mode), SavedGame(playthrough)))

    ask_difficulty(app.session, start)


def _show_runs(app: App, runs: list[RunResult]) -> None:
    def row(run: RunResult) -> str:
        name = run_name(run.seed, run.day, run.is_practice)
        return _RUN_ROW.format(name, run.depth, run.score, clock_text(run.ticks))

    heading = Line("  " + _RUN_ROW.format("", "Depth", "Score", "Time"), theme.FAINT)
    choices = [Choice(row(run), partial(_show_run, app, run)) for run in runs]
    back = Choice("Back", app.session.close_menu)
    app.session.open_submenu(Menu("Your best and latest runs", [heading], [*choices, back]))


def _show_run(app: App, run: RunResult) -> None:
    choices = [Choice("Back", app.session.close_menu)]
    if recording := app.profile.recording_of(run):
        choices.insert(0, Choice("Watch the replay", lambda: app.show(Replay(app, run, recording))))
    app.session.open_submenu(Menu(f"Fell at depth {run.depth}", run_lines(run), choices))

"""The menus that show the leaderboards."""

from collections.abc import Callable, Sequence
from functools import partial

from termcast.files import reason
from termcast.game.command import TICKS_PER_SECOND, clock_text
from termcast.game.rules import DIFFICULTIES
from termcast.play.modes.app import App
from termcast.play.modes.descent import day_of, today
from termcast.play.modes.latest_save import save_of
from termcast.play.modes.match_display import NAME_CELLS
from termcast.play.modes.mode_table import DAILY, Mode
from termcast.play.modes.replay import Replay
from termcast.play.modes.summary import run_lines
from termcast.play.session.menu import Choice, Menu
from termcast.render.hud import theme
from termcast.render.hud.panel import Line
from termcast.serve.log import log
from termcast.serve.storage.boards import (
    Boards,
    Entry,
    daily_board,
    day_before,
    endless_board,
    level_board,
)
from termcast.serve.visits.ranking import Ranking
from termcast.text import padded

_RUN_FIGURES = "{:>6}{:>8}{:>9}"
_TIME_FIGURES = "{:>9}"
_PLACE_CELLS = 7
_LEVEL_CELLS = 20


class BoardMenus:
    """One visitor's view of the boards. Each menu reads them as it opens."""

    def __init__(
        self,
        app: App,
        boards: Boards,
        modes: Sequence[Mode],
        ranking: Ranking | None,
        admin_name: Callable[[], str | None],
    ) -> None:
        """Prepare the menus. A guest has no `ranking`, and only an admin has an `admin_name`."""
        self._app = app
        self._session = app.session
        self._boards = boards
        self._modes = modes
        self._ranking = ranking
        self._admin_name = admin_name

    def open(self) -> None:
        choices = [
            self._choice("Today's Daily", lambda: self._daily(today())),
            self._choice("Yesterday's Daily", lambda: self._daily(day_before(today()))),
            *(
                self._choice(f"Endless, {name}", partial(self._endless, name))
                for name in DIFFICULTIES
            ),
            *(
                self._choice(f"Best times, {name}", partial(self._levels, name))
                for name in DIFFICULTIES
            ),
        ]
        if self._ranking:
            choices.append(self._choice("Your name", self._name))
        text = [] if self._ranking else [Line("Guests are not ranked.", theme.FAINT)]
        self._show("Leaderboards", text, choices)

    def _name(self) -> None:
        assert self._ranking
        if name := self._boards.name_of(self._ranking.key):
            self._ranking.ask_name(f"You are {name}.")
        else:
            self._ranking.offer_name()

    def _daily(self, day: str) -> None:
        self._board(f"The Daily of {day}", daily_board(day), is_of_runs=True)

    def _endless(self, difficulty: str) -> None:
        self._board(f"Endless, {difficulty}", endless_board(difficulty), is_of_runs=True)

    def _levels(self, difficulty: str) -> None:
        """List every level with its best time, and the visitor's own place."""
        choices = []
        for mode in (mode for mode in self._modes if mode.keeps_times):
            for level in mode.new_levels(None):
                board = level_board(mode.record_name(level), difficulty)
                best = next(iter(self._boards.top(board, 1)), None)
                own = self._own_entry(board)
                label = (
                    padded(level.title, _LEVEL_CELLS)
                    + padded(best.name or "" if best else "-", NAME_CELLS)
                    + _TIME_FIGURES.format(_fine_time(best.ticks) if best else "-")
                    + f"{self._boards.place_of(board, own) if own else '-':>12}"
                )
                show = partial(self._board, f"{level.title}, {difficulty}", board, False)
                choices.append(self._choice(label, show))
        heading = f"  {'':<{_LEVEL_CELLS + NAME_CELLS}}{'Best':>9}{'Your place':>12}"
        self._show(f"Best times, {difficulty}", [Line(heading, theme.FAINT)], choices)

    def _board(self, title: str, board: str, is_of_runs: bool) -> None:
        rows = list(enumerate(self._boards.top(board), 1))
        own = self._own_entry(board)
        summary = "You have no entry here." if rows else "Nobody is on this board yet."
        if own:
            place = self._boards.place_of(board, own)
            summary = f"Your place: {place:,} of {self._boards.size_of(board):,}"
            if not own.name:
                summary = f"You would be in place {place:,}. Choose Your name to be listed."
            elif place > len(rows):
                rows.append((place, own))
        figures = _RUN_FIGURES.format("Depth", "Score", "Time") if is_of_runs else f"{'Time':>9}"
        heading = Line(" " * (2 + _PLACE_CELLS + NAME_CELLS) + figures, theme.FAINT)
        choices = [
            self._choice(_row(place, entry, is_of_runs), partial(self._entry, board, entry))
            for place, entry in rows
        ]
        text = [Line(summary), heading] if rows else [Line(summary)]
        self._show(title, text, choices)

    def _entry(self, board: str, entry: Entry) -> None:
        text = [Line(f"Time {_fine_time(entry.ticks)}")]
        choices = []
        if replay := self._boards.replay_of(entry):
            result, recording = replay
            if self._has_yet_to_play(result.day):
                text.append(Line("You can watch it once you have played this Daily.", theme.GOLD))
            else:
                text = run_lines(result)
                viewer = partial(Replay, self._app, result, recording, entry.name or "")
                choices.append(Choice("Watch the replay", lambda: self._app.show(viewer())))
        if self._admin_name():
            choices.append(self._choice("Remove this entry", partial(self._confirm, board, entry)))
        self._show(entry.name or "", text, choices)

    def _confirm(self, board: str, entry: Entry) -> None:
        def remove() -> None:
            if admin := self._admin_name():
                self._boards.remove(entry)
                log.info("%s removed from the board %s: %s", admin, board, entry)
            del self._session.menus[-3:]  # this, the entry, and its board, which is out of date

        choices = [Choice("Keep it", self._session.close_menu), self._choice("Remove it", remove)]
        text = [Line(f"This removes the entry of {entry.name} for good.")]
        self._session.open_submenu(Menu("Are you sure?", text, choices))

    def _has_yet_to_play(self, day: str) -> bool:
        """Has the visitor a counted try at this Daily still to begin, or to finish?"""
        profile = self._app.profile
        if day == today() and day not in profile.records().days:
            return True
        saved = save_of(profile, DAILY)
        run = saved and saved.summary.origin["run"]
        return bool(run and not run["is_practice"] and day_of(run["seed"]) == day)

    def _own_entry(self, board: str) -> Entry | None:
        return self._boards.entry_of(board, self._ranking.key) if self._ranking else None

    def _choice(self, label: str, action: Callable[[], None]) -> Choice:
        """Make a choice that reads the database, and says so if that fails."""

        def attempt() -> None:
            try:
                action()
            except OSError as error:
                self._show("Leaderboards", [Line(f"Sorry: {reason(error)}", theme.RED)], [])

        return Choice(label, attempt)

    def _show(self, title: str, text: Sequence[Line], choices: Sequence[Choice]) -> None:
        back = Choice("Back", self._session.close_menu)
        self._session.open_submenu(Menu(title, text, [*choices, back]))


def _row(place: int, entry: Entry, is_of_runs: bool) -> str:
    if is_of_runs:
        figures = _RUN_FIGURES.format(entry.depth, entry.score, clock_text(entry.ticks))
    else:
        figures = _TIME_FIGURES.format(_fine_time(entry.ticks))
    return f"{place:>{_PLACE_CELLS - 1}} {padded(entry.name or '', NAME_CELLS)}{figures}"


def _fine_time(ticks: int) -> str:
    """Give a time to the hundredth of a second, since best times are close."""
    return f"{clock_text(ticks)}.{ticks % TICKS_PER_SECOND * 100 // TICKS_PER_SECOND:02}"

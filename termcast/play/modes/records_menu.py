"""The menu of records, from which any level that has been reached can be played again."""

from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial

from termcast.formats.records import Best, Records
from termcast.game.command import TICKS_PER_SECOND, clock_text
from termcast.game.progression import Levels, Route
from termcast.level.model import Level
from termcast.play.session.menu import Choice, Menu
from termcast.render.hud import theme
from termcast.render.hud.panel import Line
from termcast.text import padded

_ROW = "{}{:>7}{:>7}{:>10}{:>9}"
_TITLE_CELLS = 18


def records_menu(
    records: Records,
    episodes: list[Route],
    play: Callable[[Level, Levels], None],
    close: Callable[[], None],
) -> Menu:
    today = records.days.get(f"{datetime.now(UTC):%Y-%m-%d}", "-")
    text = [Line(f"Deepest descent: {records.deepest or '-'}     Today's Daily: {today}")]
    choices = [
        Choice(_row(level, records.levels[level.name]), partial(play, level, route.levels))
        for route in episodes
        for level in route.levels.values()
        if level.name in records.levels
    ]
    heading = _ROW.format(" " * (_TITLE_CELLS + 2), "Best", "Par", "Monsters", "Secrets")
    text.append(Line(heading if choices else "Levels appear here as you reach them.", theme.FAINT))
    return Menu("Levels and records", text, [*choices, Choice("Back", close)])


def _row(level: Level, best: Best | None) -> str:
    title, par = (
        padded(level.title, _TITLE_CELLS),
        clock_text(level.settings.par * TICKS_PER_SECOND),
    )
    if best is None:
        return _ROW.format(title, "-", par, "-", "-")
    slain, found = f"{best.slain}/{best.monsters}", f"{best.found}/{best.secrets}"
    return _ROW.format(title, clock_text(best.ticks), par, slain, found)

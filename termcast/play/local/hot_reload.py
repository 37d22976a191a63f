"""`--watch` while playing: each good save replaces the level under the player's feet."""

from contextlib import suppress
from pathlib import Path

from termcast.files import POLL_SECONDS, FileWatcher
from termcast.game.angles import DEGREE
from termcast.game.pose import Pose
from termcast.level.diagnostics import Diagnostic
from termcast.level.linked_maps import LinkedMaps, check_linked_maps
from termcast.level.options import ValidationOptions
from termcast.level.validate import Report
from termcast.play.modes.app import App, Hook
from termcast.play.modes.solo_game import SoloGame
from termcast.render.hud import theme
from termcast.render.hud.panel import Line
from termcast.report.style import Style
from termcast.report.text import describe
from termcast.text import wrap


class Reloader(Hook):
    """Watches a game's map files, and puts each good save of them into the game."""

    def __init__(self, game: SoloGame, path: Path, options: ValidationOptions, maps: LinkedMaps):
        self._game = game
        self._path = path
        self._options = options
        self._watch = FileWatcher(maps.files)
        self._polled_at = 0.0
        self._warnings_at_start = {
            (report.path, fault.message) for report, fault in _warnings(maps)
        }

    def poll(self, app: App, now: float) -> None:
        if now - self._polled_at < POLL_SECONDS:
            return
        self._polled_at = now
        if not self._watch.saved():
            return
        maps = check_linked_maps(self._path, self._options)
        self._watch = FileWatcher(maps.files)
        app.session.dirty = True
        hud = app.session.hud
        columns = app.session.screen.size.columns
        if failure := maps.failure:
            hud.notice = _panel("Not reloaded", [(failure, e) for e in failure.errors], columns)
            return
        warnings = _warnings(maps)
        new = [
            each
            for each in warnings
            if (each[0].path, each[1].message) not in self._warnings_at_start
        ]
        hud.notice = _panel("Reloaded, with a warning", new, columns) if new else None
        playthrough = self._game.playthrough
        was = playthrough.world.player
        here = maps.checked.get(playthrough.world.level.path.resolve())
        playthrough.levels = maps
        playthrough.enter((here.level if here else None) or maps.first, playthrough.loadout)
        message = "Reloaded. Your place is no longer floor, so you are back at the spawn"
        with suppress(ValueError):
            playthrough.world.place(
                playthrough.world.player, Pose(was.x, was.y, was.angle / DEGREE)
            )
            rules = ", ".join(dict.fromkeys(fault.rule for _, fault in warnings))
            message = f"Reloaded, still with: {rules}" if rules and not new else "Reloaded"
        hud.messages.say(message, theme.GREEN)


def _warnings(maps: LinkedMaps) -> list[tuple[Report, Diagnostic]]:
    """List the warnings of these maps, but for the faults that were allowed by a flag."""
    return [
        (report, fault)
        for report in maps.checked.values()
        for fault in report.diagnostics
        if fault.rule not in report.options.allow
    ]


def _panel(
    title: str, faults: list[tuple[Report, Diagnostic]], columns: int
) -> tuple[str, list[Line]]:
    """Describe the first of some faults, under a title that counts the rest."""
    report, fault = faults[0]
    width = max(20, columns - 4)
    headline, *rest = describe(fault, report, Style(colour=False))
    ink = theme.RED if fault.severity == "error" else theme.GOLD
    lines = [Line(text, ink) for text in wrap(headline, width)]
    for text in rest:
        is_prose = text.lstrip().startswith(("note:", "help:"))
        lines += map(Line, wrap(text.strip(), width) if is_prose else [text])
    more = len(faults) - 1
    return f"{title}: this and {more} more" if more else title, lines

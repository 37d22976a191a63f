"""`--watch` while playing: each good save replaces the level under the player's feet."""

from contextlib import suppress
from pathlib import Path

from termcast.files import POLL_SECONDS, FileWatcher
from termcast.game.angles import DEGREE
from termcast.game.pose import Pose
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
        hud.notice = _complaint(maps.failure, columns) if maps.failure else None
        if maps.failure:
            return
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
            message = "Reloaded"
        hud.messages.say(message, theme.GREEN)


def _complaint(report: Report, columns: int) -> tuple[str, list[Line]]:
    headline, *rest = describe(report.errors[0], report, Style(colour=False))
    lines = [Line(text, theme.RED) for text in wrap(headline, max(20, columns - 4))]
    lines += [Line(text) for text in rest[:-1]]
    lines += [Line(text) for text in wrap(rest[-1].strip(), max(20, columns - 4))]
    more = len(report.errors) - 1
    return f"Not reloaded{f': this and {more} more' if more else ''}", lines

"""`--watch` while playing: each good save replaces the level under the player's feet."""

from contextlib import suppress
from pathlib import Path

from termcast.game.angles import DEGREE
from termcast.game.pose import Pose
from termcast.level.chain import Chain, check_chain
from termcast.level.gate import Report
from termcast.level.options import Options
from termcast.level.watch import POLL_SECONDS, Watch
from termcast.play.companion import Companion
from termcast.play.solo import Solo
from termcast.render.hud import theme
from termcast.render.hud.panel import Line
from termcast.report.style import Style
from termcast.report.text import describe
from termcast.text import wrap


class Reloader(Companion):
    def __init__(self, path: Path, options: Options, chain: Chain) -> None:
        self._path, self._options = path, options
        self._watch = Watch(chain.files)
        self._polled_at = 0.0

    def poll(self, solo: Solo, now: float) -> None:
        if now - self._polled_at < POLL_SECONDS:
            return
        self._polled_at = now
        if not self._watch.saved():
            return
        chain = check_chain(self._path, self._options)
        self._watch = Watch(chain.files)
        hud, solo.session.dirty = solo.session.hud, True
        hud.notice = (
            _complaint(chain.failure, solo.session.screen.size.columns) if chain.failure else None
        )
        if chain.failure:
            return
        journey, was = solo.journey, solo.world.player
        journey.levels = chain.levels
        journey.enter(
            chain.levels.get(solo.world.level.path.resolve(), chain.first), journey.luggage
        )
        message = "Reloaded. Your place is no longer floor, so you are back at the spawn"
        with suppress(ValueError):
            solo.world.place(solo.world.player, Pose(was.x, was.y, was.angle / DEGREE))
            message = "Reloaded"
        hud.news.say(message, theme.GREEN)


def _complaint(report: Report, columns: int) -> tuple[str, list[Line]]:
    headline, *rest = describe(report.errors[0], report, Style(colour=False))
    lines = [Line(text, theme.RED) for text in wrap(headline, max(20, columns - 4))]
    lines += [Line(text) for text in rest[:-1]]
    lines += [Line(text) for text in wrap(rest[-1].strip(), max(20, columns - 4))]
    more = len(report.errors) - 1
    return f"Not reloaded{f': this and {more} more' if more else ''}", lines

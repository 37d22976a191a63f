"""Draws a match's state, scores and results over a player's view."""

from math import ceil

from termcast.game.command import TICKS_PER_SECOND, clock_text
from termcast.game.coop import Coop
from termcast.game.deathmatch import Deathmatch
from termcast.game.match import Match, Seat, Stage, Standing
from termcast.play.modes.summary import story_lines
from termcast.render.entity_sprites import ink_of
from termcast.render.frame import Frame
from termcast.render.hud import theme
from termcast.render.hud.panel import Line, draw_panel
from termcast.text import padded, width_of

NAME_CELLS = 16

_PLACES = {1: "1st", 2: "2nd", 3: "3rd"}
_PANEL_ROWS = 7  # beyond its story and its standings


def draw_match(frame: Frame, match: Match, seat: Seat | None, shows_scores: bool, key: str) -> None:
    """Draw how a match stands. `key` says that a player is ready, and a watcher has none."""
    if results := match.results:
        lines = story_lines(results.story)
        room = frame.size.rows - len(lines) - _PANEL_ROWS
        lines += _table(match, results.standings, seat, room)
        lines += [Line(results.figures)] if results.figures else []
        waiting = f"Next in {_seconds_left(match)} s. {_readiness(match, seat, key)}"
        draw_panel(frame, results.title, [*lines, Line(""), Line(waiting, theme.FAINT)])
        return
    if text := _state(match, seat, key):
        ink, paper = (
            (theme.GOLD, theme.PAPER) if match.stage is Stage.PLAYING else (theme.PAPER, theme.GOLD)
        )
        row = frame.view_rows - 1
        frame.write(frame.size.columns - width_of(text) - 2, row, f" {text} ", ink, paper)
    if shows_scores or (seat and seat.who.dead):
        draw_panel(frame, "Scores", _table(match, match.standings(), seat, frame.size.rows - 3))


def _state(match: Match, seat: Seat | None, key: str) -> str:
    if match.stage is Stage.GATHERING:
        start = f"Starting in {_seconds_left(match)} s. " if match.stage_ends else ""
        return f"Gathering. {start}{_readiness(match, seat, key)}"
    if match.stage is Stage.LEAVING and isinstance(match, Coop):
        return f"{match.caller} called the elevator: leaving in {_seconds_left(match)}"
    parts = ["Safe"] if seat and seat.who.invulnerable else []
    if seat and isinstance(match, Deathmatch):
        frags, ticks, _ = match.limits
        rank = 1 + sum(other.kills > seat.kills for other in match.seats)
        parts.append(f"Frags {seat.kills}/{frags}" if frags else f"Frags {seat.kills}")
        parts.append(f"{_PLACES.get(rank, f'{rank}th')} of {len(match.seats)}")
        parts += [clock_text(ticks - match.world.ticks + TICKS_PER_SECOND - 1)] if ticks else []
    return "  ".join(parts)


def _readiness(match: Match, seat: Seat | None, key: str) -> str:
    count = f"{sum(each.is_ready for each in match.people)} of {len(match.people)} ready"
    if seat and key and not seat.is_ready:
        return f"Press {key} when ready ({count})"
    return count


def _seconds_left(match: Match) -> int:
    return ceil((match.stage_ends - match.ticks) / TICKS_PER_SECOND)


def _table(match: Match, standings: list[Standing], seat: Seat | None, room: int) -> list[Line]:
    """Lay out the standings. If they do not all fit, the player's own takes the last row."""
    shown = standings[: max(1, room)]
    shown[-1:] = [
        each for each in standings[len(shown) :] if seat and each.name == seat.name
    ] or shown[-1:]
    has_scores = not match.rules.deathmatch
    heading = " Kills Deaths  Score" if has_scores else " Frags Deaths"
    lines = [Line(" " * NAME_CELLS + heading, theme.FAINT)]
    for name, colour, kills, deaths, score in shown:
        figures = f"{kills:>6}{deaths:>7}" + (f"{score:>7}" if has_scores else "")
        lines.append(Line(padded(name, NAME_CELLS) + figures, ink_of(colour)))
    return lines

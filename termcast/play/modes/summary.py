"""How a level, an episode or a descent went."""

from termcast.formats.records import Best
from termcast.game.command import TICKS_PER_SECOND, clock_text
from termcast.game.progression import Playthrough, Tally
from termcast.game.world import World
from termcast.play.modes.descent import depth_of
from termcast.render.hud import theme
from termcast.render.hud.panel import Line
from termcast.text import padded, wrap

_STORY_COLUMNS, _TITLE_COLUMNS, _MOST_LEVELS = 56, 18, 8


def story_lines(text: str) -> list[Line]:
    lines = [Line(line, theme.GOLD) for line in wrap(text, _STORY_COLUMNS)]
    return [*lines, Line("")] if lines else []


def summary_lines(world: World, best: Best | None) -> list[Line]:
    """`best` is the record before this time."""
    tally, par = Tally.of(world), world.level.settings.par * TICKS_PER_SECOND
    rows = [("Time", clock_text(tally.ticks))]
    rows += [("Par", clock_text(par))] if par else []
    if best:
        rows.append(
            ("Best", "a new record!" if tally.ticks < best.ticks else clock_text(best.ticks))
        )
    rows += [("Monsters", f"{tally.slain} of {tally.monsters}")] if tally.monsters else []
    rows += [("Secrets", f"{tally.found} of {tally.secrets}")] if tally.secrets else []
    rows.append(("Score", str(world.player.score)))
    return story_lines(world.level.settings.epilogue) + _pairs(rows)


def ending_lines(world: World, playthrough: Playthrough) -> list[Line]:
    """The time in all counts the tries that failed too."""
    total = Tally.sum(playthrough.tallies)._replace(ticks=playthrough.ticks)
    deaths, score = playthrough.deaths, world.player.score
    return [
        *story_lines(world.level.settings.epilogue),
        Line(f"{'':<{_TITLE_COLUMNS}}{'Time':>7}{'Monsters':>11}{'Secrets':>9}", theme.FAINT),
        *(Line(_row(tally)) for tally in playthrough.tallies[-_MOST_LEVELS:]),
        Line(_row(total), theme.GREEN),
        Line(f"Score {score}, deaths {deaths}, on {playthrough.rules.difficulty}"),
    ]


def descent_lines(world: World, playthrough: Playthrough, record: int, day: str) -> list[Line]:
    total, depth = Tally.sum([*playthrough.tallies, Tally.of(world)]), depth_of(world.level)
    rows = [("Daily", day)] if day else []
    rows += [
        ("Deepest", "a new record!" if depth > record else str(record)),
        ("Time", clock_text(total.ticks)),
        ("Monsters", str(total.slain)),
        ("Secrets", str(total.found)),
        ("Score", str(world.player.score)),
    ]
    return _pairs(rows)


def _pairs(rows: list[tuple[str, str]]) -> list[Line]:
    return [Line(f"  {name:<10}{value:>14}") for name, value in rows]


def _row(tally: Tally) -> str:
    title, ticks, slain, monsters, found, secrets = tally
    kills, finds = f"{slain}/{monsters}", f"{found}/{secrets}"
    return f"{padded(title, _TITLE_COLUMNS)}{clock_text(ticks):>7}{kills:>11}{finds:>9}"

"""Writes the lines of the panels that say how a level, an episode or a run went."""

from collections import Counter

from termcast.formats.records import Best
from termcast.formats.runs import RunResult
from termcast.game.command import TICKS_PER_SECOND, clock_text
from termcast.game.progression import Playthrough, Tally
from termcast.game.world import World
from termcast.render.hud import theme
from termcast.render.hud.panel import Line
from termcast.text import padded, wrap

_TEXT_COLUMNS = 56
_TITLE_COLUMNS = 18
_MOST_LEVELS = 8
_MOST_RELIC_LINES = 6


def story_lines(text: str) -> list[Line]:
    """Wrap a story in gold, with a blank line after it."""
    lines = [Line(line, theme.GOLD) for line in wrap(text, _TEXT_COLUMNS)]
    return [*lines, Line("")] if lines else []


def level_lines(world: World, best: Best | None) -> list[Line]:
    """Give a finished level's epilogue and tally. `best` is its record before this time."""
    tally = Tally.of(world)
    par = world.level.settings.par * TICKS_PER_SECOND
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
    """Give the last epilogue and every level's tally. The time in all counts failed tries too."""
    total = Tally.sum(playthrough.tallies)._replace(ticks=playthrough.ticks)
    deaths = playthrough.deaths
    score = world.player.score
    return [
        *story_lines(world.level.settings.epilogue),
        Line(f"{'':<{_TITLE_COLUMNS}}{'Time':>7}{'Monsters':>11}{'Secrets':>9}", theme.FAINT),
        *(Line(_row(tally)) for tally in playthrough.tallies[-_MOST_LEVELS:]),
        Line(_row(total), theme.GREEN),
        Line(f"Score {score}, deaths {deaths}, on {playthrough.rules.difficulty}"),
    ]


def run_name(seed: int, day: str, is_practice: bool) -> str:
    """Name a run by its date or its seed."""
    name = f"Daily {day}" if day else f"Endless, seed {seed}"
    return f"{name} (practice)" if is_practice else name


def run_lines(run: RunResult, deepest: int | None = None) -> list[Line]:
    """Say how a run ended. `deepest` is the record before it, if that should be shown."""
    rows = [("Killed by", run.killer), ("Score", str(run.score))]
    rows += [("Time", clock_text(run.ticks)), ("Monsters", str(run.slain))]
    rows.append(("Daily", run.day) if run.day else ("Seed", str(run.seed)))
    if run.is_practice:
        rows.append(("Record", "none: practice"))
    elif deepest is not None:
        rows.append(("Deepest", "a new record!" if run.depth > deepest else str(deepest)))
    return _pairs(rows) + relic_lines(run.relics)


def relic_lines(names: list[str]) -> list[Line]:
    """List relics by name, in a few lines after a blank one."""
    counts = Counter(names).items()
    listed = ", ".join(name if count == 1 else f"{name} ×{count}" for name, count in counts)
    lines = wrap(f"Relics: {listed}", _TEXT_COLUMNS)[:_MOST_RELIC_LINES]
    return [Line(text, theme.GOLD) for text in ("", *lines)] if names else []


def share_line(run: RunResult) -> str:
    """Tell of a run in one line, to paste to a friend."""
    name = run_name(run.seed, run.day, run.is_practice)
    difficulty = "" if run.difficulty == "normal" else f" on {run.difficulty}"
    return (
        f"termcast {name}: depth {run.depth}{difficulty}, score {run.score}, killed by {run.killer}"
    )


def _pairs(rows: list[tuple[str, str]]) -> list[Line]:
    width = max(14, *(len(value) for _, value in rows))
    return [Line(f"  {name:<12}{value:>{width}}") for name, value in rows]


def _row(tally: Tally) -> str:
    title, ticks, slain, monsters, found, secrets = tally
    kills, finds = f"{slain}/{monsters}", f"{found}/{secrets}"
    return f"{padded(title, _TITLE_COLUMNS)}{clock_text(ticks):>7}{kills:>11}{finds:>9}"

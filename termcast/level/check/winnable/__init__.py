"""Checks that the exit can be reached, and that no move leaves a player trapped."""

from termcast.level.check.winnable.floor_stretches import Places, TooIntricateError
from termcast.level.check.winnable.keys_and_signals import Needs, Survey
from termcast.level.check.winnable.no_way_out import Traps
from termcast.level.check.winnable.search import Search, all_gains
from termcast.level.check.winnable.why_unwinnable import Blockage
from termcast.level.diagnostics import Diagnostic, Diagnostics, Rule
from termcast.level.grid import Grid
from termcast.level.model import Level
from termcast.level.symbol_types import DIFFICULTY_NAMES, BillboardType, ElevatorType, appears_on


def check_winnable(level: Level, grid: Grid, faults: Diagnostics) -> None:
    """Search the level at each difficulty, and report the faults of the first that has any."""
    kinds = [level.legend[symbol] for symbol in grid.symbols if symbol in level.legend]
    has_exit = any(isinstance(kind, ElevatorType) for kind in kinds)
    if not (has_exit or (level.sectors and level.sectors.has_relief)):
        return
    varies = not all(appears_on(kind, "easy") for kind in kinds)
    for difficulty in DIFFICULTY_NAMES if varies else DIFFICULTY_NAMES[:1]:
        try:
            found = _faults_on(difficulty, f" on {difficulty}" * varies, level, grid, faults)
        except TooIntricateError:
            found = [_unsearched("separate stretches of floor")]
        for fault in found:
            faults.add(fault)
        if found:
            return


def _faults_on(
    difficulty: str, when: str, level: Level, grid: Grid, faults: Diagnostics
) -> list[Diagnostic]:
    """Search the level at one difficulty. Raises TooIntricateError."""
    needs = Needs(level)
    props = level.solid_props(difficulty) & ~level.where(BillboardType, having="max_health")
    places = Places(level, props, apart=needs.item_cells(difficulty))
    survey = Survey(level, places, needs, difficulty)
    search = Search(level, places, needs, survey)
    outcome = search.run()
    found: list[Diagnostic] = []
    if outcome.is_complete:
        found += Traps(places, needs, search, outcome).diagnostics(grid, faults)
    if outcome.is_complete and survey.exits and not outcome.wins:
        reached = search.regions.places_in({state.region for state in outcome.moves})
        cells = places.cells_of(reached)
        blockage = Blockage(level, grid, props, difficulty, cells, all_gains(outcome))
        found.append(blockage.describe(when))
    if not found and not (outcome.is_complete and outcome.is_thorough):
        found.append(_unsearched("orders in which to gain its keys and signals"))
    return found


def _unsearched(what: str) -> Diagnostic:
    message = f"this map may have a trap that was not found, since it has too many {what}"
    return Diagnostic(Rule.UNSEARCHED, message, "play it through, or split it into several maps")

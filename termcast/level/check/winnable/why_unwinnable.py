"""Explains why a level cannot be won: what first bars the way, and how that hides the exit."""

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from itertools import pairwise, takewhile
from typing import NamedTuple

import numpy as np

from termcast.arrays import Mask
from termcast.level.check.locked_doors import if_carried_in
from termcast.level.check.winnable.floor_stretches import Place, Places
from termcast.level.check.winnable.keys_and_signals import Act, Exit, Gains, Needs, Prize, Survey
from termcast.level.check.winnable.region_graph import can_walk, leads
from termcast.level.diagnostics import Diagnostic, Rule
from termcast.level.flood_fill import Trails, beside
from termcast.level.grid import Grid
from termcast.level.model import Level
from termcast.level.sectors import HEADROOM, STEP
from termcast.text import quoted

_GATE_COST, _WALL_COST = 1, 1000  # the way that was meant is more likely by a door than a window
_BODY_HELP = (
    f"a body climbs {STEP} at most, "
    f"and needs {HEADROOM} between the higher floor and the lower ceiling"
)
_SIGNAL_HELP = "put a sender where the player can reach it and come back"


class _Obstacle(NamedTuple):
    """Something that stops a player, as a diagnostic would describe it."""

    reason: str
    help: str
    cost: float = _GATE_COST
    needs: Gains = 0  # what would open it, if anything
    name: str = ""  # as in "the door"
    cell: int = 0


class _Cause(NamedTuple):
    """The first obstacle on the way to a goal."""

    obstacle: _Obstacle
    chain: list[str]  # what lies beyond it, up to the goal


class Blockage:
    """Traces the way that a level was meant to be won, to find where it is barred."""

    def __init__(
        self, level: Level, grid: Grid, props: Mask, difficulty: str, reached: Mask, had: Gains
    ) -> None:
        """Start from the cells that a search has `reached`, and the gains that it `had`.

        Raises TooIntricateError.
        """
        self._level = level
        self._grid = grid
        self._props = props
        self._cells = reached
        self._had = had
        self._needs = Needs(level)
        # Here a prop is a place of its own, so that a way can go through it and blame it.
        self._places = Places(level, np.zeros_like(props), apart=props)
        self._survey = Survey(level, self._places, self._needs, difficulty)
        self._reached = self._places.under(reached & ~props)

    def describe(self, when: str) -> Diagnostic:
        """Make the diagnostic. `when` names the difficulty, if that matters."""
        obstacle, chain = self._cause_of(self._survey.exits, tried=0)
        width = self._cells.shape[1]
        walkable = self._cells.copy()
        walkable.flat[obstacle.cell] = True
        trails = Trails(walkable, self._level.spawn.row, self._level.spawn.column)

        def trail() -> Iterator[tuple[int, int]]:
            steps = trails.home_from(*divmod(obstacle.cell, width))
            return ((self._grid.first_line + y, x + 1) for y, x in steps)

        notes = [f"beyond {'that' if n else 'it'} is {link}" for n, link in enumerate(chain)]
        return Diagnostic(
            Rule.UNWINNABLE,
            f"the exit cannot be reached{when}: {obstacle.reason}",
            obstacle.help,
            self._grid.location(obstacle.cell),
            notes=tuple(notes),
            trail=trail,
        )

    def _cause_of(self, goals: Sequence[Exit | Prize], tried: Gains) -> _Cause:
        """Find what first keeps the player from all of `goals`.

        If that is only for want of a key or a signal, it is what keeps the player from that.
        """
        by_place = {place: goal for goal in reversed(goals) for place in goal.places}
        if isinstance(goals[0], Prize):
            by_place = {n: goal for n, goal in by_place.items() if n not in self._reached}
        if not (path := self._cheapest_path(set(by_place))):
            what = "it" if isinstance(goals[0], Exit) else self._name(goals[0])
            help = "put floor beside it, and a way to that floor"
            return _Cause(_Obstacle(f"{what} is walled in", help, cell=goals[0].cell), [])
        goal = by_place[path[-1]]
        obstacles = [
            obstacle._replace(cell=self._border(here, there))
            for here, there in pairwise(path)
            if (obstacle := self._obstacle(here, there))
        ]
        link = [f"{self._name(goal)} at {self._position(goal.cell)}"]
        if isinstance(goal, Exit) and (goal.needs & ~self._had or not obstacles):
            obstacles.append(self._gate("the exit", goal.cell, goal.needs)._replace(cell=goal.cell))
        gates = list(takewhile(lambda obstacle: obstacle.needs, obstacles))
        # The last gate comes first, so that the chain leads through the others.
        for gate in reversed(gates):
            if sources := self._out_of_reach(gate.needs & ~tried & ~self._had):
                first, chain = self._cause_of(sources, tried | gate.needs)
                if chain:
                    chain[-1] += f", which is needed for {gate.name} at {self._position(gate.cell)}"
                return _Cause(first, chain + link if chain and gate.cell != goal.cell else chain)
        return _Cause(obstacles[0], [] if obstacles[0].cell == goal.cell else link)

    def _out_of_reach(self, gains: Gains) -> list[Prize]:
        prizes = self._survey.prizes
        return [each for each in prizes if each.gains & gains and each.places - self._reached]

    def _cheapest_path(self, goals: set[int]) -> list[int]:
        """Find the places from a reached one to a goal, past the fewest obstacles (Dijkstra)."""
        came_from: dict[int, int] = {}
        waiting = [(0.0, 0, place, 0) for place in sorted(self._reached)]
        while waiting:
            cost, steps, here, before = heappop(waiting)
            if here in came_from:
                continue
            came_from[here] = before
            if here in goals:
                path = [here]
                while came_from[path[-1]]:
                    path.append(came_from[path[-1]])
                return path[::-1]
            for there in self._places.neighbours[here]:
                obstacle = self._obstacle(here, there)
                toll = obstacle.cost if obstacle else 0
                heappush(waiting, (cost + toll, steps + 1, there, here))
        return []

    def _obstacle(self, here: int, there: int) -> _Obstacle | None:
        """What stops a player between two places. One is always found at the edge of the search."""
        if there in self._reached:
            return None
        one, other = self._places.all[here], self._places.all[there]
        is_at_edge = here in self._reached
        if not can_walk(one, other):
            return _wall_between(one, other)
        if self._props.flat[other.first_cell]:
            help = f"move it, or declare `{self._grid.written(other.first_cell)}_HARD FALSE`"
            return _Obstacle("this solid prop blocks the way", help, _WALL_COST)
        if (needs := self._needs.to_open(other.door)) and (is_at_edge or needs & ~self._had):
            return self._gate("the door", other.first_cell, needs)
        if name := other.awaits or one.awaits:
            needs = self._needs.signal(name)
            is_shut = not leads(one, one.openings(False), other, other.openings(False))
            if is_at_edge or (is_shut and needs & ~self._had):
                reason = (
                    f"this awaits {quoted(name)}, which cannot be sent in time, or shuts the way"
                )
                return _Obstacle(reason, _SIGNAL_HELP, needs=needs, name="the floor")
        return _Obstacle("the way ends here", _BODY_HELP) if is_at_edge else None

    def _gate(self, name: str, cell: int, needs: Gains) -> _Obstacle:
        """Describe the door or the elevator in a cell, which is shut for want of `needs`."""
        kind = self._level.legend[self._grid.written(cell)]
        if signal := getattr(kind, "awaits", ""):
            reason = f"this awaits {quoted(signal)}, which cannot be sent before it"
            help = _SIGNAL_HELP
        else:
            key = getattr(kind, "key", "")
            reason = f"the way ends at this door, for want of its key {quoted(key)}"
            help = f"put the key where it can be fetched; {if_carried_in(key)}"
        if needs & self._had:
            help = f"a player can get {self._needs.describe(needs)}, but needs a way back from it"
        return _Obstacle(reason, help, needs=needs, name=name)

    def _border(self, here: int, there: int) -> int:
        """The first cell of one place that lies beside the place before."""
        cells_of = self._places.cells_of
        return int((cells_of({there}) & beside(cells_of({here}))).argmax())

    def _name(self, goal: Exit | Prize) -> str:
        if isinstance(goal, Exit):
            return "the exit"
        symbol = quoted(self._grid.written(goal.cell))
        if goal.act in (Act.LOOT, Act.KILL):
            return f"the monster {symbol}"
        item = f"the key {symbol}" if self._needs.key(symbol[1:-1]) else f"the item {symbol}"
        return {Act.PRESS: "the switch", Act.STEP: "the zone"}.get(goal.act, item)

    def _position(self, cell: int) -> str:
        location = self._grid.location(cell)
        return f"{location.line}:{location.column}"


def _wall_between(one: Place, other: Place) -> _Obstacle:
    """Describe the step or the low ceiling that parts two places. A lower step costs less."""
    rise = round(min(other.sector.zone.floors) - max(one.sector.zone.floors), 6)
    if rise > STEP:
        reason = f"the way ends at this step of {rise:g}, which is too high"
        return _Obstacle(reason, _BODY_HELP, _WALL_COST + rise)
    return _Obstacle("the way ends here, where the ceiling is too low", _BODY_HELP, _WALL_COST + 1)

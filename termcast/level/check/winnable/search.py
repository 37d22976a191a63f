"""Plays a level through in every order that could matter, on its graph of regions.

A state is a region and what has been gained. A player may pass a prize by, so each one that is not
forced on them doubles the states. That matters only where a move cannot be taken back, as at a drop
or a floor that a signal moves. Elsewhere every prize is taken as soon as it can be.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from termcast.level.check.winnable.floor_stretches import Places
from termcast.level.check.winnable.graph_walks import reachable
from termcast.level.check.winnable.keys_and_signals import Act, Gains, Needs, Prize, Survey, union
from termcast.level.check.winnable.region_graph import Regions, Ways, open_ways
from termcast.level.model import Level
from termcast.level.symbol_types import CharacterType

MAX_STATES = 60_000

_EVERYTHING = -1  # as Gains
_FORCED = Act.TAKE, Act.STEP


class State(NamedTuple):
    """Where a player is, and the keys and signals that they have."""

    region: int
    gains: Gains


class Move(NamedTuple):
    """A step from one state to another: a walk, or the winning of a prize."""

    to: State
    prize: Prize | None = None  # None: it is a walk


@dataclass
class Outcome:
    """The states that a search has reached, and which of them win."""

    moves: dict[State, list[Move]] = field(default_factory=dict)  # from each state that was reached
    wins: set[State] = field(default_factory=set)
    is_complete: bool = True  # if not, there may be more states, and a win among them
    is_thorough: bool = True  # if not, only a player who misses no key or door's signal was tried


class Search:
    """Finds the states that a player can get into, and the moves between them."""

    def __init__(self, level: Level, places: Places, needs: Needs, survey: Survey) -> None:
        self._level = level
        self._needs = needs
        forced = {place for each in survey.prizes if each.act in _FORCED for place in each.places}
        self.regions = Regions(places, needs, forced)
        (home,) = self.regions.holding(places.at(level.spawn_cell))
        self.start = State(home, survey.at_start)
        self._exits: dict[int, set[Gains]] = defaultdict(set)  # what each one in a region needs
        for way_out in survey.exits:
            for region in self.regions.holding(way_out.places):
                self._exits[region].add(way_out.needs)
        self._prizes: dict[int, list[Prize]] = defaultdict(list)  # those that stay in one region
        self._roaming: list[tuple[Prize, frozenset[int]]] = []  # and monsters', with their regions
        for prize in survey.prizes:
            held_in = self.regions.holding(prize.places)
            if prize.act is Act.KILL or (prize.act is Act.LOOT and self._walks(prize)):
                self._roaming.append((prize, held_in))
            else:
                for region in held_in:
                    self._prizes[region].append(prize)
        self._reaches: dict[tuple[Act, int, Gains], set[int]] = {}

    def run(self) -> Outcome:
        """Search for ways to win and to get stuck, over the orders of taking keys and switches.

        It tries every order if there are few enough, and else those of a player who misses little.
        """
        if self.regions.is_reversible:
            return self._explore(optional=0)
        if (outcome := self._explore(optional=_EVERYTHING)).is_complete:
            return outcome
        outcome = self._explore(optional=self._needs.floor_signals)
        outcome.is_thorough = False
        return outcome

    def _explore(self, optional: Gains) -> Outcome:
        """Find every state, depth first. A prize with nothing `optional` is never passed by."""
        outcome = Outcome()
        waiting = [self.start]
        while waiting:
            if (state := waiting.pop()) in outcome.moves:
                continue
            if len(outcome.moves) == MAX_STATES:
                outcome.is_complete = False
                break
            outcome.moves[state] = list(self._moves(state, optional))
            waiting += (move.to for move in outcome.moves[state])
            if any(state.gains & needs == needs for needs in self._exits.get(state.region, ())):
                outcome.wins.add(state)
        return outcome

    def _moves(self, state: State, optional: Gains) -> Iterator[Move]:
        prizes = list(self._prizes_at(state))
        for prize in prizes:
            if prize.act in _FORCED or not prize.gains & optional:
                yield from self._after(state, prize)
                return
        for region in open_ways(self.regions.walks, *state):
            yield Move(State(region, state.gains))
        for prize in prizes:
            yield from self._after(state, prize)

    def _after(self, state: State, prize: Prize) -> Iterator[Move]:
        """List the states that winning a prize leads to: here, or off a floor that it moves."""
        gains = state.gains | prize.gains
        yield Move(State(state.region, gains), prize)
        if self.regions.floor_signal(state.region) & gains & ~state.gains:
            for region in open_ways(self.regions.rides, state.region, gains):
                yield Move(State(region, gains), prize)

    def _prizes_at(self, state: State) -> Iterator[Prize]:
        """List the prizes that can be won without leaving the region, and that give anything."""
        region, gains = state
        yield from (prize for prize in self._prizes.get(region, ()) if prize.gains & ~gains)
        for prize, posts in self._roaming:
            if not prize.gains & ~gains:
                continue
            if prize.act is Act.KILL:
                is_won = posts <= self._reach(Act.KILL, self.regions.shots, region, gains)
            else:
                walks = self.regions.walks
                is_won = any(region in self._reach(Act.LOOT, walks, post, gains) for post in posts)
            if is_won:
                yield prize

    def _reach(self, act: Act, ways: Ways, region: int, gains: Gains) -> set[int]:
        """Find the regions that a shot or a monster can get to from `region`."""
        if (key := (act, region, gains)) not in self._reaches:
            self._reaches[key] = reachable([region], partial(open_ways, ways, gains=gains))
        return self._reaches[key]

    def _walks(self, prize: Prize) -> bool:
        """Does the monster that holds this prize ever leave its post?"""
        kind = self._level.legend[chr(self._level.cells.flat[prize.cell])]
        return isinstance(kind, CharacterType) and kind.controller != "NONE" and kind.speed != 0


def all_gains(outcome: Outcome) -> Gains:
    """Everything that can be gained, in one order or another."""
    return union(state.gains for state in outcome.moves)

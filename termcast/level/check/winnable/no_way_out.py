"""Reports the moves after which a player can neither finish the level nor die."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from termcast.level.check.winnable.floor_stretches import Places
from termcast.level.check.winnable.graph_walks import reachable
from termcast.level.check.winnable.keys_and_signals import Act, Gains, Needs, Prize, union
from termcast.level.check.winnable.search import Outcome, Search, State
from termcast.level.diagnostics import Area, Diagnostic, Diagnostics, Rule
from termcast.level.flood_fill import label_regions
from termcast.level.grid import Grid
from termcast.text import counted

_DEEDS = {
    Act.PRESS: "presses this switch",
    Act.TAKE: "takes this",
    Act.REACH_DOWN: "takes this",
    Act.STEP: "steps here",
    Act.LOOT: "takes what this monster drops",
    Act.KILL: "kills this monster",
}


class Traps:
    """Sorts the states of a complete search into the free and the stuck."""

    def __init__(self, places: Places, needs: Needs, search: Search, outcome: Outcome) -> None:
        self._places = places
        self._needs = needs
        self._regions = search.regions
        self._moves = outcome.moves
        self._free = self._free_states(search.start.region, outcome.wins)

    def diagnostics(self, grid: Grid, faults: Diagnostics) -> Iterator[Diagnostic]:
        """Yield a warning for each switch, item, monster, zone or pit that can strand a player."""
        prizes: dict[Prize, None] = {}
        pits: list[State] = []
        for state, moves in self._moves.items():
            for to, prize in moves if state in self._free else ():
                if to in self._free:
                    continue
                if blamed := prize or self._forced_floor_signal(to):
                    prizes[blamed] = None
                else:
                    pits.append(to)
        for prize in {prize.cell: prize for prize in prizes}.values():
            signal = self._needs.describe(prize.gains & self._needs.floor_signals)
            message = f"a player who {_DEEDS[prize.act]} can be stranded: {signal} shuts the way"
            help = "leave another way on, or a floor with `DAMAGE` to die on"
            yield Diagnostic(Rule.NO_WAY_OUT, message, help, grid.location(prize.cell))
        # Walking off a floor that a trap has set moving only follows from that trap.
        sprung = union(prize.gains for prize in prizes)
        if pits := [at for at in pits if State(at.region, at.gains & ~sprung) not in self._free]:
            yield from self._pits(grid, pits, faults)

    def _free_states(self, home: int, wins: set[State]) -> set[State]:
        """Find the states that lead to a win, or home if there is none, or to a deadly floor."""
        hurting = (n for n, place in enumerate(self._places.all) if place.sector.zone.damage)
        goals = self._regions.holding(hurting) | (frozenset() if wins else {home})
        ways_in = defaultdict(list)
        for state, moves in self._moves.items():
            for move in moves:
                ways_in[move.to].append(state)
        ends = wins | {state for state in self._moves if state.region in goals}
        return reachable(ends, ways_in.__getitem__)

    def _forced_floor_signal(self, state: State) -> Prize | None:
        """The prize that moves a floor, if a player in this state cannot help winning it."""
        prizes = {move.prize for move in self._moves[state]}
        prize = prizes.pop() if len(prizes) == 1 else None
        is_forced = prize and prize.act in (Act.TAKE, Act.STEP)
        return prize if is_forced and prize and prize.gains & self._needs.floor_signals else None

    def _pits(self, grid: Grid, pits: list[State], faults: Diagnostics) -> Iterator[Diagnostic]:
        stuck = reachable(pits, lambda state: (move.to for move in self._moves[state]))
        places = self._regions.places_in({state.region for state in stuck})
        labels, firsts = label_regions(self._places.cells_of(places))
        sizes = np.bincount(labels.ravel())
        ways_out = defaultdict(list)
        for region, gains in self._free:
            ways_out[region].append(gains)
        # The state that has most comes last, since it lacks only what matters.
        entries = {
            int(labels.flat[self._places.all[state.region].first_cell]): state
            for state in sorted(pits, key=lambda state: state.gains.bit_count())
        }
        for label in sorted(entries)[: faults.limit(Rule.NO_WAY_OUT, len(entries))]:
            region, gains = entries[label]
            size = counted(int(sizes[label]), "cell")
            message = f"a player who gets in here can never get out ({size})"
            help = "add steps of 0.25 or a lift, or give its floor a `DAMAGE` so that it kills"
            if lacking := self._needs.describe(_least_more(gains, ways_out[region])):
                message = f"a player who gets in here without {lacking} is stuck for good ({size})"
                help = "add a way back, or put that where nobody can pass it by, or beyond the drop"
            area = Area(labels, label, grid.first_line)
            location = grid.location(firsts[label - 1])
            yield Diagnostic(Rule.NO_WAY_OUT, message, help, location, area=area)


def _least_more(gains: Gains, enough: list[Gains]) -> Gains:
    """The fewest further gains that would make `gains` one of those that are enough."""
    extras = (each & ~gains for each in sorted(enough) if each & gains == gains)
    return min(extras, key=int.bit_count, default=0)

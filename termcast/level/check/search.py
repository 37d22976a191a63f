"""Plays a level through on its graph of places, gathering keys and signals on the way.

A state is a place and what has been gained. Ledges and moving floors make the order matter, so the
search keeps states apart. It tries those that have gained most first, and drops any that is no
better than one already seen, so each place is usually visited once for each key or signal.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from heapq import heappop, heappush
from itertools import product

import numpy as np

from termcast.level.check.places import Place, Places
from termcast.level.model import Level
from termcast.level.sectors import Opening
from termcast.level.symbol_types import (
    CharacterType,
    DoorType,
    DropType,
    ElevatorType,
    ItemType,
    SwitchType,
    appears_on,
    items_from,
    phases_of,
)

Gains = frozenset[tuple[str, str]]  # each is ("key", symbol) or ("signal", name)

_VISITS_A_PLACE, _SPARE_VISITS = 16, 50_000  # past these it gives up, so as to stay linear


@dataclass
class Outcome:
    is_complete: bool = True
    is_won: bool = False
    reached: set[int] = field(default_factory=set)
    exits: set[int] = field(default_factory=set)  # places from which the level was left
    ways_in: dict[int, set[int]] = field(default_factory=lambda: defaultdict(set))


class Search:
    def __init__(self, level: Level, places: Places, difficulty: str) -> None:
        self._level, self._places, self._difficulty = level, places, difficulty
        self._prizes: dict[int, set[tuple[str, str]]] = defaultdict(set)
        self._exits: dict[int, set[str]] = defaultdict(set)  # the signal that each awaits, or ""
        self._sentries: dict[str, set[int]] = defaultdict(set)  # by symbol: where its monsters are
        self._left_out: set[str] = set()  # signals of things that do not appear
        self._airs: dict[Gains, set[int]] = {}
        kinds = [*level.legend.values(), *(place.sector.zone for place in places.all)]
        self._wanted = {("signal", name) for kind in kinds if (name := getattr(kind, "awaits", ""))}
        self._wanted |= {("key", k.key) for k in kinds if isinstance(k, DoorType) and k.key}
        self._floor_signals = frozenset(
            ("signal", place.sector.zone.awaits) for place in places.all
        )
        self._survey()

    def run(self) -> Outcome:
        level, outcome = self._level, Outcome()
        (start,) = self._places.at(level.spawn.row, level.spawn.column)
        carried = {("key", symbol) for symbol in level.player.inventory if symbol}
        sent = {
            name for prizes in self._prizes.values() for kind, name in prizes if kind == "signal"
        }
        sent |= {name for symbol in self._sentries for _, name in self._last_words(symbol)}
        given = carried | {("signal", name) for name in self._left_out - sent}
        waiting: list[tuple[int, int, int, Gains]] = [
            (0, 0, start, frozenset(given & self._wanted))
        ]
        seen: dict[tuple[int, Gains], list[Gains]] = defaultdict(list)
        for visit in range(_VISITS_A_PLACE * len(self._places.all) + _SPARE_VISITS):
            if not waiting:
                return outcome
            _, _, here, before = heappop(waiting)
            gains = self._with_kills(here, before | self._prizes[here])
            alike = seen[here, gains & self._floor_signals]
            if any(gains <= other for other in alike):
                continue
            alike.append(gains)
            outcome.reached.add(here)
            if any(not name or ("signal", name) in gains for name in self._exits[here]):
                outcome.is_won = True
                outcome.exits.add(here)
            for there in self._ways_on(here, before, gains):
                outcome.ways_in[there].add(here)
                heappush(waiting, (-len(gains), -visit, there, gains))
        outcome.is_complete = False
        return outcome

    def _survey(self) -> None:
        level, places = self._level, self._places
        things = level.where(CharacterType | ItemType | DropType | SwitchType | ElevatorType)
        for row, column in np.argwhere(things).tolist():
            kind = level.legend[symbol := level.symbol_at(column, row)]
            if isinstance(kind, ElevatorType):
                for place in places.within_reach_of(row, column):
                    self._exits[place].add(kind.awaits)
            elif isinstance(kind, SwitchType):
                for place in places.within_reach_of(row, column):
                    self._prizes[place].add(("signal", kind.sends))
            elif not appears_on(kind, self._difficulty):
                self._left_out.add(getattr(kind, "sends", ""))
            elif isinstance(kind, CharacterType):
                if self._wanted.intersection([*self._last_words(symbol), *self._yields(symbol)]):
                    self._sentries[symbol] |= places.at(row, column)
            else:
                for place in places.at(row, column):
                    self._prizes[place].update(self._yields(symbol))
        for number, (sector, _) in enumerate(places.all):
            self._prizes[number].add(("signal", sector.zone.sends))
            self._prizes[number] &= self._wanted

    def _yields(self, symbol: str | None) -> Iterator[tuple[str, str]]:
        for item in items_from(symbol, self._level.legend):
            yield "key", item
            yield "signal", getattr(self._level.legend[item], "sends", "")

    def _last_words(self, symbol: str) -> set[tuple[str, str]]:
        legend = self._level.legend
        return {
            ("signal", getattr(legend[phase], "sends", "")) for phase in phases_of(symbol, legend)
        }

    def _with_kills(self, here: int, gains: Gains) -> Gains:
        """A monster may be shot from afar, or come down to fight. So any air between will do."""
        if not self._sentries:
            return gains
        if here not in (air := self._airs.get(gains, set())):
            air = self._airs[gains] = self._air_round(here, gains)
        for symbol, places in self._sentries.items():
            if not places.isdisjoint(air):
                gains |= self._wanted.intersection(self._yields(symbol))
            if places <= air:
                gains |= self._wanted & self._last_words(symbol)
        return gains

    def _air_round(self, here: int, gains: Gains) -> set[int]:
        places, found, seen = self._places, [here], {here}
        for one in found:
            for other in places.neighbours[one]:
                ends = product(*(_openings(places.all[n], gains, gains) for n in (one, other)))
                is_open = any(a.meets(b) for a, b in ends)
                if other not in seen and is_open and _admits(places.all[other], gains):
                    seen.add(other)
                    found.append(other)
        return seen

    def _ways_on(self, here: int, before: Gains, gains: Gains) -> Iterator[int]:
        place = self._places.all[here]
        for there in self._places.neighbours[here]:
            other = self._places.all[there]
            if _admits(other, gains) and _leads(
                _openings(place, before, gains), _openings(other, gains, gains), place, other
            ):
                yield there


def _admits(place: Place, gains: Gains) -> bool:
    door = place.door
    return not door or (("signal", door.awaits) if door.awaits else ("key", door.key)) in gains


def _openings(place: Place, before: Gains, after: Gains) -> list[Opening]:
    """Two if its floor is a lift's, or has only now been set off."""
    openings, signal = place.sector.openings, ("signal", place.sector.zone.awaits)
    if not place.sector.zone.awaits:
        return openings
    return openings[signal in before : 1 + (signal in after)]


def _leads(starts: list[Opening], ends: list[Opening], place: Place, other: Place) -> bool:
    """A floor that moves can be left or boarded on its way, where it passes the other."""
    if len(starts) == len(ends) == 1:
        return starts[0].leads_to(ends[0])
    return any(
        start.leads_to(end)
        for start, end in product(
            _on_the_way(place, starts, ends), _on_the_way(other, ends, starts)
        )
    )


def _on_the_way(place: Place, own: list[Opening], others: list[Opening]) -> list[Opening]:
    """It never rises with a rider towards an end that has no headroom."""
    if not all(opening.has_headroom for opening in own):
        return own
    low, high = min(own).floor, max(own).floor
    return own + [place.sector.opening(min(max(other.floor, low), high)) for other in others]

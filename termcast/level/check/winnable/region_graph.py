"""Joins a level's places into regions, and lists the ways between those.

A region is places that can all be reached from each other, whatever has been gained. A door, a
floor that awaits a signal, and a place that gives a prize to whoever enters are each one alone.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import product
from typing import NamedTuple

from termcast.level.check.winnable.floor_stretches import Place, Places
from termcast.level.check.winnable.graph_walks import strong_components
from termcast.level.check.winnable.keys_and_signals import Gains, Needs
from termcast.level.sectors import Opening


class Way(NamedTuple):
    """A way into a region, which is open while some things have been gained and others not."""

    to: int
    needs: Gains
    shut_by: Gains


Ways = dict[int, set[Way]]  # by the region that they lead from


class Regions:
    """A level's regions, each of which is numbered as one of its places is."""

    def __init__(self, places: Places, needs: Needs, apart: set[int]) -> None:
        """Join the places, except those `apart`, which give a prize to whoever enters."""
        self._places = places
        self._needs = needs
        pairs = [(here, there) for here, near in places.neighbours.items() for there in near]
        apart = apart | {n for n, each in enumerate(places.all) if each.door or each.awaits}
        free: list[list[int]] = [[] for _ in places.all]
        for here, there in pairs:
            if apart.isdisjoint((here, there)) and can_walk(places.all[here], places.all[there]):
                free[here].append(there)
        self.of_place = strong_components(free)

        self.walks: Ways = defaultdict(set)
        self.rides: Ways = defaultdict(set)  # off a floor that has only now been set moving
        self.shots: Ways = defaultdict(set)
        for here, there in pairs:
            if self.of_place[here] != self.of_place[there]:
                self._add_ways(here, there)

    def holding(self, places: Iterable[int]) -> frozenset[int]:
        return frozenset(self.of_place[place] for place in places)

    def floor_signal(self, region: int) -> Gains:
        """The signal that moves a region's floor, if any."""
        return self._needs.signal(self._places.all[region].awaits)

    def places_in(self, regions: set[int]) -> set[int]:
        return {place for place, region in enumerate(self.of_place) if region in regions}

    @property
    def is_reversible(self) -> bool:
        """Can every move be taken back? Then no order of play is worse than another."""
        pairs = {(region, way.to) for region, ways in self.walks.items() for way in ways}
        return not self._needs.floor_signals and all(pair[::-1] in pairs for pair in pairs)

    def _add_ways(self, here: int, there: int) -> None:
        one, other = self._places.all[here], self._places.all[there]
        own, theirs = self._needs.signal(one.awaits), self._needs.signal(other.awaits)
        region = self.of_place[here]
        for sent in {0, own, theirs, own | theirs}:
            needs = sent | self._needs.to_open(other.door)
            way = Way(self.of_place[there], needs, (own | theirs) & ~sent)
            starts, ends = one.openings(bool(sent & own)), other.openings(bool(sent & theirs))
            if any(start.meets(end) for start, end in product(starts, ends)):
                self.shots[region].add(way)
            if not any(start.has_headroom for start in starts):
                starts = one.sector.openings  # a floor stays down for as long as it would crush
            if leads(one, starts, other, ends):
                self.walks[region].add(way)
            if sent & own and leads(one, one.sector.openings, other, ends):
                self.rides[region].add(way)


def open_ways(ways: Ways, region: int, gains: Gains) -> Iterator[int]:
    """List the regions that these ways lead to from `region`, with these gains."""
    for to, needs, shut_by in ways.get(region, ()):
        if gains & (needs | shut_by) == needs and not needs & shut_by:
            yield to


def can_walk(one: Place, other: Place) -> bool:
    """Can a body walk from one place into the next, with their floors at any height they take?"""
    return leads(one, one.sector.openings, other, other.sector.openings)


def leads(one: Place, starts: list[Opening], other: Place, ends: list[Opening]) -> bool:
    """Can a body walk between two places that have these openings?

    A floor with two openings is moving, and can be left or boarded where it passes the other.
    """
    if len(starts) == len(ends) == 1:
        return starts[0].leads_to(ends[0])
    pairs = product(_on_the_way(one, starts, ends), _on_the_way(other, ends, starts))
    return any(start.leads_to(end) for start, end in pairs)


def _on_the_way(place: Place, own: list[Opening], others: list[Opening]) -> list[Opening]:
    """Add to a moving floor's openings those where it is level with another floor."""
    if not all(opening.has_headroom for opening in own):
        return own  # it never rises with a rider towards an end that has no headroom
    low, high = min(own).floor, max(own).floor
    return own + [place.sector.opening(min(max(other.floor, low), high)) for other in others]

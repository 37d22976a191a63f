"""Floors and ceilings as they stand now, and the ways between cells that they allow."""

from collections.abc import Iterator
from itertools import product
from math import inf
from typing import Any

from termcast.level.sectors import STEP, Opening, Sector, Sectors


class Relief:
    """The heights of a level's floors and ceilings now, by cell. It knows nothing of walls."""

    def __init__(self, sectors: Sectors) -> None:
        self._sectors = sectors.all
        self._numbers = sectors.numbers.data  # far quicker to index than the array
        self._openings = [sector.openings[0] for sector in sectors.all]
        self._tops = [inf if sector.symbol == " " else sector.top for sector in sectors.all]
        self._resting = [s.openings if s.zone.is_lift else s.openings[:1] for s in sectors.all]
        self.can_hurt = any(sector.zone.damage for sector in sectors.all)
        self.has_sky = any(sector.has_sky for sector in sectors.all)
        self._routes: dict[tuple[int, int], bool] = {}
        self._on_platform: dict[int, list[int]] = {}
        for number, sector in enumerate(sectors.all):
            self._on_platform.setdefault(sector.platform, []).append(number)

    def __getstate__(self) -> dict[str, Any]:
        """Give copies and pickles the array of sector numbers, since they refuse a memoryview."""
        return vars(self) | {"_numbers": self._numbers.obj}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _numbers=state["_numbers"].data)

    def sector(self, cell: int) -> Sector:
        return self._sectors[self._numbers[cell]]

    def opening(self, cell: int) -> Opening:
        return self._openings[self._numbers[cell]]

    def move(self, platform: int, height: float) -> None:
        """Set the height of a platform's floor."""
        for number in self._on_platform[platform]:
            self._openings[number] = self._sectors[number].opening(height)

    def commit(self, platform: int) -> None:
        """Plan routes for where a platform's floor will end, since its signal has come."""
        for number in self._on_platform[platform]:
            self._resting[number] = self._sectors[number].openings[1:]
        self._routes.clear()

    def stops(self, here: int, there: int) -> bool:
        """Is the next cell too high to climb, or too low to enter?"""
        one, other = self._numbers[here], self._numbers[there]
        return one != other and not self._openings[one].leads_to(self._openings[other])

    def is_risky(self, here: int, there: int) -> bool:
        """Is it a step off a ledge, or onto a floor that hurts?"""
        is_drop = self.opening(here).floor - self.opening(there).floor > STEP + 1e-6
        return is_drop or self.sector(there).zone.damage > self.sector(here).zone.damage

    def is_route(self, here: int, there: int) -> bool:
        """Would a monster go this way, if need be after waiting for a lift?"""
        pair = one, other = self._numbers[here], self._numbers[there]
        if one != other and pair not in self._routes:
            is_safe = self._sectors[other].zone.damage <= self._sectors[one].zone.damage
            ends = product(self._resting[one], self._resting[other])
            self._routes[pair] = is_safe and any(start.leads_to(end) for start, end in ends)
        return one == other or self._routes[pair]

    def carries_sound(self, here: int, there: int) -> bool:
        """Is there any air between two neighbouring cells?"""
        ends = product(self._resting[self._numbers[here]], self._resting[self._numbers[there]])
        return any(a.meets(b) for a, b in ends)

    def first_hit(
        self, cells: Iterator[tuple[float, float, int]], opaque: bytearray, z: float, climb: float
    ) -> tuple[float, int] | None:
        """Find the distance and the cell at which a line from height `z` is stopped.

        `cells` are those under the line, each after the distances at which it enters and leaves.
        Out of doors, a line may pass over walls and roofs.
        """
        numbers = self._numbers
        openings = self._openings
        tops = self._tops
        is_indoors = was_over = False
        clear = -1  # a sector that the line is known to go through
        for enters, leaves, cell in cells:
            number = numbers[cell]
            if number == clear and not opaque[cell]:
                continue
            first = z + climb * enters
            last = z + climb * leaves
            floor, ceiling = openings[number]
            is_built = opaque[cell] or ceiling < inf
            if is_over := is_built and first >= tops[number] and not is_indoors:
                floor, ceiling = tops[number], inf
            elif (
                not floor <= first <= ceiling
                or (enters and opaque[cell])
                or (was_over and is_built)
            ):
                return enters, cell
            if not floor <= last <= ceiling:
                return ((floor if last < floor else ceiling) - z) / climb, cell
            is_indoors = ceiling < inf
            was_over = bool(is_over)
            clear = -1 if climb or opaque[cell] else number
        return None

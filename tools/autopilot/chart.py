"""The ways from cell to cell, with the keys and the signals that the player has so far."""

from collections.abc import Iterable
from heapq import heappop, heappush
from itertools import product

from termcast.game import doors
from termcast.game.world import World
from termcast.level.collision_grid import OPEN, WALL
from termcast.level.sectors import STEP, Opening

HARM = 10_000  # the cost of a cell for each point that it hurts: more than any detour

_LIFT, _DROP, _BARREL = 5, 3, 150

Costs = dict[int, int]  # by cell
Links = dict[int, Costs]


class Chart:
    """A hopeful chart supposes that every key will be found, and every signal sent."""

    def __init__(self, world: World, hopeful: bool = False) -> None:
        self._world, self._hopeful = world, hopeful
        grid = world.level.collision
        self.steps = -1, 1, -grid.stride, grid.stride
        floor = (grid.cells != WALL).nonzero()[0].tolist()
        self._rests = {cell: self._rests_of(cell) for cell in floor}
        self.open = {cell for cell in floor if self._admits(cell)}
        self.onward: Links = {cell: {} for cell in floor}
        self._back: Links = {cell: {} for cell in floor}
        self._costs_to: dict[tuple[int, ...], Costs] = {}
        for here, step in product(floor, self.steps):
            if (there := here + step) in self.open and (cost := self._cost(here, there)):
                self.onward[here][there] = self._back[there][here] = cost

    def costs_from(self, cell: int) -> Costs:
        return _dijkstra(self.onward, [cell])

    def costs_to(self, cells: tuple[int, ...]) -> Costs:
        """From each cell to the nearest of these."""
        if cells not in self._costs_to:
            self._costs_to[cells] = _dijkstra(self._back, cells)
        return self._costs_to[cells]

    def way(self, start: int, cells: tuple[int, ...], most: int) -> list[int]:
        """The first few cells after `start` on the cheapest way to any of these."""
        costs, way = self.costs_to(cells), [start]
        while len(way) <= most and costs.get(here := way[-1]):
            links = self.onward[here]
            way.append(min((links[c] + costs[c], c) for c in links if c in costs)[1])
        return way[1:]

    def beside(self, cell: int) -> tuple[int, ...]:
        return tuple(cell + step for step in self.steps if cell + step in self.open)

    def footing(self, x: float, y: float) -> tuple[int, ...]:
        """The cell to make for, to come to a point. That may lie at the foot of a prop."""
        grid = self._world.level.collision
        if (cell := grid.index(x, y)) in self.open:
            return (cell,)
        if not self._world.terrain.props[cell]:
            return ()
        leanings = {-1: 1 - x % 1, 1: x % 1, -grid.stride: 1 - y % 1, grid.stride: y % 1}
        return tuple(sorted(self.beside(cell), key=lambda near: -leanings[near - cell])[:1])

    def _admits(self, cell: int) -> bool:
        """It knows no secrets, so it shows that none is needed."""
        world = self._world
        if world.level.collision.cells[cell] == OPEN:
            return not world.terrain.props[cell] or cell in world.barrels
        if cell in world.doors:
            return True
        kind = doors.kind_of(world, cell)
        if kind.awaits:
            return self._hopeful
        return not kind.secret and (
            self._hopeful or not doors.missing_key(world, world.player, cell)
        )

    def _rests_of(self, cell: int) -> list[Opening]:
        """The heights at which its floor can be had."""
        if not (relief := self._world.terrain.relief):
            return [Opening(0, 1)]
        sector = relief.sector(cell)
        if sector.zone.awaits in self._world.signals:
            return sector.openings[-1:]
        return sector.openings if sector.zone.is_lift or self._hopeful else sector.openings[:1]

    def _cost(self, here: int, there: int) -> int:
        """Of one step, or 0 if it cannot be taken."""
        ends = product(self._rests[here], self._rests[there])
        falls = [start.floor - end.floor for start, end in ends if start.leads_to(end)]
        if not falls:
            return 0
        cost = 1 + _DROP * (min(falls) > STEP + 1e-6) + _BARREL * (there in self._world.barrels)
        if relief := self._world.terrain.relief:
            zone = relief.sector(there).zone
            cost += _LIFT * zone.is_lift + HARM * zone.damage
        return cost


def _dijkstra(links: Links, starts: Iterable[int]) -> Costs:
    costs: Costs = {}
    frontier = sorted((0, cell) for cell in starts)
    while frontier:
        cost, cell = heappop(frontier)
        if cell not in costs:
            costs[cell] = cost
            for near, step in links.get(cell, {}).items():
                if near not in costs:
                    heappush(frontier, (cost + step, near))
    return costs

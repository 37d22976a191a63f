"""Finds the cheapest routes from cell to cell, with the keys and signals that the player has."""

from collections.abc import Iterable
from heapq import heappop, heappush
from itertools import product
from math import inf

from termcast.game import doors
from termcast.game.world import World
from termcast.level.collision_grid import OPEN, WALL
from termcast.level.sectors import STEP, Opening

HARM = 10_000  # the cost of a cell for each point that it hurts: more than any detour

_LIFT, _DROP, _BARREL = 5, 3, 150

Cells = tuple[int, ...]
Costs = dict[int, int]  # by cell
Links = dict[int, Costs]


class _Search:
    """Dijkstra's search from some cells. It goes only as far as anyone has asked."""

    def __init__(self, links: Links, starts: Iterable[int]) -> None:
        self.costs: Costs = {}
        self._links = links
        self._frontier = sorted((0, cell) for cell in starts)

    def run(self, goal: int | None = None, most: float = inf) -> Costs:
        """Search until the goal's cost is known or is more than `most`, and return all so far."""
        costs, frontier = self.costs, self._frontier
        while frontier and goal not in costs and frontier[0][0] <= most:
            cost, cell = heappop(frontier)
            if cell not in costs:
                costs[cell] = cost
                for near, step in self._links.get(cell, {}).items():
                    if near not in costs:
                        heappush(frontier, (cost + step, near))
        return costs


class Routes:
    """The level as a graph. If `hopeful`, it supposes every key found and every signal sent."""

    def __init__(self, world: World, hopeful: bool = False) -> None:
        self._world = world
        self._hopeful = hopeful
        self._made_for = self._progress()
        grid = world.level.collision
        self._steps = -1, 1, -grid.stride, grid.stride
        floor = (grid.cells != WALL).nonzero()[0].tolist()
        self._stops = {cell: self._stops_of(cell) for cell in floor}
        self._open = {cell for cell in floor if self._can_enter(cell)}
        self._onward: Links = {cell: {} for cell in floor}
        self._back: Links = {cell: {} for cell in floor}
        self._searches: dict[Cells, _Search] = {}
        for here, step in product(floor, self._steps):
            if (there := here + step) in self._open and (cost := self._step_cost(here, there)):
                self._onward[here][there] = self._back[there][here] = cost

    def is_out_of_date(self) -> bool:
        return self._progress() != self._made_for

    def costs_from(self, cell: int) -> Costs:
        """Return the cost from this cell to each that can be reached."""
        return _Search(self._onward, [cell]).run()

    def cost(self, start: int, goals: Cells, most: float = inf) -> int | None:
        """Return the cost to the nearest of the goals, or None if there is no route that cheap."""
        cost = self._search_to(goals).run(start, most).get(start)
        return cost if cost is not None and cost <= most else None

    def route(self, start: int, goals: Cells, most: int) -> list[int]:
        """Return the first few cells after `start` on the cheapest route to any of the goals."""
        costs = self._search_to(goals).run(start)
        route = [start]
        while len(route) <= most and costs.get(here := route[-1]):
            links = self._onward[here]
            route.append(min((links[c] + costs[c], c) for c in links if c in costs)[1])
        return route[1:]

    def beside(self, cell: int) -> Cells:
        """Return the cells next to this one that can be entered."""
        return tuple(cell + step for step in self._steps if cell + step in self._open)

    def footing(self, x: float, y: float) -> Cells:
        """Return the cell to make for, to come to a point that may lie at the foot of a prop."""
        grid = self._world.level.collision
        if (cell := grid.index(x, y)) in self._open:
            return (cell,)
        if not self._world.terrain.props[cell]:
            return ()
        leanings = {-1: 1 - x % 1, 1: x % 1, -grid.stride: 1 - y % 1, grid.stride: y % 1}
        return tuple(sorted(self.beside(cell), key=lambda near: -leanings[near - cell])[:1])

    def _search_to(self, goals: Cells) -> _Search:
        if goals not in self._searches:
            self._searches[goals] = _Search(self._back, goals)
        return self._searches[goals]

    def _progress(self) -> tuple[object, ...]:
        """Return all that the graph depends on."""
        world = self._world
        keys = [getattr(kind, "key", None) for kind in world.level.legend.values()]
        held = [key for key in keys if key and key in world.player.inventory]
        return len(world.signals), len(world.barrels), held

    def _can_enter(self, cell: int) -> bool:
        """Can the player enter this cell? Secret doors stay shut, to show that none is needed."""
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

    def _stops_of(self, cell: int) -> list[Opening]:
        """List the heights at which a cell's floor can be had."""
        if not (relief := self._world.terrain.relief):
            return [Opening(0, 1)]
        sector = relief.sector(cell)
        if sector.zone.awaits in self._world.signals:
            return sector.openings[-1:]
        return sector.openings if sector.zone.is_lift or self._hopeful else sector.openings[:1]

    def _step_cost(self, here: int, there: int) -> int:
        """Return the cost of one step, or 0 if it cannot be taken."""
        ends = product(self._stops[here], self._stops[there])
        falls = [start.floor - end.floor for start, end in ends if start.leads_to(end)]
        if not falls:
            return 0
        cost = 1 + _DROP * (min(falls) > STEP + 1e-6) + _BARREL * (there in self._world.barrels)
        if relief := self._world.terrain.relief:
            zone = relief.sector(there).zone
            cost += _LIFT * zone.is_lift + HARM * zone.damage
        return cost

"""How far it is on foot to a cell, round walls and props and through unlocked doors."""

from collections import deque
from collections.abc import Iterator
from itertools import product

import numpy as np

from termcast.game.collision.terrain import Terrain
from termcast.level.collision_grid import WALL

MAX_SEARCH = 6000  # cells; a goal further off counts as out of reach
_KEPT = 32


class DistanceField:
    """A breadth-first search from one goal. It goes only as far as anyone has asked."""

    def __init__(self, barred: bytearray, stride: int, goal: int, most: int = MAX_SEARCH) -> None:
        self._barred, self._stride, self._most = barred, stride, most
        self._steps = {goal: 0}
        self._frontier = deque([goal])

    def steps_from(self, cell: int, limit: int = 10**9) -> int | None:
        steps, frontier, barred, stride = self._steps, self._frontier, self._barred, self._stride
        while (
            cell not in steps
            and frontier
            and len(steps) < self._most
            and steps[frontier[0]] < limit
        ):
            here = frontier.popleft()
            further = steps[here] + 1
            for near in (here - 1, here + 1, here - stride, here + stride):
                if not barred[near] and near not in steps:
                    steps[near] = further
                    frontier.append(near)
        found = steps.get(cell)
        return found if found is not None and found <= limit else None

    def nearer(self, cell: int, solid: bytearray) -> Iterator[int]:
        """The next cells on a shortest way: diagonals first, where they cut no corner."""
        if not (here := self.steps_from(cell)):
            return
        get, stride = self._steps.get, self._stride
        across = [step for step in (-1, 1) if get(cell + step) == here - 1]
        down = [step for step in (-stride, stride) if get(cell + step) == here - 1]
        for a, d in product(across, down):
            corner_is_free = not (solid[cell + a] or solid[cell + d] or solid[cell + a + d])
            if corner_is_free and get(cell + a + d) == here - 2:
                yield cell + a + d
        yield from (cell + step for step in across + down)


class Pathfinder:
    """Everyone who hunts the same prey shares one search."""

    def __init__(self, terrain: Terrain, locked: list[int]) -> None:
        blocked = (terrain.grid.cells == WALL) | np.frombuffer(terrain.props, np.bool_)
        blocked[locked] = True
        self.barred = bytearray(blocked.tobytes())
        self._stride = terrain.grid.stride
        self._fields: dict[int, DistanceField] = {}

    def to(self, goal: int) -> DistanceField:
        if goal not in self._fields:
            if len(self._fields) == _KEPT:
                del self._fields[next(iter(self._fields))]
            self._fields[goal] = DistanceField(self.barred, self._stride, goal)
        return self._fields[goal]

    def unlock(self, door: int) -> None:
        if self.barred[door]:
            self.barred[door] = False
            self._fields.clear()

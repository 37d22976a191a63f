"""How far it is on foot to a cell, round obstacles and through unlocked doors."""

from collections import deque
from collections.abc import Callable, Iterator
from itertools import product

import numpy as np

from termcast.game.collision.terrain import Terrain
from termcast.level.collision_grid import WALL

MAX_SEARCH = 6000  # cells; a goal further off counts as out of reach
_KEPT = 32

Link = Callable[[int, int], bool]  # does one cell lead to the next?


class DistanceField:
    """A breadth-first search from one goal. It goes only as far as anyone has asked."""

    def __init__(self, barred: bytearray, stride: int, goal: int, link: Link | None = None) -> None:
        self._barred = barred
        self._stride = stride
        self._link = link
        self._steps = {goal: 0}
        self._frontier = deque([goal])

    def steps_from(self, cell: int, limit: int = 10**9) -> int | None:
        """Count the steps from a cell to the goal, or give None if it takes more than `limit`."""
        steps = self._steps
        frontier = self._frontier
        barred = self._barred
        stride = self._stride
        link = self._link
        while (
            cell not in steps
            and frontier
            and len(steps) < MAX_SEARCH
            and steps[frontier[0]] < limit
        ):
            here = frontier.popleft()
            further = steps[here] + 1
            for near in (here - 1, here + 1, here - stride, here + stride):
                if not barred[near] and near not in steps and (not link or link(near, here)):
                    steps[near] = further
                    frontier.append(near)
        found = steps.get(cell)
        return found if found is not None and found <= limit else None

    def nearer(self, cell: int, terrain: Terrain) -> Iterator[int]:
        """Yield the next cells on a shortest way: diagonals first, where they cut no corner."""
        if not (here := self.steps_from(cell)):
            return
        get = self._steps.get
        link = self._link
        across, down = (
            [
                s
                for s in (-step, step)
                if get(cell + s) == here - 1 and (not link or link(cell, cell + s))
            ]
            for step in (1, self._stride)
        )
        for a, d in product(across, down):
            if get(cell + a + d) == here - 2 and _is_plain(terrain, cell, a, d):
                yield cell + a + d
        yield from (cell + step for step in across + down)


def _is_plain(terrain: Terrain, cell: int, across: int, down: int) -> bool:
    """Can a body cross this block of four cells as it likes?"""
    others = (cell + across, cell + down, cell + across + down)
    relief = terrain.relief
    return not any(
        terrain.stops(cell, other) or (relief and relief.is_risky(cell, other)) for other in others
    )


class Pathfinder:
    """Finds ways to cells, with one search shared by all who hunt the same prey."""

    def __init__(self, terrain: Terrain, locked: list[int]) -> None:
        blocked = (terrain.grid.cells == WALL) | np.frombuffer(terrain.props, np.bool_)
        blocked[locked] = True
        self.barred = bytearray(blocked.tobytes())
        self._stride = terrain.grid.stride
        self._relief = terrain.relief
        self._fields: dict[tuple[int, Link | None], DistanceField] = {}

    def to(self, goal: int) -> DistanceField:
        """Give the distances on foot to a cell."""
        return self._field(goal, self._relief.is_route if self._relief else None)

    def of_sound(self, source: int) -> DistanceField:
        """Give the distances that a sound travels from a cell."""
        return self._field(source, self._relief.carries_sound if self._relief else None)

    def unlock(self, cell: int) -> None:
        """Open a cell to walkers: an unlocked door, or the place where a barrel stood."""
        if self.barred[cell]:
            self.barred[cell] = False
            self._fields.clear()

    def commit(self, platform: int) -> None:
        """Plan ways for where a platform's floor will end, since its signal has come."""
        assert self._relief
        self._relief.commit(platform)
        self._fields.clear()

    def _field(self, goal: int, link: Link | None) -> DistanceField:
        if (goal, link) not in self._fields:
            if len(self._fields) == _KEPT:
                del self._fields[next(iter(self._fields))]
            self._fields[goal, link] = DistanceField(self.barred, self._stride, goal, link)
        return self._fields[goal, link]

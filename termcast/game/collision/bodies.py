"""Living bodies, filed by cell, and how they move among the walls and each other."""

from math import sqrt

from termcast.game.angles import direction
from termcast.game.character import Character
from termcast.game.collision.heights import Relief
from termcast.game.collision.terrain import RADIUS, TOUCHING, Terrain, gap_squared, push_apart
from termcast.game.command import FULL_SPEED, TICKS_PER_SECOND, Command
from termcast.level.sectors import HEADROOM

_SPRINT = 1.5
_DIAGONAL = sqrt(0.5)


class Bodies:
    """The living characters, filed by cell so that neighbours are quick to find."""

    def __init__(self, terrain: Terrain, players_collide: bool) -> None:
        self._terrain = terrain
        self._players_collide = players_collide
        self._stride = terrain.grid.stride
        self._cells: dict[int, list[Character]] = {}

    def add(self, who: Character) -> None:
        bodies = self._cells.setdefault(self._terrain.grid.index(who.x, who.y), [])
        who.z = self._terrain.floor_at(who.x, who.y)
        bodies.append(who)
        bodies.sort(key=lambda body: body.number)  # the same order, whoever came first

    def remove(self, who: Character) -> None:
        cell = self._terrain.grid.index(who.x, who.y)
        self._cells[cell].remove(who)
        if not self._cells[cell]:
            del self._cells[cell]

    def near(self, x: float, y: float) -> list[Character]:
        """List everyone within half a cell each way of a point, and perhaps some more."""
        first = int(y + 0.5) * self._stride + int(x + 0.5)
        bodies = []
        for cell in (first, first + 1, first + self._stride, first + self._stride + 1):
            if cell in self._cells:
                bodies += self._cells[cell]
        return bodies

    def touching(self, x: float, y: float, but: Character | None = None) -> bool:
        """Would a body here stand inside another?"""
        z = self._terrain.floor_at(x, y)
        return any(other is not but and _overlaps(x, y, z, other) for other in self.near(x, y))

    def in_cell(self, cell: int) -> bool:
        """Does any part of a body overlap the cell?"""
        x, y = self._terrain.grid.centre(cell)
        corners = [(x + dx, y + dy) for dx in (-0.5, 0.5) for dy in (-0.5, 0.5)]
        return any(
            gap_squared(max(abs(body.x - x), 0.5), max(abs(body.y - y), 0.5), 0.5, 0.5)
            < TOUCHING / 4
            for corner in corners
            for body in self.near(*corner)
        )

    def walk(self, who: Character, command: Command) -> None:
        """Take one tick's step, sliding along whatever is in the way."""
        forward, strafe = command.forward, command.strafe
        pace = who.speed * command.speed / (FULL_SPEED * TICKS_PER_SECOND)
        pace *= (_SPRINT if command.sprint else 1) * (_DIAGONAL if forward and strafe else 1)
        dir_x, dir_y = direction(who.angle)
        x = who.x + (dir_x * forward - dir_y * strafe) * pace
        y = who.y + (dir_y * forward + dir_x * strafe) * pace
        self.move(who, x, y)

    def move(self, who: Character, x: float, y: float, is_willing: bool = True) -> None:
        """Move a body as near as it can go to a point that is less than RADIUS away.

        A monster that moves of its own will keeps from ledges and harm, unless its way lies there.
        """
        terrain = self._terrain
        if who.ghostly:
            self.put(who, *terrain.confine(x, y))
            return
        for other in self.near(x, y):
            if other is not who and _is_level(who.z, other) and self._blocks(other, who):
                x, y = push_apart(x, y, other.x, other.y, 2 * RADIUS)
        if gap_squared(x, y, who.x, who.y) >= RADIUS * RADIUS:
            return  # shoved so far that it might have passed a wall
        z = who.z
        if terrain.relief and (int(x) != int(who.x) or int(y) != int(who.y)):
            x, y = self._across_edges(terrain.relief, who, x, y, is_willing)
            z = terrain.floor_at(x, y)
        x, y = terrain.settle(x, y)
        for other in self.near(x, y):
            if other is not who and _overlaps(x, y, z, other) and self._blocks(other, who):
                return
        if not terrain.in_prop(x, y):
            who.z_lag += who.z - z
            self.put(who, x, y)

    def put(self, who: Character, x: float, y: float) -> None:
        """Set a body down at a point, whatever is there."""
        if int(x) == int(who.x) and int(y) == int(who.y):
            who.x, who.y = x, y
        else:
            self.remove(who)
            who.x, who.y = x, y
            self.add(who)

    def _across_edges(
        self, relief: Relief, who: Character, x: float, y: float, is_willing: bool
    ) -> tuple[float, float]:
        """Cut a step short so that it crosses one edge at most, and so no corner of a pit."""
        here = self._terrain.grid.index(who.x, who.y)
        ai = who.ai if is_willing and not who.cheating else None

        def may_enter(there: int) -> bool:
            is_wary = ai and there != ai.bound_for and relief.is_risky(here, there)
            return not (is_wary or self._terrain.stops(here, there))

        if across := int(x) - int(who.x):
            if may_enter(here + across):
                return x, y if int(y) == int(who.y) else who.y
            x = who.x
        down = (int(y) - int(who.y)) * self._stride
        return x, y if not down or may_enter(here + down) else who.y

    def _blocks(self, other: Character, who: Character) -> bool:
        """Is one body in the way of another? Friends are not, nor are two that already overlap."""
        if who.is_player and other.is_player and not self._players_collide:
            return False
        return not _overlaps(who.x, who.y, who.z, other)


def _overlaps(x: float, y: float, z: float, other: Character) -> bool:
    return gap_squared(x, y, other.x, other.y) < TOUCHING and _is_level(z, other)


def _is_level(z: float, other: Character) -> bool:
    return -HEADROOM < other.z - z < HEADROOM

"""Lists the borders that face an eye: the sides of cells where the sector changes, and door panels.

Each step of a ray takes it one cell further from the eye's, counting across and then down. So one
order, by that Manhattan distance, is front to back for every ray from anywhere in the eye's cell.
The list is therefore made only when the eye enters a cell, and serves for many frames.

Points and directions are complex numbers, x + y·j. Multiplying by j turns to the right.
"""

from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from math import atan, cos, sin, tau
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from termcast.arrays import Ints, Points, distinct
from termcast.game.angles import FULL_TURN, compass_point, direction
from termcast.level.collision_grid import DOOR_EAST_WEST, SECRET_DOOR, WALL, CollisionGrid
from termcast.level.sectors import Sectors
from termcast.render.camera import Camera
from termcast.render.raycast import EAST, NORTH, SOUTH, WEST

HORIZON = 1e6  # how far off the rim of the listed cells is taken to be
# Moves the eye off the grid's lines and diagonals, so that no ray goes exactly through a corner.
NUDGE = 1e-9 + 0.618e-9j
HEADINGS = np.array([-1j, 1, 1j, -1])  # by face: the way that one goes to cross it

_FACES = np.array([[WEST, EAST], [NORTH, SOUTH]])  # by axis, and then by whether it goes forward
_HALF_SIDES = np.array([[-0.5j], [0.5j]])  # to the left and the right of a heading of 1
_MIDDLE = 0.5 + 0.5j  # of a cell
_COMPASS_POINTS = 16
_MOST_RADII = 4  # that one frame may try


class Borders(NamedTuple):
    """Borders from front to back. Each is one cell long, or shorter if it is an opening door."""

    ends: Points  # (2, borders): the left end and the right
    origin: Points  # where its texture's left edge is
    face: Ints
    pair: Ints  # an index into `BorderFinder.pairs`
    door: Ints  # the cell of the CollisionGrid, if it is a panel, or else 0

    def towards(self, cell: tuple[int, int], forward: complex, half_angle: float) -> "Borders":
        """Keep those that may be within an angle of `forward`, from anywhere in a cell."""
        turned = (self.ends[0] - (complex(*cell) + _MIDDLE)) / forward
        outside = np.abs(turned.imag) * cos(half_angle) - turned.real * sin(half_angle)
        kept = (outside < 2).nonzero()[0]  # over a border's length, and half a cell's diagonal
        return Borders._make(field.take(kept, axis=-1) for field in self)

    def slide_doors(self, opened: Mapping[int, float]) -> None:
        """Move the panels east or south. `opened` says how far, from 0 to 1, by cell."""
        for panel in self.door.nonzero()[0].tolist():
            if slid := opened.get(self.door.item(panel)):
                face = self.face.item(panel)
                shift = slid if face in (NORTH, SOUTH) else slid * 1j
                self.ends[0 if face in (NORTH, EAST) else 1, panel] += shift
                self.origin[panel] += shift


class _Sides(NamedTuple):
    """Sides of the cells of a square that is cut from the map."""

    cell: Ints  # the one behind the side, as a flat index into the square
    face: Ints


class BorderFinder:
    """Finds the borders round any cell of one level."""

    def __init__(self, grid: CollisionGrid, sectors: Sectors) -> None:
        self._numbers = sectors.numbers.reshape(-1, grid.stride)
        self._solids = grid.cells.reshape(-1, grid.stride)
        self._count = len(sectors.all)
        self._void = int(sectors.numbers[0])
        self._has_sky = any(sector.has_sky for sector in sectors.all)
        self._keys = self._keys_of_pairs(sectors.numbers, grid.stride)
        # Shape (2, pairs): each sector that is ever before a border, and the one after it.
        # A panel has its door's sector on both sides, and the rim has the void behind it.
        self.pairs: Ints = np.array(np.divmod(self._keys, self._count))

    def around(self, column: int, row: int, radius: int) -> Borders:
        """List the borders that face a cell of the map, within `radius` cells of it.

        They end in a rim, so that every ray meets one.
        """
        left, top = max(0, column + 1 - radius), max(0, row + 1 - radius)
        box = np.s_[top : row + 2 + radius, left : column + 2 + radius]
        beyond = self._count
        square = np.pad(self._numbers[box], 1, constant_values=beyond)
        stride = square.shape[1]
        sectors, solids = square.ravel(), np.pad(self._solids[box], 1).ravel()
        eye = (row + 2 - top) * stride + column + 2 - left
        steps = np.array((-stride, 1, stride, -1))

        sides = _changes(sectors, stride, eye, is_walled_in=solids[eye] == WALL)
        if not self._has_sky:  # nothing is seen over a wall
            before = sides.cell - steps[sides.face]
            is_seen = (solids[before] != WALL) | (before == eye)
            sides = _Sides(sides.cell[is_seen], sides.face[is_seen])
        cell, face = np.concatenate((sides, _panels(solids, stride, eye)), axis=1)
        offset = _offsets(cell, stride, eye)
        distance = (np.abs(offset.real) + np.abs(offset.imag)).astype(np.uint16)
        order = distance.argsort(kind="stable")  # so a panel comes after the way into its cell
        cell, face, offset = cell[order], face[order], offset[order]
        is_panel = order >= len(sides.cell)

        before = sectors[cell - steps[face] * ~is_panel].astype(np.int64)
        is_rim = sectors[cell] == beyond
        after = np.where(is_rim, self._void, sectors[cell])
        heading = HEADINGS[face]
        is_midway = is_panel & (solids[cell] != SECRET_DOOR)
        middle = offset + (complex(column, row) + _MIDDLE) - heading * ~is_midway / 2
        ends = middle + heading * _HALF_SIDES
        door = (cell // stride + top - 1) * self._numbers.shape[1] + cell % stride + left - 1
        pair = self._keys.searchsorted(before * self._count + after)
        return Borders(ends, ends[0] + heading * is_rim * HORIZON, face, pair, door * is_panel)

    def _keys_of_pairs(self, numbers: NDArray[np.uint16], stride: int) -> Ints:
        """Give a sorted key for each pair of sectors that a border may have."""
        every = np.arange(self._count)
        keys = [every * self._count + every, every * self._count + self._void]
        for step in (1, stride):
            at = (numbers[step:] != numbers[:-step]).nonzero()[0]
            one, other = numbers[at].astype(np.int64), numbers[at + step].astype(np.int64)
            keys += one * self._count + other, other * self._count + one
        return distinct(np.concatenate(keys))


def _changes(sectors: NDArray[np.uint16], stride: int, eye: int, is_walled_in: bool) -> _Sides:
    """Find the sides by which rays from the cell `eye` come into another sector."""
    if is_walled_in:  # then even the same wall shows, in the next cell
        sectors = sectors.copy()
        sectors[eye] = ~sectors[eye]
    cells, faces = [], []
    for axis, step in enumerate((1, stride)):
        at = (sectors[step:] != sectors[:-step]).nonzero()[0]
        is_forward = at // stride >= eye // stride if axis else at % stride >= eye % stride
        cells.append(at + step * is_forward)
        faces.append(_FACES[axis].take(is_forward))
    return _Sides(np.concatenate(cells), np.concatenate(faces))


def _panels(solids: NDArray[np.uint8], stride: int, eye: int) -> _Sides:
    """Find the faces of the doors' panels that may show from the cell `eye`, but for its own."""
    doors = (solids > WALL).nonzero()[0]
    doors = doors[doors != eye]
    # Shape (faces, doors).
    ahead = (_offsets(doors, stride, eye) / HEADINGS[:, None]).real
    is_across = (HEADINGS.real == 0)[:, None] == (solids[doors] == DOOR_EAST_WEST)
    shows = np.where(solids[doors] == SECRET_DOOR, ahead > 0, is_across & (ahead >= 0))
    face, door = shows.nonzero()
    return _Sides(doors[door], face)


def _offsets(cells: Ints, stride: int, eye: int) -> Points:
    """Give where each cell of a square is, from the cell `eye`."""
    row, column = np.divmod(cells, stride)
    return np.asarray(column - eye % stride + (row - eye // stride) * 1j)


class Surroundings:
    """Keeps the borders before one viewer, until it changes cell, turns far or a door moves."""

    def __init__(self, finder: BorderFinder) -> None:
        around = lru_cache(maxsize=_MOST_RADII)(finder.around)
        self._ahead = lru_cache(maxsize=_MOST_RADII)(partial(_ahead, around))

    def borders(self, camera: Camera, radius: int, opened: Mapping[int, float]) -> Borders:
        """List the borders within `radius` cells that the camera may see, and a few more."""
        cell = int(camera.x + NUDGE.real), int(camera.y + NUDGE.imag)
        point = compass_point(camera.angle, _COMPASS_POINTS)
        spread = -camera.lens.offsets.item(0)
        return self._ahead(cell, radius, point, spread, tuple(opened.items()))


def _ahead(
    around: Callable[[int, int, int], Borders],
    cell: tuple[int, int],
    radius: int,
    point: int,
    spread: float,
    opened: tuple[tuple[int, float], ...],
) -> Borders:
    """List the borders for any view from a cell that is nearest to one point of the compass."""
    forward = complex(*direction(point * FULL_TURN // _COMPASS_POINTS))
    half_angle = atan(spread) + tau / _COMPASS_POINTS / 2
    borders = around(*cell, radius).towards(cell, forward, half_angle)
    borders.slide_doors(dict(opened))
    return borders

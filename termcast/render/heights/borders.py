"""Lists the borders that face an eye: the sides of cells where the sector changes, and door panels.

Each step of a ray takes it one cell further from the eye's, counting across and then down. So one
order, by that Manhattan distance, is front to back for every ray from anywhere in the eye's cell.
So borders are found once for a block of cells, and sorted only when the eye enters a cell or turns.

Points and directions are complex numbers, x + y·j. Multiplying by j turns to the right.
"""

from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from math import atan, cos, sin, tau
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from termcast.arrays import Ints, Points, distinct, radix_order
from termcast.game.angles import FULL_TURN, compass_point, direction
from termcast.level.collision_grid import DOOR_EAST_WEST, SECRET_DOOR, WALL, CollisionGrid
from termcast.level.sectors import Sectors
from termcast.render.camera import Camera
from termcast.render.raycast import EAST, NORTH, SOUTH, WEST

HORIZON = 1e6  # how far off the rim of the listed cells is taken to be
# Moves the eye off the grid's lines and diagonals, so that no ray goes exactly through a corner.
NUDGE = 1e-9 + 0.618e-9j
HEADINGS = np.array([-1j, 1, 1j, -1])  # by face: the way that one goes to cross it
TURNS = HEADINGS.conj()  # by face: makes the way into it real, and the way along it imaginary

_HALF_SIDES = np.array([[-0.5j], [0.5j]])  # to the left and the right of a heading of 1
_MIDDLE = 0.5 + 0.5j  # of a cell
_BLOCK = 8  # cells across
_COMPASS_POINTS = 16
_MOST_RADII = 4  # that one frame may try


class Borders(NamedTuple):
    """A list of borders, each one cell long, or shorter if it is an opening door."""

    ends: Points  # (2, borders): the left end and the right
    origin: Points  # where its texture's left edge is
    face: Ints
    pair: Ints  # an index into `BorderFinder.pairs`
    cell: Points  # the corner of the one that it leads into, or that it stands in
    door: Ints  # that cell in the CollisionGrid, if it is a panel, or else 0

    def seen_from(self, cell: complex, forward: complex, half_angle: float) -> "Borders":
        """Keep those that may show from a cell, within an angle of `forward`, front to back."""
        offset = self.cell - cell
        turned = offset * forward.conjugate()
        outside = np.abs(turned.imag) * cos(half_angle) - turned.real * sin(half_angle)
        kept = (outside < 1.5).nonzero()[0]  # over a cell's diagonal
        offset = offset.take(kept)
        distance = (np.abs(offset.real) + np.abs(offset.imag)).astype(np.uint16)
        gap = (self.ends[0].take(kept) - (cell + _MIDDLE)) * TURNS.take(self.face.take(kept))
        facing = ((gap.real >= 0) & (distance > 0)).nonzero()[0]
        # The sort is stable, so a panel comes after the way into its cell.
        order = kept.take(facing.take(radix_order(distance.take(facing))))
        return Borders._make(field.take(order, axis=-1) for field in self)

    def with_doors(self, opened: Mapping[int, float]) -> "Borders":
        """Move the panels east or south. `opened` says how far, from 0 to 1, by cell."""
        ends, origin = self.ends.copy(), self.origin.copy()
        for panel in self.door.nonzero()[0].tolist():
            if slid := opened.get(self.door.item(panel)):
                face = self.face.item(panel)
                shift = slid if face in (NORTH, SOUTH) else slid * 1j
                ends[0 if face in (NORTH, EAST) else 1, panel] += shift
                origin[panel] += shift
        return self._replace(ends=ends, origin=origin)


class _Block(NamedTuple):
    """A square of cells that an eye is in, and how far round it to look."""

    column: int
    row: int
    side: int
    radius: int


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

    def block_of(self, column: int, row: int, radius: int) -> _Block:
        """Choose the block for an eye in a cell. One that is inside a wall has that cell alone."""
        side = 1 if self._solids.item(row + 1, column + 1) == WALL else _BLOCK
        return _Block(column - column % side, row - row % side, side, radius)

    def around(self, block: _Block) -> Borders:
        """List the borders that face any cell of a block. They end in a rim, which stops rays."""
        column, row, side, radius = block
        left, top = max(0, column + 1 - radius), max(0, row + 1 - radius)
        box = np.s_[top : row + 1 + side + radius, left : column + 1 + side + radius]
        beyond = self._count
        square = np.pad(self._numbers[box], 1, constant_values=beyond)
        stride = square.shape[1]
        sectors, solids = square.ravel(), np.pad(self._solids[box], 1).ravel()
        corner = (row + 2 - top) * stride + column + 2 - left
        steps = np.array((-stride, 1, stride, -1))

        cell, face = _changes(sectors, stride, corner, side)
        if side > 1 and not self._has_sky:  # nothing is seen over a wall
            is_seen = solids[cell - steps[face]] != WALL
            cell, face = cell[is_seen], face[is_seen]
        doors, door_faces = _panels(solids)
        is_panel = np.arange(len(cell) + len(doors)) >= len(cell)
        cell, face = np.concatenate((cell, doors)), np.concatenate((face, door_faces))

        before = sectors[cell - steps[face] * ~is_panel].astype(np.int64)
        is_rim = sectors[cell] == beyond
        pair = self._keys.searchsorted(
            before * beyond + np.where(is_rim, self._void, sectors[cell])
        )
        rows, columns = cell // stride + (top - 1), cell % stride + (left - 1)
        place = (columns - 1) + (rows - 1) * 1j
        heading = HEADINGS[face]
        is_midway = is_panel & (solids[cell] != SECRET_DOOR)
        ends = (place + _MIDDLE - heading * ~is_midway / 2) + heading * _HALF_SIDES
        door = (rows * self._numbers.shape[1] + columns) * is_panel
        return Borders(ends, ends[0] + heading * is_rim * HORIZON, face, pair, place, door)

    def _keys_of_pairs(self, numbers: NDArray[np.uint16], stride: int) -> Ints:
        """Give a sorted key for each pair of sectors that a border may have."""
        every = np.arange(self._count)
        keys = [every * self._count + every, every * self._count + self._void]
        for step in (1, stride):
            at = (numbers[step:] != numbers[:-step]).nonzero()[0]
            one, other = numbers[at].astype(np.int64), numbers[at + step].astype(np.int64)
            keys += one * self._count + other, other * self._count + one
        return distinct(np.concatenate(keys))


def _changes(sectors: NDArray[np.uint16], stride: int, corner: int, side: int) -> tuple[Ints, Ints]:
    """Find the cells and faces by which rays from a block of cells come into another sector."""
    if side == 1:  # from inside a wall, even the same wall shows, in the next cell
        sectors = sectors.copy()
        sectors[corner] = ~sectors[corner]
    cells = {}
    for step, lines, forward, back in (
        (1, stride, EAST, WEST),
        (stride, len(sectors), SOUTH, NORTH),
    ):
        at = (sectors[step:] != sectors[:-step]).nonzero()[0]
        along = at // step % lines - corner // step % lines  # from the block's first line
        cells[forward], cells[back] = at[along >= 0] + step, at[along < side - 1]
    faces = np.repeat(list(cells), [len(each) for each in cells.values()])
    return np.concatenate(list(cells.values())), faces


def _panels(solids: NDArray[np.uint8]) -> tuple[Ints, Ints]:
    """Find the cells and faces of the doors' panels. A secret door has all four faces."""
    doors = (solids > WALL).nonzero()[0]
    is_across = (HEADINGS.real == 0)[:, None] == (solids[doors] == DOOR_EAST_WEST)  # (faces, doors)
    face, door = (is_across | (solids[doors] == SECRET_DOOR)).nonzero()
    return doors[door], face


class _Outlook(NamedTuple):
    """Any view from a cell that is nearest to one point of the compass."""

    block: _Block
    cell: complex
    point: int
    spread: float  # how far aside the picture's edge is, at a depth of 1


class Surroundings:
    """Keeps the borders before one viewer, until it changes cell, turns far or a door moves."""

    def __init__(self, finder: BorderFinder) -> None:
        self._finder = finder
        kept = lru_cache(maxsize=_MOST_RADII)
        self._slid = kept(partial(_slid, kept(partial(_ahead, kept(finder.around)))))

    def borders(self, camera: Camera, radius: int, opened: Mapping[int, float]) -> Borders:
        """List the borders within `radius` cells that the camera may see, and a few more."""
        column, row = int(camera.x + NUDGE.real), int(camera.y + NUDGE.imag)
        block = self._finder.block_of(column, row, radius)
        point = compass_point(camera.angle, _COMPASS_POINTS)
        outlook = _Outlook(block, complex(column, row), point, -camera.lens.offsets.item(0))
        return self._slid(outlook, tuple(opened.items()))


def _ahead(around: Callable[[_Block], Borders], outlook: _Outlook) -> Borders:
    forward = complex(*direction(outlook.point * FULL_TURN // _COMPASS_POINTS))
    half_angle = atan(outlook.spread) + tau / _COMPASS_POINTS / 2
    return around(outlook.block).seen_from(outlook.cell, forward, half_angle)


def _slid(
    ahead: Callable[[_Outlook], Borders], outlook: _Outlook, opened: tuple[tuple[int, float], ...]
) -> Borders:
    return ahead(outlook).with_doors(dict(opened)) if opened else ahead(outlook)

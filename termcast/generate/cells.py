"""Cells and headings. x grows east and y south."""

from collections.abc import Iterable, Iterator

Cell = tuple[int, int]

HEADINGS = NORTH, EAST, SOUTH, WEST = (0, -1), (1, 0), (0, 1), (-1, 0)

_RING = (-1, -1), (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0)


def step(cell: Cell, heading: Cell, count: int = 1) -> Cell:
    return cell[0] + heading[0] * count, cell[1] + heading[1] * count


def right_of(heading: Cell) -> Cell:
    return -heading[1], heading[0]


def opposite(heading: Cell) -> Cell:
    return -heading[0], -heading[1]


def beside(cell: Cell) -> list[Cell]:
    """Return the four cells that share a side with this one."""
    x, y = cell
    return [(x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)]


def around(cell: Cell) -> list[Cell]:
    """Return the eight cells that touch this one, clockwise."""
    x, y = cell
    return [(x + dx, y + dy) for dx, dy in _RING]


def border_of(cells: Iterable[Cell]) -> list[Cell]:
    """Return the cells outside these that touch them, if only at a corner."""
    inside = dict.fromkeys(cells)
    touching = ((x + dx, y + dy) for x, y in inside for dx, dy in _RING)
    return [cell for cell in dict.fromkeys(touching) if cell not in inside]


def distance(one: Cell, other: Cell) -> int:
    """Return the Manhattan distance between two cells."""
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def ahead_by(start: Cell, heading: Cell, cell: Cell) -> int:
    """Return how far `cell` lies beyond `start` along a heading."""
    return (cell[0] - start[0]) * heading[0] + (cell[1] - start[1]) * heading[1]


def line_between(start: Cell, end: Cell) -> Iterator[Cell]:
    """Yield a cell for each row or column that the line between two cells' centres crosses."""
    x, y = start
    dx, dy = step(end, start, -1)
    count = max(abs(dx), abs(dy), 1)
    for n in range(count + 1):
        yield x + (2 * dx * n + count) // (2 * count), y + (2 * dy * n + count) // (2 * count)

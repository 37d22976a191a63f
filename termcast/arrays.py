"""Type names and small helpers for the arrays that every package passes round."""

from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

Mask = NDArray[np.bool_]
Floats = NDArray[np.float64]
Depths = NDArray[np.float32]  # one for each pixel
Ints = NDArray[np.int64]
Int32s = NDArray[np.int32]
Points = NDArray[np.complex128]  # on the map: x + y·j

_Number = TypeVar("_Number", bound=np.generic)


def constant(value: float, dtype: type[_Number]) -> NDArray[_Number]:
    """Make a number into an array once, for use in a hot path.

    numpy would convert a plain number at every call, which doubles the time of a small operation.
    """
    return np.array(value, dtype)


def enlarged(cells: NDArray[_Number], times: int) -> NDArray[_Number]:
    """Enlarge a grid, so that each element becomes a square of `times` by `times`."""
    return cells.repeat(times, axis=0).repeat(times, axis=1)


def distinct(values: NDArray[_Number]) -> NDArray[_Number]:
    """Sort values, and drop repeats. A plain `np.unique` imports `numpy.ma`, which takes 30 ms."""
    ordered: NDArray[_Number] = np.unique(values, return_counts=True)[0]
    return ordered


def runs(starts: Ints, stops: Ints) -> tuple[Ints, Ints]:
    """Lay ranges of numbers end to end. Give which range each number is from, and the numbers."""
    lengths = stops - starts
    run = np.arange(len(starts)).repeat(lengths)
    numbers = (stops - np.add.accumulate(lengths)).take(run)
    numbers += np.arange(len(run))
    return run, numbers


def radix_order(keys: NDArray[np.integer]) -> Ints:
    """Give the order that sorts keys stably by their lowest 16 bits, which numpy does by radix."""
    return keys.astype(np.uint16).argsort(kind="stable")


def has_zero(values: NDArray[np.generic]) -> bool:
    """Is any element zero? On a small array, this takes half as long as `all`."""
    return bool(np.count_nonzero(values) < values.size)


def has_any(mask: Mask) -> bool:
    """Is any element true? On a small array, this takes a fifth as long as `any`."""
    return 1 in mask.tobytes()

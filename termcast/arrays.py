"""Names for the kinds of array that every package passes round."""

from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

Mask = NDArray[np.bool_]
Floats = NDArray[np.float64]
Depths = NDArray[np.float32]  # one for each pixel
Ints = NDArray[np.int64]
Int32s = NDArray[np.int32]

_Number = TypeVar("_Number", bound=np.generic)


def constant(value: float, dtype: type[_Number]) -> NDArray[_Number]:
    """For hot paths. numpy converts a plain number at every call, which doubles a small one."""
    return np.array(value, dtype)


def enlarged(cells: NDArray[_Number], times: int) -> NDArray[_Number]:
    """Each element becomes a square of that side."""
    return cells.repeat(times, axis=0).repeat(times, axis=1)


def has_zero(values: NDArray[np.generic]) -> bool:
    """For hot paths: on a small array, `all` takes twice as long."""
    return bool(np.count_nonzero(values) < values.size)

"""What a decoded image is."""

import numpy as np
from numpy.typing import NDArray

from termcast.disk import TooLargeError

Rgba = NDArray[np.uint8]  # (height, width, 4)

MAX_IMAGE_SIDE = 4096


def check_size(width: int, height: int) -> None:
    if max(width, height) > MAX_IMAGE_SIDE:
        raise TooLargeError(f"it is {width}x{height}, over {MAX_IMAGE_SIDE:,} pixels a side")

"""What a decoded image is."""

import numpy as np
from numpy.typing import NDArray

from termcast.files import TooLargeError

Rgba = NDArray[np.uint8]  # (height, width, 4)

MAX_IMAGE_SIDE = 4096
MAX_ANIMATION_FRAMES = 2048
MAX_ANIMATION_PIXELS = 2**27


def check_size(width: int, height: int, frames: int = 1) -> None:
    """Raise TooLargeError if an image or an animation of this size is past a limit."""
    if max(width, height) > MAX_IMAGE_SIDE:
        raise TooLargeError(f"it is {width}x{height}, over {MAX_IMAGE_SIDE:,} pixels a side")
    if frames > MAX_ANIMATION_FRAMES:
        raise TooLargeError(f"it has over {MAX_ANIMATION_FRAMES:,} frames")
    if frames * width * height > MAX_ANIMATION_PIXELS:
        raise TooLargeError(f"its {frames} frames have over {MAX_ANIMATION_PIXELS:,} pixels in all")

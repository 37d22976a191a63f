"""Short pieces of output, each packed into a word of four bytes, so that numpy can place them."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

Packed = NDArray[np.uint32]


def packed(pieces: Iterable[str]) -> Packed:
    """Pack each piece into a word, padded with NULs, which `joined` drops."""
    return np.frombuffer(b"".join(piece.encode().ljust(4, b"\0") for piece in pieces), np.uint32)


def numbers(suffix: str) -> Packed:
    """Pack the numbers 0 to 999 in decimal, each followed by the suffix."""
    return packed(f"{number}{suffix}" for number in range(1000))


def joined(stream: Packed) -> bytes:
    """Join words into bytes, without their padding."""
    return stream.tobytes().translate(None, b"\0")

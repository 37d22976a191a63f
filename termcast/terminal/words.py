"""Short pieces of output packed four bytes to a number, so that numpy can place them."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

Words = NDArray[np.uint32]


def words(pieces: Iterable[str]) -> Words:
    """Each piece is padded with NULs, which `joined` drops."""
    return np.frombuffer(b"".join(piece.encode().ljust(4, b"\0") for piece in pieces), np.uint32)


def numbers(suffix: str) -> Words:
    """0 to 999 in decimal."""
    return words(f"{number}{suffix}" for number in range(1000))


def joined(stream: Words) -> bytes:
    return stream.tobytes().translate(None, b"\0")

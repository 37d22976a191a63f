"""Seeded random choices, which are the generator's only source of chance."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from termcast.game.rng import Rng

_MASK = 2**64 - 1

_T = TypeVar("_T")


class Dice:
    """A stream of random choices, which its seeds decide."""

    def __init__(self, *seeds: int) -> None:
        """Mix the seeds into one state. Every bit counts, however large a seed is."""
        state = 0
        for seed in seeds:
            for byte in seed.to_bytes(seed.bit_length() // 8 + 1, "little", signed=True):
                state = _split_mix(state ^ byte)
            state = _split_mix(state ^ 256)  # no byte, so it marks the end of a seed
        self._rng = Rng(state)

    def between(self, low: int, high: int) -> int:
        """Return a whole number from `low` to `high`, both included."""
        return low + self._rng.below(high - low + 1)

    def chance(self, per_cent: int) -> bool:
        return self._rng.below(100) < per_cent

    def pick(self, choices: Sequence[_T]) -> _T:
        return choices[self._rng.below(len(choices))]

    def shuffled(self, things: Iterable[_T]) -> list[_T]:
        """Return the things in a random order, by the Fisher–Yates shuffle."""
        deck = list(things)
        for last in range(len(deck) - 1, 0, -1):
            other = self._rng.below(last + 1)
            deck[last], deck[other] = deck[other], deck[last]
        return deck


def _split_mix(state: int) -> int:
    """Scramble 64 bits with SplitMix64, so that each bit in changes half of those out."""
    state = (state + 0x9E3779B97F4A7C15) & _MASK
    state = (state ^ state >> 30) * 0xBF58476D1CE4E5B9 & _MASK
    state = (state ^ state >> 27) * 0x94D049BB133111EB & _MASK
    return state ^ state >> 31

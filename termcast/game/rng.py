"""Random numbers whose stream no upgrade of Python or numpy can change."""

from dataclasses import dataclass

_MASK = 2**64 - 1


@dataclass
class Rng:
    """A linear congruential generator with Knuth's MMIX constants; only its top bits are used."""

    state: int

    def below(self, limit: int) -> int:
        self.state = (self.state * 6364136223846793005 + 1442695040888963407) & _MASK
        return (self.state >> 32) * limit >> 32

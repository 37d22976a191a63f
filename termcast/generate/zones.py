"""A zone as the generator thinks of it. Heights are hundredths of a cell, so they stay exact."""

from typing import NamedTuple

STEP, HEADROOM, STOREY = 25, 75, 100
SKY = "SKY"


class Zone(NamedTuple):
    place: str  # the heading that it is written under
    part: str  # what it is there
    floor: int = 0
    ceiling: int = STOREY
    f: str = ""
    c: str = ""
    side: str = ""
    light: int = 0  # per cent, or 0 for the map's own
    damage: int = 0
    travel: int = 0  # of its floor, upward
    sends: str = ""
    awaits: str = ""

    def raised(self, rise: int) -> "Zone":
        return self._replace(floor=self.floor + rise, ceiling=self.ceiling + rise)

    def leads_to(self, other: "Zone") -> bool:
        """Can a body walk there, if need be after a ride?"""
        ceiling = min(self.ceiling, other.ceiling)
        return any(
            end - start <= STEP and ceiling - max(start, end) >= HEADROOM
            for start in (self.floor, self.floor + self.travel)
            for end in (other.floor, other.floor + other.travel)
        )

    @property
    def is_firm(self) -> bool:
        """Fit to stand something on."""
        return not (self.damage or self.travel)

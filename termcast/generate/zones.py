"""Describes the generator's zones. Heights are hundredths of a cell, so they stay exact."""

from typing import NamedTuple

STEP, HEADROOM, STOREY = 25, 75, 100
SKY = "SKY"


class Zone(NamedTuple):
    """The heights, textures and effects of some cells."""

    place: str  # the heading that it is written under
    part: str  # what it is there
    floor: int = 0
    ceiling: int = STOREY
    floor_texture: str = ""
    ceiling_texture: str = ""
    side: str = ""
    light: int = 0  # per cent, or 0 for the map's own
    damage: int = 0
    travel: int = 0  # of its floor, upward
    sends: str = ""
    awaits: str = ""

    def raised(self, rise: int) -> "Zone":
        return self._replace(floor=self.floor + rise, ceiling=self.ceiling + rise)

    def leads_to(self, other: "Zone") -> bool:
        """Can a body walk from this zone into the other, if need be after a ride on a lift?"""
        ceiling = min(self.ceiling, other.ceiling)
        return any(
            end - start <= STEP and ceiling - max(start, end) >= HEADROOM
            for start in (self.floor, self.floor + self.travel)
            for end in (other.floor, other.floor + other.travel)
        )

    @property
    def is_safe_ground(self) -> bool:
        """Is the floor still and harmless, so that something can stand on it?"""
        return not (self.damage or self.travel)

"""Says how much of everything a level has, by its depth."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Depth:
    """A depth's number, and the amounts that follow from it."""

    number: int

    @property
    def rooms(self) -> int:
        return min(6 + self.number // 3, 10)

    @property
    def gates(self) -> int:
        """The number of doors that need a key or a switch."""
        return 1 if self.number < 3 else 2 if self.number < 9 else 3

    @property
    def secrets(self) -> int:
        return 2 if self.number < 6 else 3

    @property
    def threat(self) -> int:
        """The threat of the level's monsters, with ambushers at half. A zombie counts 3."""
        return min(14 + 20 * self.number, 29 + 15 * self.number, 600)

    @property
    def fury(self) -> int:
        """The per cent by which every monster hits harder, so that no hoard of relics is enough."""
        return max(0, min(15 * (self.number - 10), 900))

    @property
    def ambush_size(self) -> int:
        return min(3 + self.number // 3, 6)

    @property
    def harm(self) -> int:
        """The damage that lava or slime does each second."""
        return min(5 + self.number, 20)

    @property
    def rounds_per_threat(self) -> int:
        """The ammo for each 100 of threat. It falls, as relics make each round do more."""
        return max(80 - 7 * self.number, 22)

    @property
    def potions(self) -> int:
        """The number of potions, which does not keep up with the monsters."""
        return min(3 + (self.number - 1) // 3, 6)

    @property
    def kit_ammo(self) -> int:
        """The ammo of a player who starts at this depth."""
        return min(22 + 8 * self.number, 100)

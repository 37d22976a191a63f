"""Says how much of everything a level has, by its depth."""

from dataclasses import dataclass

BOSS_EVERY = 5
WEAPON_DEPTHS = {"w": 0, "p": 0, "s": 1, "g": 3, "u": 5}  # at which each is first found


@dataclass(frozen=True)
class Depth:
    number: int

    @property
    def rooms(self) -> int:
        return min(7 + self.number // 2, 11)

    @property
    def gates(self) -> int:
        """The number of doors that need a key or a switch."""
        return 1 if self.number < 3 else 2 if self.number < 8 else 3

    @property
    def secrets(self) -> int:
        return 2 if self.number < 6 else 3

    @property
    def has_boss(self) -> bool:
        return self.number % BOSS_EVERY == 0

    @property
    def threat(self) -> int:
        """The total threat of the level's monsters. A zombie counts 2."""
        return min(24 + 9 * self.number, 450)

    @property
    def ambush_size(self) -> int:
        return min(2 + self.number // 3, 6)

    @property
    def harm(self) -> int:
        """The damage that lava or slime does each second."""
        return min(5 + self.number, 20)

    @property
    def damage_per_round(self) -> int:
        """The damage that each round must do for the ammo to last. A pistol does 20."""
        return min(11 + 3 * self.number, 32)

    @property
    def potions(self) -> int:
        """The number of potions, which keeps up with the monsters only at first."""
        return min(4 + self.number, 11)

    @property
    def kit(self) -> list[str]:
        """The weapons that the levels above would have given, with the everyday gun first."""
        return [weapon for weapon in "spwgu" if WEAPON_DEPTHS[weapon] < self.number]

    @property
    def kit_ammo(self) -> int:
        return min(16 + 8 * self.number, 100)

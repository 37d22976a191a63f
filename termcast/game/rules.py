"""How a game is set up, apart from its map."""

from dataclasses import dataclass
from typing import NamedTuple

from termcast.level.symbol_types import SymbolType, appears_on


class Difficulty(NamedTuple):
    """The numbers that a difficulty sets."""

    damage: int  # per cent of what monsters deal to players
    reaction: int  # ticks from a monster's noticing a player to its first attack
    dodging: int  # the chance, per cent, that a bot in danger dodges each time that it thinks


DIFFICULTIES = {
    "easy": Difficulty(damage=50, reaction=66, dodging=10),
    "normal": Difficulty(damage=100, reaction=45, dodging=25),
    "hard": Difficulty(damage=150, reaction=30, dodging=60),
}


@dataclass(frozen=True)
class GameRules:
    """The choices made before a game starts, which a recording must repeat."""

    seed: int = 0
    difficulty: str = "normal"
    cheats: bool = False
    deathmatch: bool = False

    def includes(self, kind: SymbolType) -> bool:
        """Does a thing of this kind appear at the chosen difficulty?"""
        return appears_on(kind, self.difficulty)

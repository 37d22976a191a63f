"""Deals what a seed fixes for a whole run: the order of its places, its guns and its bosses."""

from collections.abc import Sequence
from typing import TypeVar

from termcast.generate.dice import Dice
from termcast.generate.monster_kinds import BOSSES, Boss
from termcast.generate.themes import THEMES, Theme

AXE = "w"
BOSS_EVERY = 4

_FIRST_GUNS = "psg-"  # those that can serve for every fight of the first level
_GUNS = "sgu-}"  # those that are worth finding
_GUN_DEPTHS = 1, 3, 6

_T = TypeVar("_T")


class Run:
    """The order of themes, guns and bosses that a seed gives all of its depths."""

    def __init__(self, seed: int) -> None:
        self._seed = seed
        dice = Dice(seed)
        self._themes = dice.shuffled(THEMES)
        self._bosses = dice.shuffled(BOSSES)
        first = dice.pick(_FIRST_GUNS)
        found = dice.shuffled(_GUNS.replace(first, ""))
        self.guns = {first: 0} | dict(zip(found, _GUN_DEPTHS, strict=False))  # each one's depth

    def theme_at(self, depth: int) -> Theme:
        """Return a depth's theme. A run meets every theme before any comes again."""
        return self._themes[depth % len(self._themes)]

    def deal(self, deck: Sequence[_T], depth: int) -> _T:
        """Return a depth's card from a deck that is shuffled once for the run."""
        return Dice(self._seed, 0).shuffled(deck)[depth % len(deck)]

    def boss_at(self, depth: int) -> Boss | None:
        """Return a depth's boss, if it has one. The bosses take turns."""
        turn, rest = divmod(depth, BOSS_EVERY)
        return None if rest else self._bosses[turn % len(self._bosses)]

    def weapons_before(self, depth: int) -> list[str]:
        """List the weapons that a player would bring to this depth, with the first gun first."""
        first, *found = (gun for gun, found_at in self.guns.items() if found_at < depth)
        return [first, AXE, *found]

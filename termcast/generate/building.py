"""A level from a seed, one trade after another."""

from termcast.generate.decor import decorate
from termcast.generate.depths import Depth
from termcast.generate.dice import Dice
from termcast.generate.layout import lay_out
from termcast.generate.monsters import garrison
from termcast.generate.quest import set_quest
from termcast.generate.site import NoRoomError, Site
from termcast.generate.supplies import supply
from termcast.generate.themes import THEMES, Theme
from termcast.generate.writing import write


def generate(seed: int, depth: int = 1) -> str:
    """The text of a map, which is the same on every machine. Depths count from 1."""
    if depth < 1:
        raise ValueError(f"the first depth is 1, so there is no depth {depth}")
    dice, theme = Dice(seed, depth), _theme_of(seed, depth)
    while True:
        site = Site(theme, Depth(depth), dice)
        try:
            lay_out(site)
            set_quest(site)
            decorate(site)
            garrison(site)
            supply(site)
            return write(site, seed)
        except NoRoomError:
            continue  # the dice have moved on, so the next try is another level


def _theme_of(seed: int, depth: int) -> Theme:
    """A descent meets every theme before it meets any again."""
    return Dice(seed).shuffled(THEMES)[depth % len(THEMES)]

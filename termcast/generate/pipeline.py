"""Runs the generator's stages in order, from a seed to a map's text."""

from termcast.generate.decor import decorate
from termcast.generate.depths import Depth
from termcast.generate.dice import Dice
from termcast.generate.draft import DoesNotFitError, LevelDraft
from termcast.generate.layout import lay_out
from termcast.generate.map_text import write_map
from termcast.generate.monster_placement import place_monsters
from termcast.generate.objectives import place_objectives
from termcast.generate.runs import Run
from termcast.generate.supplies import place_supplies


def generate(seed: int, depth: int = 1) -> str:
    """Return the text of a map, which is the same on every machine. Depths count from 1."""
    if depth < 1:
        raise ValueError(f"the first depth is 1, so there is no depth {depth}")
    run = Run(seed)
    dice = Dice(seed, depth)
    while True:
        draft = LevelDraft(run, Depth(depth), dice)
        try:
            lay_out(draft)
            place_objectives(draft)
            decorate(draft)
            place_monsters(draft)
            place_supplies(draft)
            return write_map(draft, seed)
        except DoesNotFitError:
            continue  # the dice have moved on, so the next try is another level

"""Saves that 0.2.0 made halfway through each level of its walkthroughs. They are never rewritten.

A save's layout hash covers wall symbols and zone numbers, so these fail if a map is repainted
through its grids, and not through its declarations.
"""

import gzip
from functools import cache
from pathlib import Path

import pytest

from termcast.files import read_lines
from termcast.formats import save
from termcast.formats.envelope import unseal
from termcast.formats.save_migrations import VERSION, migrated
from termcast.formats.script import parse_script
from termcast.level.linked_maps import check_linked_maps
from termcast.level.options import ValidationOptions
from termcast.shipped import ROOT

SAVES = Path(__file__).parent.parent / "fixtures" / "midlevel"
TICKS = 600

# Where 0.2.0 was that many ticks later: x, y, health, score, and the state of the dice.
LATER = {
    ("gatehouse", "walkthrough.txt"): {
        "gatehouse": (32.977226, 26.694961, 100, 1440, 0),
        "library": (31.799633, 13.499798, 97, 3630, 7571309944655988996),
        "sewers": (12.95893, 23.930523, 55, 8210, 8237903092696572954),
        "forge": (11.296496, 35.263796, 71, 11150, 3254638953099141233),
        "crypt": (20.415133, 23.502564, 100, 14930, 12790346242702571539),
    },
    ("harbour", "walkthrough-2.txt"): {
        "harbour": (33.353632, 23.317029, 100, 2490, 7401132627792533940),
        "cistern": (41.54895, 21.442368, 100, 8550, 7076646890315895283),
        "clockwork": (33.661129, 26.470737, 100, 13480, 13819126590027240918),
        "observatory": (23.853321, 5.469596, 100, 20570, 1459328389850446429),
        "lantern": (13.205298, 23.889439, 100, 26570, 3927283149119487913),
    },
}


@cache
def levels_and_commands(first, walkthrough):
    maps = check_linked_maps(ROOT / "maps" / f"{first}.cub", ValidationOptions())
    return maps, list(parse_script(read_lines(ROOT / "maps" / walkthrough)).commands())


@pytest.mark.parametrize(
    ("episode", "level"), [(episode, level) for episode in LATER for level in LATER[episode]]
)
def test_it_continues_exactly(episode, level):
    levels, commands = levels_and_commands(*episode)
    sealed = gzip.decompress((SAVES / f"{level}.json.gz").read_bytes())
    game, is_exact = save.restore(migrated(*unseal(sealed, VERSION)), levels)
    assert is_exact
    for command in commands[game.ticks :][:TICKS]:
        game.tick(command)
    me = game.world.player
    reached = round(me.x, 6), round(me.y, 6), me.health, me.score, game.world.rng.state
    assert reached == LATER[episode][level]

"""Everything of Endless at once, played at random, with ledges, lava and barrels."""

import json
import random

import pytest

from termcast.formats import save
from termcast.game.command import Command
from termcast.game.progression import Playthrough
from termcast.game.rules import GameRules
from termcast.level.linked_maps import check_linked_maps
from termcast.level.options import ValidationOptions

GRID = """
1111111111111
1L0G00M00B0Y1
1000000000001
10%00i000%001
1F000000000I1
1000<000>0001
1:00000000001
100000N0000Q1
1111111111111
ZONES
.............
.uuuu........
.uuuu....ll..
.........ll..
.............
.............
..ll.........
.............
............."""
LINES = (
    "INCLUDE assets/endless.legend",
    *("ZONE_u_FLOOR 0.25", "ZONE_u_CEILING 2", "ZONE_l_FLOOR -0.25", "ZONE_l_DAMAGE 5"),
    *("Y_LIKE [champion]", "F_LIKE [warlock]", "I_LIKE [ghoul]", ":_LIKE [hellhound]"),
    *("<_LIKE [skull]", ">_LIKE [boots]", "MAX_HEALTH 9999", "AMMO 999"),
    *(f"{slot}_INVENTORY {item}" for slot, item in enumerate("su}")),
    *(
        f"{slot}_INVENTORY [{relic}]"
        for slot, relic in enumerate(("needle", "horn", "cape", "thorns", "coil", "trident"), 3)
    ),
)


def random_commands(seed):
    dice = random.Random(seed)
    while True:
        forward, strafe, turn = (dice.randint(-1, 1) for _ in range(3))
        sprint, use = dice.random() < 0.4, dice.random() < 0.3
        command = Command(forward, strafe, 1000, sprint, 300 * turn, use, slot=dice.randrange(3))
        yield from [command] * 15


def as_stored(game):
    return json.loads(json.dumps(save.store(game)))


@pytest.mark.parametrize("seed", range(2))
def test_nobody_leaves_the_floor_and_a_save_at_any_moment_continues_exactly(shop, seed):
    maps = check_linked_maps(shop.map(GRID, *LINES), ValidationOptions())
    game = Playthrough(maps.first, maps, GameRules(seed))
    commands = random_commands(seed)
    saved_amid = set()
    for _ in range(25):
        restored, is_exact = save.restore(as_stored(game), maps)
        everyone = game.world.characters
        saved_amid |= {s for s in ("attack", "knockback") for who in everyone if getattr(who, s)}
        for _ in range(23):
            game.tick(command := next(commands))
            restored.tick(command)
            assert all(game.world.terrain.is_floor(who.x, who.y) for who in everyone)
        assert is_exact and as_stored(restored) == as_stored(game)
    assert saved_amid == {"attack", "knockback"}

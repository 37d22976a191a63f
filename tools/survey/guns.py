"""Has the autopilot fight set groups of monsters with each gun alone, to see what each is for."""

from pathlib import Path
from random import Random
from statistics import mean
from typing import NamedTuple

from termcast.game.command import TICKS_PER_SECOND, ticks_in
from termcast.game.rules import GameRules
from termcast.game.tick import tick
from termcast.game.world import World
from termcast.level.options import ValidationOptions
from termcast.level.validate import check
from tools.autopilot import Autopilot
from tools.survey.runs import ROUND_WORTH

GUNS = "psgu-}"

_PLENTY = 900  # of health and of ammo
_GIVE_UP = ticks_in(90)


class Fight(NamedTuple):
    """A group of like monsters in a bare room."""

    kind: str
    number: int
    distance: int  # to the nearest
    width: int = 11  # of the room


FIGHTS = {
    "Bloats, scattered": Fight("O", 4, 12, width=25),
    "Zombies, close": Fight("Z", 6, 3),
    "Ghouls, close": Fight("[ghoul]", 3, 3),
    "Hounds": Fight("H", 6, 9),
    "Hellhounds": Fight("[hellhound]", 5, 9),
    "Guards in a passage": Fight("G", 4, 9, width=2),
    "Snipers, far off": Fight("[sniper]", 3, 12),
    "Cultists": Fight("C", 3, 9),
    "Knights": Fight("J", 4, 7),
    "Boars": Fight("L", 2, 8),
    "A juggernaut": Fight("[juggernaut]", 1, 6),
    "The Hollow King": Fight("Q", 1, 8),
}


def survey_guns(seeds: range) -> None:
    """Print what each fight costs with each gun: health lost + rounds / 2 + seconds."""
    names = [_arena(FIGHTS["Hounds"], gun, 0).items[gun].name for gun in GUNS]
    print(f"{'':<20}", *(f"{name:>10}" for name in names))
    for title, fight in FIGHTS.items():
        costs = costs_of(fight, seeds)
        best, next_best, *_ = sorted(costs)
        verdict = f"{names[costs.index(best)]}, by {1 - best / next_best:.0%}"
        print(f"{title:<20}", *(f"{cost:10.1f}" for cost in costs), " ", verdict, flush=True)


def costs_of(fight: Fight, seeds: range) -> list[float]:
    """Return the fight's mean cost with each of GUNS."""
    return [mean(_cost(_arena(fight, gun, seed)) for seed in seeds) for gun in GUNS]


def _arena(fight: Fight, gun: str, seed: int) -> World:
    """Build a bare room, with the monsters scattered over a few rows north of the player."""
    depth = 4
    rows = [["0"] * fight.width for _ in range(depth + fight.distance + 3)]
    rows[depth - 1 + fight.distance][fight.width // 2] = "N"
    for place in Random(seed).sample(range(depth * fight.width), fight.number):
        rows[place // fight.width][place % fight.width] = "Y"
    wall = "1" * (fight.width + 2)
    lines = [
        "INCLUDE assets/stone.legend",
        "INCLUDE assets/endless.legend",
        f"MAX_HEALTH {_PLENTY}",
        f"AMMO {_PLENTY}",
        f"0_INVENTORY {gun}",
        f"Y_LIKE {fight.kind}",
        *(wall, *(f"1{''.join(row)}1" for row in rows), wall),
    ]
    level = check(Path("arena.cub"), ValidationOptions(), "\n".join(lines)).level
    assert level
    return World(level, GameRules(seed=seed))


def _cost(world: World) -> float:
    me = world.player
    pilot = Autopilot(world, Random(world.rules.seed))
    rounds = 0
    while world.ticks < _GIVE_UP and not (me.dead or all(who.dead for who in world.monsters)):
        before = me.ammo
        pilot.observe(tick(world, {me: pilot.command()}))
        rounds += max(0, before - me.ammo)
    return _PLENTY - me.health + ROUND_WORTH * rounds + world.ticks / TICKS_PER_SECOND

"""Has the autopilot play Endless on `normal`, to see how deep it gets and which relics help it."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import count
from random import Random
from statistics import mean, median

from termcast.game.command import clock_text, ticks_in
from termcast.game.damage import cause_of_death
from termcast.game.progression import Loadout
from termcast.game.rules import GameRules
from termcast.game.tick import tick
from termcast.game.world import World
from termcast.generate.draft import RELICS
from termcast.level.model import Level
from termcast.level.symbol_types import CollectibleType
from tools.autopilot import Autopilot
from tools.survey.levels import validated

ROUND_WORTH = 0.5  # in points of health

_GIVE_UP = ticks_in(900)  # in one level


def play(world: World, dodges: bool = True) -> World:
    """Let the autopilot play until it leaves the level, dies or has taken too long."""
    me = world.player
    pilot = Autopilot(world, Random(world.rules.seed), dodges)
    while not (world.exit or me.dead) and world.ticks < _GIVE_UP:
        pilot.observe(tick(world, {me: pilot.command()}))
    return world


def arrive(level: Level, seed: int, loadout: Loadout | None, relic: str) -> World:
    """Start a level in which only the relic with this symbol is on offer."""
    world = World(level, GameRules(seed=seed))
    if loadout:
        loadout.unpack(world.player, world)
    for drop in [drop for drop in world.drops if drop.item in RELICS and drop.item != relic]:
        world.drops.remove(drop)
    return world


def descend(seed: int, dodges: bool = True, tries: int = 1) -> Iterator[list[World]]:
    """Play one run, and yield each level as it was left after each of `tries` different relics.

    The run goes on from the first, whose relic is picked at random.
    """
    dice = Random(seed)
    loadout = None
    for depth in count(1):
        level = validated(seed, depth).level
        assert level
        picks = dice.sample(RELICS, len(RELICS))[:tries]
        worlds = [play(arrive(level, seed, loadout, relic), dodges) for relic in picks]
        yield worlds
        if worlds[0].player.dead or not worlds[0].exit:
            return
        loadout = Loadout.of(worlds[0].player, worlds[0])


def survey_runs(seeds: range) -> None:
    """Print how deep the autopilot gets when it stands and fires, and when it dodges."""
    for dodges in (False, True):
        depths = []
        for seed in seeds:
            worlds = [world for (world,) in descend(seed, dodges)]
            depths.append(len(worlds))
            last = worlds[-1]
            end = cause_of_death(last, last.player) if last.player.dead else "STUCK"
            time = clock_text(sum(world.ticks for world in worlds))
            ammo = " ".join(str(world.player.ammo) for world in worlds)
            print(f"  seed {seed}: depth {len(worlds)} in {time}, {end}; ammo {ammo}", flush=True)
        style = "Dodging" if dodges else "Standing"
        print(f"{style}: depth {median(depths):g} at the median, of", *sorted(depths))


def survey_relics(seeds: range) -> None:
    """Play each level with each of its three relics, and print how often each did best."""
    wins = Counter[str]()
    margins = defaultdict[str, list[float]](list)
    for seed in seeds:
        for worlds in descend(seed, tries=len(RELICS)):
            if all(world.player.dead for world in worlds):
                continue
            left = {world.player.relics[-1].name: _reserves(world) for world in worlds}
            wins[max(left, key=left.__getitem__)] += 1
            for name, reserves in left.items():
                margins[name].append(reserves - mean(left.values()))
    print(f"{'Relic':<18} offered  best  margin")
    for name in sorted(margins, key=lambda name: -wins[name] / len(margins[name])):
        print(f"{name:<18} {len(margins[name]):7} {wins[name]:5} {mean(margins[name]):+7.0f}")


def _reserves(world: World) -> float:
    """Add up the health, armour and ammo that the player has or has left lying about."""
    me = world.player
    if me.dead:
        return 0
    items = (world.items[drop.item] for drop in world.drops)
    supplies = [item for item in items if isinstance(item, CollectibleType)]
    lying = sum(item.health + item.armour + ROUND_WORTH * item.ammo for item in supplies)
    return me.health + me.armour + ROUND_WORTH * me.ammo + lying

"""Has the autopilot play the second episode, and prints how each level went."""

from argparse import ArgumentParser
from collections.abc import Iterator
from random import Random
from statistics import mean
from typing import NamedTuple

from termcast.formats import save
from termcast.game.command import clock_text, ticks_in
from termcast.game.progression import Playthrough
from termcast.game.rules import DIFFICULTIES, GameRules
from termcast.level.linked_maps import check_linked_maps
from termcast.level.options import ValidationOptions
from termcast.play.modes.solo_game import heal_at_checkpoint, makes_a_checkpoint
from termcast.shipped import EPISODES
from tools.autopilot import Autopilot

GIVE_UP = ticks_in(1800)  # in one level


class Outcome(NamedTuple):
    """How one level went. The time includes the lives that were lost."""

    level: str
    deaths: int
    ticks: int
    health: int
    ammo: int
    least_ammo: int


def play(rules: GameRules) -> Iterator[Outcome]:
    """Play the episode through, going back to checkpoints, and yield each level's outcome."""
    maps = check_linked_maps(EPISODES[1].first, ValidationOptions())
    playthrough = Playthrough(maps.first, maps, rules)
    dice = Random(rules.seed)
    pilot = Autopilot(playthrough.world, dice)
    checkpoint = None
    deaths = ticks = 0
    least_ammo = pilot.me.ammo
    while not playthrough.finished:
        world, me = pilot.world, pilot.me
        events = playthrough.tick(pilot.command())
        pilot.observe(events)
        ticks += 1
        least_ammo = min(least_ammo, me.ammo)
        if ticks > GIVE_UP:
            where = f"{world.level.name} at {me.x:.1f},{me.y:.1f}"
            raise SystemExit(f"seed {rules.seed} gave up in {where}, after {deaths} deaths")
        if world.exit and not me.dead:
            yield Outcome(world.level.name, deaths, ticks, me.health, me.ammo, least_ammo)
            checkpoint = None
            deaths = ticks = 0
            least_ammo = me.ammo
        elif playthrough.world is not world:
            deaths += 1
            if checkpoint:
                playthrough, _ = save.restore(checkpoint, maps)
                heal_at_checkpoint(playthrough.world.player)
        elif makes_a_checkpoint(world, events):
            checkpoint = save.store(playthrough)
        if playthrough.world is not world:
            pilot = Autopilot(playthrough.world, dice)


def main() -> None:
    parser = ArgumentParser(prog="python -m tools.autopilot", description=__doc__)
    parser.add_argument("difficulty", nargs="?", choices=DIFFICULTIES, default="normal")
    parser.add_argument("--seeds", type=int, default=5, help="how many games to play")
    arguments = parser.parse_args()
    games = [
        list(play(GameRules(difficulty=arguments.difficulty, seed=seed)))
        for seed in range(arguments.seeds)
    ]
    print(f"{'Means':<12} time  health  ammo  least ammo  deaths in each game")
    for tries in zip(*games, strict=True):
        _, deaths, *columns = zip(*tries, strict=True)
        ticks, health, ammo, least = (round(mean(column)) for column in columns)
        figures = f"{clock_text(ticks):>5} {health:7} {ammo:5} {least:11}"
        print(f"{tries[0].level:<11} {figures} ", *deaths)
    print(f"{'In all':<43} ", *(sum(each.deaths for each in game) for game in games))


if __name__ == "__main__":
    main()

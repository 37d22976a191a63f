"""Plays an episode without cheats, and writes what it did to a script in maps/.

Run `python -m tools.walkthrough` after any change to the second episode, the cast or the rules.
The first episode's script is a released recording, so only `python -m tools.walkthrough 1`
replaces it.
"""

from argparse import ArgumentParser
from collections import Counter
from pathlib import Path

from termcast.formats.script import Script
from termcast.game.command import TICKS_PER_SECOND, ticks_in
from termcast.game.events import EventKind
from termcast.game.progression import Playthrough
from termcast.game.rules import DIFFICULTIES, GameRules
from termcast.level.linked_maps import check_linked_maps
from termcast.level.options import ValidationOptions
from termcast.shipped import EPISODES, ROOT
from tools.autopilot import HOLD, Autopilot

SCRIPTS = {1: "walkthrough.txt", 2: "walkthrough-2.txt"}
GIVE_UP = ticks_in(3600)


def play(first: Path, rules: GameRules) -> Script:
    maps = check_linked_maps(first, ValidationOptions())
    playthrough = Playthrough(maps.first, maps.levels, rules)
    script = Script(map=first.stem, seed=rules.seed, difficulty=rules.difficulty)
    pilot, hits = Autopilot(playthrough.world), Counter[EventKind]()
    while not playthrough.finished:
        world, me = pilot.world, pilot.me
        if playthrough.ticks > GIVE_UP:
            raise SystemExit(f"stuck in {world.level.name} at {me.x:.1f},{me.y:.1f}")
        command = pilot.decide()
        for _ in range(HOLD):
            script.append(command)
            hits.update(event.kind for event in playthrough.tick(command) if event.who == 0)
        if playthrough.world is not world or playthrough.finished:
            print(
                f"{world.level.name:<12} {'died' if me.dead else 'done'} in "
                f"{world.ticks // TICKS_PER_SECOND} s, hit {hits.pop(EventKind.HIT, 0)} times, "
                f"with {me.health} health and {me.ammo} ammo"
            )
            pilot = Autopilot(playthrough.world)
    return script


def main() -> None:
    parser = ArgumentParser(prog="python -m tools.walkthrough", description=__doc__)
    parser.add_argument("episode", nargs="?", type=int, choices=SCRIPTS, default=2)
    parser.add_argument("--difficulty", choices=DIFFICULTIES, help="try it, and write nothing")
    arguments = parser.parse_args()
    episode = EPISODES[arguments.episode - 1]
    script = play(episode.first, GameRules(difficulty=arguments.difficulty or "normal"))
    if not arguments.difficulty:
        command = f"{parser.prog} {arguments.episode}"
        heading = f"# Wins {episode.title}. Written by `{command}`.\n"
        (ROOT / "maps" / SCRIPTS[arguments.episode]).write_text(heading + script.text())


if __name__ == "__main__":
    main()

"""Measures the level generator, and draws sheets to judge its levels by.

python -m tools.survey                        every figure
python -m tools.survey valid|played|descents  one of them
python -m tools.survey sheets FOLDER [DEPTH]  floor plans, and views from inside
"""

import sys
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter
from typing import NamedTuple

import numpy as np

import termcast
from termcast.game.command import TICKS_PER_SECOND, ticks_in
from termcast.game.inventory import is_key
from termcast.game.progression import Loadout, Playthrough
from termcast.game.rules import GameRules
from termcast.game.world import World
from termcast.generate import generate
from termcast.level.options import ValidationOptions
from termcast.level.validate import Report, check
from termcast.play.modes.descent import Descent
from termcast.report.floor_plan import draw_plan
from tools.autopilot import Autopilot
from tools.contact_sheet import Picture, save

GIVE_UP = ticks_in(900)
MOST_DEATHS, DEEPEST = 5, 40
PLAN_SIZE, VIEWS_PER_LEVEL = 640, 5


Pose = tuple[float, float, float]


class Outcome(NamedTuple):
    world: World  # as it was left
    views: list[tuple[float, Pose]]  # once a second: how far the player could see, and from where

    @property
    def is_won(self) -> bool:
        return self.world.exit is not None


def validated(seed: int, depth: int, text: str = "") -> Report:
    return check(Path(f"{seed}-{depth}.cub"), ValidationOptions(), text or generate(seed, depth))


def play(seed: int, depth: int, loadout: Loadout | None = None, life: int = 0) -> Outcome:
    """One life, on normal difficulty. The monsters' dice differ in each."""
    level = validated(seed, depth).level
    assert level
    game = Playthrough(level, Descent(seed, depth), GameRules(seed=life))
    game.enter(level, loadout)
    world, me, views = game.world, game.world.player, []
    pilot = Autopilot(world, Random(life))
    while not (game.finished or me.dead or world.ticks > GIVE_UP):
        pilot.observe(game.tick(pilot.command()))
        if world.ticks % TICKS_PER_SECOND == 0:
            sight = world.terrain.sight(me.x, me.y, *me.dir, 12)[0]
            views.append((sight, (me.x, me.y, me.angle / 100)))
    return Outcome(world, views)


def survey_validity(title: str, levels: Iterable[tuple[int, int]]) -> None:
    times, faults = [], Counter[str]()
    for seed, depth in levels:
        start = perf_counter()
        text = generate(seed, depth)
        times.append(1000 * (perf_counter() - start))
        if diagnostics := validated(seed, depth, text).diagnostics:
            faults[diagnostics[0].rule] += 1
            print(f"  seed {seed}, depth {depth}: {diagnostics[0].message}")
    print(
        f"{title}: {len(times) - faults.total()} of {len(times)} have no diagnostic; "
        f"made in {median(times):.0f} ms at the median, and {max(times):.0f} ms at worst"
    )


def survey_play(seeds: range) -> None:
    seconds, deaths = [], 0
    for seed in seeds:
        for life in range(MOST_DEATHS):
            world = play(seed, 1, life=life).world
            if not world.player.dead:
                break
            deaths += 1
        if world.exit:
            seconds.append(world.ticks // TICKS_PER_SECOND)
        else:
            print(f"  seed {seed}: stopped at {world.player.x:.1f},{world.player.y:.1f}")
    print(
        f"Depth 1: the autopilot finished {len(seconds)} of {len(seeds)}, with {deaths} deaths, "
        f"in {min(seconds)} to {max(seconds)} s, and {median(seconds):.0f} s at the median"
    )


def descend(seed: int) -> str:
    """As in Endless: one life, and everything but keys is carried down."""
    loadout = None
    for depth in range(1, DEEPEST + 1):
        outcome = play(seed, depth, loadout)
        world, me = outcome.world, outcome.world.player
        if not outcome.is_won:
            return f"{'died' if me.dead else 'stuck'} at {depth}"
        me.inventory = [None if item and is_key(world, item) else item for item in me.inventory]
        loadout = Loadout.of(me, world)
    return f"alive after {DEEPEST}"


def draw_sheets(folder: Path, depth: int, seeds: range) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    plans, views = [], []
    for seed in seeds:
        path = folder / f"{seed}-{depth}.cub"
        path.write_text(generate(seed, depth))
        report = validated(seed, depth)
        assert report.grid
        plan = draw_plan(report, report.grid)
        plan.thumbnail((PLAN_SIZE, PLAN_SIZE))
        plans.append(np.asarray(plan.crop((0, 0, PLAN_SIZE, PLAN_SIZE))))
        seen = play(seed, depth).views
        span = len(seen) // VIEWS_PER_LEVEL
        best = (max(seen[n * span : (n + 1) * span]) for n in range(VIEWS_PER_LEVEL))
        views.append([_view(path, pose) for _, pose in best])
    for sheet in range(0, len(plans), 6):
        save(
            [plans[sheet : sheet + 3], plans[sheet + 3 : sheet + 6]],
            folder / f"plans-{sheet // 6}.png",
            1,
        )
        save(views[sheet : sheet + 6], folder / f"views-{sheet // 6}.png", scale=4)


def _view(path: Path, pose: Pose) -> Picture:
    try:
        game = termcast.load(path, at=pose)
    except ValueError:  # a door, or a monster, is there when the level starts
        game = termcast.load(path)
    return game.frame(80, 24, hud=False).array()


def main(wanted: list[str]) -> None:
    if wanted[0] == "sheets":
        draw_sheets(Path(wanted[1]), int(wanted[2]) if wanted[2:] else 1, range(12))
    if "valid" in wanted:
        survey_validity("Depth 1", ((seed, 1) for seed in range(1000)))
        survey_validity("Depths 2 to 30", ((seed, 2 + seed % 29) for seed in range(200)))
    if "played" in wanted:
        survey_play(range(100))
    if "descents" in wanted:
        print("Descents:", ", ".join(descend(seed) for seed in range(10)))


if __name__ == "__main__":
    main(sys.argv[1:] or ["valid", "played", "descents"])

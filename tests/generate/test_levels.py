"""Generated levels. `python -m tools.survey` asks the same of many more."""

from hashlib import sha256

import pytest

from termcast.game.rules import GameRules
from termcast.game.world import World
from termcast.generate import generate
from termcast.generate.monsters import MONSTERS
from termcast.generate.room_designs import DESIGNS
from termcast.generate.themes import THEMES
from termcast.level.symbol_types import ElevatorType, phases_of
from tools.survey import play, validated


def world_of(seed, depth):
    return World(validated(seed, depth).level, GameRules())


@pytest.mark.parametrize(
    ("seed", "depth"), [(seed, 1) for seed in range(16)] + [(7, depth) for depth in range(2, 14)]
)
def test_a_level_has_no_diagnostic_and_one_elevator_that_leads_nowhere(seed, depth):
    report = validated(seed, depth)
    assert report.diagnostics == []
    assert report.level.where(ElevatorType).sum() == 1
    assert report.level.exits == []


@pytest.mark.parametrize(("seed", "depth"), [(0, 1), (1, 1), (2, 3)])
def test_the_autopilot_finishes_it(seed, depth):
    assert play(seed, depth).is_won


def test_a_seed_gives_the_same_text_everywhere():
    """If the generator is changed on purpose, pin the new hash."""
    text = "".join(generate(seed, depth) for seed, depth in [(0, 1), (-5, 4), (2**70, 10)])
    assert sha256(text.encode()).hexdigest()[:16] == "940dc76d1221a315"


def test_any_whole_number_is_a_seed_and_all_of_it_counts():
    seeds = 0, 1, -1, 2**64, 2**64 + 1, -(10**5000)
    assert len({generate(seed).partition("\n")[2] for seed in seeds}) == len(seeds)


def test_depths_count_from_one_and_have_no_end():
    assert validated(0, 10**9).diagnostics == []
    with pytest.raises(ValueError, match="no depth 0"):
        generate(0, 0)


def test_a_deep_level_has_more_monsters_and_every_gun_lying_about():
    first, deep = world_of(3, 1), world_of(3, 9)
    assert first.player.inventory[:3] == ["p", "w", None]
    assert len(deep.monsters) > 2 * len(first.monsters)
    assert {"s", "g", "u"} <= {drop.item for drop in deep.drops}


@pytest.mark.parametrize(("depth", "boss"), [(5, "Q"), (10, "M")])
def test_the_elevator_waits_for_a_boss_who_can_die(depth, boss):
    world = world_of(3, depth)
    legend = world.level.legend
    last = legend[phases_of(boss, legend)[-1]]
    assert [monster.symbol for monster in world.monsters].count(boss) == 1
    assert (last.becomes, last.sends) == (None, legend["X"].awaits)


def test_ammo_is_reckoned_from_the_health_that_the_legend_gives():
    legend = validated(0, 1).level.legend
    assert all(legend[symbol].max_health == kind.health for symbol, kind in MONSTERS.items())


def test_themes_name_only_designs_that_exist():
    assert {kind for t in THEMES for kind in f"{t.rooms} {t.landmarks}".split()} <= DESIGNS.keys()

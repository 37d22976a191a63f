"""Generated levels. `python -m tools.survey` asks the same of many more."""

from hashlib import sha256

import pytest

from termcast.game.command import IDLE, ticks_in
from termcast.game.relics import is_offered
from termcast.game.rules import GameRules
from termcast.game.tick import tick
from termcast.game.world import World
from termcast.generate import generate
from termcast.generate.depths import Depth
from termcast.generate.dice import Dice
from termcast.generate.draft import LevelDraft
from termcast.generate.entrances import ENTRANCES
from termcast.generate.monster_kinds import MONSTERS
from termcast.generate.room_designs import DESIGNS, build_room
from termcast.generate.runs import BOSS_EVERY, Run
from termcast.generate.supplies import relic_pool
from termcast.generate.themes import THEMES
from termcast.level.symbol_types import (
    SLOT_COUNT,
    CollectibleType,
    DoorType,
    ElevatorType,
    RelicType,
    WeaponType,
    phases_of,
)
from tools.survey.levels import validated
from tools.survey.runs import play

ONE_OF_EACH_ENTRANCE = range(1, len(ENTRANCES) + 1)


def world_of(seed, depth):
    return World(validated(seed, depth).level, GameRules())


def lying_in(world, kind):
    return [drop for drop in world.drops if isinstance(world.items[drop.item], kind)]


@pytest.mark.parametrize(
    ("seed", "depth"), [(seed, 1) for seed in range(8)] + [(7, n) for n in ONE_OF_EACH_ENTRANCE]
)
def test_a_level_has_no_diagnostic_and_one_elevator_that_leads_nowhere(seed, depth):
    report = validated(seed, depth)
    assert report.diagnostics == []
    assert report.level.where(ElevatorType).sum() == 1
    assert report.level.exits == []


@pytest.mark.parametrize("depth", ONE_OF_EACH_ENTRANCE)
def test_a_player_arrives_in_peace_with_three_relics_in_view(depth):
    world = world_of(11, depth)
    me = world.player
    relics = lying_in(world, RelicType)
    assert len({world.items[drop.item].name for drop in relics}) == 3
    for drop in relics:
        x, y = drop.x - me.x, drop.y - me.y
        ahead, aside = x * me.dir[0] + y * me.dir[1], y * me.dir[0] - x * me.dir[1]
        assert abs(aside) < ahead * me.plane_length
        feet = world.terrain.floor_at(drop.x, drop.y)
        assert world.terrain.exposed(me.eye, drop.x, drop.y, feet) is not None
    for _ in range(ticks_in(0.5)):
        tick(world, {me: IDLE})
    assert all(monster.ai.prey is None for monster in world.monsters)


@pytest.mark.parametrize(("seed", "depth"), [(0, 1), (2, BOSS_EVERY)])
def test_the_autopilot_takes_one_relic_and_finds_the_way_out(seed, depth):
    world = world_of(seed, depth)
    me = world.player
    me.invulnerable = True
    assert play(world).exit
    assert len(me.relics) == 1
    assert not any(is_offered(world, me, drop) for drop in lying_in(world, RelicType))


def test_a_seed_gives_the_same_text_everywhere():
    """If the generator is changed on purpose, pin the new hash."""
    text = "".join(generate(seed, depth) for seed, depth in [(0, 1), (-5, 4), (2**70, 10)])
    assert sha256(text.encode()).hexdigest()[:16] == "d0a2edf6f2ff9f56"


def test_any_whole_number_is_a_seed_and_all_of_it_counts():
    seeds = 0, 1, -1, 2**64, 2**64 + 1, -(10**5000)
    assert len({generate(seed).partition("\n")[2] for seed in seeds}) == len(seeds)


def test_depths_count_from_one_and_have_no_end():
    assert validated(0, 10**9).diagnostics == []
    with pytest.raises(ValueError, match="no depth 0"):
        generate(0, 0)


def test_seeds_differ_in_their_guns_and_their_first_boss():
    runs = [Run(seed) for seed in range(20)]
    assert len({tuple(run.guns) for run in runs}) > 12
    assert len({run.weapons_before(1)[0] for run in runs}) == 4
    assert {run.boss_at(BOSS_EVERY).name for run in runs} == {"Hollow King", "Keeper"}


def test_a_deep_level_has_stronger_kinds_and_every_gun_of_the_run_lying_about():
    first, deep = world_of(3, 1), world_of(3, 9)
    kinds = [{m.kind.name.lower() for m in world.monsters} for world in (first, deep)]
    stronger = {kind.stronger.strip("[]") for kind in MONSTERS.values()}
    assert len(kinds[0] & stronger) <= 1  # it may carry the key
    assert len(kinds[1] & stronger) >= 3
    found = {drop.item for drop in lying_in(deep, WeaponType)}
    assert found | {first.player.held} == Run(3).guns.keys()


def test_monsters_hit_harder_the_deeper_they_are():
    powers = [
        {sum(relic.power for relic in monster.relics) for monster in world_of(3, depth).monsters}
        for depth in (9, 13, 22)
    ]
    assert max(powers[0]) < min(powers[1]) <= max(powers[1]) < min(powers[2])


@pytest.mark.parametrize("depth", [BOSS_EVERY, 2 * BOSS_EVERY])
def test_the_elevator_waits_for_a_boss_who_can_die(depth):
    world = world_of(3, depth)
    legend = world.level.legend
    (boss,) = (monster for monster in world.monsters if monster.kind.boss)
    last = legend[phases_of(boss.symbol, legend)[-1]]
    assert (last.becomes, last.sends) == (None, legend["X"].awaits)


def test_there_is_a_slot_for_every_key_whatever_else_has_been_picked_up():
    world = world_of(3, 9)
    assert all(drop.auto_use for drop in lying_in(world, CollectibleType))
    assert world.items["h"].auto_use
    kinds = (world.level.kind_at(cell) for cell in range(len(world.level.collision.cells)))
    keys = {kind.key for kind in kinds if isinstance(kind, DoorType) and kind.key}
    assert len(keys) == 2
    assert len("wpsgu-}") + len(keys) <= SLOT_COUNT


def test_the_tables_name_only_what_exists():
    legend = validated(0, 1).level.legend
    assert MONSTERS.keys() <= legend.keys()
    assert set(relic_pool()) == {s for s, t in legend.items() if isinstance(t, RelicType) and s[1:]}
    assert {kind for t in THEMES for kind in f"{t.rooms} {t.landmarks}".split()} <= DESIGNS.keys()


@pytest.mark.parametrize("name", ENTRANCES)
def test_a_first_room_can_be_built_in_every_theme_with_no_relic_in_a_pool(name):
    for depth in range(1, len(THEMES) + 1):
        room = build_room(LevelDraft(Run(0), Depth(depth), Dice(depth)), name, ENTRANCES[name])
        assert "basin" not in {room.zones[cell].part for cell in room.things}

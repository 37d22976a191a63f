"""Maps from public projects."""

import re

import pytest

import termcast
from termcast.game.pose import Pose
from termcast.game.rules import GameRules
from termcast.game.world import World
from termcast.level.options import ValidationOptions
from termcast.level.remedy import remedy
from termcast.level.symbol_types import DoorType, WallType
from termcast.level.validate import check
from tests.support.maps import CORPUS, corpus_table, needs_corpus
from tests.support.play import kinds, play

pytestmark = needs_corpus


def verdict(name, strict=False, allow=(), define=()):
    return check(CORPUS / name, ValidationOptions.of(strict, ["missing-file", *allow], define))


def test_every_mandatory_map_gets_its_verdict_and_first_fault():
    rows = corpus_table("maps.tsv")
    reports = [verdict(row["file"], strict=True) for row in rows]
    wrong = [
        row["file"]
        for row, report in zip(rows, reports, strict=True)
        if ("-" if report.valid else report.errors[0].rule) not in row["fault"].split("|")
    ]
    assert (len(rows), wrong) == (256, [])


def test_valid_maps_stay_valid_without_strict():
    names = [row["file"] for row in corpus_table("maps.tsv") if row["verdict"] == "valid"]
    assert [name for name in names if not verdict(name).valid or verdict(name).not_strict] == []


def shows_a_room(game):
    """Is the view alone lit, and does it change as the player turns?"""
    before, after = (game.run("20 turn-left").frame(hud=False).array() for _ in range(2))
    return before.mean() > 10 and (before != after).mean() > 0.05


@pytest.mark.parametrize("number", [1, 2, 3])
def test_levels_play(number):
    game = termcast.load(CORPUS / f"levels/level{number}.cub", allow=["missing-file"])
    assert shows_a_room(game.run("60 forward interact"))
    legend = verdict(f"levels/level{number}.cub").legend
    assert all(isinstance(legend.types[symbol], WallType) for symbol in legend.assumed)


@pytest.mark.parametrize(
    "row", corpus_table("bonus.tsv") or [None], ids=lambda row: row and row["file"]
)
def test_bonus_maps_play_as_meant_with_the_flags_that_their_report_suggests(row):
    report = verdict(row["file"])
    options = report.options if report.valid else remedy(report)
    legend = check(report.path, options).level.legend
    for symbol, meaning in re.findall(r"(.)=(door|sprite)", row["extra_symbols"]):
        kind = legend[symbol]
        assert isinstance(kind, DoorType) if meaning == "door" else not kind.hard
    game = termcast.load(report.path, allow=options.allow, define=options.define)
    assert shows_a_room(game.run("30 forward\n1 interact\n60 forward turn-left"))


@pytest.mark.parametrize("name", ["afonsopc", "pvcordeiro"])
def test_the_declarative_engines_levels_play(name):
    level = verdict(f"levels/{name}-e1m1.cub").level
    world = World(level, GameRules())
    me = world.player
    food = next(drop for drop in world.drops if drop.item == "U")
    me.health, me.inventory[0], me.ammo = 50, "P", 5
    world.place(me, Pose(food.x, food.y, 0))
    play(world, "1")
    assert me.health == 60
    world.place(me, Pose(35.5, 42.5, 0))
    assert kinds(play(world, "100 use"), "death") == ["death"]
    world.place(me, Pose(35.5, 42.5, 180))
    own = [event for event in play(world, "1 interact; 520") if (event.x, event.y) == (35.5, 43.5)]
    assert kinds(own)[0] == "door_open" and level.legend["h"].auto_close_delay == 8

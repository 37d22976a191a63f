"""Maps from public projects."""

import pytest

import termcast
from termcast.level.options import ValidationOptions
from termcast.level.validate import check
from tests.support.maps import CORPUS, corpus_table, needs_corpus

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


@pytest.mark.parametrize("name", [row["file"] for row in corpus_table("bonus.tsv")] or [None])
def test_bonus_maps_play_with_the_flags_that_their_report_suggests(name):
    flags = {fault.flags for fault in verdict(name).errors}
    allow, define = (
        [value for flag, value in flags if flag == wanted] for wanted in ("--allow", "--define")
    )
    game = termcast.load(CORPUS / name, allow=["missing-file", *allow], define=define)
    assert shows_a_room(game.run("30 forward\n1 interact\n60 forward turn-left"))

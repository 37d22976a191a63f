import random

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from termcast.game.collision.terrain import RADIUS
from termcast.game.command import Command
from termcast.game.tick import tick
from termcast.level.flood_fill import beside, label_regions
from tests.support.maps import CAST, Workshop

MASKS = arrays(
    bool,
    st.tuples(st.integers(1, 12), st.integers(1, 12)),
    elements=st.booleans(),
    fill=st.nothing(),
)


def flood_labels(mask):
    labels = np.zeros(mask.shape, int)
    for start in zip(*np.nonzero(mask), strict=True):
        number, waiting = labels.max() + 1, [start]
        while waiting:
            y, x = waiting.pop()
            if (
                0 <= y < mask.shape[0]
                and 0 <= x < mask.shape[1]
                and mask[y, x]
                and not labels[y, x]
            ):
                labels[y, x] = number
                waiting += [(y + 1, x), (y - 1, x), (y, x + 1), (y, x - 1)]
    return labels


def cave(mask):
    """The mask's first region as floor, with just the walls that it needs and void beyond."""
    floor = np.pad(flood_labels(mask) == 1, 1)
    cells = np.where(floor, "0", np.where(beside(floor), "1", " "))
    cells.flat[floor.argmax()] = "N"
    return cells[(cells != " ").any(axis=1)]


def text_of(cells):
    return "\n".join("".join(row) for row in cells)


@given(MASKS)
def test_labelling_equals_a_flood_fill(mask):
    assert label_regions(mask)[0].tolist() == flood_labels(mask).tolist()


@given(MASKS, st.randoms(), st.sampled_from("0 "))
def test_removing_a_wall_between_floor_and_void_always_leaks(tmp_path_factory, mask, chance, hole):
    assume(mask.any())
    shop, cells = Workshop(tmp_path_factory.getbasetemp()), cave(mask)
    assert shop.rules(text_of(cells)) == []
    cells.flat[chance.choice(np.flatnonzero((cells == "1") & beside(cells == " ", edge=True)))] = (
        hole
    )
    assert shop.rules(text_of(cells))[0] == "leak"


@settings(max_examples=25)
@given(MASKS, st.integers(0, 999))
def test_a_map_that_passes_can_be_walked_at_random(tmp_path_factory, mask, seed):
    assume(mask.sum() > 3)
    cells, chance = cave(mask), random.Random(seed)
    for index in np.flatnonzero(cells == "0"):
        cells.flat[index] = chance.choice("0000000bD")
    world = Workshop(tmp_path_factory.getbasetemp()).world(
        text_of(cells), "b_TYPE BILLBOARD", "SPEED 8"
    )
    for now in range(3000):
        if now % 20 == 0:
            way = chance.choice([-1, 0, 1, 1]), chance.randint(-1, 1)
            command = Command(
                *way,
                sprint=chance.random() < 0.5,
                turn=chance.choice([0, 0, 225, -300]),
                interact=now % 60 == 0,
            )
        tick(world, {world.player: command})
        x, y, reach = world.player.x, world.player.y, RADIUS * 0.999
        for dx, dy in (
            (1, 0),
            (-1, 0),
            (0, 1),
            (0, -1),
            (0.7, 0.7),
            (-0.7, 0.7),
            (0.7, -0.7),
            (-0.7, -0.7),
        ):
            assert world.terrain.is_floor(x + dx * reach, y + dy * reach)
        assert not world.terrain.in_prop(x, y)


@pytest.mark.parametrize(
    ("grid", "row", "column", "words"),
    [
        ("11011\n10N01\n11111", 1, 3, "over the edge"),
        ("11 11\n10N01\n11111", 1, 3, "through this space"),
        ("11111\n10N0\n11111", 2, 5, "short row"),
        ("1111111\n1N0 001\n1111111", 2, 4, "through this space"),
    ],
)
def test_a_leak_is_placed_where_the_wall_should_be(shop, grid, row, column, words):
    (leak,) = shop.check(grid).diagnostics
    assert (leak.rule, leak.location.line - 7, leak.location.column) == ("leak", row, column)
    assert words in leak.message


def test_diagonal_contact_with_void_is_no_leak(shop):
    assert shop.rules(" 1\n1N1\n 1") == []


def test_a_door_beside_void_is_scenery(shop):
    report = shop.check("1D1\n1N1\n111")
    assert report.valid
    assert [fault.rule for fault in report.diagnostics] == ["sealed-door"]


def test_each_pocket_is_one_report_with_the_command_that_allows_it(shop):
    report = shop.check("11111111\n1N100101\n11111111")
    assert [fault.message[:7] for fault in report.errors] == ["2 cells", "1 cell "]
    assert report.errors[0].help.endswith(f"termcast {report.path} --allow unreachable")
    assert shop.check("11111111\n1N100101\n11111111", allow=["unreachable"]).valid


def test_an_assumed_wall_that_cuts_off_floor_may_be_a_door(shop):
    grid = "13141\n1N201\n11111"  # digits are walls here
    assert "--define '2_TYPE DOOR'" in shop.check(grid).errors[0].help
    assert shop.check(grid, define=["2_TYPE DOOR"]).valid


@pytest.mark.parametrize(
    ("row", "lines", "warned"),
    [
        ("1kNK01", [], False),
        ("10NKk1", [], True),
        ("10NK01", [], True),
        ("1kbNK01", [], True),
        ("10NK01", ["0_INVENTORY k"], False),
        ("1ZNK01", ["Z_DROP k"], False),
        ("1ZNK01", ["Z_1_INVENTORY k"], True),
        ("1ZNK01", ["Z_1_INVENTORY k", "Z_DROP_ITEMS TRUE"], False),
        ("1dNK01", ["d_ITEM k"], False),
        ("1kNKvV01", [], False),
        ("1vKNVk01", [], True),
    ],
)
def test_a_key_must_come_before_its_door(shop, row, lines, warned):
    report = shop.check("\n".join(["1" * len(row), row, "1" * len(row)]), CAST, *lines)
    assert report.valid
    assert ("unreachable-key" in report.totals) == warned

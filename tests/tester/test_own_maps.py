"""Which of a student's own maps touch on a point that the subject leaves open."""

import pytest
from PIL import Image

from termcast.cub3d_tester.own_maps import has_only_open_mistakes, has_open_shape, judge
from tests.support.maps import ROOM

HEADER = "NO a.png\nSO a.png\nWE a.png\nEA a.png\nF 1,2,3\nC 4,5,6\n"
HOLED = "11111\n10001\n10 01\n10N01\n11111"


@pytest.fixture
def judged(shop):
    Image.new("RGB", (2, 2)).save(shop.folder / "a.png")
    return lambda grid, header=HEADER: judge(shop.map(grid, header=header), shop.folder)


@pytest.mark.parametrize(
    ("grid", "floor", "is_open"),
    [
        (ROOM, "F +1,2,3", True),
        (ROOM, "F1,2,3", True),
        ("111111\n1N0001\n111111\n\t11", "F 1,2,3", True),
        (HOLED, "F 1,2,3", True),
        (HOLED, "F +1,2", False),
        (ROOM, "F ++1,2,3", False),
        (ROOM, "F 1,2 2,3", False),
        ("11 11\n10N01\n11111", "F 1,2,3", False),
    ],
)
def test_open_mistakes(judged, shop, grid, floor, is_open):
    report = judged(grid, HEADER.replace("F 1,2,3", floor))
    assert not report.valid
    assert has_only_open_mistakes(report, shop.folder) is is_open


@pytest.mark.parametrize(
    ("grid", "is_open"),
    [
        (ROOM, False),
        ("111 111\n1011101\n100N001\n1111111", False),
        ("11111\n1N101\n11111", True),
        ("11\n1N1\n111", True),
        ("11111\n1N1 1\n11111", True),
    ],
)
def test_open_shapes(judged, grid, is_open):
    assert has_open_shape(judged(grid)) is is_open

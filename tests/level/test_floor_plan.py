"""The floor plan shows heights and signals, and hides nothing behind them."""

import numpy as np

from termcast.report.floor_plan import draw_plan
from termcast.report.plan_heights import CEILING_INK
from tests.support.maps import CAST

CROWDED = "11111111\n1hh!hhh1\n1E0hZ0DX\n11111111"


def cells_of(shop, grid, *lines):
    """Draw a plan, and cut it into (rows, 28, columns, 28, 3)."""
    report = shop.check(grid, CAST, *lines)
    rows, columns = report.grid.cells.shape
    plan = np.asarray(draw_plan(report, report.grid))
    return plan[40 : 40 + 28 * rows, 40 : 40 + 28 * columns].reshape(rows, 28, columns, 28, 3)


def has_ceiling_ink(pixels):
    return bool((np.abs(pixels.astype(int) - CEILING_INK).sum(axis=-1) < 120).any())


def test_a_ceiling_is_labelled_and_its_edge_is_dotted(shop):
    cells = cells_of(shop, "111111\n1E0001\n111111\nZONES\n\n...aa", "ZONE_a_CEILING 2.5")
    assert has_ceiling_ink(cells[1, :14, 3, 4:24]) and has_ceiling_ink(cells[1, :, 3, :2])
    assert not has_ceiling_ink(cells[1, :, 2, :24])


def test_a_zone_whose_only_cell_has_a_letter_is_still_labelled(shop):
    cells = cells_of(shop, "111111\n1E0Z01\n111111\nZONES\n\n...a", "ZONE_a_CEILING 2.5")
    assert has_ceiling_ink(cells[1, :9, 3, 4:24])


def test_no_label_line_or_ring_touches_a_letter(shop):
    lines = "!_TYPE SWITCH", "ZONE_a_FLOOR 0.125"
    bare = cells_of(shop, CROWDED, *lines, "!_SENDS go", "!_LIGHT 1")
    signals = "!_SENDS a-rather-long-name", "D_AWAITS a-rather-long-name"
    busy = cells_of(shop, f"{CROWDED}\nZONES\n\n.aa", *lines, *signals)
    is_letter = bare.max(axis=-1) < 60
    assert is_letter.any() and (busy[is_letter] == bare[is_letter]).all()

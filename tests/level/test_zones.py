import pytest

from termcast.report.style import Style
from termcast.report.text import as_text
from tests.support.maps import CAST, HEADER

GRID = "11111\n1E001\n11111"
STEP = "ZONE_a_FLOOR 0.25"


def floors(report):
    sectors, grid = report.level.sectors, report.level.collision
    return [sectors.at(grid.index(x, 1)).zone.floor for x in (1, 2, 3)]


@pytest.mark.parametrize(
    "zones",
    [
        "\nZONES\n.....\n..a..\n.....",
        "\n\n\nZONES  \n\n  a\n\n\n",
        "\n\nzones:\n.\n. a",
        "\r\n  ZONES\r\n.....\r\n..a\r\n",
    ],
)
def test_the_second_grid_as_people_type_it(shop, zones):
    report = shop.check(GRID + zones, "zone_a_Floor .25")
    assert not report.diagnostics and floors(report) == [0, 0.25, 0]


def test_zone_symbols_have_a_namespace_of_their_own_and_can_be_copied(shop):
    lines = CAST, "ZONE_1_LIKE Z", "ZONE_Z_FLOOR -1", "ZONE_0_LIKE 1", "ZONE_0_FLOOR 2"
    assert floors(shop.check(GRID + "\nZONES\n\n.Z10", *lines)) == [-1, -1, 2]


def test_a_row_of_walls_that_spells_zones_is_still_a_row(shop):
    assert shop.check("11111\n1E001\nzones").valid


MISTAKES = {
    "undeclared": ("unknown-zone", "ZONES\n.....\n.AAa.", STEP),
    "tab": ("unknown-zone", "ZONES\n\n\ta", STEP),
    "too wide": ("bad-zones", "ZONES\n.....\n..a.....", STEP),
    "too long": ("bad-zones", "ZONES\n\n.....\n..a..\n.....", STEP),
    "low ceiling": ("bad-declaration", "ZONES\n\n.a", "ZONE_a_FLOOR 2", "ZONE_a_CEILING 1"),
    "lift too high": ("bad-declaration", "ZONES\n\n..a", "ZONE_a_FLOOR_TO 3", "ZONE_a_CEILING 2"),
    "no headroom": ("no-headroom", "ZONES\n\n.a", "ZONE_a_CEILING 0.5"),
    "nowhere to go": ("bad-declaration", "", "ZONE_a_AWAITS go"),
    "not a number": ("bad-declaration", "", "ZONE_a_FLOOR 0,25"),
    "misspelt": ("unknown-header", "", "ZONE_a_CIELING 2"),
    "no prefix": ("unknown-header", "", "a_CEILING 2"),
    "long name": ("unknown-header", "", "ZONE_hall_CEILING 2"),
    "the dot": ("bad-declaration", "", "ZONE_._CEILING 2"),
    "key below": ("header-after-grid", "ZONES\n\n..a\nZONE_a_FLOOR 1"),
    "unsent": ("loose-signal", "ZONES\n\n..a", "ZONE_a_FLOOR_TO 1", "ZONE_a_AWAITS go"),
    "unheard": ("loose-signal", "ZONES\n\n..a", "ZONE_a_SENDS go", "D_AWAITS go"),
    "no original": ("bad-declaration", "", "Y_LIKE Q"),
    "copy of itself": ("bad-declaration", "", "Y_LIKE Q", "Q_LIKE Y"),
}


@pytest.mark.parametrize("name", MISTAKES)
def test_each_mistake_gets_one_diagnostic(shop, name):
    rule, zones, *lines = MISTAKES[name]
    assert shop.rules(f"{GRID}\n\n{zones}", *lines) == [rule]


def test_how_the_mistakes_are_told(shop, snapshot):
    reports = (shop.check(f"{GRID}\n\n{zones}", *lines) for _, zones, *lines in MISTAKES.values())
    text = "\n".join(as_text(report, Style(colour=False)) for report in reports)
    assert text.replace(f"{shop.folder}/", "") == snapshot


def test_a_misspelt_signal_is_matched_with_its_other_end(shop):
    lines = "!_TYPE SWITCH", "!_SENDS gaet", "?_LIKE !", "D_AWAITS gate"
    report = shop.check("111111\n?ED001\n111111", *lines)
    assert [fault.help for fault in report.diagnostics] == [
        "did you mean `gate`?",
        "did you mean `gaet`?",
    ]


def test_zones_above_the_grid_and_under_strict(shop):
    assert shop.rules("ZONES\n..a\n" + GRID, STEP) == ["missing-grid"]
    assert shop.rules(GRID + "\n\nZONES\n...", strict=True) == ["unknown-header"]


def test_a_copy_takes_every_key_and_may_change_any(shop):
    lines = "Y_LIKE y", "Y_SPEED 3", "y_LIKE Z", "2_LIKE 1", "2_LIGHT 2", "3_LIKE *"
    legend = shop.check("12111\n1EY31\n11111", CAST, *lines).level.legend
    assert (legend["Y"].name, legend["Y"].speed, legend["y"].speed) == ("Zombie", 3, 1.7)
    assert legend["2"].ea is legend["1"].ea and legend["3"].health == 25


def test_health_alone_still_makes_a_character_of_another_projects_sprite(shop):
    header = HEADER + "S assets/props/barrel.png\n2_MAX_HEALTH 5\n"
    kinds = [
        type(shop.check("11111\n1E021\n11111", *lines, header=header).level.legend["2"]).__name__
        for lines in ([], ["2_BLAST 2"])
    ]
    assert kinds == ["CharacterType", "BillboardType"]
